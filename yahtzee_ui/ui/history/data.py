"""`/history/data`: backups, imports and exports, and the ways to delete."""

from datetime import datetime
from functools import partial

from nicegui import ui

from ...files.importing import imports
from ...files.importing.imports import Import
from ...scoreboard import history, results
from ..page.frame import Frame
from ..widgets.elements import Button, Tag, link, panel
from .restore import restore_upload

DOWNLOAD = {"download": ""}


async def data_page(frame: Frame) -> None:
    text, scoreboard, runs = frame.text, frame.scoreboard, frame.device.runs
    earlier = await scoreboard.ask(imports.imports) if runs else []

    def last_backup() -> str:
        if not scoreboard.cover.backed_up:
            return text("No backup has been saved yet.")
        at = datetime.fromtimestamp(scoreboard.cover.backed_up, frame.visitor.zone)
        return text("Last saved: {when}", when=text.moment(at))

    with frame.page(text("Your data"), back="/history"), Tag("div", "stack narrow"):
        with panel(text("Backup"), "stack data"):
            status = Tag("p", text=last_backup(), props={"role": "status"})
            frame.follow(scoreboard, lambda: status.set_text(last_backup()))
            with Tag("div", "data-buttons"):
                link("/history/backup.json", text("Save a backup"), "button primary", DOWNLOAD)
                if runs:
                    restore_upload(frame).button(text("Restore a backup"))
        with panel(text("Spreadsheets"), "stack data"):
            if runs:
                link("/history/import", text("Import a spreadsheet"))
            with Tag("div", "data-buttons"):
                link("/history/games.xlsx", text("Export for Excel"), props=DOWNLOAD)
                link("/history/games.csv", text("Export as CSV"), props=DOWNLOAD)
            with Tag("ul", "imports"):
                for each in earlier:
                    when = text.moment(each.at)
                    said = text.plural(
                        "{n} game imported {when}", "{n} games imported {when}", each.games, when=when
                    )
                    with Tag("li"):
                        Tag("span", "note", said)
                        Button(partial(ask_take_back, frame, each), "button small warning", text("Take back"))
        if runs:
            link("/history/clear", text("Clear the history…"), "text-link")


async def clear_page(frame: Frame) -> None:
    """`/history/clear`: Delete all, out of the way of a stray tap."""
    text = frame.text
    frame.device.need_running()
    with frame.page(text("Clear the history"), back="/history/data"), Tag("div", "stack narrow"):
        Tag(
            "p",
            text=text(
                "This deletes every past match, with its records, statistics and standings. "
                "Save a backup first if you may want them again."
            ),
        )
        link("/history/backup.json", text("Save a backup"), props=DOWNLOAD)
        Button(partial(ask_delete, frame, None), "button warning", text("Delete all"))


def ask_take_back(frame: Frame, which: Import) -> None:
    text = frame.text

    async def take_back() -> None:
        await results.take_back(frame.device, which.at)
        ui.navigate.to("/history/data")

    body = text.plural(
        "Its {n} game is deleted, even if it has been corrected since.",
        "Its {n} games are deleted, even those that have been corrected since.",
        which.games,
    )
    frame.dialog.ask(text("Take this import back?"), body, text("Take back"), take_back, danger=True)


def ask_delete(frame: Frame, match_id: str | None) -> None:
    """Delete one match, or all with None."""
    text, visitor, device = frame.text, frame.visitor, frame.device
    takes_in_play = device.table_with(match_id) if match_id else history.goes_with_all(device, device.table)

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
