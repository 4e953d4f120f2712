"""One card's turn against its rivals: the chance of winning after each box and each keep."""

from functools import lru_cache

import numpy as np

from ..rules import Card, Dice
from .chances import plays_to_win
from .keeps import KEEPS, Rows, Values, before_rolling, by_rolls_left
from .policy import Policy
from .reach import reach
from .shares import SLIM, shifted, winning
from .solutions import solution
from .solved import Solution, banked
from .spreads import BATCH, spreads, to_come

FUTURES = 250  # This many are followed from each of the 40 or so positions that an early turn can lead to.


class Contest:
    """Everyone plays for the best mean, except that the card plays to win in its last turns.

    `leads` are the points from earlier games: the card's, and then its rivals'.
    """

    def __init__(self, card: Card, rivals: tuple[Card, ...], leads: tuple[int, ...]) -> None:
        solved = solution(card.rules)
        scoring = solved.scoring
        # This is the share of the win for each total that the card may end on.
        by_total = winning(shifted(spreads(rivals) if rivals else [], leads[1:]))
        by_total = by_total[min(leads[0], len(by_total) - 1) :]
        outcomes, positions, gains = solved.endings(card)
        play = _playing_to_win if plays_to_win(card) else _playing_for_the_mean
        chances = np.full((len(scoring.outcomes), 1), -np.inf)
        chances[outcomes, 0] = play(solved, positions, banked(card) + gains, by_total)
        if not plays_to_win(card):  # thinning loses the longest odds, and rounding blurs a decided game
            worst, best = by_total.take(reach(card), mode="clip")
            chances = chances.clip(*((worst, best) if worst == best else (SLIM, 1 - SLIM)))
        self._boxes: dict[tuple[str, int], float] = {
            (scoring.outcomes[outcome][0].key, gain): chances.item(outcome)
            for outcome, gain in zip(outcomes.tolist(), gains.tolist(), strict=True)
        }
        if plays_to_win(card):
            self._keeps = by_rolls_left(scoring.stopping(chances), scoring.rules.rolls - 1)
        else:
            policy = Policy(solved, np.array([scoring.position(card)]))
            self._keeps = [policy.keeping(chances, left) for left in range(1, scoring.rules.rolls)]

    def locking(self, box: str, gain: int) -> float:
        """Return the chance after locking this box. `gain` is its points and any extra bonus."""
        return self._boxes[box, gain]

    def keeping(self, keep: Dice, rolls_left: int) -> float:
        return self._keeps[rolls_left - 1].item(KEEPS[keep])


contest = lru_cache(256)(Contest)


def _playing_to_win(solved: Solution, positions: Rows, points: Rows, by_total: Values) -> Values:
    """Return the exact chance from each position and its banked points. All have as many turns left."""
    scoring = solved.scoring
    if not scoring.turns_left(int(positions[0])):
        return by_total.take(points + solved.table.take(positions).astype(np.intp), mode="clip")
    span = points.max() + 1  # Each distinct pair of a position and its points is worked out once.
    states, state_of = np.unique(positions * span + points, return_inverse=True)
    positions, points = np.divmod(states, span)
    index, outcomes = np.nonzero(-np.inf < scoring.values(solved.table, positions).T)
    after, gains = scoring.after(positions[index], outcomes)
    ahead = np.full((len(scoring.outcomes), len(states)), -np.inf)
    ahead[outcomes, index] = _playing_to_win(solved, after, points[index] + gains, by_total)
    chances = []
    for first in range(0, len(states), BATCH):
        rolls = scoring.stopping(ahead[:, first : first + BATCH])
        chances.append(before_rolling(rolls, scoring.rules.rolls))
    return np.concatenate(chances)[state_of]


def _playing_for_the_mean(solved: Solution, positions: Rows, points: Rows, by_total: Values) -> Values:
    """Return the estimated chance from each position and its banked points."""
    ahead = zip(points, to_come(solved, positions.tolist(), FUTURES), strict=True)
    chances = [
        (odds * by_total.take(so_far + np.arange(len(odds)), mode="clip")).sum() for so_far, odds in ahead
    ]
    return np.array(chances)
