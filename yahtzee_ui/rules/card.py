"""One player's card for one game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from typing import NamedTuple

from .boxes import Box
from .dice import Dice, all_alike, check_dice
from .house_rules import rule_set
from .refused import Reason, Refused
from .rule_sets import RuleSet


class BoxScore(NamedTuple):
    box: str
    points: int
    bonus: int = 0  # for an extra Yahtzee


class Totals(NamedTuple):
    """The parts of a total, and their sum. On a whole card, the parts include each column's weight."""

    upper: int
    bonus: int
    lower: int
    extra: int  # the bonuses for extra Yahtzees
    total: int


@dataclass(frozen=True)
class Card:
    """An immutable card. `Card("yahtzee")` is an empty one; `score` returns the next."""

    rules: str = "yahtzee"  # the canonical key, however it was written
    scores: tuple[BoxScore, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", rule_set(self.rules).key)

    def options(self, dice: Iterable[int]) -> dict[str, int]:
        """Return the points that these dice would write in each box that may be taken now."""
        faces = check_dice(dice, self.rule_set.dice)
        return {box.key: self.worth(faces, box) for box in self.open_boxes if not self.barred(faces, box)}

    def score(self, dice: Iterable[int], box: str) -> "Card":
        """Return the card with these dice locked in `box`. Raises `Refused` if that is not allowed."""
        faces = check_dice(dice, self.rule_set.dice)
        chosen = self.open_box(box)
        if reason := self.barred(faces, chosen):
            raise Refused(reason)
        return self.with_score(BoxScore(box, self.worth(faces, chosen), self.extra_bonus(faces, box)))

    def write(self, points: int, box: str) -> "Card":
        """Return the card with a score written in `box` without dice. It must be one that the box can hold.

        A score that only an extra Yahtzee can have made is judged and paid as one.
        """
        chosen = self.open_box(box)
        if reason := self.barred(None, chosen):
            raise Refused(reason)
        if points not in chosen.holds or type(points) is not int:
            raise Refused(Reason.BAD_SCORE)
        dice = self.extra_behind(points, box)
        after = self.score(dice, box) if dice else self.with_score(BoxScore(box, points))
        if after.points[box] != points:
            raise Refused(Reason.BAD_SCORE)
        return after

    def with_score(self, score: BoxScore) -> "Card":
        """Return the card with one more score, taken as a fact and not judged."""
        return Card(self.rules, (*self.scores, score))

    @cached_property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    @cached_property
    def points(self) -> dict[str, int]:
        """Return the points written in each locked box."""
        return {score.box: score.points for score in self.scores}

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
    def column_totals(self) -> tuple[Totals, ...]:
        """Return each column's totals, without its weight and without extra bonuses."""
        rules = self.rule_set
        uppers, lowers = [0] * rules.columns, [0] * rules.columns
        for box in rules.boxes.values():
            (uppers if box.face else lowers)[box.column] += self.points.get(box.key, 0)
        bonuses = map(rules.bonus_for, uppers)
        return tuple(Totals(*parts, 0, sum(parts)) for parts in zip(uppers, bonuses, lowers, strict=True))

    @cached_property
    def totals(self) -> Totals:
        parts = zip(*self.column_totals, strict=True)
        upper, bonus, lower, *_ = (sum(map(mul, self.rule_set.weights, part)) for part in parts)
        extra = sum(score.bonus for score in self.scores)
        return Totals(upper, bonus, lower, extra, upper + bonus + lower + extra)

    @property
    def total(self) -> int:
        """Return the running total, bonuses included."""
        return self.totals.total

    @cached_property
    def yahtzees(self) -> list[int | None]:
        """Return the points in each column's Yahtzee box, or None where it is open."""
        return [self.points.get(box.key) for box in self.rule_set.rows[self.rule_set.yahtzee.key]]

    @property
    def takes_extras(self) -> bool:
        """Say whether all dice alike would now be an extra Yahtzee."""
        return self.rule_set.has_extras and None not in self.yahtzees

    def is_extra(self, dice: Dice) -> bool:
        return all_alike(dice) and self.takes_extras

    def extra_behind(self, points: int, box: str) -> Dice | None:
        """Return the extra Yahtzee that this score must have been, if no other dice make it."""
        return self.rule_set.boxes[box].needs_all_alike.get(points) if self.takes_extras else None

    def extra_bonus(self, dice: Dice, box: str) -> int:
        """Return the bonus for an extra Yahtzee in `box`. There is none after a 0 in the Yahtzee box."""
        rules = self.rule_set
        if not self.is_extra(dice) or (rules.extra_in_own_box and rules.boxes[box].face != dice[0]):
            return 0
        return rules.extra if all(self.yahtzees) else 0

    def is_joker(self, dice: Dice) -> bool:
        if not self.is_extra(dice) or self.rule_set.joker == "none":
            return False
        return self.rule_set.joker == "highest" or all(box.face != dice[0] for box in self.open_boxes)

    def worth(self, dice: Dice, box: Box) -> int:
        if self.rule_set.joker == "highest" and self.is_extra(dice):
            return box.holds[-1]
        return box.paid(dice) if box.joker and self.is_joker(dice) else box.score(dice)

    def barred(self, dice: Dice | None, box: Box) -> Reason | None:
        """Return why this open box cannot take these dice (or a score without dice), or None if it can."""
        return self.rule_set.bar(box, self.open_boxes, dice[0] if dice and self.is_extra(dice) else 0)
