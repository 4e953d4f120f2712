"""The choice of a seat, for a device that comes to a match and has none."""

from functools import partial
from operator import itemgetter
from typing import Literal, NamedTuple

from ...game import MOST_PLAYERS
from ...rules import Reason, Refused
from ...scoreboard import OpenMatch, seats
from ...store import nights
from ...views.night import table_name
from ...views.scene import Scene
from ..page.frame import Frame
from ..page.who import ask_who
from ..widgets.elements import Button, Part, Props, StampedButton, Tag, flag, link, whole
from ..widgets.fields import Field
from ..widgets.people import mark
from .players import Newcomer

State = Literal["free", "taken", "closed"]


class Offer(NamedTuple):
    name: str
    colour: int
    state: State
    is_mine: bool  # It has the name of this device's person.


def has_to_choose(frame: Frame, open_match: OpenMatch, code: str) -> bool:
    """Say whether to ask for a seat. A night's link asks even the seated, who may keep everyone's score."""
    is_new = code and frame.device.id not in open_match.table.players and "watch" not in frame.query
    at_night = open_match.home.read(nights.of_match, open_match.match.id) is not None
    return bool(is_new and at_night) or not open_match.has_place(frame.device.id)


class SeatChoice:
    """The page follows the match, because others are choosing too."""

    def __init__(self, frame: Frame, open_match: OpenMatch, code: str) -> None:
        self.frame, self.open_match, self.code, self.me = frame, open_match, code, frame.device.id
        self.text = text = frame.text
        if frame.visitor.state.open_match is open_match:  # The home address must not lead here again.
            frame.visitor.state.forget()
        self._night = open_match.home.read(nights.of_match, open_match.match.id)
        with frame.page(text("Join a table"), back="/", width="narrow"):
            Tag("p", "note", " · ".join(filter(None, (text.rules(open_match.match.rules), code))))
            if self._night:
                where = table_name(*self._night.table_of(open_match.match.id), text)
                Tag("h2", text=f"{self._night.name} · {where}")
                keep = partial(seats.keep_score, open_match, self.me)
                label = text("Keep score for the whole table")
                Button(keep, "button primary", label, {"data-action": "accept"})
            self._asking = Tag("p", "note", props={"role": "status", "hidden": True})
            # If the seats change hands, a tap that is on its way must find its button gone.
            self._seats = Part(self._draw_seats, lambda _: [seat.person for seat in open_match.match.seats])
            self._newcomer = Part(self._draw_newcomer, whole)
            self._watch = link("", text("Just watch"))
            if seats.may_take_over(open_match, self.me, frame.now()):
                Button(self._take_over, "text-link", text("Keep the score on this device"))
        frame.follow(open_match, self._follow)
        frame.follow(open_match.home, self._follow)
        self._follow()

    def _follow(self) -> None:
        open_match, frame, text = self.open_match, self.frame, self.text
        here = f"/table/{self.code}" if self.code else f"/match/{open_match.match.id}"
        if (
            not has_to_choose(frame, open_match, self.code)
            or open_match.is_closed
            or seats.are_closed(open_match, self.me)
            or not open_match.lets_in(self.me, self.code)
        ):
            frame.shut(here)
            return
        self._seats.view = self._offers()
        if not (self._night or open_match.match.mode):  # Nobody can add themselves to those.
            self._newcomer.view = len(open_match.match.seats) < MOST_PLAYERS
        self._watch.set_props({"href": f"{here}?watch"})
        self._asking.set_props({"hidden": self.me not in open_match.asking or None})
        if self.me in open_match.asking:
            apart = text("Asking the other players… Keep this page open until one of them opens the match.")
            self._asking.text = apart if open_match.match.apart else text("Asking the host…")
            frame.warn("")
        elif self.me in open_match.declined:
            frame.warn(text("The host did not give you that seat."))
        elif open_match.table.players.get(self.me):
            gone = text("The host changed the players, and your seat is gone. You can join again, or watch.")
            frame.warn(gone)
        elif self.me in open_match.table.players:
            frame.warn(text("The host freed your seat. You can take one again, or watch."))

    def _offers(self) -> list[Offer]:
        match, offers = self.open_match.match, []
        taken = self.open_match.taken_seats - {self.open_match.seat_of(self.me)}
        scene = Scene(match=match, people=self.open_match.people, text=self.text, host=False)
        for index, seat in enumerate(match.seats):
            name, colour = scene.name(index), scene.colours[index]
            is_kept = index in taken and not seats.may_ask_for(self.open_match, index)
            closed = seat.computer or seat.retired or is_kept
            is_mine = self.frame.people.called(name) == self.frame.people.owner
            name = self.text("{name} (retired)", name=name) if seat.retired else name
            state: State = "closed" if closed else "taken" if index in taken else "free"
            offers.append(Offer(name, colour, state, is_mine))
        return offers

    def _draw_seats(self, part: Part) -> None:
        def seat(index: int) -> None:
            def props(offer: Offer) -> Props:
                is_free = offer.state == "free"
                mine = flag(is_free and offer.is_mine)
                hooks = {"data-seat": index if is_free else None, "data-mine": mine}
                return {**mark(offer.name, offer.colour), **hooks, "disabled": not is_free}

            bind = partial(part.bind, of=itemgetter(index))
            with Tag("div", "player"):
                sit = StampedButton(lambda _: seats.sit(self.open_match, self.me, index), "button seat")
                bind(sit, "name", props)
                claim = partial(seats.ask_for, self.open_match, self.me, index)
                ask = Button(claim, "button", self.text("That’s me"))
                bind(ask, props=lambda offer: {"hidden": offer.state != "taken" or None})

        own = self.text("Or enter only your own turns")
        Tag("h2", text=own if self._night else self.text("Which player are you?"))
        for index in range(len(part.view)):
            seat(index)

    def _draw_newcomer(self, has_room: Part) -> None:
        text, frame, newcomer = self.text, self.frame, Newcomer()
        if not has_room.view:
            Tag("p", "note", text.refusal(Refused(Reason.PLAYER_COUNT, MOST_PLAYERS)))
            return

        def seat(names: list[str]) -> None:
            action = newcomer.action(self.open_match.match, names[0], text)
            seats.join(self.open_match, self.me, action, frame.now())

        def join() -> None:
            ask_who(frame, self.open_match, [field.value], seat)

        own_name = frame.people.owner.name
        offered = "" if own_name in self.open_match.match.names else own_name
        Tag("h2", text=text("Join as a new player"))
        newcomer.ask_when(self.open_match.match, text)
        with Tag("div", "player"):
            field = Field(text("Name"), offered, text("Name"), join)
            Button(join, "button primary", text("Join"), {"data-action": "accept"})

    def _take_over(self) -> None:
        seats.take_over(self.open_match, self.me, self.frame.now())
