"""What best play does, and what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from ..rules import Card, Dice, Entry, Reason, Refused, check_dice
from .solutions import need_coach, solution


@dataclass(frozen=True)
class Choice:
    """Lock `box`, or `keep` these dice and throw the rest. The other of the two is None."""

    box: str | None
    keep: Dice | None
    expected: float  # the mean final total, with best play from then on


def expected_score(card: Card) -> float:
    """The mean final total of this card under best play, from the start of a turn."""
    return solution(card.rules).expected(card)


def advise(card: Card, dice: Iterable[int], rolls_left: int) -> list[Choice]:
    """Every choice with these dice and so many rolls left, best first. A full card has none."""
    need_coach(card.rules)
    faces = check_dice(dice, card.rule_set.dice)
    if rolls_left not in range(card.rule_set.rolls) or isinstance(rolls_left, float):
        raise Refused(Reason.BAD_ROLLS_LEFT)
    solved = solution(card.rules)
    choices = [
        Choice(box, None, solved.expected(card.with_entry(Entry(box, points, card.extra_bonus(faces, box)))))
        for box, points in card.options(faces).items()
    ]
    if choices and rolls_left:
        keeps = sorted({keep for size in range(len(faces)) for keep in combinations(sorted(faces), size)})
        values = solved.keeping(card, keeps, rolls_left)
        choices += [Choice(None, keep, value) for keep, value in zip(keeps, values, strict=True)]
    # The margin keeps a box ahead of a rethrow that is better only by floating-point noise.
    return sorted(choices, key=lambda choice: -choice.expected + (1e-4 if choice.keep is not None else 0))
