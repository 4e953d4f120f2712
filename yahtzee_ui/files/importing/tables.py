"""Sheets cut into blocks at their headings. Blocks with the same headings make one table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ...game import name_key
from ...rules import Reason, Refused
from .cells import MOST_COLUMNS, Sheets
from .dates import readings
from .words import number_in, sat_out, words_in

MOST_TABLES = 200
FIND = "find"  # the answer that leaves it to the import to find a sheet's headings
_MOST_GAMES_IN_A_ROW = 40  # A heading may be a game's number, up to this one.

Key = tuple[str, ...]  # a topic such as "role" or "who", and then what it is about
Answers = dict[Key, str]  # all that the user has said about a file


class Role(NamedTuple):
    """What a column holds. A total or a box with neither `who` nor `of` is the user's own."""

    kind: str  # date, game, rules, status, note, name, box name, total, box, unused or unknown
    who: str = ""  # the name of the person whose totals or boxes these are
    of: str = ""  # the key of the column that names that person, row by row
    box: str = ""


class Row(NamedTuple):
    sheet: str
    number: int
    cells: tuple[str, ...]
    twins: int  # how many rows above it are the same

    @property
    def key(self) -> Key:
        """The key of an answer about this row. It still fits after other rows have been added or moved."""
        return "row", self.sheet, "\t".join(self.cells).rstrip(), str(self.twins)

    @property
    def as_above(self) -> Key:
        """The key of the answer that gives it the date of the row above."""
        return "as above", *self.key


class Block(NamedTuple):
    """The rows under one set of headings."""

    sheet: str
    sheet_key: Key  # its sheet's name and first cells, since many files have a "Sheet1"
    turned: bool
    titles: list[Row]  # the rows above its headings
    headings: list[Row]  # none, one or two
    rows: list[Row]


@dataclass
class Table:
    """All blocks that have the same headings."""

    headings: tuple[tuple[str, str], ...]  # of each column, the upper one and the lower one
    blocks: list[Block] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    asked: list[int] = field(default_factory=list)  # the columns whose roles the user has to confirm
    rules: str = ""  # of its games that name none
    is_out: bool = False

    @cached_property
    def columns(self) -> Key:
        """A key for each column, which still finds it after others have been added."""
        keys = [name_key(" ".join(heading)) for heading in self.headings]
        return tuple(f"{key}:{keys[:index].count(key)}" for index, key in enumerate(keys))

    @cached_property
    def key(self) -> Key:
        """What answers call this table. One without headings is known by its first row."""
        return self.columns if self.blocks[0].headings else (*self.columns, *self.rows[0].cells)

    @cached_property
    def rows(self) -> list[Row]:
        return [row for block in self.blocks for row in block.rows]

    def role_key(self, column: int) -> Key:
        return "role", self.columns[column], *self.key


def tables_in(sheets: Sheets, answers: Answers) -> list[Table]:
    tables: dict[Key, Table] = {}
    for name, cells in sheets.items():
        for block in _blocks_in(name, cells, answers):
            table = Table(_headings_of(block))
            tables.setdefault(table.columns, table).blocks.append(block)
            if len(tables) > MOST_TABLES:
                raise Refused(Reason.FILE_TOO_MUCH)
    return list(tables.values())


def has_numbers(row: Row) -> bool:
    """Say whether the row has a number other than 0 or a year."""
    return any(number and not 1900 < number < 2100 for number in map(number_in, row.cells))


def _blocks_in(sheet: str, cells: list[tuple[str, ...]], answers: Answers) -> Iterator[Block]:
    key = sheet, *next(filter(any, cells))[:2]
    answer = answers.get(("turned", *key))
    turned = len(cells) <= MOST_COLUMNS and (answer == "yes" if answer else _has_dates_across(cells))
    rows, seen = [], Counter[tuple[str, ...]]()
    for number, row in enumerate(zip(*cells, strict=True) if turned else cells, 1):
        if any(row):
            rows.append(Row(sheet, number, row, seen[row]))
            seen[row] += 1
    headings = _heading_rows(rows, answers.get(("headings", *key), FIND))
    if not headings:
        start = next((at for at, row in enumerate(rows) if has_numbers(row)), 0)
        yield Block(sheet, key, turned, rows[:start], [], rows[start:])
        return
    # A block ends with its last row of numbers. The rows after that are the next block's titles.
    ends = []
    for (*_, last), (next_first, *_) in pairwise(headings):
        backwards = reversed(range(last + 1, next_first))
        ends.append(next((at + 1 for at in backwards if has_numbers(rows[at])), next_first))
    for heading, (start, end) in zip(headings, pairwise([0, *ends, len(rows)]), strict=True):
        first, below = heading[0], heading[-1] + 1
        yield Block(sheet, key, turned, rows[start:first], rows[first:below], rows[below:end])


