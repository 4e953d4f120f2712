"""The people, rules and period that an address asks for, and the lists that change them."""

import contextlib
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from ...game import People, Person
from ...game.results import FIRST_YEAR, LAST_YEAR
from ...rules import Refused, rule_set
from ...scoreboard import Scoreboard
from ...stats import standings, statistics
from ...stats.standings import Filter
from ...text import N_, Text
from ..page.frame import Frame
from ..server.visitor import Visitor
from ..widgets.elements import Tag
from ..widgets.fields import date_field, select

OWNER = ","  # stands for the unnamed owner in a URL, where an empty value means everyone
ALL_RULES = "all"
DAY = timedelta(days=1)
DAWN = time(6)  # a night of play lasts until then
UNREAD_DATE = N_("A date in the address could not be read, and was left out. Write it like 2026-03-01.")
PERIODS = {
    "": N_("All time"),
    "tonight": N_("Tonight"),
    "month": N_("This month"),
    "year": N_("This year"),
    "last-year": N_("Last year"),
    "range": N_("Between dates"),
}


class PageQuery:
    """The values of this page's address. Changing one opens the page again."""

    def __init__(self, frame: Frame, /, **values: str) -> None:
        self.frame, self.values = frame, values

    def address(self, path: str = "", **changes: object) -> str:
        """Return this page's address with some values changed. Empty values are left out."""
        query = urlencode({name: value for name, value in (self.values | changes).items() if value})
        return (path or self.frame.path) + (f"?{query}" if query else "")

    def go(self, name: str, value: str) -> None:
        dates = {"from": "", "to": ""} if name == "when" else {}
        ui.navigate.to(self.address(**dates, **{name: value}))

    def select(
        self, name: str, label: str, options: Mapping[str, str], every: Mapping[str, str] = {}
    ) -> None:
        """Draw a list, unless there is nothing to choose. `every` is the option that narrows nothing."""
        if len(options) > 1 or self.values[name] not in {*options, *every}:
            select(label, {**every, **options}, self.values[name], partial(self.go, name))

    def select_period(self) -> None:
        text = self.frame.text
        self.select("when", text("Dates"), {key: text(name) for key, name in PERIODS.items()})

    def date_fields(self) -> None:
        """Draw the two date fields if the period is a range."""
        text, values = self.frame.text, self.values
        if values["when"] == "range":
            with Tag("div", "filters dates for-screen"):
                date_field(text("From"), values["from"], partial(self.go, "from"))
                date_field(text("To"), values["to"], partial(self.go, "to"))
            if any(values[name] and not day_in_url(values[name]) for name in ("from", "to")):
                self.frame.warn(text(UNREAD_DATE))


def with_same_query(frame: Frame, path: str, **changes: object) -> str:
    """Return the path with this page's query, so that a search outlasts a visit to another page."""
    return PageQuery(frame, **frame.query).address(path, **changes)


# People


async def player_options(frame: Frame, *chosen: Person | None) -> dict[str, str]:
    """Offer everyone who has played, and whoever is chosen."""
    people = frame.people
    played = await frame.scoreboard.ask(statistics.players, people)
    options = {url_name(people, each): frame.text.person(people, each) for each in (*played, *chosen) if each}
    return dict(sorted(options.items(), key=lambda option: option[1].casefold()))


def url_name(people: People, person: Person) -> str:
    """Return what an address calls the person: their name if that leads back to them, or else their id."""
    if person.name and person == people.named(person.name):
        return person.name
    return OWNER if person.id == people.owner.id else person.id


def person_in(people: People, url_name: str) -> Person | None:
    return people.owner if url_name == OWNER else people.named(url_name[:200]) or people.get(url_name)


# Rules


def rules_options(text: Text, keys: list[str | None]) -> dict[str, str]:
    """Name these rule sets, with each standard one followed by its house rules."""
    known = filter(None, map(rules_in, keys))
    in_order = sorted(known, key=lambda key: (text.rule_sets.index(rule_set(key).base), key))
    return {key: text.rules(key) for key in in_order}


def played_rules(text: Text, scoreboard: Scoreboard, chosen: str | None) -> dict[str, str]:
    return rules_options(text, [*scoreboard.read(standings.rule_sets_finished), chosen])


def every_rule_set(frame: Frame, chosen: str) -> dict[str, str]:
    played = frame.scoreboard.read(standings.rule_sets_finished)
    return rules_options(frame.text, [*frame.text.rule_sets, *played, chosen])


def rules_in(url_value: str | None) -> str | None:
    """Return the canonical key of the rule set that this names, if any."""
    with contextlib.suppress(Refused):
        return rule_set(url_value or "").key
    return None


def chosen_order(visitor: Visitor) -> str:
    order = visitor.request.query_params.get("sort", "")
    return order if order in standings.ORDERS else "wins"


# Periods


async def chosen_filter(visitor: Visitor, scoreboard: Scoreboard) -> Filter:
    """Return the filter that the URL asks for. The default rule set is the one that was played last."""
    query = visitor.request.query_params
    rules = rules_in(query.get("rules"))
    if not rules and query.get("rules") != ALL_RULES:
        rules = latest["rules"] if (latest := await scoreboard.ask(statistics.latest)) else None
    return chosen_period(visitor, rules)


def chosen_period(visitor: Visitor, rules: str | None) -> Filter:
    period, now = asked_period(visitor.request.query_params), visitor.now()

    def stamp(day: date, at: time = time()) -> float:
        return datetime.combine(day, at, now.tzinfo).timestamp()

    today, ever = now.date(), Filter()
    new_year = today.replace(month=1, day=1)
    match period["when"]:
        case "tonight":
            return Filter(rules, stamp(today if now.time() >= DAWN else today - DAY, DAWN))
        case "month":
            return Filter(rules, stamp(today.replace(day=1)))
        case "year":
            return Filter(rules, stamp(new_year))
        case "last-year":
            return Filter(rules, stamp(new_year.replace(year=today.year - 1)), stamp(new_year))
    first, last = day_in_url(period.get("from")), day_in_url(period.get("to"))
    if first and last and last < first:
        first, last = last, first
    return Filter(rules, stamp(first) if first else ever.since, stamp(last + DAY) if last else ever.until)


def asked_period(query: Mapping[str, str]) -> dict[str, str]:
    """Return the address's `when`, and for a range its `from` and `to`."""
    period = query.get("when") or ("range" if "from" in query or "to" in query else "")
    dates = {name: query.get(name, "") for name in ("from", "to")} if period == "range" else {}
    return {"when": period if period in PERIODS else "", **dates}


def day_in_url(written: str | None) -> date | None:
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(written or "")
        return day if FIRST_YEAR <= day.year <= LAST_YEAR else None
    return None
