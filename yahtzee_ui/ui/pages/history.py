"""`/history`: every match of this scoreboard, and the way to take them along."""

from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from ...rules import RULE_SETS
from ...store.history import Page
from ...table import archive
from ...views.scene import Scene
from ...views.summary import Summary, summary_of
from ..components.elements import Button, Tag, flag, link
from ..components.fields import select
from ..frame import Frame
from .restore import restore_button

UNNAMED = ","  # stands for the blank name in a URL, where an empty value means everyone


async def history_page(frame: Frame) -> None:
    text, visitor, history = frame.text, frame.visitor, frame.visitor.history
    player, rules = frame.query.get("player", ""), frame.query.get("rules", "")
    asked = frame.query.get("page", "1")
    number = max(int(asked), 1) if asked.isascii() and asked.isdigit() and len(asked) < 9 else 1
    in_play = visitor.table.match
    hide = "" if in_play.games[0].end else in_play.id  # it is history once its first game has ended

    def read() -> tuple[Page, list[str]]:
        return history.page(
            number, name_from(player) if player else None, rules or None, hide
        ), history.names()

    def address(**changes: object) -> str:
        query = {"player": player, "rules": rules} | changes
        return f"/history?{urlencode({key: value for key, value in query.items() if value})}"

    page, names = await archive.in_ledger(read)
    with frame.page(text("History")):
        history_tabs(frame, "/history")
        if history.found_unreadable:
            frame.warn(
                text(
                    "A saved match is damaged or from a newer release. It was set aside, untouched, in "
                    "the data folder."
                )
            )
        if page.copies or player or rules:
            with Tag("div", "filters"):
                players = {"": text("Everyone")} | player_options(frame, names)
                select(text("Players"), players, player, lambda value: ui.navigate.to(address(player=value)))
                rule_sets = {"": text("All rules")} | {key: text.rules(key) for key in RULE_SETS}
                select(text("Rules"), rule_sets, rules, lambda value: ui.navigate.to(address(rules=value)))
        with Tag("div", "matches"):
            for copy in page.copies:
                _match(summary_of(Scene(copy.match, text, live=False)))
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
        _your_data(frame, anything=bool(names) and bool(page.copies or player or rules))


def history_tabs(frame: Frame, here: str) -> None:
    with Tag("nav", "choices"):
        for href, label in (
            ("/history", frame.text("Matches")),
            ("/history/stats", frame.text("Statistics")),
        ):
            link(href, label, "choice", {"aria-current": "page" if href == here else None})


def player_options(frame: Frame, names: list[str]) -> dict[str, str]:
    return {name or UNNAMED: name or frame.text("Me") for name in names}


def name_from(option: str) -> str:
    return "" if option == UNNAMED else option


def ask_delete(frame: Frame, match_id: str | None) -> None:
    """Delete one match, or all with None."""
    text, visitor, in_play = frame.text, frame.visitor, frame.visitor.table.match
    takes_in_play = match_id == in_play.id if match_id else in_play.games[0].end is not None

    async def delete() -> None:
        if match_id:
            await archive.delete(visitor.table, match_id, visitor.now())
        else:
            await archive.delete_all(visitor.table, in_play.id if takes_in_play else None, visitor.now())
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
            with Tag("div", "standing", look={"data-top": flag(won)}):
                Tag("span", "who", name)
                Tag("b", text=score)


def _your_data(frame: Frame, anything: bool) -> None:
    text = frame.text
    Tag("h2", text=text("Your data"))
    Tag(
        "p",
        "note",
        text(
            "This history belongs to this browser. A backup holds every match, and restores in any browser."
        ),
    )
    with Tag("div", "data-buttons"):
        link("/history/backup.json", text("Save a backup"), look={"download": ""})
        restore_button(frame)
        link("/history/games.csv", text("Export for Excel"), look={"download": ""})
        if anything:
            Button(partial(ask_delete, frame, None), "button warning", text("Delete all"))
