"""`/history/standings`: who wins most, under a choice of rule set and dates that the URL carries."""

import contextlib
from datetime import date, datetime, time, timedelta
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from ...game import LEVELS, People
from ...game.codes import clean_code
from ...game.people import NOBODY, distinct_colours
from ...rules import Refused
from ...scoreboard import Scoreboard
from ...store import statistics
from ...store.standings import Filter, Standings, standings
from ...text import N_
from ..components.elements import Tag, link, local_button
from ..components.fields import date_field, select
from ..components.pictures import Series, line_chart
from ..components.rankings import table
from ..frame import Frame
from ..visitor import Visitor
from .code import find_by_code
from .history import history_tabs, rules_in, rules_options

ALL_RULES = "all"
DAWN = time(6)  # a night of play lasts until then
PERIODS = {
    "": N_("All time"),
    "tonight": N_("Tonight"),
    "month": N_("This month"),
    "year": N_("This year"),
    "range": N_("Between dates"),
}


async def chosen_filter(visitor: Visitor, scoreboard: Scoreboard) -> Filter:
    """What the URL asks for. Without a rule set it is the one that was played last."""
    query, now = visitor.request.query_params, visitor.now()
    rules = rules_in(query.get("rules"))
    if not rules and query.get("rules") != ALL_RULES:
        rules = latest["rules"] if (latest := await scoreboard.ask(statistics.latest)) else None

    def stamp(day: date, at: time = time()) -> float:
        return datetime.combine(day, at, now.tzinfo).timestamp()

    today, chosen = now.date(), Filter(rules)
    starts = {
        "tonight": stamp(today - timedelta(days=now.time() < DAWN), DAWN),
        "month": stamp(today.replace(day=1)),
        "year": stamp(today.replace(month=1, day=1)),
    }
    if query.get("when") in starts:
        return chosen._replace(since=starts[query["when"]])
    first, last = _day(query.get("from")), _day(query.get("to"))
    if first and last and last < first:
        first, last = last, first
    return Filter(
        rules, stamp(first) if first else chosen.since, stamp(last) + 86400 if last else chosen.until
    )


async def standings_page(frame: Frame) -> None:
    with frame.page(frame.text("Standings")):
        history_tabs(frame, "/history/standings")
        await _follow(frame, frame.scoreboard, frame.device.member.person)


async def shared_standings_page(frame: Frame, token: str) -> None:
    """`/standings/<token>`: the standings and nothing else, for anyone who has the link."""
    token = clean_code(token)
    if scoreboard := find_by_code(frame, token, partial(frame.visitor.registry.with_code, "standings")):
        frame.follow(scoreboard, lambda: frame.shut() if scoreboard.cover.standings != token else None)
        with frame.page(scoreboard.cover.name or frame.text("Standings")):
            await _follow(frame, scoreboard, owner=NOBODY)


async def _follow(frame: Frame, scoreboard: Scoreboard, owner: str) -> None:
    """Draw the standings, and again whenever a game has changed them."""
    body, shown, is_reading = Tag("div", "stack"), None, False

    async def draw() -> None:
        nonlocal shown, is_reading
        is_reading, read = True, None
        try:
            while read != scoreboard.changes:
                read, people = scoreboard.changes, scoreboard.people(owner)
                chosen = await chosen_filter(frame.visitor, scoreboard)
                found = await scoreboard.ask(standings, people, chosen)
        finally:
            is_reading = False
        if found != shown and not frame.is_shut:
            shown = found
            with body.clear():
                _standings(frame, scoreboard, people, chosen, found, is_member=owner != NOBODY)

    async def draw_again() -> None:
        with contextlib.suppress(Refused):
            if not is_reading:
                await draw()

    await draw()
    frame.follow(scoreboard, lambda: frame.later(draw_again()))


