"""Importing a spreadsheet's games, and taking an import back."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from ..files.importing import imports
from ..files.importing.lines import Spreadsheet
from ..files.importing.preview import Answers, Preview, preview_of
from ..game import Match, People
from ..game.results import Result
from ..rules import Reason, Refused
from ..store import entries, matches
from ..store.database import ScoreboardRows
from . import history
from .device import Device
from .scoreboard import BREATH

BATCH = 50  # A tap may have to wait for a transaction of this many results.


async def preview(device: Device, sheet: Spreadsheet, answers: Answers, now: datetime) -> Preview:
    held = await device.scoreboard.ask(imports.held, device.people)
    return await asyncio.to_thread(preview_of, sheet, answers, held, now)


async def import_all(
    device: Device, sheet: Spreadsheet, answers: Answers, now: datetime, report: Callable[[float], object]
) -> int:
    """Add the games that are still new, and return how many. `report` hears how far it is, from 0 to 1."""
    scoreboard, added = device.scoreboard, 0
    device.need_running()
    if answers.order is None:
        raise Refused(Reason.DATE_ORDER_NEEDED)
    new = list((await preview(device, sheet, answers, now)).new.items())
    try:
        for start in range(0, len(new), BATCH):
            device.need_running()
            people, batch = _seated(device.people, new[start : start + BATCH], now)
            added += scoreboard.write(partial(_put_new, batch=batch), people, start + BATCH >= len(new))
            report(start / len(new))
            await asyncio.sleep(BREATH)
    finally:
        scoreboard.show()
    return added


async def take_back(device: Device, at: datetime) -> float:
    """Put what the import of that moment brought in the bin. Return the moment of the deletion."""
    device.need_running()
    ids, _ = await device.scoreboard.ask(imports.brought_by, at)
    return await history.put_in_bin(device, ids)


def _seated(
    known: People, results: Iterable[tuple[str, Result]], now: datetime
) -> tuple[People, list[Match]]:
    batch = []
    for match_id, result in results:
        known, match = known.seating(result.as_match(match_id, imported=now))
        batch.append(match)
    return known, batch


def _put_new(stored: ScoreboardRows, batch: list[Match]) -> int:
    """Another page may be importing the same file."""
    new = [match for match in batch if not entries.exists(stored, match.id)]
    for match in new:
        matches.put(stored, match)
    return len(new)
