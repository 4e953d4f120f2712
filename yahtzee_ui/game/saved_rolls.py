"""Setting the count of saved rolls, where real dice were not keyed as often as they were thrown."""

from dataclasses import replace

from ..rules import Reason, Refused
from .match import Change, Match
from .turns import need_open_game


def with_saved_rolls(match: Match, seat: int, count: int) -> tuple[Match, Change]:
    """Set a seat's saved rolls. The difference goes to its last turn, so it is undone with that."""
    game = match.game
    need_open_game(match)
    if not match.rule_set.saves_rolls or match.way == "screen":
        raise Refused(Reason.WRONG_WAY)
    if seat not in range(len(match.seats)) or not game.turns_of(seat):
        raise Refused(Reason.NO_SUCH_TURN)
    if count not in range(game.most_saved_rolls(seat) + 1):
        raise Refused(Reason.BAD_SAVED_ROLLS, game.most_saved_rolls(seat))
    *earlier, last = game.turns_of(seat)
    added = count - replace(game, turns=tuple(earlier)).saved_rolls(seat)
    turns = tuple(replace(turn, saved_rolls=added) if turn is last else turn for turn in game.turns)
    change = Change("saved_rolls", seat, match.names[seat], points=count)
    return match.with_game(replace(game, turns=turns)), change
