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
from .boxes import box_in, card_of, rules_in, rules_with, total_of
from .cells import NO_VALUE, Sheets
from .dates import NO_YEAR, best_orders, readings, with_years
from .lines import Line, Remarks, lines_of, parts_of
from .roles import Role, roles_of
from .tables import Answers, Key, Row, Table, has_numbers, tables_in
from .words import is_label_of_sums, number_in, sat_out, total_in

MOST_TOTALS = 200_000
_NO_TOTAL = {"": Reason.ROW_ODD_BOXES, NO_VALUE: Reason.CELL_WITHOUT_VALUE}  # unless the boxes give one


class Question(NamedTuple):
    key: Key  # under which it is answered
    about: str = ""
    options: Mapping[str, datetime] = {}


class SheetGame(NamedTuple):
    rows: list[Row]
    at: datetime | None
    rules: str
    names_rules: bool  # whether the sheet says which they are
    scores: list[tuple[str, int]]
    places: list[list[Row]]  # where each of those stands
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


def read(sheets: Sheets, answers: Answers, usual_rules: str, now: datetime) -> Reading:
    reading, tables = Reading(answers, usual_rules, now), tables_in(sheets, answers)
    scored = {row.sheet for table in tables for row in table.rows if has_numbers(row)}
    summaries = {name for name in scored if is_label_of_sums(name, whole=True)}
    room = MOST_TOTALS
    for table in tables:
        roles, doubts = roles_of(table, answers)
        is_summary = summaries != scored and all(block.sheet in summaries for block in table.blocks)
        is_out = answers.get(("table", *table.key), "out" * is_summary) == "out"
        reading.tables.append((table, roles, [] if is_out else doubts))
        if is_out:
            reading.leave_out(table.rows, Refused(Reason.ROW_LEFT_OUT))
            continue
        labels = [at for at, role in enumerate(roles) if role.kind == "box name"]
        boxes = {role.box for role in roles} | {box_in(row.cells[at]) for at in labels for row in table.rows}
        rules = answers.get(("rules", *table.key)) or rules_with(filter(None, boxes), usual_rules)
        totals = [at for at, role in enumerate(roles) if role.kind in ("total", "unknown")]
        if (room := room - sum(bool(row.cells[at]) for row in table.rows for at in totals)) < 0:
            raise Refused(Reason.FILE_TOO_MUCH)
        for part in parts_of(roles):
            lines = [line for block in table.blocks for line in lines_of(reading, table, block, part)]
            _give_dates(reading, table, min(part), lines)
            for game in _grouped(lines):
                try:
                    reading.games.append(_game(game, rules, answers))
                except Refused as why:
                    reading.leave_out([row for line in game for row in line.rows], why)
    return reading


def lack_of(sheets: Sheets) -> Refused | None:
    """Why no answer could make games of this file, if none could."""
    cells = {cell for rows in sheets.values() for row in rows[:1000] for cell in row if not readings(cell)}
    if any((number_in(cell) or 0) > 20 for cell in cells):
        return None
    several = sorted(cell for cell in cells if len(re.findall(r"(?<!\d)\d{2,3}(?!\d)", cell)) > 1)
    return Refused(Reason.CELL_WITH_SCORES, several[0]) if several else Refused(Reason.FILE_NO_GAMES)


def _give_dates(reading: Reading, table: Table, column: int, lines: list[Line]) -> None:
    orders, doubt = best_orders((line.about["date"] for line in lines), reading.now)
    key: Key = ("order", str(column), *table.key)
    order = reading.answers.get(key, orders[0]) if doubt else orders[0]
    if doubt:
        options = {at: each for each, at in reversed(readings(doubt).items()) if each in orders}
        reading.questions.append(Question(key, doubt, {each: at for at, each in reversed(options.items())}))
    dated = [line for line in lines if order in readings(line.about["date"])]
    for sheet, of_sheet in groupby(dated, key=lambda line: line.rows[0].sheet):
        lines, year = list(of_sheet), reading.now.year
        dates = [readings(line.about["date"])[order] for line in lines]
        if all(at.year == NO_YEAR for at in dates):
            titles = (row for block in table.blocks if block.sheet == sheet for row in block.titles)
            written = " ".join([*(cell for row in titles for cell in row.cells[column:]), sheet])
            years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", written)
            key = ("year", sheet, lines[0].about["date"], *table.key)
            latest = max(with_years(dates, year))
            year -= latest.year - year + (latest.timetuple()[1:3] > reading.now.timetuple()[1:3])
            year = int(years[0] if years else reading.answers.get(key) or year)
            reading.questions += [] if years else [Question(key, key[2], {str(year): dates[0]})]
        for line, at in zip(lines, with_years(dates, year), strict=True):
            line.at = at


