"""A block's rows as lines: one for each player and game, whatever the layout."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from operator import add, sub

from ...game import name_key
from ...rules import Reason, Refused
from .boxes import BONUS, EXTRA, box_in, rules_in
from .dates import MONTHS, readings
from .roles import Role
from .tables import Answers, Block, Row, Table, has_numbers
from .words import is_label_of_sums, number_in, sat_out, words_in

_SAME_GAME = timedelta(minutes=5)
_EXPECTED = (Reason.ROW_LEFT_OUT, Reason.ROW_OF_SUMS, Reason.ROW_WITHOUT_TOTALS, Reason.ROW_UNFINISHED)
_ABOUT = ("date", "game", "rules", "status", "note", "box name")
Said = dict[str, str]  # a row's date, game, rules and so on


@dataclass
class Line:
    """One player's part in one game, as it is written."""

    rows: list[Row]
    name: str
    about: Said
    group: tuple[object, ...]  # only lines that agree in this can be of one game
    cells: dict[str, str]  # by box, with the total under ""
    lacks_name: bool = False
    at: datetime | None = None


@dataclass
class Remarks:
    """Why rows give no game."""

    answers: Answers
    remarks: dict[Row, Refused] = field(default_factory=dict, kw_only=True)

    def leave_out(self, rows: list[Row], why: Refused) -> None:
        self.remarks |= {row: why for row in rows if not self.is_trouble(row)}

    def is_trouble(self, row: Row) -> bool:
        """Whether it may have been meant as a game, so that the user has to see it before going on."""
        if not (why := self.remarks.get(row)) or why.reason in _EXPECTED:
            return False
        is_title = why.reason == Reason.ROW_ABOVE_HEADINGS and not has_numbers(row)
        return not is_title and self.answers.get(row.key) != "seen"

    @property
    def troubles(self) -> dict[Row, Refused]:
        return {row: why for row, why in self.remarks.items() if self.is_trouble(row)}


def parts_of(roles: list[Role]) -> list[dict[int, Role]]:
    """A further column of dates begins a table beside the first. Dates next to each other are read as one."""
    dates = [column for column, role in enumerate(roles) if role.kind == "date"]
    starts = [column for before, column in pairwise(dates) if column > before + 1]
    return [dict(list(enumerate(roles))[start:end]) for start, end in pairwise([0, *starts, len(roles)])]


def lines_of(reading: Remarks, table: Table, block: Block, part: dict[int, Role]) -> Iterator[Line]:
    # Each card's columns, by box. A player's second column for the same thing is of a second game.
    cards, seen = defaultdict[tuple[int, str, int], dict[str, int]](dict), Counter[Role]()
    for at, role in part.items():
        if role.kind in ("total", "box"):
            of = table.columns.index(role.of) if role.of in table.columns else -1
            cards[of, role.who, seen[role]][role.box] = at
            seen[role] += 1
    names, in_order = {of for of, _, _ in cards if of >= 0}, sorted(cards, key=lambda card: card[0])
    own = block.sheet if _is_named_by_sheet(table, block) and {*seen} == {Role("total")} else ""
    by_rows = len(names) == 1 or bool(own) or Role("box name") in part.values()  # else a row is a whole game
    begun, last_names = dict[object, Line](), dict[int, str]()
    for row, about in _rows(reading, block, part, by_rows):
        label, box = about.get("box name"), box_in(about.get("box name", ""))
        game, rules = name_key(about.get("game", "")), rules_in(about.get("rules", ""))
        place = not own and id(block), about["date"], game, rules
        last_names |= {of: row.cells[of] for of in names if row.cells[of] or not label}
        # The blank of a player who sat out still shows where the next game begins.
        blanks = in_order if label else in_order[:1] * by_rows
        filled = [c for c in in_order if c in blanks or any(row.cells[at] for at in cards[c].values())]
        if not filled:
            reading.leave_out([row], Refused(Reason.ROW_WITHOUT_TOTALS))
        for of, who, nth in filled:
            name, group = last_names.get(of, who or own), (nth, *place) if by_rows else (nth, row)
            written = {box or key: row.cells[at] for key, at in cards[of, who, nth].items()}
            line = begun.get((group, name)) if label else None
            if line and (box in ("", BONUS, EXTRA) or box not in line.cells):
                line.rows.append(row)
                line.cells |= written if box or any(written.values()) else {}
            elif name or of < 0 or not all(map(sat_out, written.values())):
                yield (line := Line([row], name, about, group, written, lacks_name=of >= 0 and not name))
                begun[group, name] = line


