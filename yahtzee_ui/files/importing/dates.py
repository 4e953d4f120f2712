"""Dates as people write them. A column of them has one order, and lends its years to those that lack one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from babel.dates import get_month_names

from ...text import LANGUAGES

ORDERS = ("dmy", "mdy", "ymd")
NO_YEAR = 1904  # a leap year, which stands in until the real one is known
MONTHS = {"mrz": 3, "mär": 3, "sep": 9} | {
    name.rstrip(".").casefold(): month
    for language in LANGUAGES
    for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language))
    for month, name in names.items()
}
_TIME = re.compile(r"(오전|오후)? ?(?<![\d+])(\d\d?):(\d\d)(?::(\d\d)[.\d]*)? ?([ap]m)?(?:z|[+-][\d:]+)?")
_NAME = "|".join(name for name in MONTHS if name.isalpha())
_PART = rf"(\d{{4}}|\d\d?|(?<![^\W\d])(?:{_NAME})(?![^\W\d]))"
_BETWEEN = r"(?:st|nd|rd|th)?[-./, 년월]+(?:of )?"
_DATE = re.compile(rf"\D*?{_PART}{_BETWEEN}{_PART}(?:{_BETWEEN}{_PART})?\D*")
_DIGITS_ALONE = re.compile(r"(\d{4}|\d\d)(\d\d)(\d\d)")
_DAY_NUMBER = re.compile(r"[2-5]\d{4}(\.\d+)?", re.ASCII)  # a cell that has lost its date format
_DAY_ZERO = datetime.fromisoformat("1899-12-30")  # from which spreadsheets count
SLACK = timedelta(days=31)  # by which a row may be out of order without being of another year


@lru_cache(maxsize=50_000)
def readings(cell: str) -> dict[str, datetime]:
    """Return the date that a cell means in each order that fits it. Without a time it is at noon."""
    written = unicodedata.normalize("NFKC", cell[:80]).casefold()
    if _DAY_NUMBER.fullmatch(written):
        return dict.fromkeys(ORDERS, _DAY_ZERO + timedelta(float(written) + 0.5 * written.isdigit()))
    clock = timedelta(hours=12)
    if time := _TIME.search(written):
        half, written = time[1] or time[5], written.replace(time[0], " ")
        hours = int(time[2]) % 12 + (12 if half in ("오후", "pm") else 0) if half else int(time[2])
        clock = timedelta(hours=hours, minutes=int(time[3]), seconds=int(time[4] or 0))
    if not (found := _DATE.fullmatch(written) or _DIGITS_ALONE.fullmatch(written)):
        return {}
    parts = [part for part in found.groups() if part]
    if own_order := _own_order(written, parts):
        return dict.fromkeys(ORDERS, day + clock) if (day := _day(parts, own_order)) else {}
    return {order: day + clock for order in ORDERS if (day := _day(parts, order))}


def _day(parts: list[str], order: str) -> datetime | None:
    """Return the day that two or three parts make in this order, if they make one."""
    of = dict(zip(order if len(parts) == 3 else order.replace("y", ""), parts, strict=True))
    if len(of.get("y", "")) == 1:
        return None
    try:
        year = int(of.get("y", NO_YEAR))
        if year < 100:
            year += 1900 if year > 70 else 2000
        return datetime(year, MONTHS.get(of["m"]) or int(of["m"]), int(of["d"]))  # noqa: DTZ001
    except ValueError:
        return None


def _own_order(written: str, parts: list[str]) -> str:
    """Return the order, if the date's form leaves no doubt about it. Koreans end a short date with a dot."""
    if parts[0].isalpha():
        return "mdy"
    if len(parts[0]) == 4 or re.search(r"\d ?[년월]|^\d\d\. \d\d?\. \d\d?\.", written):
        return "ymd"
    return "dmy" if parts[1].isalpha() or re.search(r"\d\. ?\d\d?\. ?\d{4}", written) else ""


def best_orders(dates: Iterable[str], now: datetime) -> tuple[list[str], str]:
    """Return the orders in which most of the dates are past ones, and any date on which those disagree."""
    read, today = {written: readings(written) for written in dates}, now.date()
    past = Counter(order for each in read.values() for order, at in each.items() if at.date() <= today)
    best = [order for order in ORDERS if past[order] == max(past.values(), default=0)]
    return best, next((written for written, each in read.items() if len({*map(each.get, best)}) > 1), "")


def year_in(cells: Iterable[str]) -> str:
    """Return the first year that these cells mention, if any."""
    return found[0] if (found := re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", " ".join(cells))) else ""


def with_years(dates: list[datetime], first_year: int) -> list[datetime]:
    """Let each date without a year follow on from its neighbour. If none has one, `first_year` begins."""
    if all(at.year != NO_YEAR for at in dates):
        return dates
    way, dates = _direction(dates), list(dates)
    start = next((index for index, at in enumerate(dates) if at.year != NO_YEAR), 0)
    if dates[start].year == NO_YEAR:
        dates[start] = in_year(dates[start], first_year)
    for index in range(start + 1, len(dates)):
        dates[index] = _next_to(dates[index - 1], dates[index], way)
    for index in reversed(range(start)):
        dates[index] = _next_to(dates[index + 1], dates[index], -way)
    return dates


def _direction(dates: list[datetime]) -> int:
    """Return 1 if the dates mostly go forward in time, and -1 if the newest come first."""
    whole = [at for at in dates if at.year != NO_YEAR]
    steps = [(after - before).days for before, after in pairwise(whole)]
    if not steps:
        steps = [(after - before).days for before, after in pairwise(in_year(at, NO_YEAR) for at in dates)]
        steps = [step for step in steps if abs(step) < 183]  # A long step may be one across New Year.
    return 1 if sum(step > 0 for step in steps) >= sum(step < 0 for step in steps) else -1


def _next_to(neighbour: datetime, at: datetime, way: int) -> datetime:
    """If `at` has no year, give it the first that does not put it behind its neighbour, going that way."""
    if at.year != NO_YEAR:
        return at
    choices = (in_year(at, neighbour.year + step * way) for step in (-1, 0, 1))
    return next((each for each in choices if (each - neighbour) * way > -SLACK), neighbour)


def in_year(at: datetime, year: int) -> datetime:
    """Move a date to another year. Where that has no 29 February, it becomes 1 March."""
    return at.replace(year=min(max(year, 1000), 9000), day=1) + timedelta(at.day - 1)
