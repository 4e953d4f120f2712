"""Dice. How many there are belongs to the rule set."""

from collections.abc import Iterable
from numbers import Integral

from .refused import Reason, Refused

Dice = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)


def check_dice(dice: Iterable[int], count: int) -> Dice:
    """Return `count` faces from 1 to 6 as a tuple, or refuse anything else."""
    try:
        faces = tuple(dice)
    except TypeError:
        raise Refused(Reason.BAD_DICE) from None
    if len(faces) != count or not all(map(_is_face, faces)):
        raise Refused(Reason.BAD_DICE)
    return tuple(map(int, faces))


def all_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def _is_face(face: object) -> bool:
    return isinstance(face, int | Integral) and not isinstance(face, bool) and face in FACES
