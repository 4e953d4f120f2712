"""`/rules/<key>`: a rule set, explained from its own boxes."""

from starlette.exceptions import HTTPException

from ...rules import RULE_SETS, Box, RuleSet
from ...text.rule_words import ASKS, BARS
from ..components.elements import Tag, link
from ..components.pictures import dice_row
from ..frame import Frame


async def rules_page(frame: Frame, key: str) -> None:
    if key not in RULE_SETS:
        raise HTTPException(404)
    text, rules = frame.text, RULE_SETS[key]
    with frame.page(text("Rules")):
        with Tag("nav", "choices two-up"):
            for other in RULE_SETS:
                props = {"aria-current": "page" if other == key else None}
                link(f"/rules/{other}", text.rules(other), "choice", props)
        Tag(
            "p",
            text=text(
                "Throw five dice up to three times, keeping any you like in between. Then fill one "
                "box, with 0 if the dice do not fit. After {rounds} rounds the highest total wins.",
                rounds=rules.rounds,
            ),
        )
        _boxes(frame, rules, text("Upper boxes"), rules.upper)
        Tag(
            "p",
            text=text(
                "Reach {at} in the upper boxes for a bonus of {bonus}.", at=rules.bonus_at, bonus=rules.bonus
            ),
        )
        _boxes(frame, rules, text("Lower boxes"), rules.lower)
        if rules.extra_bonus:
            jokers = ", ".join(f"{text.box(key, box.key)} {box.joker}" for box in rules.lower if box.joker)
            Tag("h2", text=text("Extra Yahtzees"))
            Tag(
                "p",
                text=text(
                    "Five alike after the Yahtzee box is filled earn a bonus of {bonus} in whichever box "
                    "they go, unless the Yahtzee box holds 0.",
                    bonus=rules.extra_bonus,
                ),
            )
            Tag(
                "p",
                text=text(
                    "If the upper box of that face is filled too, they are a joker and score in full: "
                    "{jokers}.",
                    jokers=jokers,
                ),
            )
            Tag("p", text=text(BARS[rules.bar.__name__]))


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
                Tag("p", "note", text(ASKS[box.asks], face=box.face, points=points, run=run))
