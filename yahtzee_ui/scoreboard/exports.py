"""The backup and the exports. They read the ledger before their first piece, so a refusal can be shown."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from typing import TypeVar

from ..files import backup, spreadsheet, workbook
from ..game import Match
from ..rules import Refused
from ..store import cards, entries, nights
from ..store.database import ScoreboardRows
from ..text import Text
from .device import Device

T = TypeVar("T")


def lacks_games(device: Device) -> bool:
    """Say whether its backup would leave out games with today's dice, as only a mere member's does."""
    return not device.runs and any(
        device.scoreboard.read(entries.exists, each) for each in device.hidden_ids()
    )


async def backup_of(device: Device, in_play: Match) -> AsyncIterator[str]:
    scoreboard, first = device.scoreboard, True
    ids = await (scoreboard.ask(entries.ids) if device.runs else _shown_ids(device))
    ids = [*ids, *await scoreboard.ask(entries.untouched_tables)]
    ids = [each for each in ids if each != in_play.id]
    async for _ in scoreboard.ask_in_batches(entries.rows, ids):
        pass  # Reading them all once shows any damage before the download begins.
    yield backup.opening(device.people, in_play, await scoreboard.ask(nights.shown))
    async for rows in scoreboard.ask_in_batches(entries.rows, ids):
        yield backup.items(rows, first)
        first = first and not rows
    yield backup.CLOSING
    if scoreboard.is_saved and not lacks_games(device):
        details = scoreboard.details._replace(backed_up=time.time())
        with contextlib.suppress(Refused):  # A backup matters most when the disk is full.
            scoreboard.change(lambda stored: stored.put("scoreboards", details))


async def spreadsheet_of(device: Device, text: Text) -> AsyncIterator[str]:
    headings = spreadsheet.game_headings(await device.scoreboard.ask(entries.rule_sets_begun))
    yield spreadsheet.opening(headings)
    async for lines in _rows(device, headings, text, spreadsheet.lines):
        yield lines


async def workbook_of(device: Device, text: Text) -> bytes:
    headings = spreadsheet.game_headings(await device.scoreboard.ask(entries.rule_sets_begun))
    book = await asyncio.to_thread(workbook.Workbook, "games", headings)
    try:
        # In one go, its many small writes would keep Python's lock from the taps for seconds.
        async for _ in _rows(device, headings, text, book.add):
            pass
    finally:
        data = await asyncio.to_thread(book.close)
    return data


async def _shown_ids(device: Device) -> list[str]:
    ids, hidden = await device.scoreboard.ask(entries.ids), device.hidden_ids()
    return [each for each in ids if each not in hidden]


async def _rows(
    device: Device, headings: list[str], text: Text, use: Callable[[Iterator[list[object]]], T]
) -> AsyncIterator[T]:
    """Yield what `use` makes of each batch of the history's rows, in a worker."""
    people, ids = device.people, await _shown_ids(device)

    def make(stored: ScoreboardRows, batch: Sequence[str]) -> T:
        return use(spreadsheet.game_rows(cards.of_matches(stored, batch), headings, people, text))

    async for made in device.scoreboard.ask_in_batches(make, ids):
        yield made
