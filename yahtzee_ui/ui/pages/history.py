"""`/history`: every match of this scoreboard, under its month."""

from datetime import date
from functools import partial
from itertools import groupby
from statistics import mode

from ...game import Match
from ...store import listing, standings
from ...store.listing import Wanted, month_span
from ...store.standings import Filter
from ...views.games import row_of
from ..components.elements import Button, Tag, link
from ..components.fields import Field, select
from ..components.games import game_rows
from ..frame import Frame
from .browsing import (
    address,
    day_in_url,
    go,
    past_scene,
    person_in,
    played_rules,
    player_options,
    rules_in,
    tabbed_page,
    url_name,
)
from .restore import restore_upload

MOST_IN_TALLY = 3


async def history_page(frame: Frame) -> None:
    text, people, query = frame.text, frame.people, frame.query
    person, rules = person_in(people, query.get("player", "")), rules_in(query.get("rules"))
    asked = {
        "player": url_name(people, person) if person else query.get("player", ""),
        "rules": rules or query.get("rules", ""),
        "q": query.get("q", "").strip()[:100],
    }
    written, month = query.get("page", "1"), day_in_url(query.get("month", "") + "-01")
    number = max(int(written), 1) if written.isascii() and written.isdigit() and len(written) < 9 else 1
    ids = people.ids_of(person) if person else [] if asked["player"] else None
    wanted, zone = Wanted(ids, asked["rules"] or None, asked["q"]), frame.visitor.zone
    page = await frame.scoreboard.ask(listing.page, people, wanted, number, month, zone)
    players, rule_sets = await player_options(frame, person), played_rules(text, frame.scoreboard, rules)
    is_narrowed = any(asked.values()) or number > 1 or month
    shown = [copy.match for copy in page.copies]
    usual = mode(match.rules for match in shown) if shown else ""

    def search() -> None:
        go(frame, asked, "q", words.value.strip())

    async def month_heading(first: Match) -> None:
        """Its name opens the list of months. Its tally is of all the games under the chosen rules."""
        day = first.played.date().replace(day=1)
        with Tag("div", "month"):
            Button(
                partial(_offer_months, frame, asked, page.months), "month-name", text.date_as(day, "yMMMM")
            )
            chosen = Filter(rules, *month_span(day, first.played.tzinfo))
            wins = await frame.scoreboard.ask(standings.winners, people, chosen)
            with Tag("p", props={"title": text("Games won")}):
                for winner, count in wins[:MOST_IN_TALLY]:
                    Tag(
                        "span",
                        text=f"{text.person(people, winner)} {count}",
                        props={"data-colour": winner.colour},
                    )

    with tabbed_page(frame, text("History")):
        if shown or is_narrowed:
            with Tag("div", "filters"):
                words = Field(text("Search names and notes"), asked["q"], text("Search"), search)
                words.set_props({"type": "search", "enterkeyhint": "search"})
                if len(players) > 1 or asked["player"]:
                    everyone = {"": text("Everyone")} | players
                    select(text("Players"), everyone, asked["player"], partial(go, frame, asked, "player"))
                if len(rule_sets) > 1 or asked["rules"]:
                    every = {"": text("All rules")} | rule_sets
                    select(text("Rules"), every, asked["rules"], partial(go, frame, asked, "rules"))
        for _, of_month in groupby(shown, key=lambda match: f"{match.played:%Y-%m}"):
            played = list(of_month)
            await month_heading(played[0])
            game_rows(row_of(past_scene(frame, each), usual, each.origin in page.diverged) for each in played)
        if not shown:
            with Tag("div", "panel nothing"):
                Tag(
                    "p",
                    text=text("No match fits this choice.")
                    if is_narrowed
                    else text("Finished games will appear here."),
                )
                if frame.device.runs and not is_narrowed:
                    link("/history/import", text("Import a spreadsheet"), "text-link")
        with Tag("div", "buttons"):
            here = asked | {"month": f"{month:%Y-%m}" if month else ""}
            newer = [each for each in page.months if month and each > month]
            if number > 1 or newer:
                before = {"page": number - 1} if number > 1 else {"month": f"{newer[-1]:%Y-%m}"}
                link(address("/history", here | before), text("Newer"))
            if page.more:
                link(address("/history", here, page=number + 1), text("Older"))
        if frame.device.runs:
            restore_upload(frame)  # its button is under "Your data", but programs set a backup on it here


def _offer_months(frame: Frame, asked: dict[str, str], months: list[date]) -> None:
    def draw() -> None:
        frame.dialog.heading(frame.text("Go to a month"))
        for year, days in groupby(months, key=lambda day: day.year):
            Tag("h3", text=str(year))
            with Tag("div", "months"):
                for day in sorted(days):
                    there = address("/history", asked, month=f"{day:%Y-%m}")
                    link(there, frame.text.date_as(day, "MMM"), "button small")
        frame.dialog.buttons()

    frame.dialog.show(draw)
