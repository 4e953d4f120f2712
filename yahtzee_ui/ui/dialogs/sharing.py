"""Links for other devices: a shared table, and this scoreboard somewhere else."""

from collections.abc import Callable
from functools import partial

from ...rules import Reason, Refused
from ...store import links
from ...table.archive import in_ledger
from ..components.elements import Button, Live, Tag
from ..components.fields import select
from ..components.pictures import qr_code
from ..place import Place


def show_share(place: Place) -> None:
    table, text, dialog, owner = place.table, place.text, place.dialog, place.visitor.owner
    if place.host:
        table.share(owner)
    base = Live("")

    def draw() -> None:
        if not table.sharing:
            raise Refused(Reason.TABLE_CLOSED)
        code, scene = table.sharing.code, place.scene()
        dialog.heading(text("Scan to join"))
        _address(
            place,
            f"/table/{code}",
            base,
            "table-url",
            partial(_code, text("Or choose “Join a table” in the menu and enter"), code),
        )
        guests = sorted(seat for guest, seat in table.sharing.guests.items() if guest != table.host)
        if place.host:
            _own_seat(place, guests)
        if guests:
            Tag("h3", text=text("Joined from their own phones"))
        with Tag("ul", "rows"):
            for seat in guests:
                with Tag("li"):
                    Tag("span", "who", scene.name(seat))
                    if place.host:
                        Button(partial(table.free, owner, seat), "button small", text("Free the seat"))
        if place.host:
            stop = partial(table.stop_sharing, owner)
            ask = partial(
                dialog.ask,
                text("Stop sharing?"),
                text("The link and the code stop working. The match goes on here."),
                text("Stop sharing"),
                stop,
                danger=True,
            )
            Button(ask, "text-link", text("Stop sharing"))
        dialog.buttons()

    dialog.show(draw, lambda: table.sharing and (table.sharing.guests, place.match.names, base.value))


async def show_device_link(place: Place) -> None:
    text, dialog = place.text, place.dialog
    place.visitor.table.save()
    token = await in_ledger(links.make, place.visitor.server.tables.ledger.folder, place.visitor.owner)
    base = Live("")

    def draw() -> None:
        dialog.heading(text("Another device"))
        _address(
            place,
            f"/link/{token}",
            base,
            "device-url",
            partial(
                Tag,
                "p",
                "note",
                text("Scan this to open your match and history on your other phone or laptop."),
            ),
        )
        Tag(
            "p",
            "note",
            text(
                "The link works once, for {minutes} minutes. Whoever opens it can change and delete "
                "your scores.",
                minutes=links.MINUTES,
            ),
        )
        dialog.buttons()

    dialog.show(draw, lambda: [base.value])


def _own_seat(place: Place, guests: list[int]) -> None:
    """The host's choice of a seat that no guest can then take."""
    table, text, scene = place.table, place.text, place.scene()
    free = {str(seat): seat for seat in range(len(place.match.seats)) if seat not in guests}

    def choose(key: str) -> None:
        if key in free:
            table.sit(table.host, free[key])
        elif scene.seat is not None:
            table.free(table.host, scene.seat)

    with Tag("label", "labelled", text("My seat")):
        options = {"": text("Not chosen")} | {key: scene.name(seat) for key, seat in free.items()}
        select(text("My seat"), options, str(scene.seat), choose)


def _code(label: str, code: str) -> None:
    with Tag("p", "note", label):
        Tag("b", "code", code)


def _address(place: Place, path: str, base: Live[str], hook: str, beside: Callable[[], object]) -> None:
    """A link as a QR code and as text, with a choice of address if the server has several."""
    text, bases = place.text, place.visitor.phone_urls()

    def choose(chosen: str) -> None:
        base.value = chosen
        place.dialog.refresh()

    url = (
        base.value if base.value in bases else next(iter(bases), place.visitor.server.site.local_url)
    ) + path
    with Tag("div", "invitation"):
        qr_code(url, text("QR code of the link"))
        beside()
    with Tag("div", "copy"):
        Tag("span", "url", url, {"data-show": hook, "data-value": url})
        copy = Tag("button", "button small", text("Copy"), {"data-done": text("Copied"), "data-local": ""})
        copy.on("click", js_handler="(event) => scoreboard.copy(event.currentTarget)")
    if len(bases) > 1:
        select(text("Network address"), {each: each for each in bases}, base.value, choose)
    elif not bases:
        Tag("p", "note", text("The server is not on a network, so only this computer can open the link."))
