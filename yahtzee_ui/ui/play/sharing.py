"""Connecting another device. The menu asks what it should do, and each answer shows its link."""

import contextlib
from collections.abc import Callable
from functools import partial

from ...game import actions, clean_name
from ...rules import Reason, Refused
from ...scoreboard import members, people, seats
from ...store import links
from ...text import N_
from ..page.phone_link import show_code, show_invitation, show_link, show_standings_link
from ..widgets.elements import Button, Tag, link
from ..widgets.fields import choice, name_field
from ..widgets.people import who
from ..widgets.pictures import qr_code
from .viewer import Viewer

PLAY, WATCH, JOIN = N_("Play in this match"), N_("Watch this match"), N_("Join us for good")
LASTING: dict[members.Lasting, str] = {"member": JOIN, "standings": N_("Only watch, on a TV")}


def connect_choices(viewer: Viewer) -> None:
    """Ask what another device should do. No link is made until one of the answers is tapped."""
    text = viewer.text
    Tag("h3", text=text("Connect a phone or TV"))
    with Tag("div", "choices answers"):
        if _may_be_shared(viewer):
            Button(partial(show_share, viewer), "button", text(PLAY), {"data-action": "share"})
        if viewer.open_match.home.member(viewer.visitor.id):
            for grants, answer in LASTING.items():
                show = partial(show_lasting_link, viewer, grants)
                Button(show, "button", text(answer), {"data-grants": grants})


def show_share(viewer: Viewer) -> None:
    """Show the link to this match's seats, and ask the host which player they are."""
    open_match, text, dialog = viewer.open_match, viewer.text, viewer.dialog
    was_shared = bool(open_match.table.code)
    seats.share(open_match, viewer.visitor.id)

    def draw() -> None:
        dialog.heading(text(PLAY))
        show_code(viewer.frame, "/table/", open_match.table.code, "table-url")
        keep_answer = _ask_host(viewer)
        if names := [viewer.scene().name(seat) for seat in sorted(_others_seats(viewer))]:
            Tag("p", "note", text("On their own phones: {names}", names=", ".join(names)))
        with dialog.buttons(on_close=keep_answer):
            if viewer.host and (was_shared or names):
                Button(partial(_ask_stop, viewer), "button warning", text("Stop sharing"))

    def shows() -> object:
        table = open_match.table
        return table.code and (table.code, table.players, viewer.match.names)

    dialog.show(draw, shows)


def show_lasting_link(viewer: Viewer, grants: members.Lasting = "member") -> None:
    """Show the scoreboard's invitation, or its link to the standings."""
    frame, text, dialog = viewer.frame, viewer.text, viewer.dialog
    members.invitation(frame.device)
    code = partial(frame.scoreboard.read, links.code_of, grants)

    def draw() -> None:
        dialog.heading(text(LASTING[grants]))
        (show_invitation if grants == "member" else show_standings_link)(frame, code())
        if grants == "standings" and _may_be_shared(viewer):
            Button(partial(_show_watch_link, viewer), "button", text(WATCH), {"data-grants": "view"})
        with dialog.buttons():
            link("/scoreboard", text("Members and links"))

    dialog.show(draw, lambda: [code()])


def phone_offer(viewer: Viewer) -> None:
    """Draw the invitation as a small QR code, which a tap shows larger."""
    text = viewer.text
    with contextlib.suppress(Refused):  # The card must show even if the disk is full.
        url = viewer.frame.url_of(f"/invite/{members.invitation(viewer.frame.device)}")
        with Button(partial(show_lasting_link, viewer), "phone-offer"):
            qr_code(url, text).set_props({"data-show": "invite-url", "data-value": url})
            with Tag("span"):
                Tag("b", "opens", text(JOIN))
                Tag("span", "note", text("Scan to join this scoreboard"))


def _may_be_shared(viewer: Viewer) -> bool:
    return viewer.match.apart or not viewer.match.mode


def _show_watch_link(viewer: Viewer) -> None:
    text, code = viewer.text, seats.share(viewer.open_match, viewer.visitor.id)
    note = text("It shows each turn as it is played. Whoever has it can also take a free seat.")
    with viewer.dialog.opened(text(WATCH)):
        show_link(viewer.frame, f"/table/{code}?watch", None, partial(Tag, "p", "note", note))
        viewer.dialog.buttons()


def _ask_host(viewer: Viewer) -> Callable[[], object]:
    """Ask the host for their name or their seat. Return what keeps the answer when the dialog closes."""
    if viewer.host and "" in viewer.match.names:
        return _ask_host_name(viewer)
    if viewer.host and not viewer.match.solo:
        _ask_own_seat(viewer)
        return lambda: viewer.frame.later(_take_name_of_seat(viewer))
    return lambda: None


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
    """Make a nameless device belong to the player whose seat it has chosen."""
    device, seat = viewer.frame.device, viewer.seat
    person = None if seat is None else device.people.get(viewer.match.seats[seat].person)
    if person and not device.people.owner.name and person.id not in device.scoreboard.device_owners:
        with contextlib.suppress(Refused):  # The two may have played each other.
            await people.become(device, person)


def _others_seats(viewer: Viewer) -> frozenset[int]:
    return viewer.open_match.taken_seats - {viewer.seat}


def _ask_own_seat(viewer: Viewer) -> None:
    """Let the host choose a seat, which no guest can then take. A laptop that only keeps score needs none."""
    open_match, text, scene = viewer.open_match, viewer.text, viewer.scene()

    def choose(seat: int) -> None:
        me = viewer.visitor.id
        seats.leave(open_match, me) if seat == viewer.seat else seats.sit(open_match, me, seat)

    with Tag("div", "over", text("Which player are you?")), Tag("div", "choices wrapping"):
        for seat in viewer.match.people_seats:
            if seat not in _others_seats(viewer):
                with choice(partial(choose, seat), "", seat == viewer.seat):
                    who(scene.name(seat), scene.colours[seat])
