"""The dice of the turn in progress, whether keyed or rolled on screen."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..rules import DICE, ROLLS_A_TURN, Dice, Reason, Refused, check_dice

ALL_DICE = tuple(range(DICE))  # a die is known by its index in the tray


class Roll(NamedTuple):
    dice: Dice
    # The indexes that were thrown again. Empty for a first roll, and for five faces keyed
    # straight over the last roll, where nobody said which dice were kept.
    thrown: tuple[int, ...] = ()

    @property
    def kept(self) -> Dice | None:
        """The dice kept from the roll before, sorted, or None if they are not known."""
        if not self.thrown:
            return None
        return tuple(sorted(self.dice[index] for index in ALL_DICE if index not in self.thrown))


@dataclass(frozen=True)
class Hand:
    rolls: tuple[Roll, ...] = ()
    cup: tuple[int, ...] = ()  # indexes of the real dice that are being thrown again
    keyed: tuple[tuple[int, int], ...] = ()  # index and face of each key of an unfinished roll
    held: tuple[int, ...] = ()  # indexes of the on-screen dice that stay
    corrected: bool = False  # an undo brought these dice back from a corrected turn

    @property
    def faces(self) -> Dice:
        """What the five dice show, with 0 for an empty one."""
        new = dict(self.keyed)
        empty = self.cup or (ALL_DICE if new or not self.rolls else ())
        return tuple(
            new.get(index, 0) if index in empty else self.rolls[-1].dice[index] for index in ALL_DICE
        )

    @property
    def dice(self) -> Dice | None:
        """The dice that can be scored: only once all five are there."""
        return self.rolls[-1].dice if self.rolls and not self.cup and not self.keyed else None

    @property
    def rolls_left(self) -> int:
        return ROLLS_A_TURN - len(self.rolls)

    def key(self, face: int) -> "Hand":
        """Fill the next empty die, or start on five new faces."""
        (face,) = check_dice((face,), count=1)
        self._need_a_roll_left()
        index = 0 if self.dice else self.faces.index(0)
        return replace(self, keyed=(*self.keyed, (index, face)))._counted()

    def back(self) -> "Hand":
        """Take back the last key, with the roll that it completed or the dice that it replaced."""
        if self.keyed:
            return replace(self, keyed=self.keyed[:-1])
        if self.cup or not self.rolls:
            return Hand(self.rolls)
        dice, thrown = self.rolls[-1]
        keyed = tuple((index, dice[index]) for index in thrown or ALL_DICE)
        return Hand(self.rolls[:-1], thrown, keyed[:-1])

    def lift(self, index: int) -> "Hand":
        """Put a real die in the cup, or take it out again."""
        if not self.rolls or (self.keyed and not self.cup):
            raise Refused(Reason.NEED_DICE)
        self._need_a_roll_left()
        keyed = tuple(key for key in self.keyed if key[0] != index)
        return Hand(self.rolls, _toggled(self.cup, index), keyed)._counted()

    def hold(self, index: int) -> "Hand":
        """Hold an on-screen die, or let it go."""
        if not self.rolls:
            raise Refused(Reason.NEED_ROLL)
        self._need_a_roll_left()
        return replace(self, held=_toggled(self.held, index))

    def throw(self, faces: Dice) -> "Hand":
        """Give each on-screen die that is not held its face from `faces`."""
        faces = check_dice(faces)
        self._need_a_roll_left()
        thrown = tuple(index for index in ALL_DICE if index not in self.held)
        if not thrown:
            raise Refused(Reason.ALL_HELD)
        dice = tuple(faces[index] if index in thrown else old for index, old in enumerate(self.faces))
        return replace(self, rolls=(*self.rolls, Roll(dice, thrown if self.rolls else ())))

    def _counted(self) -> "Hand":
        """A roll counts the moment its last die is there."""
        if not self.keyed or 0 in self.faces:
            return self
        thrown = tuple(index for index, _ in self.keyed) if self.cup else ()
        return Hand((*self.rolls, Roll(self.faces, thrown)))

    def _need_a_roll_left(self) -> None:
        if not self.rolls_left:
            raise Refused(Reason.NO_ROLLS_LEFT)


def _toggled(indexes: tuple[int, ...], index: int) -> tuple[int, ...]:
    if index not in ALL_DICE:
        raise Refused(Reason.BAD_DICE)
    return tuple(sorted(set(indexes) ^ {index}))
