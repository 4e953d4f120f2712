"""The odds of each final total, when a card is played for the best mean.

A card's futures are followed turn by turn, each branching into every way that its turn can end, with
exact odds. When they grow too many they are lined up by expected total and thinned at even steps. That
draws no random number, and is far closer than simulating as many games. A card in its last turns is never
thinned, so its odds are exact.
"""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from ..rules import Card
from .keeps import Rows, Values
from .policy import Policy
from .reach import reach
from .solutions import LAST_TURNS, solution
from .solved import Solution, banked

FUTURES = 1000  # how many are left by a thinning
BATCH = 256  # positions at a time: few enough to stay in the processor's cache
TRACE = 1e-13  # the odds given to the ends of a card's reach, which thinning or best play may never meet

_known = LRUCache[tuple[str, int, int], Values](1024)  # of about 5 kB each
_memory = threading.Lock()


class _Futures(NamedTuple):
    positions: Rows
    points: Rows  # gained on the way there
    odds: Values


def spreads(cards: Sequence[Card]) -> list[Values]:
    """Return each card's odds of every total from 0 to its highest. Cards asked together share work."""
    solved = solution(cards[0].rules)
    found = []
    for card, ahead in zip(cards, to_come(solved, list(map(solved.scoring.position, cards))), strict=True):
        lowest, highest = reach(card)
        odds = np.zeros(max(highest + 1, banked(card) + len(ahead)))
        odds[banked(card) :][: len(ahead)] = ahead
        odds[[lowest, highest]] += TRACE
        found.append(odds / odds.sum())
    return found


def to_come(solved: Solution, positions: Sequence[int], most: int = FUTURES) -> list[Values]:
    """Return each position's odds of each number of points still to come, with the upper bonus."""
    rules = solved.scoring.rules.key
    with _memory:
        found = {start: _known[key] for start in positions if (key := (rules, start, most)) in _known}
    for start, odds in played_out(solved, set(positions) - set(found), most):
        with _memory:
            found[start] = _known[rules, start, most] = odds
    return [found[start] for start in positions]


def played_out(solved: Solution, starts: set[int], most: int = FUTURES) -> Iterator[tuple[int, Values]]:
    """Yield each start with its odds of points to come, worked out afresh."""
    turns = {start: solved.scoring.turns_left(start) for start in starts}
    futures = {start: _Futures(np.array([start]), np.array([0]), np.array([1.0])) for start in starts}
    for left in range(max(turns.values(), default=0), -1, -1):
        playing = [start for start in futures if turns[start] >= left]
        if left:
            turn = _Turn(solved, np.unique(np.concatenate([futures[start].positions for start in playing])))
        for start in playing:
            ahead = turn.branched(futures.pop(start)) if left else futures.pop(start)
            if left <= 1:  # For a full card, the table holds only its upper bonus.
                bonus = solved.table.take(ahead.positions).astype(np.intp)
                yield start, np.bincount(ahead.points + bonus, ahead.odds).astype(float)
            elif turns[start] > LAST_TURNS and len(ahead.odds) > most:
                futures[start] = _thinned(ahead, solved.table, most)
            else:
                futures[start] = ahead


class _Turn:
    """Every way that a turn can end from some sorted positions, in one list."""

    def __init__(self, solved: Solution, positions: Rows) -> None:
        self._positions = positions
        counts, ends = [], []
        for first in range(0, len(positions), BATCH):
            batch = positions[first : first + BATCH]
            odds = Policy(solved, batch).endings().T
            index, outcomes = np.nonzero(odds)
            counts.append(np.bincount(index))
            ends.append((*solved.scoring.after(batch[index], outcomes), odds[index, outcomes]))
        self._counts = np.concatenate(counts)
        self._stops = self._counts.cumsum()
        self._ends = _Futures(*map(np.concatenate, zip(*ends, strict=True)))

    def branched(self, futures: _Futures) -> _Futures:
        index = self._positions.searchsorted(futures.positions)
        counts = self._counts[index]
        ends = np.arange(counts.sum()) + (self._stops[index] - counts.cumsum()).repeat(counts)
        return _Futures(
            self._ends.positions.take(ends),
            self._ends.points.take(ends) + futures.points.repeat(counts),
            self._ends.odds.take(ends) * futures.odds.repeat(counts),
        )


def _thinned(futures: _Futures, table: Values, most: int) -> _Futures:
    expected = futures.points + table.take(futures.positions)
    line = np.argsort((expected * 16).astype(np.uint16), kind="stable")  # 16 bits are sorted in one pass
    picks = futures.odds.take(line).cumsum().searchsorted((np.arange(most) + 0.5) / most)
    kept, times = np.unique(line[picks], return_counts=True)
    return _Futures(futures.positions[kept], futures.points[kept], times / most)
