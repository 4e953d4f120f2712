"""The backup and the exports."""

import re
from collections.abc import AsyncIterator, Iterable
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from ...files import spreadsheet, workbook
from ...scoreboard import exports
from ...stats.standings import standings
from ..server.visitor import Visitor
from .query import chosen_filter, chosen_order

CSV = "text/csv; charset=utf-8"
DOWNLOAD = {"download": ""}  # the attributes of a link to one of these files
MOST_NAMES = 3  # in a file's name


def takes_workbooks(visitor: Visitor) -> bool:
    """Say whether Chrome would allow an .xlsx download. Over plain HTTP it does only from localhost."""
    url = visitor.request.url
    is_secure = "https" in (url.scheme, visitor.request.headers.get("x-forwarded-proto"))
    return is_secure or url.hostname in ("localhost", "127.0.0.1", "::1")


async def backup_file(visitor: Visitor) -> Response:
    """Send the backup, named for the scoreboard, or else for those who played last."""
    device = visitor.device
    names = [person.name for person in device.people.known if person.name][:MOST_NAMES]
    whose = re.findall(r"\w+", device.scoreboard.details.name or " ".join(sorted(names)))
    headers = _headers(visitor, "-".join(["backup", *whose])[:60], "json")
    last = visitor.state.open_match
    in_play = last if last and last.home is device.scoreboard else device.blank_card(visitor.now())
    return await _streamed(exports.backup_of(device, in_play.match), "application/json", headers)


async def games_file(visitor: Visitor) -> Response:
    pieces = exports.spreadsheet_of(visitor.device, visitor.text)
    return await _streamed(pieces, CSV, _headers(visitor, "games", "csv"))


async def games_workbook(visitor: Visitor) -> Response:
    data = await exports.workbook_of(visitor.device, visitor.text)
    return Response(data, media_type=workbook.KIND, headers=_headers(visitor, "games", "xlsx"))


async def standings_file(visitor: Visitor) -> Response:
    return csv_file(visitor, "standings", spreadsheet.STANDINGS, await _standings(visitor))


async def standings_workbook(visitor: Visitor) -> Response:
    data = workbook.workbook_of("standings", spreadsheet.STANDINGS, await _standings(visitor))
    return Response(data, media_type=workbook.KIND, headers=_headers(visitor, "standings", "xlsx"))


async def _standings(visitor: Visitor) -> list[list[object]]:
    scoreboard, people = visitor.device.scoreboard, visitor.device.people
    chosen = await chosen_filter(visitor, scoreboard)
    ranked = await scoreboard.ask(standings, people, chosen, chosen_order(visitor))
    return list(spreadsheet.standings_rows(ranked, people, visitor.text))


async def _streamed(pieces: AsyncIterator[str], kind: str, headers: dict[str, str]) -> Response:
    first = await anext(pieces)  # a refusal comes now, while it can still be shown

    async def whole() -> AsyncIterator[str]:
        yield first
        async for piece in pieces:
            yield piece

    return StreamingResponse(whole(), media_type=kind, headers=headers)


def csv_file(visitor: Visitor, what: str, headings: list[str], rows: Iterable[Iterable[object]]) -> Response:
    data = spreadsheet.opening(headings) + spreadsheet.lines(rows)
    return Response(data, media_type=CSV, headers=_headers(visitor, what, "csv"))


def _headers(visitor: Visitor, what: str, ending: str) -> dict[str, str]:
    name = f"yahtzee-{what}-{visitor.now():%Y-%m-%d}.{ending}"
    disposition = f'attachment; filename="{name.encode("ascii", "ignore").decode()}"'
    if not name.isascii():
        disposition += f"; filename*=UTF-8''{quote(name)}"
    return {
        "Content-Disposition": disposition,
        "Cache-Control": "no-store",
        "Content-Encoding": "identity",  # or NiceGUI compresses it on the event loop, while taps wait
    }
