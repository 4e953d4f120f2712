"""`/table/<code>`: a guest's way in."""

from functools import partial
from operator import itemgetter
from typing import Literal, NamedTuple

from nicegui import binding, ui
from starlette.responses import RedirectResponse, Response

from ...game import MOST_PLAYERS, Match
from ...game.codes import clean_code
from ...rules import Reason, Refused
from ...scoreboard import Table, history
from ...text import N_
from ...views.scene import Scene
from ..page.code import ask_code, find_by_code
from ..page.frame import Frame
from ..page.membership import name_of
from ..page.who import ask_who
from ..server.guards import MOST_WATCHERS
from ..widgets.elements import Button, Part, Props, StampedButton, Tag, flag, link, whole
from ..widgets.fields import Field
from .page import PlayPage
from .players import Newcomer

UNSEATED = {
    "freed": N_("The host freed your seat. You can take one again, or watch."),
    "left_out": N_("The host changed the players, and your seat is gone. You can join again, or watch."),
    "declined": N_("The host did not give you that seat."),
}


async def table_page(frame: Frame, code: str) -> Response | None:
    visitor, device, text, code = frame.visitor, frame.device, frame.text, clean_code(code)
    table = device.table_under(code)
    is_member = table and table.scoreboard.member(device.id)
    if table and is_member and (table.scoreboard is not device.scoreboard or table.is_host(device.id)):
        device.switch_to(table.scoreboard)  # where its games go
        here = f"/table/{code}" + "?watch" * ("watch" in frame.query)
        return RedirectResponse("/" if table.is_host(device.id) else here, 303)
    if table and table.seat_of(device.id) is not None:
        visitor.choose(visiting=code, watching=False, at_home=False)
        PlayPage(frame, table, code)
        return None
    if table and code == table.member_code == visitor.settings.visiting:
        for other in device.tables_in_play(frame.now()):
            if other.seat_of(device.id) is not None:  # their match has moved there
                return RedirectResponse(f"/table/{other.member_code}", 303)
    if not table and code == visitor.settings.visiting:
        if last := device.hear_of_removal():
            ask_code(frame, text("This device was removed from {name}", name=name_of(text, last)), 404)
        else:
            ask_code(frame, text("This table is no longer shared."), 404)
        return None
    unknown = text("No table has this code. It may be mistyped, or the host may have stopped sharing.")
    if not (table := table if is_member else find_by_code(frame, code, lambda _: table, unknown)):
        return None
    if "watch" not in frame.query:
        Seats(frame, table, code)
    elif len(table.watchers) >= MOST_WATCHERS:
        ask_code(frame, text("This table has as many watchers as it can take. Try again later."), 429)
    else:
        visitor.choose(visiting=code, watching=True, at_home=False)
        _count_watcher(frame, table)
        PlayPage(frame, table, code)
    return None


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


class Offer(NamedTuple):
    name: str
    state: Literal["free", "taken", "closed"]
    is_mine: bool  # its person is this device's


class Seats:
    """The choice of a seat. It follows the table, because others are choosing too."""

    match = binding.BindableProperty(on_change=lambda seats, _: seats._follow_table())

    def __init__(self, frame: Frame, table: Table, code: str) -> None:
        self.frame, self.table, self.code, self.me = frame, table, code, frame.device.id
        self.text = text = frame.text
        binding.bind_from(self, "match", table.state, "match", self_strict=False)
        frame.client.on_delete(lambda: binding.remove([self]))
        frame.follow(table.scoreboard, self._follow_table)
        with frame.page(text("Join a table"), back="/"), Tag("div", "stack narrow"):
            Tag("p", "note", text.rules(self.match.rules) + f" · {code}" * (code != table.member_code))
            # If the seats change hands, a tap that is on its way must find its button gone.
            seats = Part(self._draw_seats, lambda _: [seat.person for seat in self.match.seats])
            seats.bind_view_from(self, "match", self._offers)
            Part(self._draw_newcomer, whole).bind_view_from(
                self, "match", lambda match: len(match.seats) < MOST_PLAYERS
            )
            link(f"/table/{code}?watch", text("Just watch"))
            if table.scoreboard is frame.scoreboard and history.may_take(
                frame.device, self.match.id, frame.now()
            ):
                Button(self._ask_to_take_over, "text-link", text("Move this match to my device"))
        self._follow_table()

    def _follow_table(self) -> None:
        table, frame = self.table, self.frame
        with frame.client:  # the change may come from another page
            if not table.lets_in(self.me, self.code) or table.seat_of(self.me) is not None:
                frame.shut()
            elif self.me in table.asking:
                frame.warn(self.text("Asking the host…"))
            elif why := table.sharing and table.sharing.unseated.get(self.me):
                frame.warn(self.text(UNSEATED[why]))

    def _offers(self, match: Match) -> list[Offer]:
        scene = Scene(match=match, people=self.table.people, text=self.text, host=False)
        taken = self.table.sharing.guests.values() if self.table.sharing else ()
        offers = []
        for index, seat in enumerate(match.seats):
            name, closed = scene.name(index), seat.computer or seat.retired
            name = self.text("{name} (retired)", name=name) if seat.retired else name
            is_mine = scene.people.at(seat).id == self.frame.people.owner.id
            offers.append(Offer(name, "closed" if closed else "taken" if index in taken else "free", is_mine))
        return offers

    def _draw_seats(self, part: Part) -> None:
        def seat(index: int) -> None:
            def props(offer: Offer) -> Props:
                is_free = offer.state == "free"
                mine = flag(is_free and offer.is_mine)
                return {"data-seat": index if is_free else None, "disabled": not is_free, "data-mine": mine}

            with Tag("div", "player"):
                button = StampedButton(lambda _: self.table.sit(self.me, index), "button seat")
                part.bind(button, "name", props, of=itemgetter(index))
                mine = Button(partial(self.table.ask_for, self.me, index), "button", self.text("That’s me"))
                part.bind(
                    mine, props=lambda offer: {"hidden": offer.state != "taken" or None}, of=itemgetter(index)
                )

        Tag("h2", text=self.text("Which player are you?"))
        for index in range(len(part.view)):
            seat(index)

    def _draw_newcomer(self, has_room: Part) -> None:
        text, frame, newcomer = self.text, self.frame, Newcomer()
        if not has_room.view:
            Tag("p", "note", text.refusal(Refused(Reason.PLAYER_COUNT, MOST_PLAYERS)))
            return

        def seat(names: list[str]) -> None:
            self.table.join(self.me, newcomer.action(self.match, names[0], text), frame.now())

        def join() -> None:
            ask_who(frame, self.table, [field.value], seat)

        own_name = frame.people.owner.name
        Tag("h2", text=text("Join as a new player"))
        newcomer.ask_when(self.match, text)
        with Tag("div", "player"):
            field = Field(text("Name"), "" if own_name in self.match.names else own_name, text("Name"), join)
            Button(join, "button primary", text("Join"), {"data-action": "accept"})

    def _ask_to_take_over(self) -> None:
        text, frame = self.text, self.frame

        def take_over() -> None:
            history.resume(frame.device, self.match.id, frame.now())
            frame.shut("/")

        body = text("You play on here. The other device gets an empty card.")
        if frame.device.table.guests:
            body += " " + text("The table that you are sharing will close for everyone.")
        frame.dialog.ask(text("Move this match to my device"), body, text("Play on"), take_over)
