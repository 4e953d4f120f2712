"""Links for other devices: a shared table, this scoreboard somewhere else, and the app itself."""

from collections.abc import Callable
from functools import partial

from ...game import actions, clean_name
from ...rules import Reason, Refused
from ...store import links
from ..components.elements import Button, Tag, pressed
from ..components.fields import name_field
from ..components.invitation import invitation
from .viewer import Viewer


def show_share(viewer: Viewer) -> None:
    table, text, dialog, me = viewer.table, viewer.text, viewer.dialog, viewer.visitor.id
    if viewer.host:
        table.share(me)

    def code() -> None:
        with Tag("p", "note", text("Or choose “Join a table” in the menu and enter")):
            Tag("b", "code", table.shared().code)

    def stop() -> None:
        body = text("The link and the code stop working. The match goes on here.")
        dialog.ask(
            text("Stop sharing?"), body, text("Stop sharing"), partial(table.stop_sharing, me), danger=True
        )

    def draw() -> None:
        sharing, scene = table.shared(), viewer.scene()
        dialog.heading(text("Scan to join"))
        keep_name = _ask_host_name(viewer) if viewer.host and "" in viewer.match.names else None
        if viewer.host and not viewer.match.solo and not keep_name:
            _own_seat(viewer)
        _invite(viewer, f"/table/{sharing.code}", "table-url", code)
        guests = sorted(seat for guest, seat in sharing.guests.items() if guest != table.host)
        if guests:
            Tag("h3", text=text("Joined from their own phones"))
        with Tag("ul", "rows"):
            for seat in guests:
                with Tag("li", props={"data-colour": scene.colours[seat]}):
                    Tag("span", "who", scene.name(seat))
                    if viewer.host:
                        Button(partial(table.free, me, seat), "button small", text("Free the seat"))
        if sharing.keepers:
            Tag("h3", text=text("Keeping the results"))
        with Tag("ul", "rows"):
            for keeper, name in sharing.keepers.items():
                with Tag("li"):
                    Tag("span", "who", name)
                    if viewer.host:
                        Button(partial(table.leave, keeper), "button small", text("Stop"))
        with dialog.buttons(on_close=keep_name or (lambda: None)):
            if viewer.host:
                Button(stop, "button warning", text("Stop sharing"))

    dialog.show(
        draw, lambda: table.sharing and (table.sharing.guests, table.sharing.keepers, viewer.match.names)
    )


def ask_to_keep(viewer: Viewer) -> None:
    """A watcher's choice to have this table's ended games in their own history."""
    table, text, dialog, me = viewer.table, viewer.text, viewer.dialog, viewer.visitor.id
    if me in table.shared().keepers:
        body = text("The games that you have kept so far stay in your history.")
        return dialog.ask(text("Stop keeping the results?"), body, text("Stop"), partial(table.leave, me))

    def draw() -> None:
        def keep() -> None:
            table.keep_results(me, typed.value)
            dialog.close()
            viewer.note = text("This table’s ended games now go to your history")
            viewer.refresh()

        dialog.heading(text("Keep this table’s results?"))
        Tag(
            "p",
            text=text(
                "Its ended games will go to your history and standings, even with this page closed. "
                "The host sees your name."
            ),
        )
        typed = name_field(
            text("Your name"), viewer.visitor.scoreboard.people.owner.name, text("Your name"), keep
        )
        dialog.buttons(text("Keep the results"), keep)

    return dialog.show(draw)


async def show_device_link(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog
    token = await viewer.visitor.scoreboards.make_link(viewer.scoreboard)
    warning = text(
        "The link works once, for {minutes} minutes. Whoever opens it can change and delete your scores.",
        minutes=links.MINUTES,
    )

    def code() -> None:
        with Tag(
            "p", "note", text("Scan this on your other device, or choose “Join a table” there and enter")
        ):
            Tag("b", "code", f"{token[:4]} {token[4:]}")

    def draw() -> None:
        dialog.heading(text("Another device"))
        if token in viewer.scoreboard.used_links:
            Tag(
                "p",
                text=text("The link has been used. Both devices now show this scoreboard."),
                props={"role": "status"},
            )
        else:
            _invite(viewer, f"/link/{token}", "device-url", code)
            Tag("p", "note", warning)
        dialog.buttons()

    dialog.show(draw, lambda: [token in viewer.scoreboard.used_links])


def show_phones(viewer: Viewer) -> None:
    def draw() -> None:
        viewer.dialog.heading(viewer.text("Play on a phone"))
        phones_invitation(viewer)
        viewer.dialog.buttons()

    viewer.dialog.show(draw)


def phones_invitation(viewer: Viewer) -> None:
    body = viewer.text("Scan this with a phone on the same Wi-Fi to open a scoreboard there.")
    _invite(viewer, "", None, partial(Tag, "p", "note", body))


def _ask_host_name(viewer: Viewer) -> Callable[[], object]:
    """The seat without a name is the host's. Returns what keeps a name that was typed but not saved."""
    text, scoreboard = viewer.text, viewer.scoreboard

    def save() -> None:
        name, owner = clean_name(typed.value), scoreboard.people.owner
        if not name:
            raise Refused(Reason.NAME_NEEDED)
        if not owner.name and not scoreboard.people.named(name):
            scoreboard.edit(owner.id, name, owner.colour)
        viewer.act(actions.Rename(viewer.match.names.index(""), name))

    with Tag("div", "over", text("What do your friends call you?")), Tag("div", "player"):
        typed = name_field(text("Your name"), scoreboard.people.owner.name, text("Your name"), save)
        typed.set_props({"data-first": None})  # a phone's keyboard would cover the QR code
        Button(save, "button primary", text("Save"), {"data-action": "accept"})
    return lambda: save() if clean_name(typed.value) else None


def _own_seat(viewer: Viewer) -> None:
    """The host's choice of a seat that no guest can then take. A laptop that only keeps score has none."""
    table, text, scene = viewer.table, viewer.text, viewer.scene()
    guests = [seat for guest, seat in table.shared().guests.items() if guest != table.host]

    def choose(seat: int) -> None:
        table.leave(table.host) if seat == viewer.seat else table.sit(table.host, seat)

    with (
        Tag("div", "over", text("Which one are you? Friends are not offered that seat.")),
        Tag("div", "choices wrapping"),
    ):
        for seat in viewer.match.people_seats:
            if seat not in guests:
                with Button(
                    partial(choose, seat), "choice", props={"aria-pressed": pressed(seat == viewer.seat)}
                ):
                    Tag("span", "who", scene.name(seat))


def _invite(viewer: Viewer, path: str, hook: str | None, beside: Callable[[], object]) -> None:
    bases = viewer.visitor.phone_urls()
    urls = [base + path for base in bases or [viewer.visitor.site.local_url]]
    invitation(viewer.text, urls, bool(bases), hook, beside)
