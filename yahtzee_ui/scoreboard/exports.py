"""The backup and the CSV, in pieces. Both read the ledger before their first piece, so they can refuse."""

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from ..store import backup, spreadsheet
from ..store.format import encode
from ..store.history import Copy, StoredHistory, cards_of
from ..text import Text

if TYPE_CHECKING:
    from .scoreboard import Scoreboard


async def backup_of(scoreboard: "Scoreboard") -> AsyncIterator[str]:
    """Stored matches are sent as they are, without being parsed."""
    in_play, unsaved = scoreboard.state.match, _unsaved(scoreboard)
    ids = await scoreboard.history.ids(besides={in_play.id, *unsaved})
    yield backup.opening(scoreboard.people, in_play)
    first = True
    async for rows in scoreboard.history.in_batches(StoredHistory.rows, ids):
        yield backup.items(((row["own_seat"], row["body"]) for row in rows), first)
        first = first and not rows
    rest = ((own_seat, encode(match)) for match, own_seat in unsaved.values() if match.id != in_play.id)
    yield backup.items(rest, first) + backup.CLOSING


async def spreadsheet_of(scoreboard: "Scoreboard", text: Text) -> AsyncIterator[str]:
    people, unsaved = scoreboard.people, _unsaved(scoreboard)
    ids = await scoreboard.history.ids(besides=unsaved)
    yield spreadsheet.OPENING
    async for lines in scoreboard.history.in_batches(
        lambda stored, batch: spreadsheet.lines(stored.cards(batch), people, text), ids
    ):
        yield lines
    yield spreadsheet.lines((card for copy in unsaved.values() for card in cards_of(copy)), people, text)


def _unsaved(scoreboard: "Scoreboard") -> dict[str, Copy]:
    return {copy.match.id: copy for copy in scoreboard.unsaved.values() if copy.match.begun}
