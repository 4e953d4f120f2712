"""A rule set, explained from its own boxes: at `/rules/<key>`, and over a match."""

from starlette.responses import Response

from ...rules import Box, Refused, RuleSet, rule_set
from ...text import N_, Text
from ...text.rule_words import JOKERS, ORDERS
from ..page.frame import Frame
from ..server.plain import plain_page
from ..widgets.elements import Tag, link
from ..widgets.pictures import dice_row
from .coach import coach_switches
from .viewer import Viewer

KNIFFEL_EDITION = N_(
    "Standard Kniffel here follows an older edition of the maker’s rules. "
    "Newer editions are said to have this house rule:"
)
IN_FULL = N_("If the upper box of that face is filled too, they are a joker and score in full: {jokers}.")


async def rules_page(frame: Frame, key: str) -> Response | None:
    text = frame.text
    try:
        rules = rule_set(key)
    except Refused as refusal:
        return plain_page(text, text.refusal(refusal), 404)
    with frame.page(text("Rules")):
        with Tag("nav", "choices wrapping"):
            for other in text.rule_sets:
                props = {"aria-current": "page" if other == rules.base else None}
                address = f"/rules/{rules.key if other == rules.base else other}"
                link(address, text.rules(other), "choice", props)
        _explain(text, rules)
    return None


def show_rules(viewer: Viewer) -> None:
    text, rules = viewer.text, viewer.match.rule_set
    with viewer.dialog.opened(text("Rules and coach"), viewer.while_same()):
        coach_switches(viewer)
        Tag("h2", text=text.rules(rules.base))
        _explain(text, rules)
        viewer.dialog.buttons()


def _explain(text: Text, rules: RuleSet) -> None:
    if rules.house:
        Tag("p", "house-line", text("House rules: {rules}", rules=text.house_rules(rules.key)))
    Tag("p", text=" ".join(_a_turn(text, rules)))
    if rules.columns > 1:
        Tag("h2", text=text("Columns"))
        Tag("p", text=" ".join(_columns(text, rules)))
    _boxes(text, rules, text("Upper boxes"), rules.upper)
    if rules.bonus:
        at, bonus = rules.bonus_at, rules.bonus
        Tag("p", text=text("Reach {at} in the upper boxes for a bonus of {bonus}.", at=at, bonus=bonus))
    _boxes(text, rules, text("Lower boxes"), rules.lower)
    if rules.has_extras:
        Tag("h2", text=text("Another {box}", box=text.row(rules.key, rules.yahtzee.key)))
        for paragraph in _extras(text, rules):
            Tag("p", text=paragraph)
    if rules.base == "kniffel":
        with Tag("p", "note", text(KNIFFEL_EDITION) + " "):
            link("/rules/kniffel:joker=highest", text.house_rules("kniffel:joker=highest"), "")


def _a_turn(text: Text, rules: RuleSet) -> list[str]:
    throw = N_("Throw {dice} dice up to {rolls} times, keeping any you like in between.")
    if rules.rolls == 1:
        throw = N_("Throw {dice} dice once.")
    said = [text(throw, dice=rules.dice, rolls=rules.rolls)]
    said.append(text("Then fill one box, with 0 if the dice do not fit."))
    if rules.saves_rolls:
        said.append(text("Rolls that you do not use are saved for later turns."))
    if rules.order in ORDERS:
        said.append(text(ORDERS[rules.order]))
    return [*said, text("After {rounds} rounds the highest total wins.", rounds=rules.rounds)]


def _columns(text: Text, rules: RuleSet) -> list[str]:
    said = [text("You fill {n} columns at once, and each turn goes in any one of them.", n=rules.columns)]
    if rules.bonus:
        said.append(text("Each column has its own upper bonus."))
    if rules.weighted:
        said.append(text("The first column’s total counts once, the second twice, and so on."))
    if rules.has_extras:
        said.append(text("Below, a box is filled only once it is filled in every column."))
    if rules.extra:
        said.append(text("An extra bonus counts once, and a 0 in any column’s box for five alike stops it."))
    return [*said, text("There is no coach or computer for a card of several columns.")]


def _extras(text: Text, rules: RuleSet) -> list[str]:
    box = text.row(rules.key, rules.yahtzee.key)
    said = [text("These rules are for five alike after the {box} box is filled.", box=box)]
    if rules.extra:
        where = text("in whichever box they go")
        if rules.extra_in_own_box:
            where = text("only in the upper box of their face")
        earns = N_("They earn a bonus of {bonus} {where}, unless the {box} box holds 0.")
        said.append(text(earns, bonus=rules.extra, where=where, box=box))
    if rules.joker == "highest":
        said.append(text("They are a joker, and score the most that their box can hold."))
    if rules.order != "free":  # a fixed order leaves no choice of box, and no other kind of joker
        return said
    if rules.joker in ("free", "forced"):
        jokers = ", ".join(f"{text.row(rules.key, box.key)} {box.pays}" for box in rules.lower if box.joker)
        said.append(text(IN_FULL, jokers=jokers))
    return [*said, text(JOKERS[rules.joker])]


def _boxes(text: Text, rules: RuleSet, title: str, boxes: tuple[Box, ...]) -> None:
    Tag("h2", text=title)
    with Tag("ul", "panel examples"):
        for box in boxes:
            with Tag("li"):
                Tag("h3", text=text.row(rules.key, box.key))
                dice_row(box.example)
                Tag("b", text=str(box.score(box.example)))
                Tag("p", "note", text.explained(box))
