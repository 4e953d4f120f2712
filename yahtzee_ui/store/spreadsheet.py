"""The history as CSV, a row for each player and game."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from ..game import People, Seat
from ..text import Text
from .database import BOXES

FACTS = ["date", "match", "game", "rules", "dice", "coached", "status", "player"]
# New columns go at the end, so that the released ones stay where they are.
HEADER = [*FACTS, *BOXES, "upper", "upper_bonus", "lower", "yahtzee_bonus", "total", "person"]
_POINTS = [*BOXES, "upper", "upper_bonus", "lower", "extra_bonus", "total"]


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
            *(card[column] for column in _POINTS),
            _as_text(person),
        ]

    return _csv(row(card) for card in cards if card["status"] != "repeat")


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula. Excel knows the wide signs too."""
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name


def _csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue()


OPENING = "\ufeff" + _csv([HEADER])  # the byte order mark tells Excel that it is UTF-8
