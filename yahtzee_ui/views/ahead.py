"""What a page is sent ahead of time, as JSON, so that `scripts/echo.js` can answer a tap by looking it up.

A roll is named by its sorted faces, such as "33355".
"""

import json
from functools import lru_cache
from itertools import combinations_with_replacement

from ..rules import FACES, Card, Dice


@lru_cache(maxsize=32)
def usual_scores(rules: str) -> str:
    """The `boxes`, and what each of the `rolls` scores in them on an empty card. A match sends it once."""
    card = Card(rules)
    rolls = combinations_with_replacement(FACES, card.rule_set.dice)
    scores = {_name(roll): [card.worth(roll, box) for box in card.open_boxes] for roll in rolls}
    return _json({"boxes": [box.key for box in card.open_boxes], "rolls": scores})


@lru_cache(maxsize=1024)
def card_scores(card: Card) -> str:
    """The `boxes` of this card that take the usual scores, and the options of the `rolls` that differ."""
    count = card.rule_set.dice
    extras = [roll for face in FACES if card.is_extra(roll := (face,) * count)]
    usual = card.options(FACES[:count])
    return _json({"boxes": list(usual), "rolls": {_name(roll): card.options(roll) for roll in extras}})


def _name(roll: Dice) -> str:
    return "".join(map(str, roll))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
