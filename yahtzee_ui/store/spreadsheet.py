"""The history as CSV, a row for each player and game."""

import csv
import io
from collections.abc import Iterable, Iterator

from ..game import Game, Match
from ..rules import RULE_SETS
from .copies import Copy

BOXES = list(dict.fromkeys(box for rules in RULE_SETS.values() for box in rules.boxes))
TOTALS = ["upper", "upper_bonus", "lower", "yahtzee_bonus", "total"]
HEADER = ["date", "match", "game", "rules", "dice", "coached", "status", "player", *BOXES, *TOTALS]


def write(history: Iterable[Copy], unnamed: str) -> Iterator[str]:
    """The file in pieces. The byte order mark tells Excel that it is UTF-8."""
    yield "\ufeff" + _lines([HEADER])
    for match, _ in history:
        yield _lines(
            _row(match, number, game, seat, _as_text(name or unnamed))
            for number, game in enumerate(match.games, 1)
            for seat, name in enumerate(match.names)
            if game.turns_of(seat)
        )


def _row(match: Match, number: int, game: Game, seat: int, name: str) -> list[object]:
    when = game.end.at if game.end else match.played
    status = "finished" if seat in game.results else "stopped" if game.end else "unfinished"
    points = game.card(seat).points
    facts = [f"{when:%Y-%m-%d %H:%M}", match.id, number, match.rules, match.way, int(game.coached), status]
    return [*facts, name, *(points.get(box, "") for box in BOXES), *game.totals(seat)]


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula. Excel knows the wide signs too."""
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name


def _lines(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue()
