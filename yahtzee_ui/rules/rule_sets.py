"""The standard rule sets: how many dice and rolls, which boxes and columns, and which bonuses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_
from typing import Literal

from .boxes import ANY_FOUR, HIGH_FIVE, LOW_FIVE, UPPER, Box
from .dice import FACES, Dice
from .refused import Reason

Value = int | str


@dataclass(frozen=True)
class RuleSet:
    base: str  # the key of the standard rule set
    lower_boxes: tuple[Box, ...]
    house: tuple[tuple[str, Value], ...] = ()  # the house rules in which it differs from that, sorted
    dice: int = 5
    rolls: int = 3
    saves_rolls: bool = False  # the rolls that a turn leaves unused carry over
    bonus: int = 35
    bonus_at: int = 63
    extra: int = 0  # the bonus for an extra Yahtzee
    extra_in_own_box: bool = False  # that bonus is paid only in the upper box of the face rolled
    joker: Literal["free", "forced", "none", "highest"] = "none"
    order: Literal["free", "down", "up"] = "free"
    columns: int = 1  # each has all the boxes, and an upper bonus of its own
    weighted: bool = False  # column n counts n times

    @cached_property
    def key(self) -> str:
        """Return the canonical key, such as "yahtzee" or "yahtzee:bonus_at=60,extra=0"."""
        house = ",".join(f"{name}={value}" for name, value in self.house)
        return f"{self.base}:{house}" if house else self.base

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """Return how many times each column counts."""
        return tuple(column + 1 if self.weighted else 1 for column in range(self.columns))

    @cached_property
    def upper(self) -> tuple[Box, ...]:
        """Return the upper boxes of the first column. `lower` and `yahtzee` are of that column too."""
        return tuple(replace(box, dice=self.dice) for box in UPPER)

    @cached_property
    def lower(self) -> tuple[Box, ...]:
        return tuple(replace(box, dice=self.dice) for box in self.lower_boxes)

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """Return every box by its key, column by column, in the order of the card."""
        first = self.upper + self.lower
        later = (replace(b, key=f"{b.key}.{n + 1}", column=n) for n in range(1, self.columns) for b in first)
        return {box.key: box for box in (*first, *later)}

    @cached_property
    def rows(self) -> dict[str, list[Box]]:
        """Return the boxes of each row, from left to right, under the key of the first."""
        boxes, count = list(self.boxes.values()), len(self.upper + self.lower)
        return {boxes[index].key: boxes[index::count] for index in range(count)}

    @cached_property
    def yahtzee(self) -> Box:
        """Return the box for all dice alike, whatever this rule set calls it."""
        return next(box for box in self.lower if box.alike == (self.dice,))

    @property
    def rounds(self) -> int:
        return len(self.boxes)

    @property
    def has_extras(self) -> bool:
        """Say whether all dice alike earn a bonus or a joker once their own box is filled."""
        return bool(self.extra) or self.joker != "none"

    @property
    def has_coach(self) -> bool:
        """Say whether best play can be solved. With 20 boxes it would take hundreds of megabytes."""
        return self.dice == 5 and self.columns == 1 and not self.saves_rolls

    def bonus_for(self, upper: int) -> int:
        return self.bonus if upper >= self.bonus_at else 0

    def bar(self, box: Box, open_boxes: Sequence[Box], extra_face: int = 0) -> Reason | None:
        """Return any reason why this open box is barred. `extra_face` is that of an extra Yahtzee."""
        if self.order != "free":
            column = [other.key for other in open_boxes if other.column == box.column]
            if self.order == "down":
                return None if box.key == column[0] else Reason.MUST_GO_DOWN
            return None if box.key == column[-1] else Reason.MUST_GO_UP
        if not extra_face or self.joker != "forced":
            return None
        if any(other.face == extra_face for other in open_boxes):
            return None if box.face == extra_face else Reason.MUST_TAKE_UPPER
        return Reason.MUST_TAKE_LOWER if box.face and any(not other.face for other in open_boxes) else None

    def can_end_on(self, total: int) -> bool:
        """Say whether dice can fill a card to this total.

        Each box is judged by itself, so a rare impossible total may pass. A possible one is never refused.
        """
        return total >= 0 and bool(self._end_totals >> total & 1)

    @cached_property
    def _end_totals(self) -> int:
        """Return a number whose bit n is set if a card can end on n, with extra bonuses or without."""
        found = 0
        for extra in {0, self.extra}:
            uppers = {(0, 0)}
            for scores in (self._scores(box, extra) for box in self.upper):
                uppers = {
                    (upper + points, paid + bonus) for upper, paid in uppers for points, bonus in scores
                }
            parts = [{(upper + self.bonus_for(upper), paid) for upper, paid in uppers}]
            parts += [self._scores(box, extra) for box in self.lower]
            totals = 1
            for gains in (
                {n * points + paid for points, paid in part} for n in self.weights for part in parts
            ):
                totals = reduce(or_, (totals << gain for gain in gains))
            found |= totals
        return found

    def _scores(self, box: Box, extra: int) -> set[tuple[int, int]]:
        """Return the points and bonuses that a box can hold, on a card whose extra Yahtzees pay `extra`."""
        if extra and box is self.yahtzee:
            return {(box.holds[-1], 0)}
        scores = {(points, 0) for points in box.holds if points or box.face or box.alike or box.runs}
        for face in FACES:
            if face == box.face or not self.extra_in_own_box:
                scores |= {(points, extra) for points in self._extra_points(box, (face,) * self.dice)}
        return scores

    def _extra_points(self, box: Box, dice: Dice) -> list[int]:
        """Return what an extra Yahtzee can write in a box, at any point of a game."""
        if self.bar(self.yahtzee, [each for each in self.upper + self.lower if each in (box, self.yahtzee)]):
            return []  # A fixed order fills this box while the Yahtzee box is open.
        if self.joker == "highest":
            return [box.holds[-1]]
        if not box.joker or self.joker == "none" or self.order != "free":
            return [box.score(dice)]  # A fixed order never has a joker ready for a box that pays it.
        return [box.paid(dice)] if self.joker == "forced" else [box.paid(dice), box.score(dice)]


YAHTZEE = RuleSet(
    "yahtzee",
    (
        Box("three_kind", "sum", alike=(3,)),
        Box("four_kind", "sum", alike=(4,)),
        Box("full_house", 25, alike=(3, 2), joker=True),
        Box("small_straight", 30, runs=ANY_FOUR, joker=True),
        Box("large_straight", 40, runs=(LOW_FIVE, HIGH_FIVE), joker=True),
        Box("five_kind", 50, alike=(5,)),
        Box("chance", "sum"),
    ),
    extra=100,
    joker="free",
)

YACHT = RuleSet(
    "yacht",
    (
        Box("chance", "sum"),
        Box("four_kind", "sum", alike=(4,)),
        Box("full_house", "sum", alike=(3, 2), or_all_alike=True),
        Box("small_straight", 15, runs=ANY_FOUR),
        Box("large_straight", 30, runs=(LOW_FIVE, HIGH_FIVE)),
        Box("five_kind", 50, alike=(5,)),
    ),
)

YATZY = RuleSet(
    "yatzy",
    (
        Box("one_pair", alike=(2,)),
        Box("two_pairs", alike=(2, 2)),
        Box("three_kind", alike=(3,)),
        Box("four_kind", alike=(4,)),
        Box("small_straight", 15, runs=(LOW_FIVE,)),
        Box("large_straight", 20, runs=(HIGH_FIVE,)),
        Box("full_house", "sum", alike=(3, 2)),
        Box("chance", "sum"),
        Box("five_kind", 50, alike=(5,)),
    ),
    bonus=50,
)

KNIFFEL = replace(YAHTZEE, base="kniffel", extra=50, extra_in_own_box=True, joker="forced")

MAXI_YATZY = RuleSet(
    "maxi-yatzy",
    (
        Box("one_pair", alike=(2,)),
        Box("two_pairs", alike=(2, 2)),
        Box("three_pairs", alike=(2, 2, 2)),
        Box("three_kind", alike=(3,)),
        Box("four_kind", alike=(4,)),
        Box("five_kind", alike=(5,)),
        Box("small_straight", 15, runs=(LOW_FIVE,)),
        Box("large_straight", 20, runs=(HIGH_FIVE,)),
        Box("full_straight", 21, runs=(FACES,)),
        Box("full_house", alike=(3, 2)),
        Box("villa", "sum", alike=(3, 3)),
        Box("tower", "sum", alike=(4, 2)),
        Box("chance", "sum"),
        Box("six_kind", 100, alike=(6,)),
    ),
    dice=6,
    bonus=50,
    bonus_at=75,
)

TRIPLE_YAHTZEE = replace(YAHTZEE, base="triple-yahtzee", columns=3, weighted=True)

RULE_SETS = {rules.base: rules for rules in (YAHTZEE, YACHT, YATZY, KNIFFEL, MAXI_YATZY, TRIPLE_YAHTZEE)}
MOST_DICE = max(rules.dice for rules in RULE_SETS.values())
