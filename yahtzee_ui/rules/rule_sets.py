"""The rule sets: which boxes, which bonuses, and where an extra Yahtzee may go."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from . import boxes
from .boxes import Box
from .refused import Reason, Refused

# Given a box, the face of an extra Yahtzee and the open boxes: why that box is barred, if it is.
Bar = Callable[[Box, int, Sequence[Box]], Reason | None]


def free_choice(box: Box, face: int, open_boxes: Sequence[Box]) -> Reason | None:
    return None


def forced_joker(box: Box, face: int, open_boxes: Sequence[Box]) -> Reason | None:
    """The upper box of that face if it is open; else any lower box; else any upper box."""
    if any(other.face == face for other in open_boxes):
        return None if box.face == face else Reason.MUST_TAKE_UPPER
    if box.face and any(not other.face for other in open_boxes):
        return Reason.MUST_TAKE_LOWER
    return None


@dataclass(frozen=True)
class RuleSet:
    key: str
    lower: tuple[Box, ...]
    upper: tuple[Box, ...] = boxes.UPPER
    bonus: int = 35
    bonus_at: int = 63
    extra_bonus: int = 0  # for an extra Yahtzee; a rule set without one has no joker either
    bar: Bar = free_choice

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """Every box by its key, in the order of the card."""
        return {box.key: box for box in self.upper + self.lower}

    @property
    def rounds(self) -> int:
        return len(self.boxes)


YAHTZEE = RuleSet(
    "yahtzee",
    lower=(
        boxes.alike_for_sum("three_kind", 3),
        boxes.alike_for_sum("four_kind", 4),
        replace(boxes.FULL_HOUSE, joker=25),
        replace(boxes.small_straight(30), joker=30),
        replace(boxes.large_straight(40), joker=40),
        boxes.FIVE_KIND,
        boxes.CHANCE,
    ),
    extra_bonus=100,
)

YAHTZEE_FORCED = replace(YAHTZEE, key="yahtzee-forced", bar=forced_joker)

YACHT = RuleSet(
    "yacht",
    lower=(
        boxes.CHANCE,
        boxes.alike_for_sum("four_kind", 4),
        boxes.FULL_HOUSE_OR_FIVE_ALIKE,
        boxes.small_straight(15),
        boxes.large_straight(30),
        boxes.FIVE_KIND,
    ),
)

YATZY = RuleSet(
    "yatzy",
    lower=(
        boxes.alike_for_themselves("one_pair", 2),
        boxes.TWO_PAIRS,
        boxes.alike_for_themselves("three_kind", 3),
        boxes.alike_for_themselves("four_kind", 4),
        boxes.exact_straight("small_straight", (1, 2, 3, 4, 5), 15),
        boxes.exact_straight("large_straight", (2, 3, 4, 5, 6), 20),
        boxes.FULL_HOUSE_FOR_SUM,
        boxes.CHANCE,
        boxes.FIVE_KIND,
    ),
    bonus=50,
)

RULE_SETS = {rules.key: rules for rules in (YAHTZEE, YAHTZEE_FORCED, YACHT, YATZY)}


def rule_set(key: str) -> RuleSet:
    if not isinstance(key, str) or key not in RULE_SETS:
        raise Refused(Reason.UNKNOWN_RULES, key)
    return RULE_SETS[key]
