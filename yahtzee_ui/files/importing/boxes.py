"""The boxes of a card: what people call them, and whether they add up to its total."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ...game import name_key
from ...rules import RULE_SETS, BoxScore, Card, Refused, rule_set
from ...text import LANGUAGES
from .words import sat_out, total_in, words_in

BONUS, EXTRA, TOTAL = "upper_bonus", "yahtzee_bonus", ""  # These are read like boxes.
_ALSO = {
    "ones": "aces ace one 1s 1er einer",
    "twos": "two deuces 2s 2er",
    "threes": "three 3s 3er",
    "fours": "four 4s 4er",
    "fives": "five 5s 5er",
    "sixes": "six 6s 6er",
    "one_pair": "pair 1pair par 1par",
    "two_pairs": "twopair 2pair 2pairs 2par",
    "three_kind": "threeofakind threeofkind 3kind 3ofkind 3oak 3k 3x trips 3erpasch triss"
    " 쓰리카인드 쓰리오브어카인드",
    "four_kind": "fourofakind fourofkind 4kind 4ofkind 4oak 4k 4x quads 4erpasch 포카드 포오브어카인드",
    "full_house": "fh house",
    "small_straight": "smstraight smallstr smstr sstraight shortstraight lowstraight ss klstrasse"
    " litenstraight s스트레이트",
    "large_straight": "lgstraight largestr lgstr lstraight longstraight highstraight bigstraight ls grstrasse"
    " storstraight l스트레이트",
    "five_kind": "fiveofakind 5kind 요트",
    BONUS: "bonus topbonus uppersectionbonus 보너스 상단보너스",
    EXTRA: "yahtzeebonuses bonusyahtzee bonusyahtzees extrayahtzee extrayahtzees extrabonus"
    " kniffelbonus 야찌보너스",
}


def _plain(cell: str) -> str:
    return re.sub(r"\(.*|[\W_]", "", name_key(cell[:100]))


_BOXES = {_plain(name): key for key, names in _ALSO.items() for name in (key, *names.split())} | {
    _plain(name): key
    for text in LANGUAGES.values()
    for rules in RULE_SETS.values()
    for key in rules.boxes
    if "." not in key
    for name in (key, text.box(rules.key, key))
}
_RULES = {"yahtzee-forced": "yahtzee:joker=forced", "요트": "yacht", "크니펠": "kniffel"} | {
    name_key(text.rules(key)): key for text in LANGUAGES.values() for key in RULE_SETS
}


@lru_cache(maxsize=1000)
def rules_in(cell: str) -> str:
    """Return the key of the rule set that a cell names, if any. Our first exports said `yahtzee-forced`."""
    try:
        return _RULES.get(name_key(cell)) or rule_set(cell).key
    except Refused:
        return ""


@lru_cache(maxsize=1000)
def box_in(cell: str) -> str:
    """Return the key of the box that a cell names, if any. One of a later column ends as in `ones.2`."""
    name, column = re.findall(r"^(.*?)(\.[2-9])?$", cell)[0]
    key = _BOXES.get(_plain(name)) or _BOXES.get(re.sub("score$|points$", "", _plain(name)))
    return key + column if key else ""


def box_columns(headings: Sequence[tuple[str, str]]) -> dict[int, tuple[str, str]]:
    """Return whose box each column is, and which. It takes six to make a card: Chance may be a player."""
    found = {}
    for column, (upper, lower) in enumerate(headings):
        first, _, rest = (lower or upper).replace("_", " ").partition(" ")
        if box := box_in(lower or upper):
            found[column] = words_in(upper).rest if lower else "", box
        elif (box := box_in(rest)) and not words_in(first).kinds:
            found[column] = first, box
    if len({box for _, box in found.values()}) < 6:
        return {}
    # Beside other boxes, the headings 1 to 6 are the upper ones.
    faces = {str(box.face): box.key for box in RULE_SETS["yahtzee"].upper if box.face}
    return found | {at: (words_in(up).rest, faces[n]) for at, (up, n) in enumerate(headings) if n in faces}


def rules_with(boxes: Iterable[str], usual: str) -> str:
    """Return the rule set that has just these boxes. The usual one is preferred, and is the fallback."""
    keys = set(boxes) - {BONUS, EXTRA}
    return next((key for key in (usual, *RULE_SETS) if keys == set(rule_set(key).boxes)), usual)


def card_of(rules: str, cells: Mapping[str, str], whole: bool = True) -> Card | None:
    """Return the card that these cells make, if its boxes can hold them. In a `whole` one a blank is 0."""
    of = rule_set(rules)
    points = {key: 0 if sat_out(cell) else total_in(cell) for key, cell in cells.items() if cell or whole}
    scores = [BoxScore(key, held) for key in of.boxes if (held := points.get(key)) is not None]
    if len(scores) < (len(of.boxes) if whole else 1) or not any(cells.get(key) for key in of.boxes):
        return None
    if any(score.points not in of.boxes[score.box].holds for score in scores):
        return None
    if (extra := points.get(EXTRA) or 0) and of.extra:
        # Some count their extra Yahtzees and some add them up. A sheet does not say which turns they were.
        count = extra // of.extra or extra
        # The Yahtzee box goes first, and the extras go to the highest boxes.
        scores.sort(key=lambda score: (of.boxes[score.box].alike != (of.dice,), score.points))
        first = max(len(scores) - count, 1)
        scores[first:] = [score._replace(bonus=of.extra) for score in scores[first:]]
    return Card(rules, tuple(scores))


def total_of(card: Card, cells: Mapping[str, str]) -> int:
    """Add up a card for a sheet that has no totals. A written bonus counts, but a 1 only means yes."""
    bonus = total_in(cells.get(BONUS, ""))
    return card.total if bonus is None or bonus == 1 else card.total - card.totals.bonus + bonus
