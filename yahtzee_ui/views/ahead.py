"""What a page is sent ahead of time, as JSON, so that the scripts can answer a tap by looking it up.

A roll is named by its sorted faces, such as "33355".
"""

import json
from functools import lru_cache
from itertools import combinations_with_replacement

from ..rules import FACES, Card, Dice, rule_set
from ..text import Text
from .scene import Scene
from .tray import picker_name, picker_of


def ahead_of_match(scene: Scene) -> dict[str, str] | None:
    return {"data-usual": usual_scores(scene.match.rules)} if _has_keys(scene) else None


def ahead_of_turn(scene: Scene) -> dict[str, str] | None:
    match = scene.match
    if not _has_keys(scene) or not scene.may_play:
        return None
    pickers = _pickers(match.card, picker_name(scene), scene.text)
    return {"data-card": card_scores(match.card), "data-pickers": pickers}


def _has_keys(scene: Scene) -> bool:
    return not scene.watching and not scene.match.on_screen


@lru_cache(maxsize=32)
def usual_scores(rules: str) -> str:
    """List one column's `boxes`, and what each of the `rolls` usually scores in them."""
    rows = rule_set(rules).rows
    rolls = combinations_with_replacement(FACES, rule_set(rules).dice)
    scores = {_name(roll): [box.score(roll) for box, *_ in rows.values()] for roll in rolls}
    return _json({"boxes": list(rows), "rolls": scores})


@lru_cache(maxsize=1024)
def card_scores(card: Card) -> str:
    """List this card's `boxes` that take the usual scores, and the options of the `rolls` that differ."""
    count = card.rule_set.dice
    extras = [roll for face in FACES if card.is_extra(roll := (face,) * count)]
    usual = card.options(FACES[:count])
    return _json({"boxes": list(usual), "rolls": {_name(roll): card.options(roll) for roll in extras}})


@lru_cache(maxsize=1024)
def _pickers(card: Card, name: str, text: Text) -> str:
    """List the picker of each box that takes a score without dice."""
    basis = card if card.takes_extras else Card(card.rules)  # until then, all cards have the same pickers
    keys = (box.key for box in card.open_boxes if not card.barred(None, box))
    pickers = {key: _picker(basis, key, name, text) for key in keys}
    return _json({"boxes": pickers, "cancel": text("Cancel"), "hint": text("Type it, then Enter")})


@lru_cache(maxsize=4096)
def _picker(card: Card, key: str, name: str, text: Text) -> dict[str, object]:
    """Return all that a script needs to draw one box's picker."""
    box, title, meaning, bonuses, note, extras = picker_of(card, key, name, text)
    return {
        "title": title,
        "meaning": meaning,
        "scores": box.holds,
        "counts": [points // box.face for points in box.holds] if box.face else [],
        "bonuses": bonuses,
        "note": note,
        "extras": [(extra.dice[0], extra.points) for extra in extras],
    }


def _name(roll: Dice) -> str:
    return "".join(map(str, roll))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
