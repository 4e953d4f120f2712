"""`/history/deleted`: the bin, and the Undo that follows a deletion."""

import contextlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from ...scoreboard import history
from ...store import bin, entries
from ...store.entries import Entry
from ...views.games import row_of
from ..page.frame import Frame
from ..server.erased import forget_erased
from ..widgets.elements import Button, Tag, link
from ..widgets.games import game_rows
from .browsing import past_scene

BIN = "/history/deleted"
PAGE = 20


async def bin_page(frame: Frame) -> None:
    text, written = frame.text, frame.query.get("from", "")
    ids, start = await frame.scoreboard.ask(bin.ids), int(written[:6]) if written.isdecimal() else 0
    shown = ids[start : start + PAGE]
    found = await frame.scoreboard.ask(entries.get_all, shown)
    deleted = await frame.scoreboard.ask(bin.ids, versions=False)
    with frame.page(text("Deleted matches"), back="/history", width="narrow"):
        if "left-out" in frame.query:
            said = text(
                "Some of your matches had been deleted here, and were left out. You can bring them back."
            )
            Tag("p", "panel", said, {"role": "status"})
        Tag("p", "note", text("A deleted match waits here for {n} days, and counts for nothing.", n=bin.DAYS))
        for entry in sorted(found, key=lambda each: shown.index(each.match.id)):
            _row(frame, entry)
        if not ids:
            Tag("p", "panel nothing", text("No deleted match is waiting."))
        if len(ids) > start + PAGE:
            link(f"{BIN}?from={start + PAGE}", text("Older"))
        if len(ids) > 1:
            if deleted != ids:
                Tag("p", "note", text("Other versions of a match come back only one at a time."))
            with Tag("div", "data-buttons"):
                if deleted:
                    Button(partial(bring_back, frame, deleted), "button", text("Bring all back"))
                if frame.device.runs:
                    Button(partial(_ask_for_good, frame, ids), "button warning", text("Delete all for good"))


def after_deleting(at: float, **query: str) -> None:
    """Go to the list of games, which offers to undo what was deleted at that moment."""
    ui.navigate.to("/history?" + urlencode({**query, "deleted": repr(at)}))


async def offer_undo(frame: Frame) -> None:
    text, ids = frame.text, []
    with contextlib.suppress(ValueError):
        ids = await frame.scoreboard.ask(bin.ids, float(frame.query.get("deleted", "")), versions=False)
    if ids:
        with Tag("div", "notice for-screen", props={"role": "status"}):
            Tag("span", text=text.plural("{n} match was deleted.", "{n} matches were deleted.", len(ids)))
            here = str(frame.visitor.request.url.remove_query_params("deleted").query)
            undo = partial(bring_back, frame, ids, f"/history?{here}".rstrip("?"))
            Button(undo, "button small icon undo", text("Undo"), {"data-action": "undo"})


async def bring_back(frame: Frame, ids: Sequence[str], go_to: str = BIN) -> None:
    await history.bring_back(frame.device, ids)
    ui.navigate.to(go_to)


def _row(frame: Frame, entry: Entry) -> None:
    text, ids = frame.text, [entry.match.id]
    last_day = datetime.fromtimestamp(entry.deleted or 0, frame.visitor.zone) + timedelta(days=bin.DAYS)
    with Tag("div", "panel binned"):
        game_rows([row_of(past_scene(frame, entry.match), entry.match.rules, dated=True)])
        if entry.version_of:
            Tag("p", "note", text("This is another version of a match. Bringing it back swaps the two."))
        Tag("p", "note", text("Kept until {date}", date=text.date(last_day)))
        with Tag("div", "buttons"):
            props = {"data-action": "bring-back"}
            Button(partial(bring_back, frame, ids), "button small", text("Bring it back"), props)
            if frame.device.runs:
                Button(partial(_ask_for_good, frame, ids), "button small warning", text("Delete for good"))


def _ask_for_good(frame: Frame, ids: Sequence[str]) -> None:
    text = frame.text

    async def delete() -> None:
        try:
            await history.delete_for_good(frame.device, ids)
        finally:  # The matches are gone even if no new snapshot could be taken.
            await forget_erased(frame.scoreboard.ledger)
        ui.navigate.to(BIN)

    title = text.plural("Delete {n} match for good?", "Delete {n} matches for good?", len(ids))
    body = text("The app’s own copies go too. This cannot be undone.")
    frame.dialog.ask(title, body, text("Delete for good"), delete, danger=True)
