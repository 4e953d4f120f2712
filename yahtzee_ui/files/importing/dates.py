"""Dates as people write them. A column of them has one order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache

from babel.dates import get_month_names

from ...text import LANGUAGES
from .boxes import rules_in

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
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?!\d)(?:년도?)?")
_BESIDE_A_YEAR = re.compile(  # Such words leave no doubt that it is the year of the games.
    r"\b(?:our|family|year|scores?|results|games|log|christmas|easter|jahr|punkte|ergebnisse|spiele|ostern"
    rf"|weihnachten|år|poäng|resultat|spel|påsk|우리집?|가족|점수표?|기록|게임|설날|추석|{'|'.join(MONTHS)})\b"
)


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


def best_orders(dates: Iterable[str], now: datetime, said: str | None) -> tuple[list[str], str]:
    """Return the likely orders of day, month and year, and a date that they read differently, if any.

    They are the orders that put the most dates in the past, and the one that the user has `said`.
    """
    read, today = {written: readings(written) for written in dates}, now.date()
    past = Counter(order for each in read.values() for order, at in each.items() if at.date() <= today)
    best = [order for order in ORDERS if order == said or past[order] == max(past.values(), default=0)]
    return best, next((written for written, each in read.items() if len({*map(each.get, best)}) > 1), "")


def year_in(text: str) -> int:
    """Return the first year that the text mentions, or 0."""
    return int(found[1]) if (found := _YEAR.search(text)) else 0


@lru_cache(maxsize=1000)
def states_year(text: str) -> bool:
    """Say whether it plainly gives the games' year, as "Yahtzee 2024" does and "Since 2019" does not."""
    rest = _BESIDE_A_YEAR.sub("", _YEAR.sub(" ", text.casefold(), count=1)).strip(" .,:-–!()")
    return bool(year_in(text) and (not rest or rules_in(rest)))


def in_year(at: datetime, year: int) -> datetime:
    """Move a date to another year. Where that has no 29 February, it becomes 1 March."""
    return at.replace(year=min(max(year, 1000), 9000), day=1) + timedelta(at.day - 1)
