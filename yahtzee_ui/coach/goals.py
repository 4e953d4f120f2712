"""What a keep is going for, and how likely that is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..rules import Card, Dice, check_dice
from .advice import Choice

UPPER_PAR = 3  # dice of a face: three in each upper box make the usual bonus
SERVES = 0.75  # a keep is going for a box only if its odds are this share of the best keep's


@dataclass(frozen=True)
class Goal:
    box: str
    chance: float  # of making it with the rolls left, going for nothing else
    count: int | None = None  # for an upper box: so many dice of its face, or more


def goal(card: Card, dice: Iterable[int], choice: Choice, rolls_left: int) -> Goal | None:
    """Of the boxes that a keep serves and has not yet made, the one that best play most often makes.

    None for a box, and for a keep that only goes for a high sum or for nothing in particular.
    """
    faces = tuple(sorted(check_dice(dice, card.rule_set.dice)))
    if choice.keep is None or rolls_left not in range(1, card.rule_set.rolls):
        return None
    return _goal(card, faces, choice.keep, rolls_left)


@lru_cache(1024)
def _goal(card: Card, dice: Dice, keep: Dice, rolls_left: int) -> Goal | None:
    from .targets import Target, likeliest_first

    boxes = [box for box in card.open_boxes if not card.barred(None, box)]
    if not keep and len(boxes) > 1:
        return None
    targets = [
        Target(card, box, max(keep.count(box.face) + 1, UPPER_PAR) if box.face else None)
        for box in boxes
        if not box.face or set(keep) <= {box.face}
    ]
    for target in likeliest_first(card, targets, keep, rolls_left):
        odds = target.odds(keep, rolls_left)
        if 0 < odds < 1 and odds >= SERVES * target.best_odds(dice, rolls_left):
            return Goal(target.box.key, odds, target.count)
    return None
