"""One solved rule set: read from the cache folder, or solved and kept there."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..rules import Card, Dice, RuleSet
from . import cache
from .keeps import KEEPS, Rows, Values, by_rolls_left
from .scoring import Scoring
from .solver import solve


class Solution:
    def __init__(self, rules: RuleSet, report: Callable[[float], None]) -> None:
        self.scoring = Scoring(rules)
        table = cache.read(self.scoring)
        if table is None:
            table = solve(self.scoring, report)
            cache.write(self.scoring, table)
        self.table = table
        self._keeps = lru_cache(256)(self._keeps_at)

    def expected(self, card: Card) -> float:
        """Return the final total, from the start of a turn."""
        return banked(card) + float(self.table.flat[self.scoring.position(card)])

    def values(self, card: Card) -> Values:
        """Return the points still to come with each outcome of this card's turn."""
        return self.scoring.values(self.table, np.array([self.scoring.position(card)]))

    def endings(self, card: Card) -> tuple[Rows, Rows, Rows]:
        """Return the outcomes that this card's turn may have, the position after each, and its points."""
        (outcomes,) = np.nonzero(self.values(card)[:, 0] > -np.inf)
        return outcomes, *self.scoring.after(np.full(len(outcomes), self.scoring.position(card)), outcomes)

    def keeping(self, card: Card, keeps: list[Dice], rolls_left: int) -> list[float]:
        """Return the final total after each of these keeps."""
        so_far, ahead = banked(card), self._keeps(self.scoring.position(card))
        return [so_far + ahead[rolls_left - 1].item(KEEPS[keep]) for keep in keeps]

    def short_sighted(self, card: Card, keeps: list[Dice], rolls_left: int, foresight: float) -> list[float]:
        """Value each keep as someone would who counts later turns at only this share of their worth."""
        values = self.values(card)
        outcomes, _, gains = self.endings(card)
        values[outcomes, 0] = gains + foresight * (values[outcomes, 0] - gains)
        ahead = by_rolls_left(self.scoring.stopping(values), rolls_left)[-1]
        return [ahead.item(KEEPS[keep]) for keep in keeps]

    def _keeps_at(self, position: int) -> list[Values]:
        values = self.scoring.values(self.table, np.array([position]))
        return by_rolls_left(self.scoring.stopping(values), self.scoring.rules.rolls - 1)


def banked(card: Card) -> int:
    """Return the total without the upper bonus, which the solved table already counts."""
    return card.total - card.totals.bonus
