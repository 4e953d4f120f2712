"""The dice of the turn in progress, whether keyed or rolled on screen. A die is known by its index."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..rules import Dice, Reason, Refused, check_dice


class Roll(NamedTuple):
    dice: Dice
    # The indexes that were thrown again. Empty for a first roll, and for new faces keyed
    # straight over the last roll, where nobody said which dice were kept.
    thrown: tuple[int, ...] = ()
    on_screen: bool = False

    @property
    def kept(self) -> Dice | None:
        """Return the dice kept from the roll before, sorted, or None if they are not known."""
        if not self.thrown:
            return None
        return tuple(sorted(face for index, face in enumerate(self.dice) if index not in self.thrown))


@dataclass(frozen=True)
class Hand:
    rolls: tuple[Roll, ...] = ()
    cup: tuple[int, ...] = ()  # indexes of the real dice that are being thrown again
    keyed: tuple[tuple[int, int], ...] = ()  # index and face of each key of an unfinished roll
    held: tuple[int, ...] = ()  # indexes of the on-screen dice that stay
    corrected: bool = False  # an undo brought these dice back from a corrected turn

    def faces(self, count: int) -> Dice:
        """Return what the `count` dice show, with 0 for an empty one."""
        new = dict(self.keyed)
        empty = self.cup or (range(count) if new or not self.rolls else ())
        return tuple(
            new.get(index, 0) if index in empty else self.rolls[-1].dice[index] for index in range(count)
        )

    @property
    def dice(self) -> Dice | None:
        """Return the dice that can be scored, or None while any of them is still empty."""
        return self.rolls[-1].dice if self.rolls and not self.cup and not self.keyed else None

    def taps_to_keep(self, faces: Dice, on_screen: bool) -> list[int]:
        """Return the fewest dice to tap so that just these faces stay."""
        dice, wanted, taps = self.rolls[-1].dice, list(faces), []
        staying = self.held if on_screen else [index for index in range(len(dice)) if index not in self.cup]
        for index in sorted(range(len(dice)), key=lambda index: index not in staying):
            if stays := dice[index] in wanted:
                wanted.remove(dice[index])
            if stays != (index in staying):
                taps.append(index)
        return sorted(taps)

    def key(self, face: int, count: int) -> "Hand":
        """Fill the next empty die, or start on `count` new faces."""
        (face,) = check_dice((face,), count=1)
        index = 0 if self.dice else self.faces(count).index(0)
        return replace(self, keyed=(*self.keyed, (index, face)))._counted(count)

    def back(self) -> "Hand":
        """Take back the last key, with the roll that it completed or the dice that it replaced."""
        if self.keyed:
            return replace(self, keyed=self.keyed[:-1])
        if self.cup or not self.rolls:
            return Hand(self.rolls)
        dice, thrown, _ = self.rolls[-1]
        keyed = tuple((index, dice[index]) for index in thrown or range(len(dice)))
        return Hand(self.rolls[:-1], thrown, keyed[:-1])

    def mend(self, dice: Dice, gives_roll_back: bool) -> "Hand":
        """Put right the faces of the last roll. A die that it kept is put right in the rolls before, too."""
        rolls = list(self.rolls[:-1] if gives_roll_back else self.rolls)
        if not rolls:
            raise Refused(Reason.NEED_DICE)
        faces = dict(enumerate(dice))
        for number, roll in reversed(list(enumerate(rolls))):
            rolls[number] = roll._replace(dice=tuple(faces.get(*die) for die in enumerate(roll.dice)))
            faces = {index: face for index, face in faces.items() if roll.thrown and index not in roll.thrown}
        return Hand(tuple(rolls))

    def lift(self, index: int) -> "Hand":
        """Put a real die in the cup, or take it out again."""
        if not self.rolls or (self.keyed and not self.cup):
            raise Refused(Reason.NEED_DICE)
        keyed = tuple(key for key in self.keyed if key[0] != index)
        return Hand(self.rolls, self._toggled(self.cup, index), keyed)._counted(len(self.rolls[-1].dice))

    def hold(self, index: int) -> "Hand":
        """Hold an on-screen die, or let it go."""
        if not self.rolls:
            raise Refused(Reason.NEED_ROLL)
        return replace(self, held=self._toggled(self.held, index))

    def throw(self, faces: Dice) -> "Hand":
        """Give each on-screen die that is not held its face from `faces`."""
        thrown = tuple(index for index in range(len(faces)) if index not in self.held)
        if not thrown:
            raise Refused(Reason.ALL_HELD)
        dice = tuple(
            faces[index] if index in thrown else old for index, old in enumerate(self.faces(len(faces)))
        )
        return replace(self, rolls=(*self.rolls, Roll(dice, thrown if self.rolls else (), on_screen=True)))

    def _counted(self, count: int) -> "Hand":
        """Return the hand with its keyed faces counted as a roll, if the last die is there."""
        if not self.keyed or 0 in self.faces(count):
            return self
        thrown = tuple(index for index, _ in self.keyed) if self.cup else ()
        return Hand((*self.rolls, Roll(self.faces(count), thrown)))

    def _toggled(self, indexes: tuple[int, ...], index: int) -> tuple[int, ...]:
        if index not in range(len(self.rolls[-1].dice)):
            raise Refused(Reason.BAD_DICE)
        return tuple(sorted(set(indexes) ^ {index}))
