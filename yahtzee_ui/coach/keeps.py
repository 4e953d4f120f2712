"""The value of keeping dice, for many positions at once.

Every array has a row for each multiset of dice and a column for each position. Means and maxima are
taken level by level: four kept dice lead to six rolls, three to six sets of four, and so on.
"""

from collections import Counter
from itertools import combinations_with_replacement, product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..rules import FACES, Dice

DICE = 5  # Only rule sets with five dice have a coach.
Values = NDArray[np.floating[Any]]  # points in single precision, exact chances in double
Number = TypeVar("Number", bound=np.number[Any])
Rows = NDArray[np.intp]

# Within a level, sets with more different faces come first, so `_FEWER` needs no padding.
LEVELS = [
    sorted(combinations_with_replacement(FACES, size), key=lambda dice: -len(set(dice)))
    for size in range(DICE + 1)
]
ROLLS = LEVELS[DICE]
ROW = {dice: row for level in LEVELS for row, dice in enumerate(level)}
# A keep's row counts through all the levels, where `ROW` starts again at each.
KEEPS = {dice: row for row, dice in enumerate(ROW)}


def _without(dice: Dice, face: int) -> Dice:
    index = dice.index(face)
    return dice[:index] + dice[index + 1 :]


# _MORE[size][face]: the rows, one level up, of each set with that face added.
_MORE = [
    [np.array([ROW[tuple(sorted((*dice, face)))] for dice in level]) for face in FACES]
    for level in LEVELS[:DICE]
]
# _FEWER[size][n]: the rows, one level down, of each set less its nth different face.
_FEWER = [
    [
        np.array([ROW[_without(dice, sorted(set(dice))[nth])] for dice in level if len(set(dice)) > nth])
        for nth in range(size)
    ]
    for size, level in enumerate(LEVELS)
]
_ORDERS = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=DICE))
_WAYS = np.array([_ORDERS[roll] for roll in ROLLS], np.float32)
FIRST_ROLL = np.array([[_ORDERS[roll]] for roll in ROLLS]) / _ORDERS.total()  # the odds of each
_TAG_BITS = 9  # enough to number every row of an array that is `tagged`


def means(rolls: Values) -> list[Values]:
    """Turn the value of each roll into the value of each keep, listed by its number of dice."""
    levels = [rolls]
    for first, *others in reversed(_MORE):
        total = levels[0].take(first, axis=0)
        for rows in others:
            total += levels[0].take(rows, axis=0)
        total /= len(FACES)  # not times 1/6, whose rounding adds up over a game
        levels.insert(0, total)
    return levels


def with_a_rethrow(rolls: Values) -> Values:
    """Return the value of each roll if any of its dice may be thrown again. This overwrites `rolls`."""
    return _best_parts(means(rolls))


def best_keeps(rolls: Values) -> tuple[Values, Rows]:
    """Return each roll's value with a rethrow, and its best keep. Of equal keeps, the largest wins."""
    return untagged(_best_parts(_by_size(tagged(np.concatenate(means(rolls))))))


def thrown(keeps: Values) -> Values:
    """Turn the odds of each of `KEEPS` into the odds of each roll. This overwrites `keeps`."""
    levels = _by_size(keeps)
    for size in range(1, DICE + 1):
        fewer = levels[size - 1] / len(FACES)
        for rows in _FEWER[size]:
            levels[size][: len(rows)] += fewer.take(rows, axis=0)
    return levels[DICE]


def tagged(values: Values) -> NDArray[np.int64]:
    """Put each value's row in its lowest bits, so that a maximum says where it came from.

    The bits of floats that are not negative sort as the floats do, and -inf stays below them all.
    """
    bits = values.view(np.int32).astype(np.int64)
    bits <<= _TAG_BITS
    bits |= np.arange(len(values))[:, None]
    return bits


def untagged(bits: NDArray[np.int64]) -> tuple[Values, Rows]:
    return (bits >> _TAG_BITS).astype(np.int32).view(np.float32), bits & (1 << _TAG_BITS) - 1


def before_rolling(rolls: Values, most: int) -> Values:
    """Turn the value of stopping on each roll into that of a turn of `most` rolls. It overwrites `rolls`."""
    for _ in range(most - 1):
        rolls = with_a_rethrow(rolls)
    mean: Values = np.einsum("r,rp->p", _WAYS, rolls) / _WAYS.sum()
    return mean


def by_rolls_left(rolls: Values, most: int) -> list[Values]:
    """Turn the value of stopping on each roll into that of each keep, with 1 to `most` rolls left."""
    found = [np.concatenate(means(rolls))]
    for _ in range(most - 1):
        rolls = with_a_rethrow(rolls.copy())
        found.append(np.concatenate(means(rolls)))
    return found


def _best_parts(levels: list[NDArray[Number]]) -> NDArray[Number]:
    """Return for each roll the highest value of any keep that is part of it."""
    for size in range(1, DICE + 1):
        for rows in _FEWER[size]:
            best = levels[size][: len(rows)]
            np.maximum(best, levels[size - 1].take(rows, axis=0), out=best)
    return levels[DICE]


def _by_size(keeps: NDArray[Number]) -> list[NDArray[Number]]:
    return [keeps[KEEPS[level[0]] :][: len(level)] for level in LEVELS]
