"""Rows grouped into games, with a remark on each row that gives none and a question on each doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from ...game import name_key
from ...game.results import MOST_NOTE_LENGTH
from ...rules import Card, Reason, Refused, rule_set
from .boxes import TOTAL, box_in, card_of, rules_in, rules_with, total_of
from .cells import NO_VALUE, Sheets
from .dates import NO_YEAR, best_orders, readings, with_years
from .lines import Line, lines_of, parts_of
from .roles import Role, roles_of
from .rows import IN, OUT, PARTLY, Remarks
from .tables import Answers, Key, Row, Table, has_numbers, tables_in
from .words import is_label_of_sums, number_in, sat_out, total_in

MOST_TOTALS = 200_000
_NO_TOTAL = {"": Reason.ROW_ODD_BOXES, NO_VALUE: Reason.CELL_WITHOUT_VALUE}  # unless the boxes give one


class Question(NamedTuple):
    key: Key  # under which it is answered
    about: str = ""
    options: Mapping[str, datetime] = {}


class Score(NamedTuple):
    name: str
    total: int
    rows: list[Row]


class FaultyTotal(NamedTuple):
    row: Row
    name: str
    cell: str
    is_left_out: bool  # whether the user has said that its game comes in without it


class SheetGame(NamedTuple):
    rows: list[Row]
    at: datetime | None
    rules: str
    names_rules: bool  # whether the sheet says which they are
    scores: list[Score]
    cards: list[Card]  # empty unless every card adds up to its total
    has_boxes: bool
    note: str
    match: str  # what the sheet calls it; in our own export, the match's id and the game's number
    stopped: bool

    @property
    def day(self) -> str:
        return self.at.date().isoformat() if self.at else ""


@dataclass
class Reading(Remarks):
    """All that a file says, given the answers so far."""

    usual_rules: str
    now: datetime
    tables: list[tuple[Table, list[Role], list[int]]] = field(default_factory=list)  # with its open columns
    games: list[SheetGame] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    faulty_totals: list[FaultyTotal] = field(default_factory=list)


def read(sheets: Sheets, answers: Answers, usual_rules: str, now: datetime) -> Reading:
    reading, tables, room = Reading(answers, usual_rules, now), tables_in(sheets, answers), MOST_TOTALS
    # A sheet with a name such as "Averages" is left out, unless there is no other.
    with_numbers = {block.sheet for t in tables for block in t.blocks if any(map(has_numbers, block.rows))}
    summaries = set(filter(is_label_of_sums, with_numbers))
    for table in tables:
        roles, doubts = roles_of(table, answers)
        is_summary = summaries != with_numbers and all(block.sheet in summaries for block in table.blocks)
        if answers.get(("table", *table.key), OUT if is_summary else IN) == OUT:
            reading.tables.append((table, roles, []))
            reading.leave_out(table.rows, Refused(Reason.ROW_LEFT_OUT))
            continue
        totals = [at for at, role in enumerate(roles) if role.kind in ("total", "unknown")]
        room -= sum(bool(row.cells[at]) for row in table.rows for at in totals)
        if room < 0:
            raise Refused(Reason.FILE_TOO_MUCH)
        reading.tables.append((table, roles, doubts))
        _read_table(reading, table, roles)
    return reading


def lack_of(sheets: Sheets) -> Refused | None:
    """Return why no answer could make games of this file, if none could."""
    cells = {cell for rows in sheets.values() for row in rows[:1000] for cell in row if not readings(cell)}
    if any((number_in(cell) or 0) > 20 for cell in cells):
        return None
    several = sorted(cell for cell in cells if len(re.findall(r"(?<!\d)\d{2,3}(?!\d)", cell)) > 1)
    return Refused(Reason.CELL_WITH_SCORES, several[0]) if several else Refused(Reason.FILE_NO_GAMES)


def _read_table(reading: Reading, table: Table, roles: list[Role]) -> None:
    labels = [at for at, role in enumerate(roles) if role.kind == "box name"]
    boxes = {role.box for role in roles} | {box_in(row.cells[at]) for at in labels for row in table.rows}
    rules = reading.answers.get(("rules", *table.key)) or rules_with(filter(None, boxes), reading.usual_rules)
    for part in parts_of(roles):
        lines = [line for block in table.blocks for line in lines_of(reading, table, block, part)]
        _give_dates(reading, table, min(part), lines)
        for game in _grouped(lines):
            try:
                reading.games.append(_game(reading, game, rules))
            except Refused as why:
                reading.leave_out([row for line in game for row in line.rows], why)


def _give_dates(reading: Reading, table: Table, column: int, lines: list[Line]) -> None:
    """Read the dates of the part of a table that begins at this column."""
    orders, doubt = best_orders((line.about["date"] for line in lines), reading.now)
    order = orders[0]
    if doubt:
        options: dict[str, datetime] = {}
        for each, at in readings(doubt).items():
            if each in orders and at not in options.values():
                options[each] = at
        key = ("order", str(column), *table.key)
        reading.questions.append(Question(key, doubt, options))
        order = reading.answers.get(key, order)
    dated = (line for line in lines if order in readings(line.about["date"]))
    for _, group in groupby(dated, key=lambda line: line.rows[0].sheet):
        of_sheet, year = list(group), reading.now.year
        dates = [readings(line.about["date"])[order] for line in of_sheet]
        if all(at.year == NO_YEAR for at in dates):
            year = _first_year(reading, table, column, of_sheet[0], dates)
        for line, at in zip(of_sheet, with_years(dates, year), strict=True):
            line.at = at


def _first_year(reading: Reading, table: Table, column: int, first: Line, dates: list[datetime]) -> int:
    """Return the year of a sheet's first date. Unless its title or its name has one, it is asked for."""
    sheet, date, now = first.rows[0].sheet, first.about["date"], reading.now
    titles = (row for block in table.blocks if block.sheet == sheet for row in block.titles)
    written = " ".join([*(cell for row in titles for cell in row.cells[column:]), sheet])
    if found := re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", written):
        return int(found[0])
    # The guess is the last year that puts no game in the future.
    latest = max(with_years(dates, now.year))
    years_ahead = latest.year - now.year + ((latest.month, latest.day) > (now.month, now.day))
    key = ("year", sheet, date, *table.key)
    year = int(reading.answers.get(key) or now.year - years_ahead)
    reading.questions.append(Question(key, date, {str(year): dates[0]}))
    return year


