"""`/history/backup.json` and `/history/games.csv`. They are written in a worker thread as they are sent."""

from collections.abc import Iterator
from itertools import islice

from starlette.responses import StreamingResponse

from ...store import backup, spreadsheet
from ..visitor import Visitor


def backup_file(visitor: Visitor) -> StreamingResponse:
    pieces = backup.write(visitor.table.keeper.every_copy(), visitor.table.match)
    return _download(pieces, "application/json", f"yahtzee-backup-{visitor.now():%Y-%m-%d}.json")


def games_file(visitor: Visitor) -> StreamingResponse:
    pieces = spreadsheet.write(visitor.table.keeper.every_copy(), visitor.text.player(0))
    return _download(pieces, "text/csv; charset=utf-8", f"yahtzee-games-{visitor.now():%Y-%m-%d}.csv")


def _download(pieces: Iterator[str], kind: str, name: str) -> StreamingResponse:
    chunks = iter(lambda: "".join(islice(pieces, 20)), "")
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingResponse(chunks, media_type=kind, headers=headers)
