"""The backup and the exports. Those in pieces read the ledger before the first, so they can refuse."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Container
from typing import Any, TypeVar

from ..files import backup, spreadsheet, workbook
from ..store import cards, matches
from ..store.format import Copy, encode
from ..text import Text
from .device import Device

T = TypeVar("T")


async def backup_of(device: Device) -> AsyncIterator[str]:
    """ScoreboardRows matches are sent as they are, without being parsed."""
    in_play, unsaved = device.table.match, _unsaved(device)
    ids = await _ids(device, besides={in_play.id, *unsaved})
    yield backup.opening(device.people, in_play)
    first = True
    async for rows in device.scoreboard.ask_in_batches(matches.rows, ids):
        yield backup.items(((row["own_seat"], row["body"]) for row in rows), first)
        first = first and not rows
    rest = ((own_seat, encode(match)) for match, own_seat in unsaved.values() if match.id != in_play.id)
    yield backup.items(rest, first) + backup.CLOSING
    if (scoreboard := device.scoreboard).is_saved:
        scoreboard.set_cover(scoreboard.cover._replace(backed_up=time.time()))
        scoreboard.flush()
        scoreboard.show()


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
    """What `use` makes of each batch of the history's cards, in a worker."""
    unsaved = _unsaved(device)
    ids = await _ids(device, besides=unsaved)
    async for made in device.scoreboard.ask_in_batches(
        lambda stored, batch: use(cards.of_matches(stored, batch)), ids
    ):
        yield made
    yield use([card for copy in unsaved.values() for card in cards.cards_of(copy)])


def _unsaved(device: Device) -> dict[str, Copy]:
    device.scoreboard.flush()
    return {match_id: copy for match_id, copy in device.scoreboard.unsaved().items() if copy.match.begun}


async def _ids(device: Device, besides: Container[str]) -> list[str]:
    return [each for each in await device.scoreboard.ask(matches.ids) if each not in besides]
