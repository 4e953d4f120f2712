"""The one place for other devices. It asks what they should do: play in this match, stay, or only watch."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Literal

from ...game import actions, clean_name
from ...rules import Reason, Refused
from ...scoreboard import members, people, seats
from ...store import links
from ...text import N_
from ..page.phone_link import show_code, show_link
from ..widgets.elements import Button, Tag, link
from ..widgets.fields import choice, name_field
from ..widgets.people import who
from ..widgets.pictures import qr_code
from .viewer import Viewer

Grant = Literal["seat", "member", "standings"]

CONNECT = N_("Connect a phone or TV")
ANSWERS: dict[Grant, str] = {
    "seat": N_("Play in this match"),
    "member": N_("Join us for good"),
    "standings": N_("Only watch, on a TV"),
}


def answers_for(viewer: Viewer) -> list[Grant]:
    """Return the links that this device may pass on. The lasting ones are for members alone."""
    match, is_member = viewer.match, viewer.open_match.home.member(viewer.visitor.id)
    has_seats = match.apart or not match.mode
    return [each for each in ANSWERS if (has_seats if each == "seat" else is_member)]


def show_share(viewer: Viewer, grants: Grant = "seat") -> None:
    open_match, text, dialog, me = viewer.open_match, viewer.text, viewer.dialog, viewer.visitor.id
    answers, was_shared = answers_for(viewer), bool(open_match.table.code)
    if grants not in answers:
        raise Refused(Reason.NOT_A_MEMBER)
    seats.share(open_match, me) if grants == "seat" else members.invitation(viewer.frame.device)
    keep_name: Callable[[], object] | None = None

    def code() -> str:
        return open_match.table.code if grants == "seat" else open_match.home.read(links.code_of, grants)

    def answer(other: Grant) -> None:
        if keep_name:
            keep_name()
        show_share(viewer, other)

    def draw() -> None:
        nonlocal keep_name
        dialog.heading(text("The other device should…") if len(answers) > 1 else text("Scan to join"))
        if len(answers) > 1:
            with Tag("div", "choices answers"):
                for each in answers:
                    props = {"data-grants": each}
                    choice(partial(answer, each), text(ANSWERS[each]), each == grants, props)
        if grants == "seat":
            keep_name = _table_link(viewer)
        else:
            _lasting_link(viewer, grants, code())
        with dialog.buttons(on_close=keep_name or (lambda: None)):
            if not viewer.is_stranger:
                link("/join", text("Join with a code"))
            if grants == "seat" and viewer.host and (was_shared or _others_seats(viewer)):
                Button(partial(_ask_stop, viewer), "button warning", text("Stop sharing"))

    dialog.show(
        draw, lambda: (code() or grants != "seat") and (code(), open_match.table.players, viewer.match.names)
    )


def phone_offer(viewer: Viewer) -> None:
    """The invitation as a small QR code. A tap shows it larger, beside the other links."""
    text, base = viewer.text, next(iter(viewer.visitor.phone_urls()), viewer.visitor.site.local_url)
    with contextlib.suppress(Refused):  # The card must show even if the disk is full.
        url = f"{base}/invite/{members.invitation(viewer.frame.device)}"
        with Button(partial(show_share, viewer, "member"), "phone-offer"):
            qr_code(url, text("QR code of the link")).set_props(
                {"data-show": "invite-url", "data-value": url}
            )
            with Tag("span"):
                Tag("b", "opens", text(CONNECT))
                Tag("span", "note", text("Scan to join this scoreboard"))


def _table_link(viewer: Viewer) -> Callable[[], object] | None:
    """Return the function that saves the host's name, if they are asked for it."""
    text, scene = viewer.text, viewer.scene()
    show_code(viewer.frame, "/table/", viewer.open_match.table.code, "table-url")
    keep_name = _ask_host_name(viewer) if viewer.host and "" in viewer.match.names else None
    if viewer.host and not viewer.match.solo and not keep_name:
        _own_seat(viewer)
        keep_name = lambda: viewer.frame.later(_take_name_of_seat(viewer))  # noqa: E731
    if names := [scene.name(seat) for seat in sorted(_others_seats(viewer))]:
        Tag("p", text=text("On their own phones: {names}", names=", ".join(names)))
    return keep_name


def _lasting_link(viewer: Viewer, grants: Grant, code: str) -> None:
    frame, text = viewer.frame, viewer.text
    if grants == "member":
        Tag("p", "note", text("Anyone who has this link can see and change the history."))
        show_code(frame, "/invite/", code, "invite-url")
    elif code:
        note = text("It shows the standings and nothing else, for a chat or a TV.")
        show_link(frame, f"/standings/{code}", "standings-url", partial(Tag, "p", "note", note))
    else:
        Tag("p", text=text("The standings link is turned off."))
    link("/scoreboard", text("Members and links"), "text-link opens")


def _ask_stop(viewer: Viewer) -> None:
    text, stop = viewer.text, partial(seats.stop_sharing, viewer.open_match, viewer.visitor.id)
    body = text("The link and the code stop working. The match goes on here.")
    viewer.dialog.ask(text("Stop sharing?"), body, text("Stop sharing"), stop, danger=True)


def _ask_host_name(viewer: Viewer) -> Callable[[], object]:
    """Ask a nameless host for their name. Return a function that saves whatever has been typed."""
    text, device = viewer.text, viewer.frame.device

    def save() -> None:
        name, owner = clean_name(typed.value), device.people.owner
        if not name:
            raise Refused(Reason.NAME_NEEDED)
        if not owner.name and not device.people.named(name):
            people.edit(device, owner.id, name, owner.colour)
        viewer.act(actions.Rename(viewer.match.names.index(""), name))

    with Tag("div", "over", text("What do your friends call you?")), Tag("div", "player"):
        typed = name_field(text("Your name"), device.people.owner.name, text("Your name"), save)
        Button(save, "button primary", text("Save"), {"data-action": "accept"})
    return lambda: save() if clean_name(typed.value) else None


async def _take_name_of_seat(viewer: Viewer) -> None:
    """A nameless device that has said which player it is becomes that person's."""
    device, seat = viewer.frame.device, viewer.seat
    person = None if seat is None else device.people.get(viewer.match.seats[seat].person)
    if person and not device.people.owner.name and person.id not in device.scoreboard.device_owners:
        with contextlib.suppress(Refused):  # The two may have played each other.
            await people.become(device, person)


def _others_seats(viewer: Viewer) -> frozenset[int]:
    return viewer.open_match.taken_seats - {viewer.seat}


def _own_seat(viewer: Viewer) -> None:
    """The host's choice of a seat that no guest can then take. A laptop that only keeps score has none."""
    open_match, text, scene = viewer.open_match, viewer.text, viewer.scene()

    def choose(seat: int) -> None:
        me = viewer.visitor.id
        seats.leave(open_match, me) if seat == viewer.seat else seats.sit(open_match, me, seat)

    with Tag("div", "over", text("Which player are you?")), Tag("div", "choices wrapping"):
        for seat in viewer.match.people_seats:
            if seat not in _others_seats(viewer):
                with choice(partial(choose, seat), "", seat == viewer.seat):
                    who(scene.name(seat), scene.colours[seat])
