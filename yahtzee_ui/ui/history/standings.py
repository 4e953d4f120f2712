"""`/history/standings`: who wins most, under a choice of rule set and dates that the URL carries."""

import asyncio
import contextlib
from datetime import timedelta

from ...game import LEVELS, People
from ...game.codes import clean_code
from ...game.people import NOBODY, distinct_colours
from ...rules import Refused
from ...scoreboard import Scoreboard
from ...stats.standings import ORDERS, Standing, Standings, standings
from ...text import N_, Text
from ...views.night import Rank
from ..page.code import find_by_code
from ..page.frame import Frame
from ..widgets.charts import Series, line_chart
from ..widgets.elements import Part, Tag, flag, fold, link, local_button, panel
from ..widgets.lists import table
from ..widgets.people import mark, who
from ..widgets.ranks import rank_list
from .browsing import tabbed_page
from .downloads import DOWNLOAD, takes_workbooks
from .query import (
    ALL_RULES,
    PERIODS,
    PageQuery,
    asked_period,
    chosen_filter,
    chosen_order,
    played_rules,
    url_name,
)

HEADINGS = {
    "games": N_("Games"),
    "wins": N_("Wins"),
    "points": N_("Points"),
    "average": N_("Average"),
    "best": N_("Best"),
}


async def standings_page(frame: Frame) -> None:
    with tabbed_page(frame, frame.text("Standings")):
        await _follow(frame, frame.scoreboard, frame.device.member.person)


async def shared_standings_page(frame: Frame, token: str) -> None:
    """`/standings/<token>`: the standings and nothing else, for anyone who has the link."""
    token, registry = clean_code(token), frame.device.registry
    if found := find_by_code(frame, token, lambda code: registry.link(code, "standings")):
        scoreboard = registry.scoreboard(found.scoreboard)
        frame.follow(scoreboard, lambda: None if registry.link(token, "standings") else frame.shut())
        title = scoreboard.details.name or frame.text("Standings")
        with Tag("section", "tv felt wide-only for-screen"):
            with Tag("header"):
                Tag("span", "die", props={"data-pips": 5})
                Tag("h2", "who", title)
                Tag("p", text=frame.text(HEADINGS[chosen_order(frame.visitor)]))
            large = rank_list()
        with frame.page(title):
            await _follow(frame, scoreboard, NOBODY, large)


async def _follow(frame: Frame, scoreboard: Scoreboard, owner: str, large: Part | None = None) -> None:
    """Draw the standings, and again whenever a game has changed them.

    `owner` is the person who looks, or `NOBODY` for a visitor by link. `large` is the list for a TV.
    """
    body, reading = Tag("div", "stack"), asyncio.Lock()
    read, shown = -1, None

    async def draw() -> None:
        nonlocal read, shown
        async with reading:
            if read == scoreboard.changes:
                return
            read, people = scoreboard.changes, scoreboard.people(owner)
            chosen = await chosen_filter(frame.visitor, scoreboard)
            found = await scoreboard.ask(standings, people, chosen, chosen_order(frame.visitor))
        if found != shown and not frame.is_shut:
            shown = found
            if large:
                large.view = _large(frame, people, found) or None
            with body.clear():
                asked = _filters(frame, scoreboard, chosen.rules, found.hidden)
                _standings(frame, people, found, asked, is_member=owner != NOBODY)

    async def draw_again() -> None:
        with contextlib.suppress(Refused):
            await draw()

    await draw()
    frame.follow(scoreboard, lambda: frame.later(draw_again()))


def _filters(frame: Frame, scoreboard: Scoreboard, rules: str | None, hidden: int) -> PageQuery:
    """Draw the choice of rules and dates, and say how many games the rules leave `hidden`."""
    text, period = frame.text, asked_period(frame.query)
    order = chosen_order(frame.visitor) if "sort" in frame.query else ""
    asked = PageQuery(frame, rules=rules or ALL_RULES, sort=order, **period)
    every = {ALL_RULES: text("All rules")}
    with Tag("div", "filters for-screen"):
        asked.select("rules", text("Rules"), played_rules(text, scoreboard, rules), every)
        asked.select_period()
    asked.date_fields()
    name = text.rules(rules) if rules else text("All rules")
    span = f"{period['from']} – {period['to']}" if "from" in period else text(PERIODS[period["when"]])
    Tag("p", "for-paper", f"{name} · {span} · {text.date(frame.now())}")
    if hidden:
        said = text.plural(
            "{n} game under other rules is not counted here.",
            "{n} games under other rules are not counted here.",
            hidden,
        )
        with Tag("p", "notice"):
            Tag("span", text=said)
            link(asked.address(rules=ALL_RULES), text("Count all"), "text-link for-screen")
    return asked


