"""The backup and the CSV files, which are read from the ledger as they are sent."""

from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse

from ...scoreboard import exports
from ...store import spreadsheet
from ...store.standings import standings
from ..visitor import Visitor
from .standings import chosen_filter


async def backup_file(visitor: Visitor) -> StreamingResponse:
    pieces = exports.backup_of(visitor.device)
    return await _download(pieces, "application/json", f"yahtzee-backup-{visitor.now():%Y-%m-%d}.json")


async def games_file(visitor: Visitor) -> StreamingResponse:
    pieces = exports.spreadsheet_of(visitor.device, visitor.text)
    return await _download(pieces, "text/csv; charset=utf-8", f"yahtzee-games-{visitor.now():%Y-%m-%d}.csv")


async def standings_file(visitor: Visitor) -> StreamingResponse:
    async def pieces() -> AsyncIterator[str]:
        scoreboard, people = visitor.device.scoreboard, visitor.device.people
        ranked = await scoreboard.ask(standings, people, await chosen_filter(visitor, scoreboard))
        yield spreadsheet.of_standings(ranked, people, visitor.text)

    return await _download(
        pieces(), "text/csv; charset=utf-8", f"yahtzee-standings-{visitor.now():%Y-%m-%d}.csv"
    )


async def _download(pieces: AsyncIterator[str], kind: str, name: str) -> StreamingResponse:
    first = await anext(pieces)  # a refusal comes now, while it can still be shown

    async def whole() -> AsyncIterator[str]:
        yield first
        async for piece in pieces:
            yield piece

    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
        "Content-Encoding": "identity",  # or NiceGUI compresses it on the event loop, while taps wait
    }
    return StreamingResponse(whole(), media_type=kind, headers=headers)
