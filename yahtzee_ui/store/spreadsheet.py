"""CSV files: the history, with a row for each player and game, and the standings."""

import csv
import io
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from ..game import People, Seat
from ..text import Text
from .database import BOXES
from .standings import Standings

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
_points = itemgetter(*_FIRST_BOXES, "upper", "upper_bonus", "lower", "extra_bonus", "total")


def lines(cards: Iterable[Any], people: People, text: Text) -> str:
    """What follows `OPENING`, from rows of the ledger's `cards`."""
    unnamed = text.player(0)

    def row(card: Any) -> list[object]:
        person = text.person(people, people.at(Seat(card["name"], card["person"])))
        return [
            card["at"][:16].replace("T", " "),
            card["match_id"],
            card["game"] + 1,
            *(card[column] for column in ("rules", "way", "coached", "status")),
            _as_text(card["name"] or unnamed),
            *_points(card),
            _as_text(person),
            *(card[box] for box in _LATER_BOXES),
        ]

    return _csv(row(card) for card in cards if card["status"] != "repeat")


def of_standings(standings: Standings, people: People, text: Text) -> str:
    """A whole file, with a row for each person."""
    rows: list[list[object]] = [["rank", "person", "games", "wins", "win_rate", "average", "best", "form"]]
    for rank, each in standings.ranked:
        name, form = _as_text(text.person(people, each.person)), "".join("LW"[won] for won in each.form)
        rate = round(each.win_rate, 3) if each.contests else None
        rows.append([rank, name, each.games, each.wins, rate, round(each.average, 1), each.best, form])
    return _MARK + _csv(rows)


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula. Excel knows the wide signs too."""
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name


def _csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue()


OPENING = _MARK + _csv([HEADER])
