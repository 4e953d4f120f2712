"""Links for other devices: a shared table, this scoreboard somewhere else, and the app itself."""

from collections.abc import Callable
from functools import partial

from ...store import links
from ..components.elements import Button, Tag
from ..components.fields import select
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
        _invite(viewer, f"/table/{sharing.code}", "table-url", code)
        guests = sorted(seat for guest, seat in sharing.guests.items() if guest != table.host)
        if viewer.host:
            _own_seat(viewer, guests)
        if guests:
            Tag("h3", text=text("Joined from their own phones"))
        with Tag("ul", "rows"):
            for seat in guests:
                with Tag("li", props={"data-colour": scene.colours[seat]}):
                    Tag("span", "who", scene.name(seat))
                    if viewer.host:
                        Button(partial(table.free, me, seat), "button small", text("Free the seat"))
        if viewer.host:
            Button(stop, "text-link", text("Stop sharing"))
        dialog.buttons()

    dialog.show(draw, lambda: table.sharing and (table.sharing.guests, viewer.match.names))


async def show_device_link(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog
    token = await viewer.visitor.scoreboards.make_link(viewer.scoreboard)
    body = text("Scan this to open your match and history on your other phone or laptop.")
    warning = text(
        "The link works once, for {minutes} minutes. Whoever opens it can change and delete your scores.",
        minutes=links.MINUTES,
    )

    def draw() -> None:
        dialog.heading(text("Another device"))
        _invite(viewer, f"/link/{token}", "device-url", partial(Tag, "p", "note", body))
        Tag("p", "note", warning)
        dialog.buttons()

    dialog.show(draw)


def show_phones(viewer: Viewer) -> None:
    def draw() -> None:
        viewer.dialog.heading(viewer.text("Play on a phone"))
        phones_invitation(viewer)
        viewer.dialog.buttons()

    viewer.dialog.show(draw)


def phones_invitation(viewer: Viewer) -> None:
    body = viewer.text("Scan this with a phone on the same Wi-Fi to open a scoreboard there.")
    _invite(viewer, "", None, partial(Tag, "p", "note", body))


def _own_seat(viewer: Viewer, guests: list[int]) -> None:
    """The host's choice of a seat that no guest can then take."""
    table, text, scene = viewer.table, viewer.text, viewer.scene()

    def choose(seat: int | None) -> None:
        if seat is not None:
            table.sit(table.host, seat)
        elif viewer.seat is not None:
            table.free(table.host, viewer.seat)

    options: dict[int | None, str] = {None: text("Not chosen")}
    options |= {seat: scene.name(seat) for seat in range(len(viewer.match.seats)) if seat not in guests}
    with Tag("label", "labelled", text("My seat")):
        select(text("My seat"), options, viewer.seat, choose)


def _invite(viewer: Viewer, path: str, hook: str | None, beside: Callable[[], object]) -> None:
    bases = viewer.visitor.phone_urls()
    urls = [base + path for base in bases or [viewer.visitor.site.local_url]]
    invitation(viewer.text, urls, bool(bases), hook, beside)
