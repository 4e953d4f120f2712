"""The rows of the exports, and their CSV: the history, by player and game, and the standings."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import itemgetter
from typing import Any

from ..game import People, Seat
from ..rules import RULE_SETS
from ..stats.standings import Standings
from ..text import Text

BOXES = list(dict.fromkeys(box for rules in RULE_SETS.values() for box in rules.boxes))
FACTS = ["date", "match", "game", "rules", "dice", "coached", "status", "player"]
# The released columns stay where they are, so the boxes of later rule sets come last.
_FIRST_BOXES = [
    "ones", "twos", "threes", "fours", "fives", "sixes", "three_kind", "four_kind", "full_house",
    "small_straight", "large_straight", "five_kind", "chance", "one_pair", "two_pairs",
]  # fmt: skip
_LATER_BOXES = [box for box in BOXES if box not in _FIRST_BOXES]
HEADER = [
    *FACTS,
    *_FIRST_BOXES,
    "upper",
    "upper_bonus",
    "lower",
    "yahtzee_bonus",
    "total",
    "person",
    *_LATER_BOXES,
]
_MARK = "\ufeff"  # the byte order mark tells Excel that a file is UTF-8
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_points = itemgetter(*_FIRST_BOXES, "upper", "upper_bonus", "lower", "extra_bonus", "total")


STANDINGS = ["rank", "person", "games", "wins", "win_rate", "average", "best", "form"]


def game_rows(cards: Iterable[Any], people: People, text: Text) -> Iterator[list[object]]:
    """The rows under `HEADER`, from those of the ledger's `cards`."""
    unnamed = text.player(0)
    for card in cards:
        if card := dict.fromkeys(BOXES) | card["boxes"] | card:
            yield [
                datetime.fromisoformat(card["at"]),
                card["match_id"],
                card["game"] + 1,
                *(card[column] for column in ("rules", "way", "coached", "status")),
                card["name"] or unnamed,
                *_points(card),
                text.person(people, people.at(Seat(card["name"], card["person"]))),
                *(card[box] for box in _LATER_BOXES),
            ]


def standings_rows(standings: Standings, people: People, text: Text) -> Iterator[list[object]]:
    """The rows under `STANDINGS`."""
    for rank, each in standings.ranked:
        name, form = text.person(people, each.person), "".join("LW"[won] for won in each.form)
        rate = round(each.win_rate, 3) if each.contests else None
        yield [rank, name, each.games, each.wins, rate, round(each.average, 1), each.best, form]


def opening(header: list[str]) -> str:
    return _MARK + lines([header])


def lines(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """An apostrophe stops a spreadsheet from running a name as a formula. Excel knows the wide signs too."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_SIGNS) else value
    return f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else value
