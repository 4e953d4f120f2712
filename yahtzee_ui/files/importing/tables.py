"""Sheets cut into blocks at their headings. Blocks with the same headings make one table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...game import name_key
from ...rules import Reason, Refused
from .cells import MOST_COLUMNS, Sheets
from .dates import readings
from .words import number_in, sat_out, words_in

MOST_TABLES = 200

Key = tuple[str, ...]  # a topic such as "role" or "who", and then what it is about
Answers = dict[Key, str]  # all that the user has said about a file


class Row(NamedTuple):
    sheet: str
    number: int
    cells: tuple[str, ...]
    twins: int  # how many rows above it are the same

    @property
    def key(self) -> Key:
        """It still finds the row after others have been added or moved."""
        return "row", self.sheet, "\t".join(self.cells).rstrip(), str(self.twins)


class Block(NamedTuple):
    sheet: str
    sheet_key: Key  # its sheet's name and first cells, since many files have a "Sheet1"
    turned: bool
    titles: list[Row]
    headings: list[Row]  # none, one or two
    rows: list[Row]


@dataclass
class Table:
    headings: tuple[tuple[str, str], ...]  # of each column, the upper one and the lower one
    blocks: list[Block] = field(default_factory=list)

    @cached_property
    def columns(self) -> Key:
        """A key for each column, which still finds it after others have been added."""
        keys = [name_key(" ".join(heading)) for heading in self.headings]
        return tuple(f"{key}:{keys[:index].count(key)}" for index, key in enumerate(keys))

    @cached_property
    def key(self) -> Key:
        """Without headings, only its first row tells it from another file's table."""
        return self.columns if self.blocks[0].headings else (*self.columns, *self.rows[0].cells)

    @cached_property
    def rows(self) -> list[Row]:
        return [row for block in self.blocks for row in block.rows]


def tables_in(sheets: Sheets, answers: Answers) -> list[Table]:
    tables: dict[Key, Table] = {}
    for name, cells in sheets.items():
        key = name, *next(filter(any, cells))[:2]
        turned = answers.get(("turned", *key), "yes" * _has_dates_across(cells)) == "yes"
        turned, seen, rows = turned and len(cells) <= MOST_COLUMNS, Counter[object](), []
        for number, row in enumerate(zip(*cells, strict=True) if turned else cells, 1):
            if any(row):
                rows.append(Row(name, number, row, seen[row]))
                seen[row] += 1
        for titles, headings, below in _blocks(rows, answers.get(("headings", *key), "find")):
            lower = headings[-1].cells if headings else ("",) * len(rows[0].cells)
            upper = headings[0].cells if len(headings) == 2 else ("",) * len(lower)
            # An upper heading, merged or not, spans the lower ones to its right.
            spans = accumulate(zip(upper, lower, strict=True), lambda a, b: (b[0] or (b[1] and a[0]), b[1]))
            table = Table(tuple((up, "" if readings(low) else low) for up, low in spans))
            table = tables.setdefault(table.columns, table)
            table.blocks.append(Block(name, key, turned, titles, headings, below))
            if len(tables) > MOST_TABLES:
                raise Refused(Reason.FILE_TOO_MUCH)
    return list(tables.values())


def has_numbers(row: Row) -> bool:
    """A year in a title is not one."""
    return any(number and not 1900 < number < 2100 for number in map(number_in, row.cells))


def _has_dates_across(cells: list[tuple[str, ...]]) -> bool:
    dated = [[bool(readings(cell)) for cell in row] for row in cells[:10]]
    across = max(sum(row[1:]) * (not row[0]) for row in dated)
    return across > 1 >= max(map(sum, zip(*dated, strict=True))) and sum(map(any, dated)) == 1 < len(cells)


def _blocks(rows: list[Row], chosen: str) -> Iterator[tuple[list[Row], list[Row], list[Row]]]:
    """`chosen` has the numbers of the first block's heading rows, and is empty if it has none."""
    said = [has_numbers(row) or sum(not sat_out(cell) for cell in row.cells) > 1 for row in rows]
    full = [at for at, says_much in enumerate(said) if says_much or not at]
    heads = [[at] for at, below in pairwise(full) if _is_heading(rows[at], rows[below], first=not at)]
    for head in heads:
        lower = [cell for cell in rows[head[0]].cells if cell]
        if head[0] and not has_numbers(above := rows[head[0] - 1]) and any(above.cells[1:]):
            goes_on = len(set(lower)) < len(lower) or (above.cells[0] and not rows[head[0]].cells[0])
            if goes_on and not any(readings(cell) or number_in(cell) for cell in above.cells):
                head.insert(0, head[0] - 1)
    if chosen != "find":
        first = [index for index, row in enumerate(rows) if str(row.number) in chosen.split()]
        heads = [first, *(head for head in heads if head[0] > first[-1] + 1)] if first else []
    if not heads:
        start = next((index for index, row in enumerate(rows) if has_numbers(row)), 0)
        yield rows[:start], [], rows[start:]
        return
    gaps = (range(head[0], before[-1] + 1, -1) for before, head in pairwise(heads))
    starts = (next((at for at in gap if has_numbers(rows[at - 1])), gap.start) for gap in gaps)
    for head, (start, end) in zip(heads, pairwise([0, *starts, len(rows)]), strict=True):
        yield rows[start : head[0]], rows[head[0] : head[-1] + 1], rows[head[-1] + 1 : end]


def _is_heading(row: Row, below: Row, first: bool) -> bool:
    """Whether it has words where the row below has numbers, or calls a column the date or the name."""
    if has_numbers(row) and ("1" not in row.cells or any((number_in(cell) or 0) > 40 for cell in row.cells)):
        return False
    cells = [cell for cell in row.cells if not sat_out(cell) and (cell == "#" or cell[0] not in "#=")]
    words = {c for c, under in zip(row.cells, below.cells, strict=True) if c in cells and number_in(under)}
    labels = [each for each in map(words_in, cells) if not each.rest and not each.number]
    if any(each.kinds in ({"date"}, {"name"}, {"box"}) for each in labels):
        is_title = any(map(readings, cells)) or not (has_numbers(below) or any(map(readings, below.cells)))
        return len(cells) > 1 and (bool(words) or not is_title)
    fills_the_row = len(cells) >= sum(map(bool, below.cells)) - 1 and not any(map(readings, cells))
    return not has_numbers(row) and len(words) > (0 if fills_the_row and (first or labels) else 1)
