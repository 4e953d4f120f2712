"""Every box that a rule set can use, and what dice score in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product

from .dice import DICE, FACES, Dice, five_alike


@dataclass(frozen=True)
class Box:
    key: str
    asks: str  # names the sentence that explains it on the rules page
    score: Callable[[Dice], int]
    scores: Iterable[int]  # all that dice can score here
    example: Dice
    face: int = 0  # set for upper boxes only
    joker: int = 0  # what a joker is worth here, where that differs from `score`

    @cached_property
    def holds(self) -> tuple[int, ...]:
        """Every score that can be written here, from 0 up."""
        return tuple(sorted({0, *self.scores}))

    @cached_property
    def pattern(self) -> str:
        """A sketch of the example: "a" and "b" for dice alike, digits for a run, "." for any die."""
        if self.score((1, 2, 3, 5, 6)):  # anything goes
            return "." * DICE
        dice = self.example
        alike = (
            mark * dice.count(face)
            for mark, face in zip(
                "ab", sorted(_faces_with(dice, 2), key=dice.count, reverse=True), strict=False
            )
        )
        run = "12345"[: max(length for length in range(DICE + 1) if _has_run(dice, length))]
        return ("".join(alike) or run).ljust(DICE, ".")


def _faces_with(dice: Dice, count: int) -> list[int]:
    """The faces that show at least `count` times, highest first."""
    return [face for face in reversed(FACES) if dice.count(face) >= count]


def _is_full_house(dice: Dice) -> bool:
    return {dice.count(face) for face in dice} == {2, 3}


def _has_run(dice: Dice, length: int) -> bool:
    return any(set(range(low, low + length)) <= set(dice) for low in dice)


def _upper(key: str, face: int) -> Box:
    others = [other for other in FACES if other != face]
    return Box(
        key,
        "upper",
        lambda dice: face * dice.count(face),
        range(face, face * DICE + 1, face),
        (face, face, face, others[1], others[3]),
        face=face,
    )


def _fixed(key: str, asks: str, fits: Callable[[Dice], bool], points: int, example: Dice) -> Box:
    return Box(key, asks, lambda dice: points if fits(dice) else 0, (points,), example)


def _summed(key: str, asks: str, fits: Callable[[Dice], bool], sums: Iterable[int], example: Dice) -> Box:
    return Box(key, asks, lambda dice: sum(dice) if fits(dice) else 0, tuple(sums), example)


def _example_of(count: int) -> Dice:
    return (5,) * count + (2, 4, 1)[: DICE - count]


def alike_for_sum(key: str, count: int) -> Box:
    """At least `count` alike score all five dice."""
    return _summed(key, f"{key}_sum", lambda d: bool(_faces_with(d, count)), range(5, 31), _example_of(count))


def alike_for_themselves(key: str, count: int) -> Box:
    """The highest `count` alike score only those dice."""
    return Box(
        key,
        key,
        lambda dice: count * max(_faces_with(dice, count), default=0),
        tuple(count * face for face in FACES),
        _example_of(count),
    )


def small_straight(points: int) -> Box:
    return _fixed("small_straight", "run_of_four", lambda dice: _has_run(dice, 4), points, (1, 2, 3, 4, 6))


def large_straight(points: int) -> Box:
    return _fixed("large_straight", "run_of_five", lambda dice: _has_run(dice, 5), points, (2, 3, 4, 5, 6))


def exact_straight(key: str, run: Dice, points: int) -> Box:
    return _fixed(key, "exact_run", lambda dice: tuple(sorted(dice)) == run, points, run)


def _two_pairs(dice: Dice) -> int:
    pairs = _faces_with(dice, 2)
    return 2 * sum(pairs) if len(pairs) == 2 else 0


_HOUSE = (3, 3, 3, 5, 5)

UPPER = tuple(map(_upper, ("ones", "twos", "threes", "fours", "fives", "sixes"), FACES))
TWO_PAIRS = Box("two_pairs", "two_pairs", _two_pairs, range(6, 23, 2), (6, 6, 4, 4, 1))
FULL_HOUSE = _fixed("full_house", "full_house", _is_full_house, 25, _HOUSE)
FULL_HOUSE_FOR_SUM = _summed(
    "full_house", "full_house_sum", _is_full_house, (3 * a + 2 * b for a, b in permutations(FACES, 2)), _HOUSE
)
FULL_HOUSE_OR_FIVE_ALIKE = _summed(
    "full_house",
    "full_house_or_five",
    lambda dice: _is_full_house(dice) or five_alike(dice),
    (3 * a + 2 * b for a, b in product(FACES, FACES)),
    _HOUSE,
)
FIVE_KIND = _fixed("five_kind", "five_kind", five_alike, 50, (6, 6, 6, 6, 6))
CHANCE = Box("chance", "chance", sum, range(5, 31), (6, 5, 5, 4, 2))
