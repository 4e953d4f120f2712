"""The backup and the CSV files, which are read from the ledger as they are sent."""

from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse

from ...store import spreadsheet
from ..visitor import Visitor
from .standings import chosen_filter


def backup_file(visitor: Visitor) -> StreamingResponse:
    pieces = visitor.scoreboard.history.backup()
    return _download(pieces, "application/json", f"yahtzee-backup-{visitor.now():%Y-%m-%d}.json")


def games_file(visitor: Visitor) -> StreamingResponse:
    pieces = visitor.scoreboard.history.spreadsheet(visitor.text)
    return _download(pieces, "text/csv; charset=utf-8", f"yahtzee-games-{visitor.now():%Y-%m-%d}.csv")


def standings_file(visitor: Visitor) -> StreamingResponse:
    async def pieces() -> AsyncIterator[str]:
        standings = await visitor.scoreboard.history.standings(await chosen_filter(visitor))
        yield spreadsheet.of_standings(standings, visitor.scoreboard.people, visitor.text)

    return _download(pieces(), "text/csv; charset=utf-8", f"yahtzee-standings-{visitor.now():%Y-%m-%d}.csv")


def _download(pieces: AsyncIterator[str], kind: str, name: str) -> StreamingResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
        "Content-Encoding": "identity",  # or NiceGUI compresses it on the event loop, while taps wait
    }
    return StreamingResponse(pieces, media_type=kind, headers=headers)
