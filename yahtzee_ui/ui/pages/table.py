"""`/table/<code>` and `/join`: a guest's way in."""

from nicegui import binding, ui
from starlette.responses import RedirectResponse, Response

from ...game import MOST_PLAYERS, Match
from ...game.codes import LINK_LENGTH, clean_code
from ...rules import Reason, Refused
from ...scoreboard import Scoreboard, Table
from ...text import N_
from ...views.scene import Scene
from ..components.elements import Button, Part, StampedButton, Tag, link
from ..components.fields import Field
from ..frame import Frame
from ..guards import MOST_WATCHERS
from ..play.page import PlayPage
from ..play.players import Newcomer

TOO_MANY_GUESSES = N_("Too many wrong tries. Wait a minute and try again.")
UNSEATED = {
    "freed": N_("The host freed your seat. You can take one again, or watch."),
    "left_out": N_("The host changed the players, and your seat is gone. You can join again, or watch."),
}


async def table_page(frame: Frame, code: str) -> Response | None:
    visitor, text, guesses = frame.visitor, frame.text, frame.visitor.guesses
    code = clean_code(code)
    host = visitor.scoreboards.sharing(code)
    if host is frame.scoreboard:
        return RedirectResponse("/", 303)
    if host and host.table.seat_of(visitor.id) is not None:
        visitor.choose(visiting=code, watching=False, at_home=False)
        PlayPage(frame, host)
    elif not host and code == visitor.settings.visiting:
        ask_code(frame, text("This table is no longer shared. Its finished games are in your history."), 404)
    elif guesses.too_many(visitor.address):  # a right guess too, or the limit would hide nothing
        ask_code(frame, text(TOO_MANY_GUESSES), 429, code)
    elif not host:
        guesses.wrong(visitor.address, code)
        ask_code(
            frame,
            text("No table has this code. It may be mistyped, or the host may have stopped sharing."),
            404,
            code,
        )
    elif "watch" not in frame.query:
        Seats(frame, host, code)
    elif len(host.table.watchers) >= MOST_WATCHERS:
        ask_code(frame, text("This table has as many watchers as it can take. Try again later."), 429)
    else:
        visitor.choose(visiting=code, watching=True, at_home=False)
        _count_watcher(frame, host.table)
        PlayPage(frame, host)
    return None


async def join_page(frame: Frame) -> None:
    ask_code(frame)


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


def ask_code(frame: Frame, problem: str = "", status: int = 200, typed: str = "") -> None:
    text = frame.text

    def join() -> None:
        if code := clean_code(field.value):
            ui.navigate.to(f"/link/{code}" if len(code) == LINK_LENGTH else f"/table/{code}")
        else:
            frame.warn(text("Enter or paste the code of a shared table, or of your other device."))

    frame.client.status_code = status
    with frame.page(text("Join a table"), back="/"), Tag("div", "stack narrow"):
        frame.warn(problem)
        Tag("p", text=text("Enter or paste the code of a shared table, or of your other device."))
        field = Field(text("Code"), typed[:64], text("Code"), join).set_props(
            {"autocapitalize": "characters", "spellcheck": "false"}
        )
        with Tag("div", "buttons"):
            link("/", text("My scoreboard"), props={"data-action": "cancel"})
            Button(join, "button primary", text("Join"), {"data-action": "accept"})


class Seats:
    """The choice of a seat. It follows the table, because others are choosing too."""

    match = binding.BindableProperty(on_change=lambda seats, _: seats._leave_if_settled())

    def __init__(self, frame: Frame, host: Scoreboard, code: str) -> None:
        self.frame, self.text, self.host, self.table, self.code = frame, frame.text, host, host.table, code
        self.leaving = False
        binding.bind_from(self, "match", host.state, "match", self_strict=False)
        frame.client.on_delete(lambda: binding.remove([self]))
        with frame.page(frame.text("Join a table"), back="/"), Tag("div", "stack narrow"):
            Tag("p", "note", f"{frame.text.rules(self.match.rules)} · {code}")
            Tag("p", "note").bind_text_from(
                self,
                "match",
                lambda match: ", ".join(filter(None, (match.names[seat] for seat in match.people_seats))),
            )
            if why := self.table.shared().unseated.get(frame.visitor.id):
                frame.warn(frame.text(UNSEATED[why]))
            # If the seats change hands, a tap that is on its way must find its button gone.
            Part(self._draw_seats, lambda _: [seat.person for seat in self.match.seats]).bind_view_from(
                self, "match", self._offers
            )
            Part(self._draw_newcomer).bind_view_from(
                self, "match", lambda match: len(match.seats) < MOST_PLAYERS or None
            )
            link(f"/table/{code}?watch", frame.text("Just watch"))
            if len(self.match.seats) == MOST_PLAYERS:
                Tag("p", "note", frame.text.refusal(Refused(Reason.PLAYER_COUNT, MOST_PLAYERS)))

    def _leave_if_settled(self) -> None:
        if not self.leaving and (
            not self._is_open() or self.table.seat_of(self.frame.visitor.id) is not None
        ):
            self.leaving = True
            with self.frame.client:
                ui.navigate.reload()

    def _offers(self, match: Match) -> list[tuple[str, bool]] | None:
        """What each seat's button says, and whether the seat is free. None if none is."""
        text, scene = self.text, Scene(match=match, people=self.host.people, text=self.text, host=False)
        taken = self.table.sharing.guests.values() if self.table.sharing else ()
        offers = []
        for index, seat in enumerate(match.seats):
            name = scene.name(index)
            if seat.computer:
                offers.append((name, False))
            elif seat.retired:
                offers.append((text("{name} (retired)", name=name), False))
            else:
                offers.append((text("{name} (taken)", name=name), False) if index in taken else (name, True))
        return offers if any(free for _, free in offers) else None

    def _draw_seats(self, part: Part) -> None:
        def seat(index: int) -> None:
            button = StampedButton(lambda _: self._sit(index), "button seat")
            button.bind_text_from(part, "view", lambda offers: offers[index][0])
            button.bind_props_from(
                part,
                "view",
                lambda offers: {
                    "data-seat": index if offers[index][1] else None,
                    "disabled": not offers[index][1],
                },
            )

        Tag("h2", text=self.text("Which player are you?"))
        for index in range(len(part.view)):
            seat(index)

    def _draw_newcomer(self, _: Part) -> None:
        text, visitor, newcomer = self.text, self.frame.visitor, Newcomer()

        def join() -> None:
            if self._is_open():
                self.table.join(visitor.id, newcomer.action(self.match, field.value, text), visitor.now())

        Tag("h2", text=text("Join as a new player"))
        newcomer.ask_when(self.match, text)
        with Tag("div", "player"):
            field = Field(text("Name"), "", text("Name"), join)
            Button(join, "button primary", text("Join"), {"data-action": "accept"})

    def _sit(self, seat: int) -> None:
        if self._is_open():
            self.table.sit(self.frame.visitor.id, seat)

    def _is_open(self) -> bool:
        """A page left over from an old code must not get in when the table is shared anew."""
        return self.table.sharing is not None and self.table.sharing.code == self.code
