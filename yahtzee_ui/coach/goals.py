"""What a keep is going for, and how likely that is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..rules import Card, Dice, check_dice
from .advice import Choice

UPPER_PAR = 3  # Three dice of its face in each upper box make the usual bonus.
SERVES = 0.75  # a keep is going for a box only if its odds are this share of the best keep's
RARE = 0.15  # odds below this, outright or beside the likeliest box, are a long shot


@dataclass(frozen=True)
class Goal:
    box: str
    chance: float  # of making it with the rolls left, going for nothing else
    count: int | None = None  # for an upper box: so many dice of its face, or more


def goal(card: Card, dice: Iterable[int], choice: Choice, rolls_left: int) -> Goal | None:
    """Return the unmade box that a keep serves, and of several the one that best play most often makes.

    Where that is a long shot, it is the likeliest box of all, even if that is made already.
    There is no goal in locking a box, or in a keep that goes for a high sum or for nothing in particular.
    """
    faces = tuple(sorted(check_dice(dice, card.rule_set.dice)))
    if choice.keep is None or rolls_left not in range(1, card.rule_set.rolls):
        return None
    return _goal(card, faces, choice.keep, rolls_left)


@lru_cache(1024)
def _goal(card: Card, dice: Dice, keep: Dice, rolls_left: int) -> Goal | None:
    from .targets import Target, how_often

    boxes = [box for box in card.open_boxes if not card.barred(None, box)]
    if not keep and len(boxes) > 1:
        return None
    targets = [
        Target(card, box, max(keep.count(box.face) + 1, UPPER_PAR) if box.face else None)
        for box in boxes
        if not box.face or set(keep) <= {box.face}
    ]
    often = how_often(card, targets, keep, rolls_left)
    targets.sort(key=lambda target: -often[target])
    for target in targets:
        odds = target.odds(keep, rolls_left)
        if 0 < odds < 1 and odds >= SERVES * target.best_odds(dice, rolls_left):
            aim = target if odds >= RARE and often[target] >= RARE * often[targets[0]] else targets[0]
            return None if aim.made.all() else Goal(aim.box.key, aim.odds(keep, rolls_left), aim.count)
    return None
