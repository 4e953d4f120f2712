"""How play for the best mean goes through one turn, for many positions at once."""

import numpy as np

from .keeps import FIRST_ROLL, KEEPS, Rows, Values, best_keeps, means, tagged, thrown, untagged
from .solved import Solution


class Policy:
    def __init__(self, solved: Solution, positions: Rows) -> None:
        scoring = solved.scoring
        self._outcomes = scoring.outcomes
        rolls, self._locks = untagged(scoring.stopping(tagged(scoring.values(solved.table, positions))))
        self._keeps: list[Rows] = []  # what each roll keeps with one roll left, two, and so on
        for _ in range(scoring.rules.rolls - 1):
            rolls, keeps = best_keeps(rolls)
            self._keeps.append(keeps)

    def endings(self) -> Values:
        """Return the odds of each outcome, from the start of the turn."""
        rolls = np.broadcast_to(FIRST_ROLL, self._locks.shape)
        return _gathered(self.last_rolls(rolls, len(self._keeps)), self._locks, len(self._outcomes))

    def last_rolls(self, rolls: Values, rolls_left: int) -> Values:
        """Turn the odds of each roll now into the odds that the turn stops on it."""
        for keeps in reversed(self._keeps[:rolls_left]):
            rolls = thrown(_gathered(rolls, keeps, len(KEEPS)))
        return rolls

    def boxes(self) -> list[str]:
        """Return the box that each roll is locked in, from the first position."""
        return [self._outcomes[outcome][0].key for outcome in self._locks[:, 0].tolist()]

    def keeping(self, outcomes: Values, rolls_left: int) -> Values:
        """Turn any measure of each outcome into its mean after each of `KEEPS`."""
        levels = np.concatenate(means(np.take_along_axis(outcomes, self._locks, axis=0)))
        for keeps in self._keeps[: rolls_left - 1]:
            levels = np.concatenate(means(np.take_along_axis(levels, keeps, axis=0)))
        return levels


def _gathered(odds: Values, targets: Rows, count: int) -> Values:
    """Return the odds summed by the row that each leads to, in `count` rows."""
    width = targets.shape[1]
    cells = targets * width
    cells += np.arange(width)
    return np.asarray(np.bincount(cells.ravel(), odds.ravel(), count * width), float).reshape(count, width)
