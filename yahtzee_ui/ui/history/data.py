"""`/history/data`: backups, imports and exports, and the ways to delete."""

from datetime import datetime
from functools import partial

from nicegui import ui

from ...files.importing import imports
from ...files.importing.imports import Import
from ...scoreboard import exports, history, importing
from ...store.bin import DAYS
from ..page.frame import Frame
from ..widgets.elements import Button, Tag, link, panel
from .bin import after_deleting
from .browsing import tabbed_page
from .downloads import DOWNLOAD, takes_workbooks
from .restore import restore_upload


async def data_page(frame: Frame) -> None:
    text, scoreboard, runs = frame.text, frame.scoreboard, frame.device.runs
    earlier = await scoreboard.ask(imports.imports) if runs else []

    def last_backup() -> str:
        if not scoreboard.details.backed_up:
            return text("No backup has been saved yet.")
        at = datetime.fromtimestamp(scoreboard.details.backed_up, frame.visitor.zone)
        return text("Last saved: {when}", when=text.moment(at))

    with tabbed_page(frame, text("Your data")), Tag("div", "side-by-side"):
        with panel(text("Backup"), "stack data"):
            status = Tag("p", text=last_backup(), props={"role": "status"})
            frame.follow(scoreboard, lambda: status.set_text(last_backup()))
            with Tag("div", "data-buttons"):
                link("/history/backup.json", text("Save a backup"), "button primary", DOWNLOAD)
                if runs:
                    restore_upload(frame).button(text("Restore a backup"))
            if exports.lacks_games(frame.device):
                lacks = text("Until you have played today’s dice, it lacks the others’ games with them.")
                Tag("p", "note", lacks)
        with panel(text("Spreadsheets"), "stack data"):
            if runs:
                link("/history/import", text("Import a spreadsheet"))
            with Tag("div", "data-buttons"):
                if takes_workbooks(frame.visitor):
                    link("/history/games.xlsx", text("Export for Excel"), props=DOWNLOAD)
                link("/history/games.csv", text("Export as CSV"), props=DOWNLOAD)
            with Tag("ul", "imports"):
                for each in earlier:
                    when, n = text.moment(each.at), each.games + each.changes
                    said = text.plural("{n} game imported {when}", "{n} games imported {when}", n, when=when)
                    with Tag("li"):
                        Tag("span", "note", said)
                        Button(partial(ask_take_back, frame, each), "button small warning", text("Take back"))
        with Tag("div", "stack"):
            link("/history/deleted", text("Deleted matches"), "text-link")
            if runs:
                link("/history/clear", text("Clear the history…"), "text-link")


async def clear_page(frame: Frame) -> None:
    """`/history/clear`: Delete all, out of the way of a stray tap."""
    text = frame.text
    frame.device.need_running()
    with frame.page(text("Clear the history"), back="/history/data", width="narrow"):
        warning = text(
            "This deletes every past match, with its records, statistics and standings. "
            "You can bring them back for {n} days.",
            n=DAYS,
        )
        Tag("p", text=warning)
        link("/history/backup.json", text("Save a backup"), props=DOWNLOAD)
        Button(partial(_ask_delete_all, frame), "button warning", text("Delete all"))


def ask_take_back(frame: Frame, which: Import) -> None:
    text = frame.text

    async def take_back() -> None:
        deleted = await importing.take_back(frame.device, which.at)
        if which.changes:  # Undo would bring back only the added games, while the bin has the changes too.
            ui.navigate.to("/history/deleted")
        else:
            after_deleting(deleted)

    added = text.plural(
        "Its {n} game is deleted, even if it has been corrected since.",
        "Its {n} games are deleted, even those that have been corrected since.",
        which.games,
    )
    changed = text.plural("{n} changed game is put back.", "{n} changed games are put back.", which.changes)
    body = " ".join(words for words, count in [(added, which.games), (changed, which.changes)] if count)
    frame.dialog.ask(text("Take this import back?"), body, text("Take back"), take_back, danger=True)


def _ask_delete_all(frame: Frame) -> None:
    text = frame.text

    async def delete() -> None:
        after_deleting(await history.delete_all(frame.device))

    frame.dialog.ask(text("Delete the whole history?"), "", text("Delete"), delete, danger=True)
