"""The backup and the exports. They read the ledger before their first piece, so a refusal can be shown."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

from ..files import backup, spreadsheet, workbook
from ..game import Match
from ..rules import Refused
from ..store import cards, entries
from ..text import Text
from .device import Device

T = TypeVar("T")


async def backup_of(device: Device, in_play: Match) -> AsyncIterator[str]:
    scoreboard, first = device.scoreboard, True
    ids = [each for each in await scoreboard.ask(entries.ids) if each != in_play.id]
    yield backup.opening(device.people, in_play)
    async for rows in scoreboard.ask_in_batches(entries.rows, ids):
        yield backup.items(rows, first)
        first = first and not rows
    yield backup.CLOSING
    if scoreboard.is_saved:
        details = scoreboard.details._replace(backed_up=time.time())
        with contextlib.suppress(Refused):  # A backup matters most when the disk is full.
            scoreboard.change(lambda stored: stored.put("scoreboards", details))


async def spreadsheet_of(device: Device, text: Text) -> AsyncIterator[str]:
    people, opening = device.people, spreadsheet.opening(spreadsheet.HEADER)
    async for lines in _cards(
        device, lambda some: spreadsheet.lines(spreadsheet.game_rows(some, people, text))
    ):
        yield opening + lines
        opening = ""


async def workbook_of(device: Device, text: Text) -> bytes:
    """The columns of the CSV, and each match's note."""
    people = device.people

    def rows_of(some: list[dict[str, Any]]) -> list[tuple[object, ...]]:
        return [(*row, card["note"]) for card in some for row in spreadsheet.game_rows([card], people, text)]

    rows = [row async for batch in _cards(device, rows_of) for row in batch]
    return await asyncio.to_thread(workbook.workbook_of, "games", [*spreadsheet.HEADER, "note"], rows)


async def _cards(device: Device, use: Callable[[list[dict[str, Any]]], T]) -> AsyncIterator[T]:
    """Yield what `use` makes of each batch of the history's cards, in a worker."""
    ids = await device.scoreboard.ask(entries.ids)
    yield use([])
    async for made in device.scoreboard.ask_in_batches(
        lambda stored, batch: use(cards.of_matches(stored, batch)), ids
    ):
        yield made
