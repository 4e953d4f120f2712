"""`/table/<code>` and `/join`: a guest's way in."""

from functools import partial

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ...game import MOST_PLAYERS, clean_name
from ...game.sharing import clean_code
from ...table import Table
from ..components.elements import Button, Live, Tag, link
from ..components.fields import Field
from ..components.region import Region
from ..frame import Frame
from ..guards import MOST_WATCHERS
from .play import Play


async def table_page(frame: Frame, code: str) -> Response | None:
    visitor, text, guesses = frame.visitor, frame.text, frame.visitor.server.guesses
    code = clean_code(code)
    table = visitor.server.tables.at(code)
    if table and table.host == visitor.owner:
        return RedirectResponse("/", 303)
    if table and table.seat_of(visitor.owner) is not None:
        visitor.choose(visiting=code)
        Play(frame, table)
    elif not table and code == visitor.settings.visiting:
        _ask_code(frame, text("This table is no longer shared. Its finished games are in your history."), 404)
    elif guesses.too_many(visitor.address):  # a right guess too, or the limit would hide nothing
        _ask_code(frame, text("Too many wrong tries. Wait a minute and try again."), 429)
    elif not table:
        guesses.wrong(visitor.address)
        _ask_code(
            frame,
            text("No table has this code. It may be mistyped, or the host may have stopped sharing."),
            404,
        )
    elif "watch" not in frame.query:
        Seats(frame, table, code)
    elif len(table.watchers) >= MOST_WATCHERS:
        _ask_code(frame, text("This table has as many watchers as it can take. Try again later."), 429)
    else:
        _count_watcher(frame, table)
        Play(frame, table)
    return None


async def join_page(frame: Frame) -> None:
    _ask_code(frame)


def _count_watcher(frame: Frame, table: Table) -> None:
    """Only connected pages count, so that a burst of requests cannot lock real people out."""
    client = frame.client

    def arrive() -> None:
        if len(table.watchers - {client.id}) < MOST_WATCHERS:
            table.watchers.add(client.id)
        else:
            ui.navigate.reload()

    def leave() -> None:
        if not client.has_socket_connection:
            table.watchers.discard(client.id)

    client.on_connect(arrive)
    client.on_disconnect(leave)
    client.on_delete(lambda: table.watchers.discard(client.id))


def _ask_code(frame: Frame, problem: str = "", status: int = 200) -> None:
    text = frame.text

    def join() -> None:
        if code := clean_code(field.value):
            ui.navigate.to(f"/table/{code}")
        else:
            frame.warn(text("Enter the code that the host sees under Share."))

    frame.client.status_code = status
    with frame.page(text("Join a table"), back="/"), Tag("div", "stack narrow"):
        frame.warn(problem)
        Tag("p", text=text("Enter the code that the host sees under Share."))
        field = Field(text("Code"), "", text("Code"), join).draw(
            {"autocapitalize": "characters", "spellcheck": "false"}
        )
        with Tag("div", "buttons"):
            link("/", text("My scoreboard"), look={"data-action": "cancel"})
            Button(join, "button primary", text("Join"), {"data-action": "accept"})


class Seats:
    """The choice of a seat. It follows the table, because others are choosing too."""

    def __init__(self, frame: Frame, table: Table, code: str) -> None:
        self.frame, self.table, self.code = frame, table, code
        text = frame.text
        with frame.page(text("Join a table"), back="/"), Tag("div", "stack narrow"):
            Tag("p", "note", f"{text.rules(table.match.rules)} · {code}")
            self.seats = Region[tuple[tuple[str, bool], ...]]("seats", self._draw_seats)
            self.newcomer = Region[bool]("newcomer", self._draw_newcomer)
            link(f"/table/{code}?watch", text("Just watch"))
        table.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        match, sharing = self.table.match, self.table.sharing
        if not self._is_open() or not sharing or self.frame.visitor.owner in sharing.guests:
            self.table.changed.unsubscribe(self._refresh)
            ui.navigate.reload()
            return
        seats = tuple(self._offer(seat, seat in sharing.guests.values()) for seat in range(len(match.seats)))
        self.seats.show(len(seats), seats)
        room = match.in_first_round and len(seats) < MOST_PLAYERS
        self.newcomer.show(room, room)

    def _offer(self, seat: int, taken: bool) -> tuple[str, bool]:
        """What the seat's button says, and whether it is free."""
        text, (name, retired) = self.frame.text, self.table.match.seats[seat]
        name = name or text.player(seat)
        if retired:
            return text("{name} (left)", name=name), False
        return text("{name} (taken)", name=name) if taken else name, not taken

    def _draw_seats(self, live: Live[tuple[tuple[str, bool], ...]]) -> None:
        def seat(index: int) -> None:
            def look(seats: tuple[tuple[str, bool], ...]) -> dict[str, object]:
                name, free = seats[index]
                return {"text": name, "data-seat": index if free else None, "disabled": not free}

            Button(partial(self._sit, index), "button seat").follow(live, look)

        Tag("h2", text=self.frame.text("Which player are you?"))
        for index in range(len(live.value)):
            seat(index)

    def _draw_newcomer(self, room: Live[bool]) -> None:
        text, visitor = self.frame.text, self.frame.visitor

        def join() -> None:
            names = self.table.match.names
            if self._is_open():
                name = clean_name(field.value) or text.free_name(names, len(names))
                self.table.join(visitor.owner, name, visitor.now())

        if room.value:
            Tag("h2", text=text("Not in the list?"))
            with Tag("div", "player"):
                field = Field(text("Name"), "", text("Name"), join)
                Button(join, "button primary", text("Join"), {"data-action": "accept"})

    def _sit(self, seat: int) -> None:
        if self._is_open():
            self.table.sit(self.frame.visitor.owner, seat)

    def _is_open(self) -> bool:
        """A page left over from an old code must not get in when the table is shared anew."""
        return self.table.sharing is not None and self.table.sharing.code == self.code