def _grouped(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield each game's lines. A game goes on until a name comes again, unless they are sorted by name."""
    groups, is_all_by_name = defaultdict[object, list[Line]](list), bool(_runs_of_names(lines))
    for line in lines:
        groups[line.group].append(line)
    for group in groups.values():
        # Within a day it takes more to say that they are sorted: everyone has to have as many lines.
        is_by_name = is_all_by_name or len(set(_runs_of_names(group))) == 1
        games, lines_of_name, seated = defaultdict[int, list[Line]](list), Counter[str](), set[str]()
        for line in group:
            name = name_key(line.name)
            if name in seated:
                seated = set()
            number = lines_of_name[name] if is_by_name else len(games) - bool(seated)
            games[number].append(line)
            seated.add(name)
            lines_of_name[name] += 1
        yield from games.values()


def _runs_of_names(lines: list[Line]) -> list[int]:
    """Return how many lines each name has if they are sorted by name, and the first has several."""
    names = [name_key(line.name) for line in lines]
    if len(names) < 2 or names[0] != names[1]:
        return []
    runs = [len(list(run)) for _, run in groupby(names)]
    return runs if len(runs) == len(set(names)) else []


def _game(reading: Reading, lines: list[Line], usual_rules: str) -> SheetGame:
    """Make one game of these lines, or raise `Refused` with why they give none."""
    rows, about = list(dict.fromkeys(row for line in lines for row in line.rows)), lines[0].about
    statuses = {line.about.get("status", "").casefold() for line in lines}
    if "unfinished" in statuses:
        raise Refused(Reason.ROW_UNFINISHED)
    # In our own export, which has a status, a 0 is a real total.
    lines = [line for line in lines if "status" in line.about or not all(map(sat_out, line.cells.values()))]
    if not lines:
        raise Refused(Reason.ROW_WITHOUT_TOTALS)
    named_rules = about.get("rules", "")
    if not (rules := rules_in(named_rules) if named_rules else usual_rules):
        raise Refused(Reason.UNKNOWN_RULES, named_rules)
    if about["date"] and not lines[0].at:
        raise Refused(Reason.BAD_DATE, about["date"])
    if any(line.lacks_name for line in lines):
        raise Refused(Reason.ROW_WITHOUT_NAME)
    partly = any(reading.answers.get(row.key) == PARTLY for row in rows)
    scores, cards = _scores(reading, lines, rules, partly)
    if "stopped" in statuses and len(cards) < len(lines):
        raise Refused(Reason.ROW_UNFINISHED)
    note = " · ".join(dict.fromkeys(filter(None, (line.about.get("note") for line in lines))))
    return SheetGame(
        rows,
        lines[0].at,
        rules,
        names_rules=bool(named_rules),
        scores=scores,
        cards=cards if len(cards) == len(scores) else [],
        has_boxes=any(cell for line in lines for key, cell in line.cells.items() if key != TOTAL),
        note=note if len(note) <= MOST_NOTE_LENGTH else note[: MOST_NOTE_LENGTH - 1] + "…",
        match=about.get("game", ""),
        stopped=statuses == {"stopped"},
    )


def _scores(reading: Reading, lines: list[Line], rules: str, partly: bool) -> tuple[list[Score], list[Card]]:
    """Return a game's scores, and those of its cards that add up. `partly` drops faulty totals."""
    scores, cards, unreadable = [], [], []
    for line in lines:
        is_whole, written = line.about.get("status", "").casefold() != "stopped", line.cells.get(TOTAL, "")
        card = card_of(rules, line.cells, is_whole) if len(line.cells) > 1 else None
        total = total_of(card, line.cells) if card and written in _NO_TOTAL else total_in(written)
        if total is None or (is_whole and not rule_set(rules).can_end_on(total)):
            reading.faulty_totals.append(FaultyTotal(line.rows[-1], line.name, written, partly))
            if partly:
                continue
        if total is None:
            unreadable.append(written)
            continue
        # An impossible total is refused only later, since its name may turn out to be no player's.
        scores.append(Score(line.name, total, line.rows))
        if card and card.total == total:
            cards.append(card)
    if unreadable:
        raise Refused(_NO_TOTAL.get(unreadable[0], Reason.BAD_TOTAL), unreadable[0])
    return scores, cards