def _standings(frame: Frame, people: People, standings: Standings, asked: PageQuery, is_member: bool) -> None:
    text = frame.text
    if not standings.ranked:
        Tag("p", "panel nothing", text("No finished game fits this choice."))
        if not any(person.name for person in people.known):
            Tag("p", "note", text("Give the players their own names, and their games will count here."))
        return
    _table(frame, people, standings, asked, is_member)
    if is_member and len(rivals := [each.person for _, each in standings.ranked if each.contests]) > 1:
        a, b = (url_name(people, person) for person in rivals[:2])
        link(asked.address("/history/rivals", a=a, b=b, sort=""), text("Head to head"), "button for-screen")
    _against_the_computer(frame, people, standings)
    if standings.times:
        _race(frame, people, standings)
    with fold(text("How it is counted")):
        ranking = text(
            "Ranked by games won, then by win rate. A tie for first is a win for each. "
            "Solo games count only toward games, average and best."
        )
        dots = text(
            "The dots are the last five games against someone, newest on the right. A full dot is a win."
        )
        Tag("p", "note lines", f"{ranking}\n{dots}")
    with Tag("div", "data-buttons"):
        local_button("() => print()", text("Print"))
        if is_member:
            if takes_workbooks(frame.visitor):
                link(asked.address("/history/standings.xlsx"), text("Export for Excel"), props=DOWNLOAD)
            else:
                link(asked.address("/history/standings.csv"), text("Export as CSV"), props=DOWNLOAD)
            link("/scoreboard", text("Show on a TV"))


def _figures(text: Text, each: Standing) -> dict[str, str]:
    """Return a person's figures under the keys of `HEADINGS`."""
    figures = each.games, each.wins, each.points, text.decimal(each.average), each.best
    return dict(zip(HEADINGS, map(str, figures), strict=True))


def _large(frame: Frame, people: People, standings: Standings) -> list[Rank]:
    text, order = frame.text, chosen_order(frame.visitor)
    return [
        Rank(
            rank,
            text.person(people, each.person),
            each.person.colour,
            _figures(text, each)[order],
            trend=text.plural("{n} game", "{n} games", each.games),
            is_top=rank == 1 and ORDERS[order](each)[0] > 0,
        )
        for rank, each in standings.ranked
    ]


def _table(frame: Frame, people: People, standings: Standings, asked: PageQuery, is_member: bool) -> None:
    """Draw the ranking. For a member, each name opens that person's statistics under the same filter."""
    text, order = frame.text, chosen_order(frame.visitor)
    with Tag("div", "panel league"), Tag("table"):
        with Tag("thead"), Tag("tr"):
            Tag("th", text="#", props={"scope": "col"})
            Tag("th", text=text("Name"), props={"scope": "col"})
            for key, heading in HEADINGS.items():
                with Tag("th", props={"scope": "col", "aria-sort": "descending" if key == order else None}):
                    if key in ORDERS:
                        link(asked.address(sort=key), text(heading), "")
                    else:
                        Tag("span", text=text(heading))
        with Tag("tbody"):
            for rank, each in standings.ranked:
                with Tag("tr", props={"data-colour": each.person.colour}):
                    Tag("td", text=str(rank))
                    with Tag("th", props={"scope": "row"}):
                        name, player = text.person(people, each.person), url_name(people, each.person)
                        there = asked.address("/history/stats", player=player, sort="")
                        if is_member:
                            link(there, name, "who opens", mark(name, each.person.colour))
                        else:
                            who(name, each.person.colour)
                        _form(text, each.form)
                    for key, figure in _figures(text, each).items():
                        with Tag("td", text=figure, props={"data-sorted": flag(key == order)}):
                            if key == "wins" and each.contests:
                                Tag("small", "", text.percent(each.win_rate), {"title": text("Win rate")})


def _form(text: Text, wins: tuple[bool, ...]) -> None:
    said = ", ".join(text("Won") if won else text("Lost") for won in wins) or "–"
    with Tag("span", "form-line", props={"role": "img", "aria-label": text("Recent form") + f": {said}"}):
        for won in wins:
            Tag("i", props={"data-won": flag(won)})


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
        with panel(text("Against the computer")):
            Tag("p", "note", text("Counted apart: the wins above are against people."))
            table((text("Won") + "–" + text("Lost"), *map(text.level, LEVELS)), rows)


def _race(frame: Frame, people: People, standings: Standings) -> None:
    text, title = frame.text, frame.text("Wins over time")
    times = [at.astimezone(frame.visitor.zone) for at in standings.times]
    one_night = times[-1] - times[0] < timedelta(days=1)
    colours = distinct_colours([person.colour for person in standings.race])
    lines = [
        Series(text.person(people, person), [0, *wins], colour)
        for (person, wins), colour in zip(standings.race.items(), colours, strict=True)
    ]
    with panel(title):
        line_chart(title, ["", *(f"{at:%H:%M}" if one_night else text.date(at) for at in times)], *lines)
