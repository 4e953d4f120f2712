"""A shared table: its code, who sits where, and what a guest may do."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal, TypeVar

from ..rules import Reason, Refused
from . import actions
from .match import Match
from .people import People
from .undo import last_change

T = TypeVar("T")

NO_SEAT = -1  # in a copy from someone else's table in which no seat was the device's own person
IDLE_LIMIT = timedelta(hours=24)


# By the host, by a line-up without them, or because the host did not give them the seat that they asked for.
Unseated = Literal["freed", "left_out", "declined"]


@dataclass(frozen=True)
class Sharing:
    code: str
    active: datetime  # the last action at the table
    guests: Mapping[str, int] = field(default_factory=dict)  # each guest's device, and their seat
    unseated: Mapping[str, Unseated] = field(default_factory=dict)  # guests who lost a seat, and why
    sat_as: Mapping[str, str] = field(default_factory=dict)  # the person as whom each last sat down or played
    asking: Mapping[str, int] = field(default_factory=dict)  # devices that say that a taken seat is theirs

    def is_idle(self, now: datetime) -> bool:
        return now - self.active > IDLE_LIMIT

    def seated(self, guest: str, seat: int, person: str = "") -> "Sharing":
        if any(taken == seat and other != guest for other, taken in self.guests.items()):
            raise Refused(Reason.SEAT_TAKEN)
        return replace(
            self.forgetting(guest), guests={**self.guests, guest: seat}, sat_as={**self.sat_as, guest: person}
        )

    def forgetting(self, guest: str) -> "Sharing":
        """Without any trace of this guest or watcher."""
        return replace(
            self,
            guests=_less(self.guests, guest),
            unseated=_less(self.unseated, guest),
            sat_as=_less(self.sat_as, guest),
            asking=_less(self.asking, guest),
        )

    def asked_for(self, guest: str, seat: int) -> "Sharing":
        return replace(self.forgetting(guest), asking={**self.asking, guest: seat})

    def declined(self, guest: str) -> "Sharing":
        return replace(self.forgetting(guest), unseated={**self.unseated, guest: "declined"})

    def players(self, match: Match, people: People) -> dict[str, int]:
        """The seats of the guests who play in `match`, unless the host has given one to someone else."""
        return {
            guest: at
            for guest, at in self.guests.items()
            if match.seats[at].first_game < len(match.games)
            and people.with_id(self.sat_as.get(guest) or match.seats[at].person).id
            == people.at(match.seats[at]).id
        }

    def freed(self, seat: int) -> "Sharing":
        return self._with_seats(
            {guest: None if at == seat else at for guest, at in self.guests.items()}, "freed"
        )

    def carried(self, old: Match, new: Match) -> "Sharing":
        """Guests follow their person through a change of order, and into the next match."""
        seats = {guest: new.seat_from(old, at) for guest, at in self.guests.items()}
        return replace(
            self._with_seats(seats, "left_out"), asking=self.asking if new.seats == old.seats else {}
        )

    def _with_seats(self, seats: Mapping[str, int | None], why: Unseated) -> "Sharing":
        guests = {guest: seat for guest, seat in seats.items() if seat is not None}
        return replace(
            self,
            guests=guests,
            unseated={**self.unseated, **dict.fromkeys(seats.keys() - guests.keys(), why)},
        )


def _less(entries: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: value for other, value in entries.items() if other != key}


def guest_may(match: Match, action: actions.Action, seat: int | None) -> bool:
    try:
        check_guest(match, action, seat)
    except Refused:
        return False
    return True


def check_guest(match: Match, action: actions.Action, seat: int | None) -> None:
    """Refuse what is not for the guest in `seat` to do. Someone without a seat only watches."""
    if seat is None:
        raise Refused(Reason.WATCHING)
    if isinstance(action, actions.DiceAction | actions.Lock | actions.Skip):
        if seat != match.seat and not match.game.end:
            raise Refused(Reason.NOT_YOUR_TURN)
        return
    match action:
        case actions.Undo():
            concerns = [change.seat] if (change := last_change(match)) else []
        case actions.Redo():
            concerns = [step.change.seat for step in match.redo[-1:]]
        case actions.Correct():
            concerns = [action.seat, action.to_seat]
        case actions.Rename() | actions.SetSavedRolls():
            concerns = [action.seat]
        case _:
            concerns = [None]
    if any(other != seat for other in concerns):
        raise Refused(Reason.HOST_ONLY if None in concerns else Reason.NOT_YOURS)
