"""The steps from a file's cells to the plan of its import."""

import re
from collections.abc import Iterator
from datetime import datetime

from ...game import People
from ...rules import Reason, Refused
from .boxes import box_in, rules_with
from .cells import Sheets
from .changes import give_states
from .dates import readings
from .dating import give_dates
from .games import add_games, read_total, undo_running_totals
from .grouping import grouped
from .imports import History
from .lines import lines_of, owners_in, parts_of
from .names import give_seats
from .plan import IN, OUT, Line, Plan
from .recognising import give_keys
from .roles import give_roles
from .tables import Answers, Table, has_numbers, tables_in
from .words import is_label_of_sums, name_and_total, number_in

MOST_TOTALS = 200_000


def lack_of(sheets: Sheets) -> Refused | None:
    """Return why no answer could make games of this file, if none could."""
    cells = {cell for rows in sheets.values() for row in rows[:1000] for cell in row if not readings(cell)}
    if any((number_in(cell) or 0) > 20 or (number_in(name_and_total(cell)[1]) or 0) >= 80 for cell in cells):
        return None
    several = sorted(cell for cell in cells if len(re.findall(r"(?<!\d)\d{2,3}(?!\d)", cell)) > 1)
    return Refused(Reason.CELL_WITH_SCORES, several[0]) if several else Refused(Reason.FILE_NO_GAMES)


def plan_of(
    sheets: Sheets, answers: Answers, rules: str, history: History, people: People, now: datetime
) -> Plan:
    """Work out what an import would do. `rules` are those of the games that name none."""
    plan = Plan(answers, rules, people, now, tables_in(sheets, answers))
    games = [lines for table in _tables_to_read(plan) for lines in _games_in(plan, table)]
    give_seats(plan, games, history)
    add_games(plan, games)
    give_keys(plan.games, history, answers)
    give_states(plan, history)
    return plan


def _tables_to_read(plan: Plan) -> Iterator[Table]:
    """Give each table its roles. A sheet named such as "Averages" is left out, unless there is no other."""
    sheets = {b.sheet for table in plan.tables for b in table.blocks if any(map(has_numbers, b.rows))}
    summaries, room = set(filter(is_label_of_sums, sheets)), MOST_TOTALS
    for table in plan.tables:
        give_roles(table, plan.answers, plan.people)
        is_summary = summaries != sheets and all(block.sheet in summaries for block in table.blocks)
        if plan.answers.get(("table", *table.key), OUT if is_summary else IN) == OUT:
            table.is_out, table.asked = True, []
            plan.leave_out(table.rows, Refused(Reason.ROW_LEFT_OUT))
            continue
        totals = [at for at, role in enumerate(table.roles) if role.kind in ("total", "unknown")]
        room -= sum(bool(row.cells[at]) for row in table.rows for at in totals)
        if room < 0:
            raise Refused(Reason.FILE_TOO_MUCH)
        yield table


def _games_in(plan: Plan, table: Table) -> Iterator[list[Line]]:
    labels = (row.cells[at] for at, r in enumerate(table.roles) if r.kind == "box name" for row in table.rows)
    boxes = filter(None, {*(role.box for role in table.roles), *map(box_in, labels)})
    table.rules = plan.answers.get(("rules", *table.key)) or rules_with(boxes, plan.usual_rules)
    for part in parts_of(table.roles):
        owners = owners_in(plan, table, part)
        lines = [line for block in table.blocks for line in lines_of(plan, table, block, part, owners)]
        give_dates(plan, table, min(part), lines)
        undo_running_totals(plan, table, lines)
        for line in lines:
            read_total(line)
        yield from grouped(lines)
