"""The date of each line. The user is asked for an order or a year that the sheet leaves open."""

from datetime import datetime
from itertools import groupby

from .dates import NO_YEAR, SLACK, best_orders, in_year, readings, with_years, year_in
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
    dated = [line for line in lines if order in readings(line.about["date"])]
    stated = dict[str, str]()  # A year holds until its sheet states another.

    def sheet_and_year(line: Line) -> tuple[str, str]:
        sheet = line.rows[0].sheet
        stated[sheet] = line.about["year"] or stated.get(sheet) or year_in([sheet])
        return sheet, stated[sheet]

    for (_, year), group in groupby(dated, key=sheet_and_year):
        run = list(group)
        dates = [readings(line.about["date"])[order] for line in run]
        written = {at.year for at in dates} - {NO_YEAR}
        if year and written <= {int(year)}:
            dates = _in_stated_year(plan, table, run, dates, int(year))
        elif written:
            dates = with_years(dates, plan.now.year)
        else:  # The guess is the last year that puts no game in the future.
            now, latest = plan.now, max(with_years(dates, plan.now.year))
            years_ahead = latest.year - now.year + ((latest.month, latest.day) > (now.month, now.day))
            dates = with_years(dates, _ask_year(plan, table, run[0], now.year - years_ahead))
        for line, at in zip(run, dates, strict=True):
            line.at = at


def _in_stated_year(
    plan: Plan, table: Table, lines: list[Line], dates: list[datetime], year: int
) -> list[datetime]:
    """Put the dates in this year. Only their order can take some out of it, and that is asked if unclear."""
    within = [in_year(at, year) for at in dates]
    # Where the newest come first, it is the last date that is of this year.
    running = with_years(dates, 2 * year - min(with_years(dates, year)).year)
    outside = [index for index, at in enumerate(running) if at.year != year]
    if not outside or within == sorted(within):
        return within
    # It is plain that a few last games run over New Year, if they follow soon after the others.
    first, others = running[outside[0]], [at for at in running if at.year == year]
    last = max(others, default=first)
    if len(outside) < len(others) and all(abs(running[index] - last) < 2 * SLACK for index in outside):
        return running
    said = _ask_year(plan, table, lines[outside[0]], first.year, year)
    moved = [at if at.year == year else in_year(at, at.year + said - first.year) for at in running]
    return within if said == year else moved


def _ask_year(plan: Plan, table: Table, line: Line, guess: int, *stated: int) -> int:
    date = line.about["date"]
    key = ("year", line.rows[0].sheet, date, *map(str, stated), *table.key)
    year = int(plan.answers.get(key) or guess)
    options = {str(each): in_year(plan.now, each) for each in sorted({guess, year, *stated})}
    plan.questions.append(Question(key, date, options))
    return year
