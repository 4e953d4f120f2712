"""What may be done where nobody can see the other player: in a match apart, and with a day's dice."""

import hmac
from collections.abc import Collection
from datetime import datetime, timedelta

from ..rules import FACES, Reason, Refused
from . import actions
from .match import Match
from .people import is_nobody

PATIENCE = timedelta(days=7)  # After this long, the others may go on without whoever keeps them waiting.


def check_fair(match: Match, action: actions.Action, seats: Collection[int], now: datetime) -> None:
    """Refuse all but playing one's own turns, once. The host has no more rights than anyone."""
    if not seats:
        raise Refused(Reason.WATCHING)
    is_playing = any(not match.seats[seat].retired for seat in seats)
    match action:
        case actions.Throw() | actions.TapDie() | actions.Lock():
            if match.seat not in seats and not match.game.end:
                raise Refused(Reason.NOT_YOUR_TURN)
            return
        case actions.NextGame():
            allowed = match.game.end is not None and is_playing
        case actions.Rematch():
            allowed = match.over
        case actions.GiveUp(seat):
            allowed = is_playing and (seat in seats or (seat == match.seat and is_overdue(match, now)))
        case actions.Rename(seat):  # Someone who sat down as "Player 2" may say who they are.
            allowed = seat in seats and is_nobody(match.seats[seat].person)
        case _:
            allowed = False
    if not (allowed and match.apart):
        raise Refused(Reason.NOT_FAIR)


def is_overdue(match: Match, now: datetime) -> bool:
    return not match.game.end and now - match.played >= PATIENCE


def days_throw(match: Match, secret: str) -> actions.Throw:
    """Return the day's next roll. Each face follows from the secret, day, round, roll and die's place."""
    roll = f"{match.day} {match.round} {len(match.hand.rolls)}"
    places = range(match.rule_set.dice)
    digests = (hmac.digest(secret.encode(), f"{roll} {place}".encode(), "sha256") for place in places)
    return actions.Throw(tuple(FACES[int.from_bytes(each) % len(FACES)] for each in digests))
