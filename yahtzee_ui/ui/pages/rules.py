"""`/rules/<key>`: a rule set, explained from its own boxes."""

from starlette.exceptions import HTTPException

from ...rules import RULE_SETS, Box, RuleSet
from ..components.elements import Tag, link
from ..components.pictures import dice_row
from ..frame import Frame


async def rules_page(frame: Frame, key: str) -> None:
    if key not in RULE_SETS:
        raise HTTPException(404)
    text, rules = frame.text, RULE_SETS[key]
    with frame.page(text.rules):
        with Tag("nav", "choices two-up"):
            for other in RULE_SETS:
                look = {"aria-current": "page" if other == key else None}
                link(f"/rules/{other}", text.rule_sets[other], "choice", look)
        Tag("p", text=text.rules_turn.format(rounds=rules.rounds))
        _boxes(frame, rules, text.upper_section, rules.upper)
        Tag("p", text=text.rules_bonus.format(at=rules.bonus_at, bonus=rules.bonus))
        _boxes(frame, rules, text.lower_section, rules.lower)
        if rules.extra_bonus:
            jokers = ", ".join(f"{text.box(key, box.key)} {box.joker}" for box in rules.lower if box.joker)
            Tag("h2", text=text.extra_section)
            Tag("p", text=text.rules_extra.format(bonus=rules.extra_bonus))
            Tag("p", text=text.rules_joker.format(jokers=jokers))
            Tag("p", text=text.bars[rules.bar.__name__])


def _boxes(frame: Frame, rules: RuleSet, title: str, boxes: tuple[Box, ...]) -> None:
    text = frame.text
    Tag("h2", text=title)
    with Tag("ul", "panel examples"):
        for box in boxes:
            points = box.score(box.example)
            run = "-".join(map(str, box.example))
            with Tag("li"):
                Tag("h3", text=text.box(rules.key, box.key))
                dice_row(box.example)
                Tag("b", text=str(points))
                Tag("p", "note", text.asks[box.asks].format(face=box.face, points=points, run=run))
