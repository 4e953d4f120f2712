"""How a game came out for one seat: against whom it was won, and which turns were Yahtzees."""

from collections.abc import Iterable

from ..rules import RuleSet, all_alike
from .computers import LEVEL_OF
from .game import Game, Turn
from .match import Match


def is_yahtzee(turn: Turn, rules: RuleSet) -> bool:
    if turn.dice:
        return all_alike(turn.dice)
    return turn.extra_bonus > 0 or (rules.boxes[turn.box].row == rules.yahtzee.key and turn.points > 0)


def rivals_of(match: Match, game: Game, seat: int) -> list[tuple[str, int]]:
    """Return the id of each other finisher, with 1, 0 or -1 for the seat's win, tie or loss."""
    own, others = game.totals(seat).total, (each for each in game.results.items() if each[0] != seat)
    return sorted((match.seats[other].person, (own > total) - (own < total)) for other, total in others)


def won(rivals: Iterable[tuple[str, int]]) -> bool | None:
    """Say whether a finished game was won. Every count of wins asks this.

    A shared first is a win. The answer is None if nobody else finished the game.
    """
    outcomes = [outcome for _, outcome in rivals]
    return min(outcomes) >= 0 if outcomes else None


def won_among_people(rivals: Iterable[tuple[str, int]]) -> bool | None:
    """Say whether a game was won, as if the computer had not played."""
    return won(each for each in rivals if each[0] not in LEVEL_OF)


def games_won(match: Match) -> tuple[int, ...]:
    """Count how many of this match's games each seat has won."""
    return tuple(
        sum(bool(won(rivals_of(match, game, seat))) for game in match.games if seat in game.results)
        for seat in range(len(match.seats))
    )