def _rows(reading: Remarks, block: Block, part: dict[int, Role], by_rows: bool) -> Iterator[tuple[Row, Said]]:
    """The rows that may hold games, with what each says of its game. A blank date is the one above."""
    said_in = {kind: ats for kind in _ABOUT if (ats := [at for at in part if part[at].kind == kind])}
    totals = [at for at, role in part.items() if role.kind == "total"]
    titles = [*(cell for row in (*block.headings, *block.titles[::-1]) for cell in row.cells), block.sheet]
    above, stamp, tally = {"date": next(filter(readings, titles), "")}, "", _Tally(len(totals))
    reading.leave_out(block.titles, Refused(Reason.ROW_ABOVE_HEADINGS))
    for row in block.rows:
        answer, numbers = reading.answers.get(row.key), [number_in(row.cells[at]) or 0 for at in totals]
        about = {kind: " ".join(filter(None, (row.cells[at] for at in ats))) for kind, ats in said_in.items()}
        date, label, why = about.get("date", ""), about.get("box name", ""), None
        if answer == "out":
            why = Reason.ROW_LEFT_OUT
        elif label and not box_in(label) and (kinds := words_in(label).kinds) != {"total"}:
            why = Reason.ROW_OF_SUMS if kinds or not any(numbers) else Reason.UNKNOWN_BOX
        elif answer in ("in", "partly") or label or about.get("status"):
            why = None
        elif _is_labelled(row, part, bool(readings(date))):
            why = Reason.ROW_OF_SUMS
        elif not by_rows:
            why = tally.explains(numbers, bool(date) or ("date" not in about and row not in block.rows[-3:]))
        if why:
            reading.leave_out([row], Refused(why))
            above = above | {"date": date} if readings(date) else above
            continue
        if date in ("", above["date"]) or (by_rows and _is_soon_after(date, stamp)):
            about |= {kind: about.get(kind) or above.get(kind, "") for kind in ("game", "rules") if by_rows}
            about["date"] = above["date"]
        above, stamp = about, date or stamp
        tally.add(numbers)
        if any(row.cells[at] for at in part):
            yield row, about


def _is_named_by_sheet(table: Table, block: Block) -> bool:
    """Whether each sheet could be one person's, as in a workbook with the sheets Mina and Sam."""
    is_period = re.search(r"\d", block.sheet) or block.sheet.casefold() in MONTHS
    return table.blocks[0].sheet != table.blocks[-1].sheet and not is_period


def _is_labelled(row: Row, part: dict[int, Role], has_date: bool) -> bool:
    """Whether it is called a sum or an average. A name or a note may hold such a word among others."""
    scores = [at for at, role in part.items() if role.kind in ("total", "box")] or [0]
    beside = (at for at, role in part.items() if role.kind == "name" or not has_date)
    labels = ((at, part[at].kind) for at in beside if at <= scores[-1] + 1 or part[at].kind == "note")
    return any(is_label_of_sums(row.cells[at], at > scores[0] or k in ("name", "note")) for at, k in labels)


class _Tally:
    """The totals so far, to tell a row of sums, means or bests that has no label."""

    def __init__(self, columns: int) -> None:
        self.sums, self.counts, self.bests = [0.0] * columns, [0] * columns, [0.0] * columns
        self.rows_before: dict[int, int] = {}  # how many rows there were when the sums had this hash

    def add(self, numbers: list[float]) -> None:
        self.rows_before.setdefault(hash(tuple(self.sums)), len(self.rows_before))
        self.sums, self.bests = [*map(add, self.sums, numbers)], [*map(max, self.bests, numbers)]
        self.counts = [*map(add, self.counts, map(bool, numbers))]

    def explains(self, numbers: list[float], has_date: bool) -> Reason | None:
        """The sum of all above is no game if it has no date. Anything else that fits is asked about."""
        if numbers == self.sums and max(self.counts, default=0) > 1 and not has_date:
            return Reason.ROW_OF_SUMS
        filled = [each for each in zip(numbers, self.sums, self.counts, self.bests, strict=True) if each[0]]
        rows = len(self.rows_before)
        summed = rows - self.rows_before.get(hash(tuple(map(sub, self.sums, numbers))), rows)
        is_mean = all(abs(n * count - sum_) < count for n, sum_, count, _ in filled)
        is_figure = is_mean or all(n == best for n, _, _, best in filled) or max(numbers) < 50
        is_like = summed > 1 or (not has_date and (summed or (rows > 1 and is_figure)))
        return Reason.ROW_LIKE_SUMS if is_like and filled[1:] else None


def _is_soon_after(date: str, before: str) -> bool:
    """A form stamps each player's row a little later than the last."""
    earlier, later = readings(before), readings(date)
    return any(abs(later[order] - earlier[order]) <= _SAME_GAME for order in earlier.keys() & later)
