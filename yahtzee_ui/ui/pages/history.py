"""`/history`: every match of this scoreboard, and the way to take them along."""

import contextlib
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from ...game import Match, People, Person
from ...game.line_up import without_waiting
from ...rules import Refused, rule_set
from ...scoreboard import Scoreboard, history
from ...store import matches
from ...text import Text
from ...views.scene import Scene
from ...views.summary import Summary, summary_of
from ..components.elements import Button, Tag, flag, link
from ..components.fields import select
from ..frame import Frame
from ..membership import scoreboard_bar
from .restore import restore_button

OWNER = ","  # stands for the unnamed owner in a URL, where an empty value means everyone


async def history_page(frame: Frame) -> None:
    text, people = frame.text, frame.people
    player, rules = (
        frame.query.get("player", ""),
        rules_in(frame.query.get("rules")) or frame.query.get("rules", ""),
    )
    asked = frame.query.get("page", "1")
    number = max(int(asked), 1) if asked.isascii() and asked.isdigit() and len(asked) < 9 else 1
    person = person_in(people, player)

    def address(**changes: object) -> str:
        query = {"player": player, "rules": rules} | changes
        return f"/history?{urlencode({key: value for key, value in query.items() if value})}"

    ids = people.ids_of(person) if person else [] if player else None
    page = await frame.scoreboard.ask(matches.page, number, ids, rules or None)
    rule_sets = {"": text("All rules")} | rules_options(text, frame.scoreboard, rules_in(rules))
    with frame.page(text("History")):
        history_tabs(frame, "/history")
        if page.copies or player or rules:
            with Tag("div", "filters"):
                players = {"": text("Everyone")} | player_options(frame)
                select(
                    text("Players"),
                    players,
                    url_name(people, person) if person else "",
                    lambda value: ui.navigate.to(address(player=value)),
                )
                select(text("Rules"), rule_sets, rules, lambda value: ui.navigate.to(address(rules=value)))
        with Tag("div", "matches"):
            for copy in page.copies:
                _match(summary_of(past_scene(frame, copy.match)))
        if not page.copies:
            Tag(
                "p",
                "panel nothing",
                text("No match fits this choice.")
                if player or rules or number > 1
                else text("Finished games will appear here."),
            )
        with Tag("div", "buttons"):
            if number > 1:
                link(address(page=number - 1), text("Newer"))
            if page.more:
                link(address(page=number + 1), text("Older"))
        _your_data(frame, anything=bool(page.copies or player or rules))


def history_tabs(frame: Frame, here: str) -> None:
    scoreboard_bar(frame)
    with Tag("nav", "choices history-tabs for-screen"):
        for href, label in (
            ("/history", frame.text("Matches")),
            ("/history/standings", frame.text("Standings")),
            ("/history/stats", frame.text("Statistics")),
            ("/people", frame.text("People")),
        ):
            link(href, label, "choice", {"aria-current": "page" if href == here else None})


def past_scene(frame: Frame, match: Match) -> Scene:
    return Scene(match=without_waiting(match), people=frame.people, text=frame.text, live=False)


def player_options(frame: Frame) -> dict[str, str]:
    people = frame.people
    options = {url_name(people, person): frame.text.person(people, person) for person in people.known}
    return dict(sorted(options.items(), key=lambda option: option[1].casefold()))


def rules_options(text: Text, scoreboard: Scoreboard, chosen: str | None) -> dict[str, str]:
    """The standard rule sets, each followed by the house rules that it has been played with."""
    standard, played = text.rule_sets, scoreboard.read(matches.rule_sets)
    keys = filter(None, map(rules_in, [*standard, *played, chosen]))
    return {key: text.rules(key) for key in sorted(keys, key=lambda key: standard.index(rule_set(key).base))}


def rules_in(url_value: str | None) -> str | None:
    """The canonical key, if it is a rule set."""
    with contextlib.suppress(Refused):
        return rule_set(url_value or "").key
    return None


def url_name(people: People, person: Person) -> str:
    return person.name or (OWNER if person.id == people.owner.id else person.id)


def person_in(people: People, url_name: str) -> Person | None:
    return people.owner if url_name == OWNER else people.named(url_name[:200]) or people.get(url_name)


def ask_delete(frame: Frame, match_id: str | None) -> None:
    """Delete one match, or all with None."""
    text, visitor, device = frame.text, frame.visitor, frame.device
    takes_in_play = device.table_with(match_id) if match_id else device.table.match.games[0].end

    async def delete() -> None:
        if match_id:
            await history.delete(device, match_id, visitor.now())
        else:
            await history.delete_all(device, visitor.now())
        ui.navigate.to("/history")

    body = text("Records and statistics change with it. This cannot be undone.")
    if takes_in_play:
        body += " " + text("The match on the table goes too, and a new one begins.")
    title = text("Delete this match?") if match_id else text("Delete the whole history?")
    frame.dialog.ask(title, body, text("Delete"), delete, danger=True)


def _match(summary: Summary) -> None:
    with link(f"/history/{summary.id}", "", "panel match"):
        with Tag("div", "about"):
            Tag("span", text=f"{summary.when} · {summary.rules}")
            for tag in summary.tags:
                Tag("span", "tag", tag)
        for name, score, won in summary.players:
            with Tag("div", "standing", props={"data-top": flag(won)}):
                Tag("span", "who", name)
                Tag("b", text=score)


def _your_data(frame: Frame, anything: bool) -> None:
    text = frame.text
    Tag("h2", text=text("Your data"))
    Tag(
        "p",
        "note",
        text("A backup holds every match of this scoreboard, and restores in any browser."),
    )
    with Tag("div", "data-buttons"):
        link("/history/backup.json", text("Save a backup"), props={"download": ""})
        if frame.device.runs:
            restore_button(frame)
        link("/history/games.csv", text("Export for Excel"), props={"download": ""})
    if anything and frame.device.runs:
        link("/history/clear", text("Clear the history…"), "text-link")


async def clear_page(frame: Frame) -> None:
    """`/history/clear`: Delete all, out of the way of a stray tap."""
    text = frame.text
    frame.device.need_running()
    with frame.page(text("Clear the history"), back="/history"), Tag("div", "stack narrow"):
        Tag(
            "p",
            text=text(
                "This deletes every past match, with its records, statistics and standings. "
                "Save a backup first if you may want them again."
            ),
        )
        link("/history/backup.json", text("Save a backup"), props={"download": ""})
        Button(partial(ask_delete, frame, None), "button warning", text("Delete all"))
