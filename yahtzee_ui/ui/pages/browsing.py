"""What the history's pages share: their tabs, and the people, rules and period that an address asks for."""

import contextlib
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, timedelta
from functools import partial
from urllib.parse import urlencode

from nicegui import ui
from starlette.exceptions import HTTPException

from ...game import Match, People, Person
from ...game.line_up import without_waiting
from ...rules import Refused, rule_set
from ...scoreboard import Scoreboard
from ...store import matches, standings, statistics
from ...store.format import Copy
from ...store.standings import Filter
from ...text import C_, N_, Text
from ...views.scene import Scene
from ..components.elements import Tag, link
from ..components.fields import date_field, select
from ..frame import Frame
from ..membership import scoreboard_bar
from ..visitor import Visitor

OWNER = ","  # stands for the unnamed owner in a URL, where an empty value means everyone
DAWN = time(6)  # a night of play lasts until then
PERIODS = {
    "": N_("All time"),
    "tonight": N_("Tonight"),
    "month": N_("This month"),
    "year": N_("This year"),
    "last-year": N_("Last year"),
    "range": N_("Between dates"),
}


@contextlib.contextmanager
def tabbed_page(frame: Frame, title: str) -> Iterator[None]:
    text, here = frame.text, frame.visitor.request.url.path
    with frame.page(title):
        with frame.bar:
            link("/history/add", text("Add a result"), "text-link icon plus")
        with scoreboard_bar(frame):
            link("/history/data", text("Your data"), "text-link")
        with Tag("nav", "choices history-tabs for-screen"):
            for href, label in (
                ("/history", text(C_("tab", "Games"))),
                ("/history/standings", text("Standings")),
                ("/history/stats", text("Statistics")),
                ("/people", text("People")),
            ):
                link(href, label, "choice", {"aria-current": "page" if href == here else None})
        yield


def address(path: str, query: Mapping[str, object], **changes: object) -> str:
    """Without the values that are empty."""
    asked = urlencode({name: value for name, value in {**query, **changes}.items() if value})
    return f"{path}?{asked}" if asked else path


def go(frame: Frame, query: Mapping[str, object], name: str, value: object) -> None:
    """Open this page again, with one value of its address changed."""
    dates = {"from": "", "to": ""} if name == "when" else {}
    ui.navigate.to(address(frame.visitor.request.url.path, query, **dates, **{name: value}))


# Matches


async def find_copy(frame: Frame, match_id: str) -> Copy:
    if copy := frame.scoreboard.unsaved().get(match_id) or await frame.scoreboard.ask(matches.copy, match_id):
        return copy
    raise HTTPException(
        303 if match_id in frame.scoreboard.deleted else 404, headers={"Location": "/history"}
    )


def sheet_address(match_id: str, game: int) -> str:
    return address(f"/history/{match_id}", {"game": game and game + 1})


def past_scene(frame: Frame, match: Match) -> Scene:
    return Scene(match=without_waiting(match), people=frame.people, text=frame.text, live=False)


# People


async def player_options(frame: Frame, *chosen: Person | None) -> dict[str, str]:
    """Those who have played, and whoever is chosen."""
    people = frame.people
    played = await frame.scoreboard.ask(statistics.players, people)
    options = {url_name(people, each): frame.text.person(people, each) for each in (*played, *chosen) if each}
    return dict(sorted(options.items(), key=lambda option: option[1].casefold()))


def url_name(people: People, person: Person) -> str:
    if person.name and person == people.named(person.name):
        return person.name
    return OWNER if person.id == people.owner.id else person.id


def person_in(people: People, url_name: str) -> Person | None:
    return people.owner if url_name == OWNER else people.named(url_name[:200]) or people.get(url_name)


# Rules


def rules_options(text: Text, keys: list[str | None]) -> dict[str, str]:
    """Each standard rule set is followed by its house rules."""
    known = sorted(
        filter(None, map(rules_in, keys)), key=lambda key: (text.rule_sets.index(rule_set(key).base), key)
    )
    return {key: text.rules(key) for key in known}


def played_rules(text: Text, scoreboard: Scoreboard, chosen: str | None) -> dict[str, str]:
    return rules_options(text, [*scoreboard.read(standings.rule_sets), chosen])


def every_rule_set(frame: Frame, chosen: str) -> dict[str, str]:
    return rules_options(
        frame.text, [*frame.text.rule_sets, *frame.scoreboard.read(standings.rule_sets), chosen]
    )


def rules_in(url_value: str | None) -> str | None:
    """The canonical key, if it is a rule set."""
    with contextlib.suppress(Refused):
        return rule_set(url_value or "").key
    return None


# Periods


def chosen_period(visitor: Visitor, rules: str | None) -> Filter:
    query, now = visitor.request.query_params, visitor.now()

    def stamp(day: date, at: time = time()) -> float:
        return datetime.combine(day, at, now.tzinfo).timestamp()

    today, chosen = now.date(), Filter(rules)
    new_year = today.replace(month=1, day=1)
    spans = {
        "tonight": (stamp(today - timedelta(days=now.time() < DAWN), DAWN), chosen.until),
        "month": (stamp(today.replace(day=1)), chosen.until),
        "year": (stamp(new_year), chosen.until),
        "last-year": (stamp(new_year.replace(year=today.year - 1)), stamp(new_year)),
    }
    if query.get("when") in spans:
        return Filter(rules, *spans[query["when"]])
    first, last = day_in_url(query.get("from")), day_in_url(query.get("to"))
    if first and last and last < first:
        first, last = last, first
    return Filter(
        rules, stamp(first) if first else chosen.since, stamp(last) + 86400 if last else chosen.until
    )


def asked_period(frame: Frame) -> dict[str, str]:
    """The address's `when`, and for a range its `from` and `to`."""
    query = frame.query
    period = query.get("when") or ("range" if "from" in query or "to" in query else "")
    dates = {name: query.get(name, "") for name in ("from", "to")} if period == "range" else {}
    return {"when": period if period in PERIODS else "", **dates}


def period_fields(frame: Frame, asked: Mapping[str, str]) -> None:
    """`asked` is all that the page's address says, `asked_period` included."""
    text = frame.text
    periods = {key: text(name) for key, name in PERIODS.items()}
    select(text("Dates"), periods, asked["when"], partial(go, frame, asked, "when"))
    if asked["when"] == "range":
        with Tag("div", "filters dates"):
            date_field(text("From"), asked["from"], partial(go, frame, asked, "from"))
            date_field(text("To"), asked["to"], partial(go, frame, asked, "to"))
        if any(asked[name] and not day_in_url(asked[name]) for name in ("from", "to")):
            frame.warn(
                text("A date in the address could not be read, and was left out. Write it like 2026-03-01.")
            )


def day_in_url(written: str | None) -> date | None:
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(written or "")
        return day if 1971 <= day.year <= 2999 else None
    return None
