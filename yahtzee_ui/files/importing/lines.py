"""A spreadsheet's rows, sorted under its headings. All layouts become the same lines."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from statistics import median
from typing import NamedTuple

from ...game import name_key
from ...rules import Reason, Refused
from .cells import Row, rows_in
from .dates import any_date_in
from .headings import (
    Role,
    columns_of,
    is_label_of_sums,
    is_nothing_but_sums,
    may_be_a_player,
    name_in,
    pairs_of,
)

USUAL_TOTALS = (50, 700)  # a column whose middle value lies outside is taken for something else
MOST_NAMES = 200
_SAMPLE = 20  # rows from which a column is told to be worked out from others
_ABOUT_A_GAME: tuple[Role, ...] = ("date", "match", "game", "rules", "status", "note")
_SAT_OUT = ("", "0", "-", "–", "—", "x", "/", "dnp", "absent", "불참", "결석")
_TOTAL = re.compile(r"(-?\d+(?:[.,]\d+)?(?:e\+?0?\d)?) ?(?:점|p|pts?|pkt)?[ .*!★🏆👑]*", re.IGNORECASE)


class Line(NamedTuple):
    """A whole game, or with `alone` one player's part in it."""

    row: Row
    date: str
    scores: dict[str, str]  # by name; empty for one who sat out
    alone: bool = False
    game: str = ""  # what the file calls its match and game
    rules: str = ""
    status: str = ""
    note: str = ""


class LeftOut(NamedTuple):
    row: Row
    why: Refused


class Spreadsheet(NamedTuple):
    lines: list[Line]
    names: dict[str, bool]  # each that has numbers, and whether it looks like a player's
    left_out: list[LeftOut]


def read(data: bytes) -> Spreadsheet:
    """Raises `Refused` if it is no spreadsheet of games."""
    lines: list[Line] = []
    left_out: list[LeftOut] = []
    spellings: dict[str, str] = {}
    for _, sheet in groupby(rows_in(data), key=lambda row: row.sheet):
        for headings, rows in _sections(list(sheet)):
            if headings:
                lines += _lines(*headings, rows, spellings)
            else:
                left_out += (LeftOut(row, Refused(Reason.ROW_ABOVE_HEADINGS)) for row in rows)
    games = [line for line in lines if not is_nothing_but_sums(line.row.sheet)]
    if len(games) < len(lines) and any(_names(games).values()):
        summaries = (line for line in lines if is_nothing_but_sums(line.row.sheet))
        left_out += (LeftOut(line.row, Refused(Reason.ROW_OF_SUMS)) for line in summaries)
        lines = games
    names = _names(lines)
    if not names:
        raise Refused(Reason.FILE_NO_GAMES)
    if len(names) > MOST_NAMES:
        raise Refused(Reason.FILE_TOO_MANY_NAMES, MOST_NAMES)
    return Spreadsheet(lines, names, left_out)


def total_in(cell: str) -> int | None:
    """A whole number, however a spreadsheet writes it."""
    written = unicodedata.normalize("NFKC", cell[:30])
    if re.fullmatch(r"[1-9][,. ]\d{3}", written):  # no total has three decimals
        return int(re.sub(r"\D", "", written))
    found = _TOTAL.fullmatch(written)
    return int(number) if found and (number := float(found[1].replace(",", "."))).is_integer() else None


_Headings = tuple[Row, dict[Role, int]]


def _sections(rows: list[Row]) -> Iterator[tuple[_Headings | None, list[Row]]]:
    """The rows under each row of headings, which may come again with other players."""
    starts = {
        index: columns
        for index, row in enumerate(rows)
        if _may_be_headings(row) and "date" in (columns := columns_of(row.cells))
    } or _start_by_dates(rows)
    yield None, rows[: min(starts, default=len(rows))]
    for start, end in pairwise([*starts, len(rows)]):
        yield (rows[start], starts[start]), rows[start + 1 : end]


def _start_by_dates(rows: list[Row]) -> dict[int, dict[Role, int]]:
    """Where the dates have no heading that we know, the headings are the row above the first of them."""
    for index, (above, row) in enumerate(pairwise(rows[:50])):
        for column, cell in enumerate(row.cells):
            if _may_be_headings(above) and any_date_in(cell):
                return {index: {**columns_of(above.cells), "date": column}}
    return {}


