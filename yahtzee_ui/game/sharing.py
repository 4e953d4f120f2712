"""A shared table: its code, who sits where, and what a guest may do."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ..rules import Reason, Refused
from . import actions
from .match import Match
from .undo import last_change

CODE_LETTERS = "ACFHJKLMPRSTUWXY34679"  # none that look like another, few that sound like one
CODE_LENGTH = 6
IDLE_LIMIT = timedelta(hours=24)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def clean_code(typed: str) -> str:
    """A code as it was meant, whatever the letter case and spacing."""
    return "".join(letter for letter in typed[:64].upper() if letter.isascii() and letter.isalnum())


@dataclass(frozen=True)
class Sharing:
    code: str
    active: datetime  # the last action at the table
    guests: Mapping[str, int] = field(default_factory=dict)  # each guest's scoreboard, and their seat

    def is_idle(self, now: datetime) -> bool:
        return now - self.active > IDLE_LIMIT

    def seated(self, guest: str, seat: int) -> "Sharing":
        if any(taken == seat and other != guest for other, taken in self.guests.items()):
            raise Refused(Reason.SEAT_TAKEN)
        return replace(self, guests={**self.guests, guest: seat})

    def freed(self, seat: int) -> "Sharing":
        return replace(self, guests={guest: taken for guest, taken in self.guests.items() if taken != seat})

    def carried(self, old: Match, new: Match) -> "Sharing":
        """Guests follow their person through a change of order, and into the next match."""
        seats = {guest: new.seat_from(old, seat) for guest, seat in self.guests.items()}
        return replace(self, guests={guest: seat for guest, seat in seats.items() if seat is not None})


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
        case actions.Rename():
            concerns = [action.seat]
        case _:
            concerns = [None]
    if any(other != seat for other in concerns):
        raise Refused(Reason.HOST_ONLY if None in concerns else Reason.NOT_YOURS)
