"""What someone may do at a match whose host they are not."""

from collections.abc import Collection

from ..rules import Reason, Refused
from . import actions
from .fair import check_fair
from .match import Match
from .undo import last_change


def guest_may(match: Match, action: actions.Action, seats: Collection[int]) -> bool:
    try:
        check_fair(match, action, seats, match.played) if match.mode else check_guest(match, action, seats)
    except Refused:
        return False
    return True


def check_guest(match: Match, action: actions.Action, seats: Collection[int]) -> None:
    """Refuse an action that a guest who plays these `seats` may not take. Without any, they only watch."""
    if not seats:
        raise Refused(Reason.WATCHING)
    if isinstance(action, actions.DiceAction | actions.Lock | actions.Skip):
        if match.seat not in seats and not match.game.end:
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
    if any(other not in seats for other in concerns):
        raise Refused(Reason.HOST_ONLY if None in concerns else Reason.NOT_YOURS)
