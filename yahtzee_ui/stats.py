"""Records and statistics. They are derived from finished games and never kept up by hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from .game import Game, Match, Person, Turn
from .game.computers import LEVEL_OF
from .rules import RuleSet, all_alike


class Score(NamedTuple):
    """One player's finished game."""

    match: str
    game: int
    seat: int
    total: int
    at: datetime


class Rival(NamedTuple):
    person: Person
    won: int
    tied: int
    lost: int


@dataclass(frozen=True, kw_only=True)
class Stats:
    games: int
    contests: int  # games against someone
    wins: int  # a shared first counts
    average: float
    with_boxes: int  # the games that the next three are taken from
    upper_bonus_rate: float
    yahtzees: int
    box_averages: Mapping[str, float]
    rivals: Sequence[Rival]
    top_ten: Sequence[Score]
    latest: Sequence[Score]  # oldest first


def scores_of(match: Match) -> Iterator[Score]:
    """The games that count: not stopped ones, nor the card of the computer or of someone who left."""
    for index, game in enumerate(match.games):
        for seat, total in game.results.items():
            assert game.end
            if not match.seats[seat].computer:
                yield Score(match.id, index, seat, total, game.end.at)


def is_yahtzee(turn: Turn, rules: RuleSet) -> bool:
    if turn.dice:
        return all_alike(turn.dice)
    return turn.extra_bonus > 0 or (turn.box == rules.yahtzee.key and turn.points > 0)


def rivals_of(match: Match, game: Game, seat: int) -> list[tuple[str, int]]:
    """The id of everyone else who finished the game, with 1, 0 or -1 for the seat's win, tie or loss."""
    own, others = game.totals(seat).total, (each for each in game.results.items() if each[0] != seat)
    return sorted((match.seats[other].person, (own > total) - (own < total)) for other, total in others)


def won(rivals: Iterable[tuple[str, int]]) -> bool | None:
    """Whether a finished game was won: every count of wins asks this.

    A shared first counts. None for a game that nobody else finished.
    """
    outcomes = [outcome for _, outcome in rivals]
    return min(outcomes) >= 0 if outcomes else None


def won_among_people(rivals: Iterable[tuple[str, int]]) -> bool | None:
    """Whether a game was won, as if the computer had not played."""
    return won(each for each in rivals if each[0] not in LEVEL_OF)


def games_won(match: Match) -> tuple[int, ...]:
    """By seat, how many of this match's games each has won."""
    return tuple(
        sum(bool(won(rivals_of(match, game, seat))) for game in match.games if seat in game.results)
        for seat in range(len(match.seats))
    )


def ranked(scores: Iterable[Score]) -> list[Score]:
    """Highest first. Whoever got there first keeps a record."""
    return sorted(scores, key=lambda score: (-score.total, score.at))


def moving_average(totals: Sequence[int], games: int) -> list[float]:
    """At each total, the mean of the last `games` of them, or of all so far."""
    sums = [0, *accumulate(totals)]
    return [(sums[end] - sums[max(end - games, 0)]) / min(end, games) for end in range(1, len(sums))]
