"""What someone may do at a match whose host they are not."""

from ..rules import Reason, Refused
from . import actions
from .match import Match
from .undo import last_change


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
