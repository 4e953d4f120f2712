"""`/history`: every match of this scoreboard, under its month."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from itertools import groupby
from statistics import mode

from ...game import Match, Person
from ...stats import standings
from ...stats.standings import Filter
from ...store import bin, entries, listing, scoreboards
from ...store.listing import ListedNight, Wanted, month_span
from ...views.games import Row, row_of
from ...views.night import night_row
from ..page.frame import Frame
from ..page.membership import title_of
from ..widgets.elements import Tag, flag, link, panel
from ..widgets.fields import Field
from ..widgets.games import game_rows
from ..widgets.people import who
from .bin import offer_undo
from .browsing import past_scene, tabbed_page
from .query import PageQuery, day_in_url, person_in, played_rules, player_options, rules_in, url_name

MOST_IN_TALLY = 3


async def history_page(frame: Frame) -> None:
    text, people, query = frame.text, frame.people, frame.query
    person, rules = person_in(people, query.get("player", "")), rules_in(query.get("rules"))
    player = url_name(people, person) if person else query.get("player", "")
    words = query.get("q", "").strip()[:100]
    asked = PageQuery(frame, player=player, rules=rules or query.get("rules", ""), q=words)
    written, month = query.get("page", "1"), day_in_url(query.get("month", "") + "-01")
    number = max(int(written), 1) if written.isascii() and written.isdigit() and len(written) < 9 else 1
    # A player who is not known has no ids, and so no games. None stands for everyone.
    ids = (people.ids_of(person) if person else []) if player else None
    wanted, zone = Wanted(ids, asked.values["rules"] or None, words), frame.visitor.zone
    page = await frame.scoreboard.ask(listing.page, people, wanted, number, month, zone)
    players, rule_sets = await player_options(frame, person), played_rules(text, frame.scoreboard, rules)
    is_search = any(asked.values.values())
    is_narrowed = is_search or number > 1 or month
    here = month and f"{month:%Y-%m}"
    shown = page.items
    usual = mode([each.rules for each in shown if not isinstance(each, ListedNight)] or [""])

    def row(item: Match | ListedNight) -> Row:
        if isinstance(item, ListedNight):
            return night_row(item.night, item.tables, item.played, people, text)
        found = row_of(past_scene(frame, item), usual)
        if is_search:  # The match's page leads back to these results.
            return found._replace(address=asked.address(found.address, month=here, page=query.get("page")))
        return found

    def filters() -> Callable[[], None]:
        """Draw the filters, and return the function that starts the search."""

        def search() -> None:
            asked.go("q", field.value.strip())

        with Tag("div", "filters"):
            label = text("Name, date, score or note")
            field = Field(label, words, label, search).set_props({"type": "search", "enterkeyhint": "search"})
            asked.select("player", text("Players"), players, {"": text("Everyone")})
            asked.select("rules", text("Rules"), rule_sets, {"": text("All rules")})
        return search

    def find() -> None:
        with frame.dialog.opened(text("Find games")):
            search = filters()
            _months(frame, asked, page.months)
            frame.dialog.buttons(text("Search"), search)

    title = title_of(frame, frame.scoreboard) if frame.scoreboard.is_shared else text("History")
    with tabbed_page(frame, title, find if shown else None):
        await offer_undo(frame)
        if is_search:
            filters()
        # This stands at the top, or a list that begins in the past would seem to have lost the latest games.
        if number > 1:
            link(asked.address(month=here, page=number - 1), text("Newer"), "button for-screen")
        elif newer := [each for each in page.months if month and each > month]:
            link(asked.address(month=f"{newer[-1]:%Y-%m}"), text("Newer"), "button for-screen")
        has_felt = False  # Only the first month that has winners is set on felt.
        for _, of_month in groupby(shown, key=lambda match: f"{match.played:%Y-%m}"):
            played = list(of_month)
            month_of = Filter(rules, *month_span(played[0].played, played[0].played.tzinfo))
            wins = [] if words else await frame.scoreboard.ask(standings.winners, people, month_of)
            with Tag("section", "month"):
                _month_heading(frame, played[0].played, wins, on_felt=bool(wins) and not has_felt)
                has_felt |= bool(wins)
                game_rows(map(row, played))
        if not shown and is_narrowed:
            with Tag("div", "panel nothing"):
                Tag("p", text=text("No match fits this choice."))
        elif not shown:
            _empty_history(frame)
        if page.more:
            link(asked.address(month=here, page=number + 1), text("Older"), "button for-screen")
        if shown and len(frame.scoreboard.devices) == 1:
            with Tag("p", "note for-screen", text("Only this browser can open these games.") + " "):
                link("/scoreboard?own-link", text("Use on another device"), "")
        if frame.scoreboard.read(bin.has_any):
            link("/history/deleted", text("Deleted matches"), "text-link for-screen")


def _month_heading(frame: Frame, at: datetime, wins: Sequence[tuple[Person, int]], on_felt: bool) -> None:
    """Draw the month and who won most. `wins` counts all its games under the chosen rules."""
    text, people = frame.text, frame.people
    with Tag("header", "felt" if on_felt else ""):
        Tag("h2", text=text.date_as(at, "yMMMM"))
        if on_felt:
            Tag("p", "note", text("Games won"))
        with Tag("ol", "wins", props={"title": text("Games won")}):
            for winner, count in wins[:MOST_IN_TALLY]:
                with Tag("li", props={"data-top": flag(count == wins[0][1])}):
                    who(text.person(people, winner), winner.colour)
                    Tag("b", text=str(count))


def _empty_history(frame: Frame) -> None:
    """Say how to fill it. A browser that may have lost its cookie is also told how to get its games back."""
    text, scoreboard = frame.text, frame.scoreboard
    with Tag("div", "panel nothing"):
        Tag("p", text=text("Finished games will appear here."))
        if frame.device.runs:
            link("/history/import", text("Import a spreadsheet"), "text-link")
    is_alone = len(scoreboard.members) == len(frame.device.scoreboards) == 1
    has_played = bool(scoreboard.read(entries.ids)) or scoreboard.read(bin.has_any)
    if is_alone and not has_played and scoreboard.ledger.read(scoreboards.any_has_games):
        with panel(text("Played here before?"), "stack"):
            Tag("p", text=text("Your games are safe, but this browser is new to the app."))
            ways = text(
                "Open the link that you kept, or scan the invitation on a device that has your games. "
                "If there is none, run “yahtzee-ui recover” on the computer that keeps the scores."
            )
            Tag("p", "note", ways)
            link("/join", text("Join with a code"))


def _months(frame: Frame, asked: PageQuery, months: list[date]) -> None:
    for year, days in groupby(months, key=lambda day: day.year):
        Tag("h3", text=str(year))
        with Tag("div", "months"):
            for day in sorted(days):
                link(asked.address(month=f"{day:%Y-%m}"), frame.text.date_as(day, "MMM"), "button small")
