"""Dates as people write them. A column of them has one order, and lends its years to those that lack one."""

import contextlib
import re
import unicodedata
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
_SLACK = timedelta(days=31)  # by which a row may be out of order without being of another year


@lru_cache(maxsize=50_000)
def readings(written: str) -> dict[str, datetime]:
    """What a cell means in each order that fits it. Without a time it is at noon."""
    written, clock = unicodedata.normalize("NFKC", written[:80]).casefold(), timedelta(hours=12)
    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", written, re.ASCII):  # a cell that has lost its date format
        days = timedelta(float(written) + 0.5 * written.isdigit())
        return dict.fromkeys(ORDERS, datetime.fromisoformat("1899-12-30") + days)
    if time := _TIME.search(written):
        half, written = time[1] or time[5], written.replace(time[0], " ")
        hours = int(time[2]) % 12 + 12 * (half in ("오후", "pm")) if half else int(time[2])
        clock = timedelta(hours=hours, minutes=int(time[3]), seconds=int(time[4] or 0))
    if not (found := _DATE.fullmatch(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", written))):
        return {}
    parts, read = [part for part in found.groups() if part], {}
    for order in ORDERS:
        letters = _own_order(written, parts) or order
        of = dict(zip(letters if len(parts) == 3 else letters.replace("y", ""), parts, strict=False))
        with contextlib.suppress(ValueError):
            year = int(of.get("y", NO_YEAR))
            year += 0 if year > 99 else 1900 if year > 70 else 2000
            if len(of.get("y", "")) != 1:
                day = f"{year:04}-{MONTHS.get(of['m']) or int(of['m']):02}-{int(of['d']):02}"
                read[order] = datetime.fromisoformat(day) + clock
    return read


def _own_order(written: str, parts: list[str]) -> str:
    """The order that a date's form leaves no doubt about. Koreans end a short date with a dot."""
    if parts[0].isalpha():
        return "mdy"
    if len(parts[0]) == 4 or re.search(r"\d ?[년월]|^\d\d\. \d\d?\. \d\d?\.", written):
        return "ymd"
    return "dmy" if parts[1].isalpha() or re.search(r"\d\. ?\d\d?\. ?\d{4}", written) else ""


def best_orders(dates: Iterable[str], now: datetime) -> tuple[list[str], str]:
    """The orders in which most of the dates are past ones, and a date on which they disagree, if any."""
    read = {written: readings(written) for written in dates}
    past = {o: sum(o in each and each[o].date() <= now.date() for each in read.values()) for o in ORDERS}
    best = [order for order in ORDERS if past[order] == max(past.values())]
    return best, next((written for written, each in read.items() if len({*map(each.get, best)}) > 1), "")


def with_years(dates: list[datetime], first_year: int) -> list[datetime]:
    """Each date without a year follows on from its neighbour. Failing all, the first is in `first_year`."""
    whole = [index for index, at in enumerate(dates) if at.year != NO_YEAR]
    if len(whole) == len(dates):
        return dates
    known = [dates[index] for index in whole] if len(whole) > 1 else [_in(at, NO_YEAR) for at in dates]
    steps = [(after - before).days for before, after in pairwise(known)]
    if len(whole) < 2:  # a step of more than half a year is likelier one across New Year
        steps = [(step + 183) % 366 - 183 for step in steps]
    way = 1 if sum((step > 0) - (step < 0) for step in steps) >= 0 else -1
    dates, start = list(dates), whole[0] if whole else 0
    dates[start] = dates[start] if whole else _in(dates[start], first_year)
    for index in (*range(start + 1, len(dates)), *range(start - 1, -1, -1)):
        if dates[index].year == NO_YEAR:
            near, onward = (dates[index - 1], way) if index > start else (dates[index + 1], -way)
            years = (_in(dates[index], near.year + step * onward) for step in (-1, 0, 1))
            dates[index] = next((at for at in years if (at - near) * onward > -_SLACK), near)
    return dates


def _in(at: datetime, year: int) -> datetime:
    return at.replace(year=min(max(year, 1000), 9000), day=1) + timedelta(at.day - 1)