def _grouped(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines are one game until a name comes again. If they are sorted by name, all first lines are one."""

    def runs(lines: list[Line]) -> list[int]:
        lengths = [len(list(run)) for _, run in groupby(name_key(line.name) for line in lines)]
        is_sorted = len(lengths) == len({name_key(line.name) for line in lines})
        return lengths if is_sorted and lengths and lengths[0] > 1 else []

    groups, all_by_name = defaultdict[object, list[Line]](list), runs(lines)
    for line in lines:
        groups[line.group].append(line)
    for group in groups.values():
        by_name, turns = all_by_name or len(set(runs(group))) == 1, Counter[str]()
        games = defaultdict[int, list[Line]](list)
        for line in group:
            name, last = name_key(line.name), len(games) - 1
            comes_again = not games or any(name_key(other.name) == name for other in games[last][-20:])
            games[turns[name] if by_name else last + comes_again].append(line)
            turns[name] += 1
        yield from games.values()


def _game(lines: list[Line], usual_rules: str, answers: Answers) -> SheetGame:
    rows, about = list(dict.fromkeys(row for line in lines for row in line.rows)), lines[0].about
    statuses = [line.about.get("status", "").casefold() for line in lines]
    if "unfinished" in statuses:
        raise Refused(Reason.ROW_UNFINISHED)
    lines = [line for line in lines if not all(map(sat_out, line.cells.values())) or "status" in line.about]
    if not lines:
        raise Refused(Reason.ROW_WITHOUT_TOTALS)
    named = about.get("rules", "")
    if not (rules := rules_in(named) if named else usual_rules):
        raise Refused(Reason.UNKNOWN_RULES, named)
    if about["date"] and not lines[0].at:
        raise Refused(Reason.BAD_DATE, about["date"])
    scores, places, cards, may_lack = [], [], [], any(answers.get(row.key) == "partly" for row in rows)
    for line in lines:
        is_whole, written = line.about.get("status", "").casefold() != "stopped", line.cells.get("", "")
        card = card_of(rules, line.cells, is_whole) if len(line.cells) > 1 else None
        if line.lacks_name:
            raise Refused(Reason.ROW_WITHOUT_NAME)
        total = total_of(card, line.cells) if card and written in _NO_TOTAL else total_in(written)
        if may_lack and (total is None or (is_whole and not rule_set(rules).can_end_on(total))):
            continue
        if total is None:
            raise Refused(_NO_TOTAL.get(written, Reason.BAD_TOTAL), written)
        scores.append((line.name, total))
        places.append(line.rows)
        cards += [card] if card and card.total == total else []
    if "stopped" in statuses and len(cards) < len(lines):
        raise Refused(Reason.ROW_UNFINISHED)
    note = " · ".join(dict.fromkeys(filter(None, (line.about.get("note") for line in lines))))
    note = note if len(note) <= MOST_NOTE_LENGTH else note[: MOST_NOTE_LENGTH - 1] + "…"
    has_boxes = any(cell for line in lines for key, cell in line.cells.items() if key)
    cards, stopped = cards if len(cards) == len(scores) else [], set(statuses) == {"stopped"}
    at, match = lines[0].at, about.get("game", "")
    return SheetGame(rows, at, rules, bool(named), scores, places, cards, has_boxes, note, match, stopped)
