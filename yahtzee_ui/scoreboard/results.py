"""Results from elsewhere: adding or correcting one, importing many, and taking an import back."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import datetime

from ..files.importing import imports
from ..files.importing.lines import Spreadsheet
from ..files.importing.preview import Answers, Preview, preview_of
from ..game import Match, People
from ..game.results import Result, rewritten
from ..rules import Reason, Refused
from ..store import matches
from ..store.database import ScoreboardRows
from ..store.format import Copy
from . import people
from .device import Device
from .scoreboard import BREATH

BATCH = 50  # results in one transaction: a tap may have to wait for it


def save(device: Device, result: Result, now: datetime, match_id: str = "") -> Match:
    """Add a result, or with `match_id` correct that one."""
    device.need_member()
    scoreboard, result = device.scoreboard, result.checked(now)
    match = result.as_match()
    if match_id:
        before = scoreboard.copy(match_id)
        if not before or not before.match.game.is_result:
            raise Refused(Reason.NO_SUCH_MATCH)
        match = rewritten(before.match, result)
    device.people.check_seats(match)
    known, match = device.people.seating(match)
    scoreboard.need_saved()
    scoreboard.set_people(known)
    scoreboard.set_match(Copy(match))
    scoreboard.save()
    return match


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
    scoreboard.need_saved()
    new = list((await preview(device, sheet, answers, now)).new.items())
    try:
        for start in range(0, len(new), BATCH):
            device.need_running()
            known, copies = _seated(device.people, new[start : start + BATCH], now)
            scoreboard.set_people(known)
            added += scoreboard.write(_put_new, copies)
            report(start / len(new))
            await asyncio.sleep(BREATH)
    finally:
        scoreboard.save()
    return added


async def take_back(device: Device, at: datetime) -> None:
    """Delete what the import of that moment brought, and forget whoever is then left without a game."""
    device.need_running()
    ids, persons = await device.scoreboard.ask(imports.brought_by, at)
    await device.scoreboard.delete(ids)
    await people.forget(device, filter(None, map(device.people.get, persons)))


def _seated(known: People, results: Iterable[tuple[str, Result]], now: datetime) -> tuple[People, list[Copy]]:
    copies = []
    for match_id, result in results:
        known, match = known.seating(result.as_match(match_id, imported=now))
        copies.append(Copy(match))
    return known, copies


def _put_new(stored: ScoreboardRows, copies: list[Copy]) -> int:
    """Another page may be importing the same file."""
    there = {row["id"] for row in matches.rows(stored, [copy.match.id for copy in copies])}
    for copy in copies:
        if copy.match.id not in there:
            matches.put(stored, copy)
    return len(copies) - len(there)