def _standings(
    frame: Frame,
    scoreboard: Scoreboard,
    people: People,
    chosen: Filter,
    standings: Standings,
    is_member: bool,
) -> None:
    text, query = frame.text, frame.query
    period = query.get("when") or ("range" if "from" in query or "to" in query else "")
    period = period if period in PERIODS else ""
    dates = {name: query.get(name, "") for name in ("from", "to")} if period == "range" else {}
    asked = {"rules": chosen.rules or ALL_RULES, "when": period, **dates}

    rule_sets = {ALL_RULES: text("All rules")} | rules_options(text, scoreboard, chosen.rules)

    def address(path: str, **changes: str) -> str:
        wanted = asked | (dict.fromkeys(dates, "") if "when" in changes else {}) | changes
        return f"{path}?{urlencode({name: value for name, value in wanted.items() if value})}"

    def go(name: str, value: str) -> None:
        ui.navigate.to(address(frame.visitor.request.url.path, **{name: value}))

    if any(value and not _day(value) for value in dates.values()):
        frame.warn(
            text("A date in the address could not be read, and was left out. Write it like 2026-03-01.")
        )
    with Tag("div", "filters for-screen"):
        select(text("Rules"), rule_sets, asked["rules"], partial(go, "rules"))
        select(text("Dates"), {key: text(name) for key, name in PERIODS.items()}, period, partial(go, "when"))
    if dates:
        with Tag("div", "filters for-screen"):
            date_field(text("From"), dates["from"], partial(go, "from"))
            date_field(text("To"), dates["to"], partial(go, "to"))
    span = " – ".join(dates.values()) or text(PERIODS[period])
    Tag("p", "for-paper", f"{rule_sets[asked['rules']]} · {span} · {text.date(frame.visitor.now())}")
    if not standings.ranked:
        Tag("p", "panel nothing", text("No finished game fits this choice."))
        return
    _table(frame, people, standings)
    Tag(
        "p",
        "note",
        text(
            "Ranked by games won, then by win rate. A tie for first is a win for each. "
            "Solo games count only toward games, average and best."
        ),
    )
    _against_the_computer(frame, people, standings)
    if standings.times:
        _race(frame, people, standings)
    with Tag("div", "data-buttons"):
        local_button("() => print()", text("Print"))
        if is_member:
            link(address("/history/standings.csv"), text("Export for Excel"), props={"download": ""})


def _table(frame: Frame, people: People, standings: Standings) -> None:
    text = frame.text
    with Tag("ol", "panel standings"):
        for rank, each in standings.ranked:
            with Tag("li", props={"data-colour": each.person.colour}):
                Tag("span", "rank", str(rank))
                Tag("span", "who", text.person(people, each.person))
                said = ", ".join(text("Won") if won else text("Lost") for won in each.form) or "–"
                with Tag(
                    "span",
                    "form-line",
                    props={"role": "img", "aria-label": text("Recent form") + f": {said}"},
                ):
                    for won in each.form:
                        Tag("i", props={"data-won": "" if won else None})
                with Tag("dl"):
                    for name, value in [
                        (text("Wins"), each.wins),
                        (text("Win rate"), f"{each.win_rate:.0%}" if each.contests else "–"),
                        (text("Games"), each.games),
                        (text("Average"), text.decimal(each.average)),
                        (text("Best"), each.best),
                    ]:
                        with Tag("div"):
                            Tag("dt", text=name)
                            Tag("dd", text=str(value))
    Tag(
        "p",
        "note",
        text("The dots are the last five games against someone, newest on the right. A full dot is a win."),
    )


def _against_the_computer(frame: Frame, people: People, standings: Standings) -> None:
    text = frame.text
    rows = [
        (
            text.person(people, each.person),
            *(f"{won[1]}–{won[-1]}" if (won := each.computer.get(level)) else "" for level in LEVELS),
        )
        for _, each in standings.ranked
        if each.computer
    ]
    if rows:
        with Tag("section", "panel"):
            Tag("h2", text=text("Against the computer"))
            Tag("p", "note", text("Counted apart: the wins above are against people."))
            table((text("Won") + "–" + text("Lost"), *map(text.level, LEVELS)), rows)


def _race(frame: Frame, people: People, standings: Standings) -> None:
    text, title = frame.text, frame.text("Wins over time")
    times = [at.astimezone(frame.visitor.now().tzinfo) for at in standings.times]
    one_night = times[-1] - times[0] < timedelta(days=1)
    colours = distinct_colours([person.colour for person in standings.race])
    lines = [
        Series(text.person(people, person), [0, *wins], colour)
        for (person, wins), colour in zip(standings.race.items(), colours, strict=True)
    ]
    with Tag("section", "panel"):
        Tag("h2", text=title)
        line_chart(title, ["", *(f"{at:%H:%M}" if one_night else text.date(at) for at in times)], *lines)


def _day(written: str | None) -> date | None:
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(written or "")
        return day if 1971 <= day.year <= 2999 else None
    return None
