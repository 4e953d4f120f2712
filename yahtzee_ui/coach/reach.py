"""The lowest and the highest total that a card can still end on, however it is played."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations_with_replacement

from ..rules import FACES, Box, BoxScore, Card, Dice, all_alike


@lru_cache(1024)
def reach(card: Card) -> tuple[int, int]:
    return _filled(card, min).total, _filled(card, max).total


def _filled(card: Card, pick: Callable[..., BoxScore]) -> Card:
    """Fill every box with its least or its most, as `pick` says.

    The Yahtzee box makes extra Yahtzees, so it goes first for the most and last for the least.
    The upper boxes make jokers, so they go before the lower ones.
    """
    rules, boxes = card.rule_set, list(card.open_boxes)
    if rules.order == "free":
        boxes.sort(key=lambda box: box is rules.yahtzee, reverse=pick is max)
    elif rules.order == "up":
        boxes.reverse()
    for box in boxes:
        scores = [
            BoxScore(box.key, card.worth(dice, box), card.extra_bonus(dice, box.key))
            for dice in _extremes(box)
            if not card.barred(dice, box)
        ]
        card = card.with_score(pick(scores, key=lambda score: score.points + score.bonus))
    return card


@lru_cache(256)
def _extremes(box: Box) -> list[Dice]:
    """Return the only rolls that can earn the least or the most in this box."""
    mixed = [dice for dice in combinations_with_replacement(FACES, box.dice) if not all_alike(dice)]
    return [min(mixed, key=box.score), max(mixed, key=box.score), *((face,) * box.dice for face in FACES)]
