"""Importing a spreadsheet's games, and taking an import back."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from ..files.importing import imports
from ..files.importing.building import match_of
from ..files.importing.cells import Sheets
from ..files.importing.names import NO_PLAYER
from ..files.importing.plan import Plan, SheetGame
from ..files.importing.steps import plan_of
from ..files.importing.tables import Answers
from ..game import Match
from ..rules import Reason, Refused
from ..store import bin, entries, matches
from ..store.database import ScoreboardRows
from ..store.merging import includes, merge
from . import history
from .device import Device
from .scoreboard import BATCH, BREATH


async def plan(device: Device, sheets: Sheets, answers: Answers, rules: str, now: datetime) -> Plan:
    """Work out what an import would do. `rules` are those of the games that name none."""
    people = device.people
    known = await device.scoreboard.ask(imports.history, people)
    return await asyncio.to_thread(plan_of, sheets, answers, rules, known, people, now)


async def import_all(device: Device, planned: Plan, now: datetime, report: Callable[[float], object]) -> None:
    """Add and change the games, and remember what was said. `report` hears how far it is, from 0 to 1."""
    scoreboard, by_match = device.scoreboard, defaultdict[str, list[SheetGame]](list)
    device.need_running()
    if planned.open_questions:
        raise Refused(Reason.QUESTIONS_OPEN)
    for game in planned.games:
        by_match[game.match_id].append(game)
    work = list(by_match.values())
    try:
        for start in range(0, len(work), BATCH):
            device.need_running()
            people, batch = device.people, []
            for games in work[start : start + BATCH]:
                match = None  # unless it has to be written
                if any(game.state in ("new", "changed", "kept") for game in games):
                    people, match = people.seating(match_of(games, now))
                batch.append((games, match))
            scoreboard.write_batch(partial(_put, batch=batch, now=now), people)
            report(start / len(work))
            await asyncio.sleep(BREATH)
        seats = planned.seats.items()
        who: Answers = {("who", key): seat.person if seat else NO_PLAYER for key, seat in seats if key}
        scoreboard.write(partial(imports.remember_answers, said=planned.inferred | planned.answers | who))
    finally:
        device.registry.close_changed(scoreboard)
        scoreboard.show()


async def take_back(device: Device, at: datetime) -> float:
    """Undo an import's changes, and put what it added in the bin. Return the moment of the deletion."""
    device.need_running()
    replaced = await device.scoreboard.ask(imports.replaced)
    await history.bring_back(device, list({version for when, version in replaced if when == at}))
    deleted = await history.put_in_bin(device, await device.scoreboard.ask(imports.brought_by, at))
    device.scoreboard.write(partial(imports.remember_taken_back, deleted=deleted, at=at))
    return deleted


def _put(stored: ScoreboardRows, batch: list[tuple[list[SheetGame], Match | None]], now: datetime) -> None:
    for games, match in batch:
        if match and entries.exists(stored, match.id):
            _put_again(stored, games, match, now)
        elif match:
            matches.put(stored, match)
    imports.remember_games(stored, [game for games, _ in batch for game in games])


def _put_again(stored: ScoreboardRows, games: list[SheetGame], match: Match, now: datetime) -> None:
    """Write a match that the scoreboard has or had. The version that does not stay goes to the bin."""
    here = entries.get(stored, match.id)
    if not here or here.deleted is not None:
        matches.drop(stored, [match.id])
        merge(stored, match, None, now.timestamp())  # A guest may still list a fuller version.
        if here and not includes(matches.get(stored, match.id) or match, here.match):
            bin.put_version_in(stored, here.match, now.timestamp())
    elif any(each.state == "kept" for each in games):
        bin.put_version_in(stored, match, now.timestamp())
    # Another page may just have imported the same file. A guest's match is changed only at its home.
    elif here.home == stored.scoreboard and any(each.state != "new" for each in games):
        bin.put_version_in(stored, here.match, now.timestamp())
        imports.remember_changes(stored, games, now)
        matches.put(stored, replace(match, revision=here.match.revision + 1, imported=here.match.imported))
