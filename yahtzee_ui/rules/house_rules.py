"""House rules, and the key that carries them: "yahtzee:bonus_at=60,extra=0"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from .boxes import Box
from .dice import FACES
from .refused import Reason, Refused
from .rule_sets import RULE_SETS, RuleSet, Value

KINDS = ("three_kind", "four_kind")  # these may also pay by their dice, in either way
PRICED_BOXES = (*KINDS, "full_house", "small_straight", "large_straight", "five_kind")
MOST_COLUMNS = 6
MOST_KEY_LENGTH = 300


class Switch(NamedTuple):
    usual: Value | None  # None for a box that usually pays by its dice
    numbers: Sequence[int] = ()
    words: Sequence[str] = ()

    @property
    def values(self) -> list[Value]:
        return [*self.numbers, *self.words]

    @property
    def span(self) -> str:
        """List the values briefly, giving a range of numbers as its two ends."""
        if isinstance(self.numbers, range):
            return ", ".join([f"{self.numbers[0]}–{self.numbers[-1]}", *self.words])
        return ", ".join(map(str, self.values))


def switches(standard: RuleSet) -> dict[str, Switch]:
    """Return the house rules that apply to a standard rule set, by name."""
    found = {
        "bonus_at": Switch(standard.bonus_at, range(1, sum(FACES) * standard.dice + 1)),
        "bonus": Switch(standard.bonus, range(201)),
    }
    for box in (standard.boxes[key] for key in PRICED_BOXES if key in standard.boxes):
        if box.key in KINDS:
            found[box.key] = Switch(box.pays, range(1, 201), ("sum", "those"))
        else:
            found[box.key] = Switch(box.pays if isinstance(box.pays, int) else None, range(1, 201))
    if standard.dice == 5 and (house := standard.boxes.get("full_house")):
        found["five_is_house"] = Switch("yes" if house.or_all_alike else "no", words=("yes", "no"))
    if standard.has_extras:
        found["extra"] = Switch(standard.extra, range(201))
        found["joker"] = Switch(standard.joker, words=("free", "forced", "none", "highest"))
    if standard.dice == 5:
        found["columns"] = Switch(standard.columns, tuple(range(min(standard.columns, 2), MOST_COLUMNS + 1)))
    found["order"] = Switch(standard.order, words=("free", "down", "up"))
    found["rolls"] = Switch(standard.rolls, (1, 2, 3, 4, 5), ["saved"] if standard.dice > 5 else [])
    return found


def rule_set(key: str) -> RuleSet:
    """Return the rule set that a key stands for. `Refused` names the part at fault."""
    if not isinstance(key, str) or len(key) > MOST_KEY_LENGTH:
        raise Refused(Reason.UNKNOWN_RULES, str(key)[:MOST_KEY_LENGTH])
    return RULE_SETS.get(key) or _read(key)


def with_house_rules(base: str, house: Mapping[str, object]) -> RuleSet:
    """Return a standard rule set with these house rules, whose values may be numbers or text."""
    if base not in RULE_SETS:
        raise Refused(Reason.UNKNOWN_RULES, base)
    standard, differences = RULE_SETS[base], {}
    offered = switches(standard)
    for name, given in house.items():
        if name not in offered:
            known = any(name in switches(other) for other in RULE_SETS.values())
            raise Refused(Reason.HOUSE_RULE_ELSEWHERE if known else Reason.UNKNOWN_HOUSE_RULE, name)
        value = next((value for value in offered[name].values if str(value) == _plain(given)), None)
        if value is None:
            raise Refused(Reason.BAD_HOUSE_VALUE, f"{name}={given} ({offered[name].span})")
        if value != offered[name].usual:
            differences[name] = value
    return _changed(standard, differences) if differences else standard


@lru_cache(maxsize=256)
def _read(key: str) -> RuleSet:
    base, colon, pairs = key.partition(":")
    return with_house_rules(base, _pairs(pairs) if colon else {})


def _pairs(written: str) -> dict[str, str]:
    house = {}
    for pair in written.split(","):
        name, _, value = pair.partition("=")
        if name in house:
            raise Refused(Reason.HOUSE_RULE_TWICE, name)
        house[name] = value
    return house


def _changed(standard: RuleSet, house: dict[str, Any]) -> RuleSet:
    def changed_box(box: Box) -> Box:
        if box.key == "full_house" and "five_is_house" in house:
            box = replace(box, or_all_alike=house["five_is_house"] == "yes")
        return replace(box, pays=house[box.key]) if box.key in house else box

    fields = {name: value for name, value in house.items() if name not in (*PRICED_BOXES, "five_is_house")}
    if fields.get("rolls") == "saved":
        fields |= {"rolls": standard.rolls, "saves_rolls": True}
    if fields.get("joker") == "highest":
        fields["extra_in_own_box"] = False
    lower = tuple(map(changed_box, standard.lower_boxes))
    return replace(standard, lower_boxes=lower, house=tuple(sorted(house.items())), **fields)


def _plain(given: object) -> str:
    """Write a value without zeros in front, and with ASCII for the wide digits of an input method."""
    return str(int(given)) if isinstance(given, str) and given.isdecimal() and len(given) < 9 else str(given)
