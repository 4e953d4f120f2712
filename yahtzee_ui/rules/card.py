"""One player's card for one game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .boxes import FIVE_KIND, Box
from .dice import Dice, check_dice, five_alike
from .refused import Reason, Refused
from .rule_sets import RuleSet, rule_set


class Entry(NamedTuple):
    box: str
    points: int
    bonus: int = 0  # for an extra Yahtzee


class Totals(NamedTuple):
    upper: int
    bonus: int
    lower: int
    extra: int  # the bonuses for extra Yahtzees
    total: int


@dataclass(frozen=True)
class Card:
    """An immutable card. `Card("yahtzee")` is an empty one; `score` returns the next."""

    rules: str = "yahtzee"
    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        rule_set(self.rules)

    def options(self, dice: Iterable[int]) -> dict[str, int]:
        """The points that these dice would write in each box that may be taken now."""
        faces = check_dice(dice)
        return {box.key: self.worth(faces, box) for box in self.open_boxes if not self.barred(faces, box)}

    def score(self, dice: Iterable[int], box: str) -> "Card":
        """The card with these dice locked in `box`. Raises `Refused` if that is not allowed."""
        faces = check_dice(dice)
        chosen = self.open_box(box)
        if reason := self.barred(faces, chosen):
            raise Refused(reason)
        return self.with_entry(Entry(box, self.options(faces)[box], self.extra_bonus(faces)))

    def write(self, points: int, box: str) -> "Card":
        """The card with a score written in `box` without dice. It must be one that the box can hold."""
        if points not in self.open_box(box).holds or type(points) is not int:
            raise Refused(Reason.BAD_SCORE)
        return self.with_entry(Entry(box, points))

    def with_entry(self, entry: Entry) -> "Card":
        """The card with one more entry, taken as a fact and not judged."""
        return Card(self.rules, (*self.entries, entry))

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    @cached_property
    def points(self) -> dict[str, int]:
        """What is written in each locked box."""
        return {entry.box: entry.points for entry in self.entries}

    @cached_property
    def open_boxes(self) -> tuple[Box, ...]:
        return tuple(box for key, box in self.rule_set.boxes.items() if key not in self.points)

    def open_box(self, key: str) -> Box:
        if not isinstance(key, str) or key not in self.rule_set.boxes:
            raise Refused(Reason.UNKNOWN_BOX, key)
        if key in self.points:
            raise Refused(Reason.BOX_LOCKED)
        return self.rule_set.boxes[key]

    @cached_property
    def totals(self) -> Totals:
        rules = self.rule_set
        upper = sum(self.points.get(box.key, 0) for box in rules.upper)
        bonus = rules.bonus if upper >= rules.bonus_at else 0
        lower = sum(self.points.get(box.key, 0) for box in rules.lower)
        extra = sum(entry.bonus for entry in self.entries)
        return Totals(upper, bonus, lower, extra, upper + bonus + lower + extra)

    @property
    def total(self) -> int:
        """The running total, bonuses included."""
        return self.totals.total

    @property
    def takes_extras(self) -> bool:
        """Whether five alike would now be an extra Yahtzee."""
        return bool(self.rule_set.extra_bonus) and FIVE_KIND.key in self.points

    def is_extra(self, dice: Dice) -> bool:
        return five_alike(dice) and self.takes_extras

    def extra_bonus(self, dice: Dice) -> int:
        """Paid in whichever box the dice go, but not after a 0 in the Yahtzee box."""
        return self.rule_set.extra_bonus if self.is_extra(dice) and self.points[FIVE_KIND.key] else 0

    def is_joker(self, dice: Dice) -> bool:
        return self.is_extra(dice) and all(box.face != dice[0] for box in self.open_boxes)

    def worth(self, dice: Dice, box: Box) -> int:
        return box.joker if box.joker and self.is_joker(dice) else box.score(dice)

    def barred(self, dice: Dice, box: Box) -> Reason | None:
        """Why these dice may not go in this open box, if they may not."""
        return self.rule_set.bar(box, dice[0], self.open_boxes) if self.is_extra(dice) else None
