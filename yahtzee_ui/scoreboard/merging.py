"""Taking in matches from elsewhere: a backup, or the scoreboard of a linked device."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO

from ..game import Match, People, new_match
from ..game.trail import holds
from ..rules import Refused
from ..store import backup
from ..store.database import Folder
from ..store.format import describe
from ..store.history import Copy, Outcome, StoredHistory
from .history import WRITE_BATCH

if TYPE_CHECKING:
    from .scoreboard import Scoreboard


@dataclass
class Restored:
    outcomes: Counter[Outcome] = field(default_factory=Counter)  # of the matches that the history lists
    damaged: list[str] = field(default_factory=list)  # a few words on each match that was set aside
    on_table: bool = False  # a match from the backup is now in play


async def restore(
    scoreboard: "Scoreboard", folder: Folder, file: BinaryIO, now: datetime, report: Callable[[float], object]
) -> Restored:
    scoreboard.need_saved()
    read = await asyncio.to_thread(backup.read, file)
    damaged: list[str] = []

    def sound(items: Iterable[Copy | backup.Broken]) -> list[Copy]:
        """The rest are set aside at once, so that they do not fill the memory."""
        batch = list(items)
        if broken := [item.text for item in batch if isinstance(item, backup.Broken)]:
            damaged.extend(map(describe, broken))
            with contextlib.suppress(OSError):  # the backup itself still has them
                folder.put_aside("\n".join(broken))
        return [item for item in batch if isinstance(item, Copy)]

    async def batches() -> AsyncIterator[list[Copy]]:
        items = read.history()
        for done in range(0, read.count, WRITE_BATCH):
            yield await asyncio.to_thread(sound, islice(items, WRITE_BATCH))
            report(min((done + WRITE_BATCH) / read.count, 1))

    in_play = next((copy.match for copy in sound([read.in_play])), None)
    return replace(await _take_in(scoreboard, read.people, batches(), in_play, now), damaged=damaged)


async def move(source: "Scoreboard", target: "Scoreboard", now: datetime) -> None:
    """Hand every match to `target`, and send the browsers of `source` after them."""
    source.need_saved()
    target.need_saved()
    source.table.stop_sharing(source.id)
    source.moved = True  # a box locked from now on would be left behind
    in_play = source.state.match
    try:
        ids = await source.history.ids(besides={in_play.id})
        copies = source.history.in_batches(StoredHistory.copies, ids, WRITE_BATCH)
        await _take_in(target, source.people, copies, in_play, now, keep_set_up=True)
        target.need_saved()
        await source.history.run(lambda stored: stored.put_table(None, None, target.id), write=True)
    except Refused:
        source.moved = False
        raise
    async for _ in source.history.in_batches(
        StoredHistory.delete, [*ids, in_play.id], WRITE_BATCH, write=True
    ):
        pass
    source.history.changed()


async def _take_in(
    scoreboard: "Scoreboard",
    people: People | None,
    batches: AsyncIterator[list[Copy]],
    in_play: Match | None,
    now: datetime,
    keep_set_up: bool = False,
) -> Restored:
    """`in_play` was on the table where they come from."""
    restored, state, history = Restored(), scoreboard.state, scoreboard.history
    if people:
        scoreboard.save(state.people.taking_in(people))
    async for batch in batches:
        await _merge(scoreboard, batch, restored, now)
    if in_play:
        before = restored.outcomes.copy()
        await _merge(scoreboard, [Copy(in_play)] if in_play.begun else [], restored, now)
        kept = await history.run(lambda stored: stored.holder_of(in_play))
        match, own_seat = kept or Copy(in_play)
        if own_seat is None and not state.sharing and _takes_the_table(match, state.match, keep_set_up):
            history.start(match, now)
            restored.on_table = True
        if match.id == history.unlisted:
            restored.outcomes = before
    history.changed()
    return restored


async def _merge(scoreboard: "Scoreboard", copies: list[Copy], restored: Restored, now: datetime) -> None:
    state, history, others = scoreboard.state, scoreboard.history, []
    # A copy of the match in play is settled at the table, which alone writes that match to the ledger.
    for copy in copies:
        if copy.match.origin == state.match.origin and holds(state.match, copy.match):
            restored.outcomes["known"] += not history.unlisted
        elif (
            copy.match.origin == state.match.origin
            and holds(copy.match, state.match)
            and copy.own_seat is None
        ):
            history.start(replace(copy.match, id=state.match.id), now)
            restored.outcomes["updated"] += not history.unlisted
            restored.on_table = True
        else:
            others.append(copy)

    new = await history.run(lambda stored: [copy for copy in others if not stored.is_known(copy.match)])
    restored.outcomes["known"] += len(others) - len(new)
    people, seated = state.people, []
    for copy in new:
        people, match = people.seating(*copy)
        seated.append(copy._replace(match=match))
    if len(people.entries) != len(state.people.entries):
        scoreboard.save(people)  # before any match that names them
    state.people, in_play = people, state.match.id
    if seated:
        restored.outcomes.update(
            await history.run(lambda stored: [stored.merge(copy, in_play) for copy in seated], write=True)
        )


def _takes_the_table(offered: Match, current: Match, keep_set_up: bool) -> bool:
    """An untouched card gives way. So, with `keep_set_up`, does a match last played before a new set-up."""
    if not offered.revision or offered.origin == current.origin:
        return False
    if _is_first_card(current) and not (current.begun or current.in_progress):
        return True
    return keep_set_up and not (offered.begun or _is_first_card(offered)) and offered.played > current.played


def _is_first_card(match: Match) -> bool:
    """Whether it has the choices of a first visit."""
    first = new_match(match.played)
    return all(
        getattr(match, choice) == getattr(first, choice) for choice in ("names", "rules", "length", "way")
    )
