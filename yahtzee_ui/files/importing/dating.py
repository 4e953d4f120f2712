"""The date of each line. The user is asked for an order or a year that the sheet leaves open."""

import re
from datetime import datetime
from itertools import groupby

from .dates import NO_YEAR, best_orders, readings, with_years
from .plan import Line, Plan, Question
from .tables import Table


def give_dates(plan: Plan, table: Table, column: int, lines: list[Line]) -> None:
    """Read the dates of the part of a table that begins at this column."""
    orders, doubt = best_orders((line.about["date"] for line in lines), plan.now)
    order = orders[0]
    if doubt:
        options: dict[str, datetime] = {}
        for each, at in readings(doubt).items():
            if each in orders and at not in options.values():
                options[each] = at
        key = ("order", str(column), *table.key)
        plan.questions.append(Question(key, doubt, options))
        order = plan.answers.get(key, order)
    dated = (line for line in lines if order in readings(line.about["date"]))
    for _, group in groupby(dated, key=lambda line: line.rows[0].sheet):
        of_sheet, year = list(group), plan.now.year
        dates = [readings(line.about["date"])[order] for line in of_sheet]
        if all(at.year == NO_YEAR for at in dates):
            year = _first_year(plan, table, column, of_sheet[0], dates)
        for line, at in zip(of_sheet, with_years(dates, year), strict=True):
            line.at = at


def _first_year(plan: Plan, table: Table, column: int, first: Line, dates: list[datetime]) -> int:
    """Return the year of a sheet's first date. Unless its title or its name has one, it is asked for."""
    sheet, date, now = first.rows[0].sheet, first.about["date"], plan.now
    titles = (row for block in table.blocks if block.sheet == sheet for row in block.titles)
    written = " ".join([*(cell for row in titles for cell in row.cells[column:]), sheet])
    if found := re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", written):
        return int(found[0])
    # The guess is the last year that puts no game in the future.
    latest = max(with_years(dates, now.year))
    years_ahead = latest.year - now.year + ((latest.month, latest.day) > (now.month, now.day))
    key = ("year", sheet, date, *table.key)
    year = int(plan.answers.get(key) or now.year - years_ahead)
    plan.questions.append(Question(key, date, {str(year): dates[0]}))
    return year
