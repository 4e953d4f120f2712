"""A box: what it asks of the dice, and what it pays."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Literal

from .dice import FACES, Dice, all_alike

Pays = int | Literal["sum", "those"]  # these points, all the dice, or only those that it asks for


@dataclass(frozen=True)
class Box:
    """A box asks for a `face`, groups `alike`, or one of some `runs`. With none, any dice will do."""

    key: str
    pays: Pays = "those"
    face: int = 0  # set for upper boxes only
    alike: tuple[int, ...] = ()  # the size of each group, largest first; each is of another face
    runs: tuple[Dice, ...] = ()
    or_all_alike: bool = False
    joker: bool = False  # a joker scores here as if it fitted
    dice: int = 5  # the rule set fills in this and the column
    column: int = 0

    @property
    def row(self) -> str:
        """Return the key without its column: "ones" for "ones.2"."""
        return self.key.partition(".")[0]

    def score(self, dice: Dice) -> int:
        return self.paid(dice) if self._asked_for(dice) else 0

    def paid(self, dice: Dice) -> int:
        """Return the points for dice that fit."""
        if isinstance(self.pays, int):
            return self.pays
        return sum(dice if self.pays == "sum" else self._asked_for(dice))

    @cached_property
    def holds(self) -> tuple[int, ...]:
        """Return every score that can be written here, from 0 up."""
        return tuple(sorted({0, *map(self.score, combinations_with_replacement(FACES, self.dice))}))

    @cached_property
    def needs_all_alike(self) -> dict[int, Dice]:
        """Return the scores that only all dice alike can make, each with those dice."""
        rolls = combinations_with_replacement(FACES, self.dice)
        mixed = {self.score(dice) for dice in rolls if not all_alike(dice)}
        alike = {self.score((face,) * self.dice): (face,) * self.dice for face in FACES}
        return {points: dice for points, dice in alike.items() if points not in mixed}

    @cached_property
    def example(self) -> Dice:
        """Return a roll that fits this box."""
        groups = (face for size, face in zip(self.alike, (5, 3, 6), strict=False) for _ in range(size))
        asked = (self.face,) * 3 if self.face else self.runs[0] if self.runs else tuple(groups)
        others = [face for face in (6, 2, 4, 1, 5, 3) if face not in asked]
        return (*asked, *((1, 2) if self.runs else others))[: self.dice]

    @cached_property
    def pattern(self) -> str:
        """Sketch what the box asks for: a letter for each group, digits for a run, "." for any die."""
        groups = "".join(mark * size for size, mark in zip(self.alike, "aba", strict=False))
        return ("123456"[: len(self.runs[0])] if self.runs else groups).ljust(self.dice, ".")

    def _asked_for(self, dice: Dice) -> Dice:
        """Return the highest dice that give the box what it asks for, or none."""
        if self.face:
            return (self.face,) * dice.count(self.face)
        if self.runs:
            return next((run for run in self.runs if set(run) <= set(dice)), ())
        if not self.alike or (self.or_all_alike and all_alike(dice)):
            return dice
        found: Dice = ()
        for size in self.alike:
            face = max((face for face in dice if dice.count(face) >= size and face not in found), default=0)
            if not face:
                return ()
            found += (face,) * size
        return found


UPPER = tuple(
    Box(key, face=face)
    for key, face in zip(("ones", "twos", "threes", "fours", "fives", "sixes"), FACES, strict=True)
)
ANY_FOUR = ((1, 2, 3, 4), (2, 3, 4, 5), (3, 4, 5, 6))
LOW_FIVE, HIGH_FIVE = (1, 2, 3, 4, 5), (2, 3, 4, 5, 6)
