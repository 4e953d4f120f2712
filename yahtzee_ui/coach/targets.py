"""The odds of making one box with the rolls that are left."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..rules import FACES, Box, Card, Dice
from .keeps import DICE, KEEPS, ROLLS, ROW, Values, by_rolls_left, thrown
from .policy import Policy
from .solutions import solution


class Target:
    """A box with a score in it. An upper box needs `count` dice of its face."""

    def __init__(self, card: Card, box: Box, count: int | None) -> None:
        self.box, self.count = box, count
        scoring, least = solution(card.rules).scoring, count * box.face if count else 1
        self.made = scoring.points[list(scoring.bit).index(box.key)] >= least
        for dice in ((face,) * DICE for face in FACES):  # they may be a joker
            self.made[ROW[dice]] = card.worth(dice, box) >= least

    def odds(self, keep: Dice, rolls_left: int) -> float:
        return _odds(self.made.tobytes(), rolls_left).item(KEEPS[keep])

    def best_odds(self, dice: Dice, rolls_left: int) -> float:
        """Return the odds after the best keep from these sorted dice, short of keeping them all."""
        odds = _odds(self.made.tobytes(), rolls_left)
        return max(odds.item(KEEPS[keep]) for size in range(DICE) for keep in combinations(dice, size))


def how_often(card: Card, targets: list[Target], keep: Dice, rolls_left: int) -> dict[Target, float]:
    """Return how often play for the best mean, after this keep, makes each box and locks it."""
    policy, boxes = _policy(card)
    kept = np.zeros((len(KEEPS), 1))
    kept[KEEPS[keep]] = 1
    last = policy.last_rolls(thrown(kept), rolls_left - 1)[:, 0]
    return {target: last[target.made & (boxes == target.box.key)].sum() for target in targets}


@lru_cache(64)
def _policy(card: Card) -> tuple[Policy, NDArray[np.str_]]:
    solved = solution(card.rules)
    policy = Policy(solved, np.array([solved.scoring.position(card)]))
    return policy, np.array(policy.boxes())


@lru_cache(512)
def _odds(made: bytes, rolls_left: int) -> Values:
    return by_rolls_left(np.frombuffer(made, bool).reshape(len(ROLLS), 1).astype(float), rolls_left)[-1]
