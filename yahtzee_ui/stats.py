"""Records and statistics. They are derived from finished games and never kept up by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from .game import Match, Turn
from .rules import five_alike
from .rules.boxes import FIVE_KIND


class Score(NamedTuple):
    """One player's finished game."""

    match: str
    game: int
    seat: int
    name: str
    total: int
    at: datetime
    bonus: bool
    yahtzees: int
    points: Mapping[str, int]


class Rival(NamedTuple):
    name: str
    won: int
    tied: int
    lost: int


@dataclass(frozen=True)
class Stats:
    scores: Sequence[Score]  # oldest first
    contests: int  # games against someone
    wins: int  # a shared first place counts
    average: float
    bonus_rate: float
    yahtzees: int
    box_averages: Mapping[str, float]
    rivals: Sequence[Rival]
    top_ten: Sequence[Score]


def scores_of(match: Match) -> Iterator[Score]:
    """The games that count: not stopped ones, and not the card of someone who left."""
    for index, game in enumerate(match.games):
        for seat, total in game.results.items():
            assert game.end
            yield Score(
                match.id,
                index,
                seat,
                match.names[seat],
                total,
                game.end.at,
                bonus=game.totals(seat).bonus > 0,
                yahtzees=sum(map(is_yahtzee, game.turns_of(seat))),
                points=game.card(seat).points,
            )


def is_yahtzee(turn: Turn) -> bool:
    return five_alike(turn.dice) if turn.dice else turn.box == FIVE_KIND.key and turn.points > 0


def ranked(scores: Iterable[Score]) -> list[Score]:
    """Highest first. Whoever got there first keeps a record."""
    return sorted(scores, key=lambda score: (-score.total, score.at))


def stats_of(name: str, scores: Iterable[Score]) -> Stats | None:
    """One player's figures, from everyone's scores under one rule set. None without a finished game."""
    games: dict[tuple[str, int], list[Score]] = defaultdict(list)
    for score in scores:
        games[score.match, score.game].append(score)

    own: list[Score] = []
    contests = wins = 0
    duels: dict[str, Counter[int]] = defaultdict(Counter)
    for game in games.values():
        if mine := next((score for score in game if score.name == name), None):
            own.append(mine)
            others = [score for score in game if score is not mine]
            contests += bool(others)
            wins += bool(others) and all(mine.total >= other.total for other in others)
            for other in others:
                duels[other.name][(mine.total > other.total) - (mine.total < other.total)] += 1
    if not own:
        return None

    rivals = sorted(duels, key=lambda rival: -duels[rival].total())
    return Stats(
        scores=sorted(own, key=lambda score: score.at),
        contests=contests,
        wins=wins,
        average=fmean(score.total for score in own),
        bonus_rate=fmean(score.bonus for score in own),
        yahtzees=sum(score.yahtzees for score in own),
        box_averages={box: fmean(score.points[box] for score in own) for box in own[0].points},
        rivals=[Rival(rival, duels[rival][1], duels[rival][0], duels[rival][-1]) for rival in rivals],
        top_ten=ranked(own)[:10],
    )
