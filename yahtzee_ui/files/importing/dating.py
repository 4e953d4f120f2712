"""The date of each line. The user is asked for an order or a year that the sheet leaves open."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import accumulate, groupby, pairwise

from .dates import NO_YEAR, best_orders, in_year, readings, states_year, year_in
from .plan import Line, Plan, Question
from .tables import Table

_SLACK = timedelta(days=31)  # by which a row may be out of order without being of another year
_Run = list[tuple[Line, datetime]]  # lines with their dates as they are written


def give_dates(plan: Plan, table: Table, column: int, lines: list[Line]) -> None:
    """Read the dates of the part of a table that begins at this column."""
    key = ("order", str(column), *table.key)
    orders, doubt = best_orders((line.about["date"] for line in lines), plan.now, plan.answers.get(key))
    order = plan.answers.get(key, orders[0])
    if doubt:
        days = [(each, at) for each, at in readings(doubt).items() if each in orders]
        options = {each: at for n, (each, at) in enumerate(days) if at not in dict(days[:n]).values()}
        plan.questions.append(Question(key, doubt, options))
    elif not {"dmy", "mdy"} <= {*orders}:
        plan.inferred[key] = order
    dated = [(line, at) for line in lines if (at := readings(line.about["date"]).get(order))]
    for sheet, group in groupby(dated, key=lambda each: each[0].rows[0].sheet):
        run = list(group)
        # A year holds until its sheet names another. One that is only mentioned gives way to written ones.
        has_years = any(at.year != NO_YEAR for _, at in run)
        said = [e.about["year"] if not has_years or states_year(e.about["year"]) else "" for e, _ in run]
        titles: Iterable[str] = accumulate(said, lambda above, own: own or above)
        for title, rows in groupby(zip(titles, run, strict=True), key=lambda each: each[0]):
            _give_years(plan, table, [each for _, each in rows], title or sheet)


def _give_years(plan: Plan, table: Table, run: _Run, title: str) -> None:
    """Date the lines outwards from the oldest written year, or else from the title's or the user's."""
    steps = [(b - a).days for a, b in pairwise(at for _, at in run if at.year != NO_YEAR)]
    days = (in_year(at, NO_YEAR) for _, at in run)  # A long step between these may cross New Year.
    steps = steps or [(b - a).days for a, b in pairwise(days) if abs(b - a).days < 183]
    run = run if sum(step > 0 for step in steps) >= sum(step < 0 for step in steps) else run[::-1]
    stated = year_in(title) if states_year(title) else 0
    start = next((index for index, (_, at) in enumerate(run) if at.year != NO_YEAR), 0)
    (first, at), now = run[start], plan.now
    year = at.year if at.year != NO_YEAR else stated
    if not year:  # The guess is a year that is mentioned, or else the last that puts no game in the future.
        last = _follow(replace(plan, questions=[]), table, run, now.year, 1, stated)
        years = [year_in(title), 2 * now.year - last.year - ((last.month, last.day) > (now.month, now.day))]
        year = _ask_year(plan, table, first, [each for each in years if each], year_in(title))
    elif at.year == NO_YEAR and at.month > 10 and any(each.month < 4 for _, each in run[: len(run) // 2 + 1]):
        year = _ask_year(plan, table, first, [year, year - 1], year)  # It may begin just before its year.
    _follow(plan, table, run[start:], year, 1, stated)
    _follow(plan, table, run[start::-1], year, -1, stated)


def _follow(plan: Plan, table: Table, run: _Run, year: int, way: int, stated: int) -> datetime:
    """Let each date follow on from the one before, forwards or backwards in time. Return the last."""
    written = [at for _, at in run if at.year != NO_YEAR]
    before, passed, is_unsorted = in_year(run[0][1], year), 0, False
    for index, (line, at) in enumerate(run):
        passed += at.year != NO_YEAR
        if at.year == NO_YEAR:  # Only a few last games may leave a stated year unasked.
            years = _years_after(before, at, way, before.year == stated, 2 * index > len(run))
            if 0 < passed < len(written):
                low, high = sorted(written[passed - 1 : passed + 1])
                span = sorted({low.year, high.year})
                if high.year - low.year < 2:
                    span = [each for each in span if low - _SLACK < in_year(at, each) < high + _SLACK] or span
                    years = [each for each in years if each in span] or span
                elif before == written[passed - 1]:  # Neighbours that are years apart settle nothing.
                    years += span
            if len(years) > 1:
                years = [stated if is_unsorted else _ask_year(plan, table, line, years, before.year)]
                is_unsorted = years[0] == stated
            at = in_year(at, years[0])
        line.at = before = at
    return before


def _years_after(before: datetime, at: datetime, way: int, is_stated: bool, may_leave: bool) -> list[int]:
    """Return the years that `at` may be in, the likeliest first. It changes unasked just over New Year."""
    gap = {year: (in_year(at, year) - before) * way for year in range(before.year - 1, before.year + 2)}
    if gap[before.year] > -_SLACK:
        return [before.year - way if gap[before.year - way] > -_SLACK and not is_stated else before.year]
    if gap[before.year + way] < 3 * _SLACK:
        return [before.year + way] if may_leave or not is_stated else [before.year + way, before.year]
    return sorted((before.year, before.year + way), key=lambda year: 0 if is_stated else abs(gap[year]))


def _ask_year(plan: Plan, table: Table, line: Line, years: list[int], near: int) -> int:
    """Ask for the line's year, guessing the first. The answer holds while the year `near` it is the same."""
    key = ("year", line.rows[0].sheet, line.about["date"], *[str(near)] * bool(near), *table.key)
    year = int(plan.answers.get(key) or years[0])
    options = {str(each): in_year(plan.now, each) for each in sorted({year, *years})}
    plan.questions.append(Question(key, line.about["date"], options))
    return year
