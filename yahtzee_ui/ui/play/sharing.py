"""Sharing a table: its link, and which seat is the host's."""

from collections.abc import Callable
from functools import partial

from ...game import actions, clean_name
from ...rules import Reason, Refused
from ...scoreboard import people
from ..page.phone_link import show_link
from ..widgets.elements import Button, Tag, link
from ..widgets.fields import choice, name_field
from .viewer import Viewer


def show_share(viewer: Viewer) -> None:
    table, text, dialog, me = viewer.table, viewer.text, viewer.dialog, viewer.visitor.id
    table.share()

    def code() -> None:
        with Tag("p", "note", text("Or choose “Join with a code” in the menu and enter")):
            Tag("b", "code", table.need_sharing().code)

    def stop() -> None:
        body = text("The link and the code stop working. The match goes on here.")
        dialog.ask(
            text("Stop sharing?"), body, text("Stop sharing"), partial(table.stop_sharing, me), danger=True
        )

    def draw() -> None:
        sharing, scene = table.need_sharing(), viewer.scene()
        dialog.heading(text("Scan to join"))
        keep_name = _ask_host_name(viewer) if viewer.host and "" in viewer.match.names else None
        if viewer.host and not viewer.match.solo and not keep_name:
            _own_seat(viewer)
        show_link(viewer.frame, f"/table/{sharing.code}", "table-url", code)
        if names := [scene.name(seat) for seat in table.guests.values()]:
            Tag("p", text=text("On their own phones: {names}", names=", ".join(names)))
        with dialog.buttons(on_close=keep_name or (lambda: None)):
            if viewer.host:
                Button(stop, "button warning", text("Stop sharing"))

    dialog.show(draw, lambda: table.sharing and (table.sharing.guests, viewer.match.names))


def show_phones(viewer: Viewer) -> None:
    with viewer.dialog.opened(viewer.text("Play on a phone")):
        phones_invitation(viewer)
        viewer.dialog.buttons()


def phones_invitation(viewer: Viewer) -> None:
    if viewer.visitor.site.invite_only:  # the bare address would turn the phone away
        link("/scoreboard", viewer.text("Invite a phone to this scoreboard"))
        return
    body = viewer.text("Scan this with a phone on the same Wi-Fi to open a scoreboard there.")
    show_link(viewer.frame, "", None, partial(Tag, "p", "note", body))
    link("/scoreboard", viewer.text("Or invite it to this scoreboard"), "text-link")


def _ask_host_name(viewer: Viewer) -> Callable[[], object]:
    """The seat without a name is the host's. Returns what keeps a name that was typed but not saved."""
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


def _own_seat(viewer: Viewer) -> None:
    """The host's choice of a seat that no guest can then take. A laptop that only keeps score has none."""
    table, text, scene = viewer.table, viewer.text, viewer.scene()

    def choose(seat: int) -> None:
        table.leave(table.id) if seat == viewer.seat else table.sit(table.id, seat)

    with Tag("div", "over", text("Which player are you?")), Tag("div", "choices wrapping"):
        for seat in viewer.match.people_seats:
            if seat not in table.guests.values():
                with choice(partial(choose, seat), "", seat == viewer.seat):
                    Tag("span", "who", scene.name(seat))
