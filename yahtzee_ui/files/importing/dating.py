"""The date of each line. The user is asked for an order or a year that the sheet leaves open.

Many sheets leave the year out, as in "3/14". Such a date takes its year from the lines next to it, or from
the title above it. A title *states* a year if it leaves no doubt, as "Yahtzee 2024" does. One such as
"Since 2019" only *mentions* a year, which serves as a guess.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from .dates import NO_YEAR, best_orders, in_year, readings, states_year, year_in
from .plan import Line, Plan, Question
from .tables import Table

_SLACK = timedelta(days=31)  # by which a row may be out of order without being of another year
_FORWARDS, _BACKWARDS = 1, -1  # in time
_Run = list[tuple[Line, datetime]]  # lines with their dates as they are written


def give_dates(plan: Plan, table: Table, column: int, lines: list[Line]) -> None:
    """Read the dates of the part of a table that begins at this column."""
    key = ("order", str(column), *table.key)
    orders, doubt = best_orders((line.about["date"] for line in lines), plan.now, plan.answers.get(key))
    order = plan.answers.get(key, orders[0])
    if doubt:
        options: dict[str, datetime] = {}
        for each, day in readings(doubt).items():
            if each in orders and day not in options.values():
                options[each] = day
        plan.questions.append(Question(key, doubt, options))
    elif not {"dmy", "mdy"} <= {*orders}:
        plan.inferred[key] = order
    dated = [(line, at) for line in lines if (at := readings(line.about["date"]).get(order))]
    for sheet, group in groupby(dated, key=lambda each: each[0].rows[0].sheet):
        for title, run in _by_title(list(group)):
            _give_years(plan, table, _oldest_first(run), title or sheet)


def _by_title(run: _Run) -> Iterator[tuple[str, _Run]]:
    """Cut a sheet's lines at each title with a year. Where dates have years, a mere mention cuts nothing."""
    has_years = any(at.year != NO_YEAR for _, at in run)
    title, under = "", _Run()
    for line, at in run:
        own = line.about["year"]
        if own and own != title and (states_year(own) or not has_years):
            if under:
                yield title, under
            title, under = own, []
        under.append((line, at))
    yield title, under


def _oldest_first(run: _Run) -> _Run:
    """Turn the lines round if most steps from one date to the next go back in time."""
    steps = [(b - a).days for a, b in pairwise(at for _, at in run if at.year != NO_YEAR)]
    if not steps:  # Without years, a step of half a year or more may be a short one over New Year.
        days = (in_year(at, NO_YEAR) for _, at in run)
        steps = [(b - a).days for a, b in pairwise(days) if abs(b - a).days < 183]
    return run if sum(step > 0 for step in steps) >= sum(step < 0 for step in steps) else run[::-1]


def _give_years(plan: Plan, table: Table, run: _Run, title: str) -> None:
    """Date the lines outwards from the oldest written year, or else from the title's or the user's."""
    mentioned = year_in(title)
    stated = mentioned if states_year(title) else 0
    start = next((index for index, (_, at) in enumerate(run) if at.year != NO_YEAR), 0)
    first, at = run[start]
    if at.year != NO_YEAR:
        year = at.year
    elif not stated:
        guesses = [mentioned, _latest_start(plan, table, run)]
        year = _ask_year(plan, table, first, [each for each in guesses if each], mentioned)
    elif at.month > 10 and any(each.month < 4 for _, each in run[: len(run) // 2 + 1]):
        # A log of 2024 that goes from December to January may have begun in 2023.
        year = _ask_year(plan, table, first, [stated, stated - 1], stated)
    else:
        year = stated
    _follow(plan, table, run[start:], year, _FORWARDS, stated)
    _follow(plan, table, run[start::-1], year, _BACKWARDS, stated)


def _latest_start(plan: Plan, table: Table, run: _Run) -> int:
    """Return the last year in which these lines can begin, so that none of them is in the future."""
    now, trial = plan.now, replace(plan, questions=[])  # The trial's questions are not asked.
    last = _follow(trial, table, run, now.year, _FORWARDS, stated=0)
    year = now.year - (last.year - now.year)
    return year - 1 if (last.month, last.day) > (now.month, now.day) else year


def _follow(plan: Plan, table: Table, run: _Run, year: int, way: int, stated: int) -> datetime:
    """Date the first line in `year`, let each further one follow on from it, and return the last date."""
    written = [at for _, at in run if at.year != NO_YEAR]
    before, passed = in_year(run[0][1], year), 0
    is_unsorted = False  # Once a line out of order is of the stated year, so are the rest, unasked.
    for index, (line, at) in enumerate(run):
        if at.year != NO_YEAR:
            passed += 1
        else:
            years = _years_after(before, at, way, before.year == stated, is_late=2 * index > len(run))
            if 0 < passed < len(written):
                years = _years_between(written[passed - 1], written[passed], before, at, years)
            if len(years) > 1:
                years = [stated if is_unsorted else _ask_year(plan, table, line, years, before.year)]
                is_unsorted = years[0] == stated
            at = in_year(at, years[0])
        line.at = before = at
    return before


def _years_after(before: datetime, at: datetime, way: int, is_stated: bool, is_late: bool) -> list[int]:
    """Return the years that `at` may be in if it follows `before`, the likeliest first.

    `is_stated` says that the title states the year of `before`. Only a line that `is_late`, in the second
    half of its run, leaves such a year without a question.
    """
    last, same, following = before.year - way, before.year, before.year + way
    gap = {year: (in_year(at, year) - before) * way for year in (last, same, following)}
    if gap[last] > -_SLACK and not is_stated:  # It is a little out of order, across New Year.
        return [last]
    if gap[same] > -_SLACK:
        return [same]
    if gap[following] < 3 * _SLACK:  # It is just over New Year.
        return [following] if is_late or not is_stated else [following, same]
    return [same, following] if is_stated else sorted((same, following), key=lambda year: abs(gap[year]))


def _years_between(
    one: datetime, other: datetime, before: datetime, at: datetime, years: list[int]
) -> list[int]:
    """Weigh the `years` that `at` may be in against the two dates with written years that enclose it."""
    low, high = sorted((one, other))
    ends = sorted({low.year, high.year})
    if high.year - low.year > 1:  # They settle nothing, so the first line between them is asked about.
        return [*years, *ends] if before == one else years
    fitting = [year for year in ends if low - _SLACK < in_year(at, year) < high + _SLACK] or ends
    return [year for year in years if year in fitting] or fitting


def _ask_year(plan: Plan, table: Table, line: Line, years: list[int], near: int) -> int:
    """Ask for the line's year, and return the answer, or until then the first of `years`.

    `near` is the year of its title or of the line before, if any. If that changes, the answer lapses.
    """
    context = [str(near)] if near else []
    key = ("year", line.rows[0].sheet, line.about["date"], *context, *table.key)
    year = int(plan.answers.get(key) or years[0])
    options = {str(each): in_year(plan.now, each) for each in sorted({year, *years})}
    plan.questions.append(Question(key, line.about["date"], options))
    return year
