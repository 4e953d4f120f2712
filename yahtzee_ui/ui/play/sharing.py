"""Sharing a match: its link, and which seat is the host's."""

import contextlib
from collections.abc import Callable
from functools import partial
from textwrap import wrap

from ...game import actions, clean_name
from ...game.codes import SHORT_CODE
from ...rules import Reason, Refused
from ...scoreboard import members, people, seats
from ..page.phone_link import show_link
from ..widgets.elements import Button, Tag
from ..widgets.fields import choice, name_field
from ..widgets.people import who
from ..widgets.pictures import qr_code
from .viewer import Viewer


def show_share(viewer: Viewer) -> None:
    open_match, text, dialog, me = viewer.open_match, viewer.text, viewer.dialog, viewer.visitor.id
    seats.share(open_match, me)

    def code() -> None:
        with Tag("p", "note", text("Or choose “Join with a code” in the menu and enter")):
            Tag("b", "code", " ".join(wrap(open_match.table.code, SHORT_CODE)))

    def stop() -> None:
        body = text("The link and the code stop working. The match goes on here.")
        dialog.ask(
            text("Stop sharing?"),
            body,
            text("Stop sharing"),
            partial(seats.stop_sharing, open_match, me),
            danger=True,
        )

    def draw() -> None:
        scene = viewer.scene()
        dialog.heading(text("Scan to join"))
        keep_name = _ask_host_name(viewer) if viewer.host and "" in viewer.match.names else None
        if viewer.host and not viewer.match.solo and not keep_name:
            _own_seat(viewer)
        show_link(viewer.frame, f"/table/{open_match.table.code}", "table-url", code)
        if names := [scene.name(seat) for seat in sorted(_others_seats(viewer))]:
            Tag("p", text=text("On their own phones: {names}", names=", ".join(names)))
        with dialog.buttons(on_close=keep_name or (lambda: None)):
            if viewer.host:
                Button(stop, "button warning", text("Stop sharing"))

    dialog.show(
        draw,
        lambda: (
            open_match.table.code and (open_match.table.code, open_match.table.players, viewer.match.names)
        ),
    )


def show_phones(viewer: Viewer) -> None:
    text, path = viewer.text, _invitation(viewer)
    body = text("Scan this with a phone on the same Wi-Fi to join this scoreboard.")
    with viewer.dialog.opened(text("Play on a phone")):
        show_link(viewer.frame, path, "invite-url", partial(Tag, "p", "note", body))
        viewer.dialog.buttons()


def phone_offer(viewer: Viewer) -> None:
    """The invitation as a small QR code. A tap shows it larger, with its address."""
    text, base = viewer.text, next(iter(viewer.visitor.phone_urls()), viewer.visitor.site.local_url)
    with contextlib.suppress(Refused):  # The card must show even if the disk is full.
        url = base + _invitation(viewer)
        with Button(partial(show_phones, viewer), "phone-offer"):
            qr_code(url, text("QR code of the link")).set_props(
                {"data-show": "invite-url", "data-value": url}
            )
            with Tag("span"):
                Tag("b", "opens", text("Play on a phone"))
                Tag("span", "note", text("Scan to join this scoreboard"))


def _invitation(viewer: Viewer) -> str:
    return f"/invite/{members.invitation(viewer.frame.device)}"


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
