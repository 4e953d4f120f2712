"""The rows of the exports, and their CSV: the history, by player and game, and the standings."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from ..game import People, Seat
from ..rules import RULE_SETS, rule_set
from ..stats.standings import Standings
from ..text import Text

STANDINGS = ["rank", "person", "games", "wins", "win_rate", "average", "best", "form"]
_FIRST = ["date", "person", "total", "rules", "note", "match", "game", "dice", "coached", "status", "player"]
_SUMS = ["upper", "upper_bonus", "lower", "yahtzee_bonus"]
_MARK = "\ufeff"  # the byte order mark tells Excel that a file is UTF-8
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def game_headings(played: Iterable[str]) -> list[str]:
    """List the columns: every standard box, and the boxes of any further column that was played."""
    standard = (key for rules in RULE_SETS.values() for key in rules.boxes if "." not in key)
    further = (key for rules in sorted(played) for key in rule_set(rules).boxes)
    return [*_FIRST, *_SUMS, *dict.fromkeys([*standard, *further])]


def game_rows(
    cards: Iterable[Any], headings: list[str], people: People, text: Text
) -> Iterator[list[object]]:
    """Yield a row under `game_headings` for each of these rows of the ledger's `cards`."""
    unnamed, boxes = text.player(0), headings[len(_FIRST) + len(_SUMS) :]
    for card in cards:
        yield [
            datetime.fromisoformat(card["at"]),
            text.person(people, people.at(Seat(card["name"], card["person"]))),
            *(card[column] for column in ("total", "rules", "note", "match_id")),
            card["game"] + 1,
            *(card[column] for column in ("way", "coached", "status")),
            card["name"] or unnamed,
            *(card[column] for column in ("upper", "upper_bonus", "lower", "extra_bonus")),
            *map(card["boxes"].get, boxes),
        ]


def standings_rows(standings: Standings, people: People, text: Text) -> Iterator[list[object]]:
    """Yield a row under `STANDINGS` for each person."""
    for rank, each in standings.ranked:
        name, form = text.person(people, each.person), "".join("W" if won else "L" for won in each.form)
        rate = round(each.win_rate, 3) if each.contests else None
        yield [rank, name, each.games, each.wins, rate, round(each.average, 1), each.best, form]


def opening(header: list[str]) -> str:
    return _MARK + lines([header])


def lines(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula, and write out a date."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_SIGNS) else value
    return f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else value
