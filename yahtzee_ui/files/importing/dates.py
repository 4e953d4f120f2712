"""Dates as people write them, and whether the day, the month or the year comes first."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from babel.dates import get_day_names, get_month_names
from dateutil import parser

from ...text import LANGUAGES

Order = Literal["day", "month", "year"]  # what comes first
ORDERS: tuple[Order, ...] = get_args(Order)

_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_NAMES = [(width, language) for width in _WIDTHS for language in LANGUAGES if language != "ko"]
# A date that lacks a part reads differently over these two.
_BLANKS = (datetime.fromisoformat("1904-01-01T12:00"), datetime.fromisoformat("1908-03-03T12:00"))
_OPEN_ORDER = re.compile(r"\D*(\d\d?)[./ -]+\d\d?(?:[./ -]+\d\d|\D*$)")
# Excel shows a date that was typed without its year as "12월 26일" or "26-Dec", and so writes it to a CSV.
_NO_YEAR = re.compile(r"(\D*\d\d?([./-]) ?\d\d?)\.?(\D*)|\D*\d\d?(?:월 ?\d\d?)?\D*")
_SAMPLE = 300  # dates from which their order is told
_ANY_YEAR = 2000  # a leap year that is past
_KOREAN_HALF_DAY = re.compile(r"(오전|오후) ?([\d:]+)")


class _Words(parser.parserinfo):
    JUMP = [  # noqa: RUF012
        *parser.parserinfo.JUMP,
        *"()년월일",
        *("den", "kl", "um", "uhr", "tis", "tor"),
        *(
            day.rstrip(".")
            for width in _WIDTHS
            for language in LANGUAGES
            for day in get_day_names(width, locale=language).values()
        ),
    ]
    MONTHS = [  # noqa: RUF012
        (*names, *(get_month_names(width, locale=code)[month].rstrip(".") for width, code in _NAMES))
        + (("Mrz", "Mär") if month == 3 else ())  # German Excel's
        for month, names in enumerate(parser.parserinfo.MONTHS, 1)
    ]


_PARSER = parser.parser(_Words())


class Doubt(NamedTuple):
    """A date of the file that can be read in several ways."""

    written: str
    readings: dict[Order, datetime]


def lacks_year(written: str) -> bool:
    return bool(_NO_YEAR.fullmatch(written) and any_date_in(written))


def any_date_in(written: str) -> datetime | None:
    """The first reading that fits, whatever the rest of the file says."""
    return next(filter(None, (date_in(written, order) for order in ORDERS)), None)


def date_in(written: str, order: Order, year: int = _ANY_YEAR) -> datetime | None:
    """None unless it has a day and a month. Without a year it is in `year`, and without a time at noon."""
    written = unicodedata.normalize("NFKC", written[:60])
    if short := _NO_YEAR.fullmatch(written):
        written = f"{short[1]}{short[2]}{year} {short[3]}" if short[1] else f"{year}년 {written}"
    return _parsed(written, order)


@lru_cache(maxsize=30_000)
def _parsed(written: str, order: Order) -> datetime | None:
    if re.fullmatch(r"[1-9]\d{4}(\.\d+)?", written, re.ASCII):  # a cell that has lost its date format
        from openpyxl.utils.datetime import from_excel

        return datetime.fromisoformat(str(from_excel(float(written))))
    written = _KOREAN_HALF_DAY.sub(lambda time: f"{time[2]} {'AM' if time[1] == '오전' else 'PM'}", written)
    written = re.sub(r"\.(?= |$)", " ", written)  # "2025. 3. 14." and "14. März"
    leading = _OPEN_ORDER.match(written)
    if not leading:
        order = "year" if re.match(r"\D*(\d{4}|\d\d ?년)", written) else "day"
    with contextlib.suppress(ValueError, OverflowError, ArithmeticError):
        first, second = (
            _PARSER.parse(written, blank, ignoretz=True, dayfirst=order == "day", yearfirst=order == "year")
            for blank in _BLANKS
        )
        # dateutil takes another order where the one asked for does not fit.
        if first == second and (not leading or getattr(first, order) % 100 == int(leading[1])):
            return first
    return None


def order_of(dates: Iterable[str], now: datetime) -> Order | Doubt:
    """The order in which most of the dates are past ones, or a doubt if several do equally well."""
    unsure = [written for written in dict.fromkeys(dates) if _OPEN_ORDER.match(written)]
    unsure = unsure[:: len(unsure) // _SAMPLE + 1]
    read = {
        order: {
            written: at for written in unsure if (at := date_in(written, order)) and at.date() <= now.date()
        }
        for order in ORDERS
    }
    best = [order for order in ORDERS if len(read[order]) == max(map(len, read.values()))]
    for written in unsure:
        readings = {order: read[order][written] for order in best if written in read[order]}
        if len(set(readings.values())) > 1:
            return Doubt(written, readings)
    return best[0]