def _headings_of(block: Block) -> tuple[tuple[str, str], ...]:
    """Return each column's upper and lower heading. A date is no heading."""
    blanks = ("",) * len((block.headings or block.rows)[0].cells)
    uppers, lowers = [blanks, blanks, *(row.cells for row in block.headings)][-2:]
    headings, spanning = [], ""
    for upper, lower in zip(uppers, lowers, strict=True):
        if upper or not lower:  # An upper heading, merged or not, spans the lower ones to its right.
            spanning = upper
        headings.append((spanning, "" if readings(lower) else lower))
    return tuple(headings)


def _has_dates_across(cells: list[tuple[str, ...]]) -> bool:
    """Say whether just one of the first rows has dates, and has several, after a label."""
    is_date = [[bool(readings(cell)) for cell in row] for row in cells[:10]]
    dated = list(filter(any, is_date))
    return len(cells) > 1 and len(dated) == 1 and not dated[0][0] and sum(dated[0]) > 1


def _heading_rows(rows: list[Row], chosen: str) -> list[list[int]]:
    """Return the indexes of each block's one or two heading rows.

    `chosen` is the user's answer for the first block: its rows' numbers, nothing for no headings, or `FIND`.
    """
    # A lone word, such as a month's name, may stand between the headings and their first game.
    full = [at for at, row in enumerate(rows) if at == 0 or has_numbers(row) or len(_filled(row)) > 1]
    found = [
        [at - 1, at] if at > 0 and _is_upper_heading(rows[at - 1], rows[at]) else [at]
        for at, below in pairwise(full)
        if _is_heading(rows[at], rows[below], is_first=at == 0)
    ]
    if chosen == FIND:
        return found
    first = [at for at, row in enumerate(rows) if str(row.number) in chosen.split()]
    return [first, *(later for later in found if later[0] > first[-1] + 1)] if first else []


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if not sat_out(cell)]


def _is_heading(row: Row, below: Row, is_first: bool) -> bool:
    """Say whether the row has words where the one below has numbers, or labels the dates or the names."""
    if has_numbers(row):
        counts_games = "1" in row.cells and max(number_in(c) or 0 for c in row.cells) <= _MOST_GAMES_IN_A_ROW
        if not counts_games:
            return False
    cells = [cell for cell in _filled(row) if cell == "#" or cell[0] not in "#="]  # but no "#REF!"
    pairs = zip(row.cells, below.cells, strict=True)
    over_numbers = {cell for cell, under in pairs if cell in cells and number_in(under)}
    labels = [words.kinds for words in map(words_in, cells) if not words.rest and not words.number]
    has_date = any(map(readings, cells))
    if any(kinds in ({"date"}, {"name"}, {"box"}) for kinds in labels):
        is_title = has_date or not (has_numbers(below) or any(map(readings, below.cells)))  # "Date: 1 May"
        return len(cells) > 1 and (bool(over_numbers) or not is_title)
    if has_numbers(row):
        return False
    # One word over a number may be a faulty total, so it takes more to make that a heading.
    fills_the_row = not has_date and len(cells) >= sum(map(bool, below.cells)) - 1
    return len(over_numbers) >= (1 if fills_the_row and (is_first or labels) else 2)


def _is_upper_heading(row: Row, heading: Row) -> bool:
    """Say whether the row completes the headings below it, which repeat themselves or lack their first."""
    if not any(row.cells[1:]) or any(readings(cell) or number_in(cell) for cell in row.cells):
        return False
    lower = list(filter(None, heading.cells))
    return len(set(lower)) < len(lower) or bool(row.cells[0] and not heading.cells[0])