def _may_be_headings(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell.casefold() not in _SAT_OUT]
    return len(cells) > 1 and not any(re.match(r"\d+\D+\d", cell) or total_in(cell) for cell in cells)


def _lines(
    headings: Row, columns: dict[Role, int], rows: list[Row], spellings: dict[str, str]
) -> Iterator[Line]:
    def spelt(name: str) -> str:
        name = re.sub(r"^'(?=[=+\-@＝＋－＠])", "", name[:100])  # our own guard against formulas
        return spellings.setdefault(name_key(name), name)

    def line(row: Row, scores: dict[str, str]) -> Line:
        date, match, game, rules, status, note = (row.cell(columns.get(role)) for role in _ABOUT_A_GAME)
        played = {name: "" if score.casefold() in _SAT_OUT else score for name, score in scores.items()}
        game = str(row.number) if len(pairs) > 1 else name_key(f"{match} {game}".strip())
        return Line(row, date, played, bool(pairs), game, rules, status, note)

    who, total = columns.get("person", columns.get("player")), columns.get("total")
    pairs = pairs_of(headings.cells) or ([] if who is None or total is None else [(who, total)])
    players = {} if pairs else _players(headings, columns, rows)
    players = {column: spelt(name) for column, name in players.items()}
    for row in rows:
        cells = [(row.cell(name), row.cell(score)) for name, score in pairs]
        parts = [{spelt(name): score} for name, score in cells if name or score]
        for scores in parts or [{name: row.cell(column) for column, name in players.items()}]:
            yield line(row, scores)


def _players(headings: Row, columns: dict[Role, int], rows: list[Row]) -> dict[int, str]:
    """The name of each column that may be a player's. One person's own scores have none."""
    players: dict[int, str] = {}
    for column, heading in enumerate(headings.cells):
        name = name_in(heading) or heading
        if not heading or column in columns.values():
            continue
        if name not in players.values():
            players[column] = name
        elif heading in takewhile(bool, reversed(headings.cells[:column])):
            # A namesake: not "Mina total" beside "Mina", nor her statistics beyond an empty column.
            players[column] = f"{name} ({column + 1})"
    has_players = any(_is_player(name, [row.cell(at) for row in rows]) for at, name in players.items())
    return players if has_players or "total" not in columns else players | {columns["total"]: ""}


def is_sums(line: Line) -> bool:
    """Whether a row is labelled as a sum or an average, in place of its date or its player."""
    if line.alone and any(map(is_nothing_but_sums, line.scores)):
        return True
    labels = {line.date, *takewhile(lambda cell: not total_in(cell), line.row.cells)} - {
        line.note,
        *line.scores,
    }
    return any(map(is_label_of_sums, labels)) and not any_date_in(line.date)


def _names(lines: list[Line]) -> dict[str, bool]:
    cells: dict[str, list[str]] = defaultdict(list)
    named = set()
    for line in lines:
        for name, score in () if is_sums(line) else line.scores.items():
            if score and (name or not line.alone):
                cells[name].append(score)
                if line.alone:
                    named.add(name)
    names: dict[str, bool] = {}
    for name in dict.fromkeys(name for line in lines for name in line.scores):
        if name in named:
            names[name] = True
        elif any(map(total_in, cells[name])):
            before = [other for other, plays in names.items() if plays]
            names[name] = _is_player(name, cells[name]) and not _is_worked_out(name, before, lines)
    return names


def _is_worked_out(name: str, players: list[str], lines: list[Line]) -> bool:
    """Whether a column starts as the sum, the highest or the lowest of the players' totals."""
    sample = [line.scores for line in lines[:_SAMPLE] if line.scores.get(name) and not is_sums(line)]
    own, *others = ([total_in(scores.get(each, "")) for scores in sample] for each in (name, *players))
    totals = [list(filter(None, row)) for row in zip(*others, strict=True)]
    ways: list[Callable[[list[int]], int]] = [sum, max, min]
    return (
        own not in others  # or there is no telling which of the two is the player
        and sum(len(row) > 1 for row in totals) > 1
        and all(totals)
        and any(own == list(map(way, totals)) for way in ways)
    )


def _is_player(heading: str, cells: Sequence[str]) -> bool:
    totals = [total for total in map(total_in, cells) if total is not None]
    return (
        bool(totals)
        and 2 * len(totals) >= sum(map(bool, cells))
        and USUAL_TOTALS[0] <= median(totals) <= USUAL_TOTALS[1]
        and may_be_a_player(heading)
    )
