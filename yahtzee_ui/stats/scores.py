"""A finished game's score, and the figures of one person that are worked out from such scores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from ..game import Match, Person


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
    lowest: Sequence[Score]  # lowest first, and never the best
    latest: Sequence[Score]  # oldest first


def scores_of(match: Match) -> Iterator[Score]:
    """Yield the totals that count. A stopped game has none, nor has the computer or someone who left."""
    for index, game in enumerate(match.games):
        for seat, total in game.results.items():
            assert game.end
            if not match.seats[seat].computer:
                yield Score(match.id, index, seat, total, game.end.at)


def ranked(scores: Iterable[Score]) -> list[Score]:
    """Put the highest first. Whoever got there first keeps a record."""
    return sorted(scores, key=lambda score: (-score.total, score.at))


def moving_average(totals: Sequence[int], games: int) -> list[float]:
    """Return, at each total, the mean of the last `games` of them, or of all so far."""
    sums = [0, *accumulate(totals)]
    return [(sums[end] - sums[max(end - games, 0)]) / min(end, games) for end in range(1, len(sums))]
