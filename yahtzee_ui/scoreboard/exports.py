"""The backup and the CSV, in pieces. Both read the ledger before their first piece, so they can refuse."""

from collections.abc import AsyncIterator, Container

from ..store import backup, cards, matches, spreadsheet
from ..store.format import Copy, encode
from ..text import Text
from .device import Device


async def backup_of(device: Device) -> AsyncIterator[str]:
    """Stored matches are sent as they are, without being parsed."""
    in_play, unsaved = device.table.match, _unsaved(device)
    ids = await _ids(device, besides={in_play.id, *unsaved})
    yield backup.opening(device.people, in_play)
    first = True
    async for rows in device.scoreboard.ask_in_batches(matches.rows, ids):
        yield backup.items(((row["own_seat"], row["body"]) for row in rows), first)
        first = first and not rows
    rest = ((own_seat, encode(match)) for match, own_seat in unsaved.values() if match.id != in_play.id)
    yield backup.items(rest, first) + backup.CLOSING


async def spreadsheet_of(device: Device, text: Text) -> AsyncIterator[str]:
    people, unsaved = device.people, _unsaved(device)
    ids = await _ids(device, besides=unsaved)
    yield spreadsheet.OPENING
    async for lines in device.scoreboard.ask_in_batches(
        lambda stored, batch: spreadsheet.lines(cards.of_matches(stored, batch), people, text), ids
    ):
        yield lines
    yield spreadsheet.lines(
        (card for copy in unsaved.values() for card in cards.cards_of(copy)), people, text
    )


def _unsaved(device: Device) -> dict[str, Copy]:
    device.scoreboard.flush()
    return {match_id: copy for match_id, copy in device.scoreboard.unsaved().items() if copy.match.begun}


async def _ids(device: Device, besides: Container[str]) -> list[str]:
    return [each for each in await device.scoreboard.ask(matches.ids) if each not in besides]
