"""Changes to a history. Each may concern the match on the table too, so each goes through here."""

import asyncio
import sqlite3
from collections.abc import Callable
from datetime import datetime
from typing import ParamSpec, TypeVar

from ..game import Match, actions
from ..rules import Reason, Refused
from ..store.backup import Backup
from ..store.copies import progress_of
from ..store.history import History, Merged
from .table import Table
from .tables import Tables

P = ParamSpec("P")
T = TypeVar("T")


async def in_ledger(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Do slow work on the ledger off the event loop."""
    try:
        return await asyncio.to_thread(work, *args, **kwargs)
    except sqlite3.Error:
        raise Refused(Reason.NOT_SAVING) from None


async def delete(table: Table, match_id: str, now: datetime) -> None:
    history = _history(table)
    if match_id == table.match.id:
        table.dispatch(table.host, actions.Rematch(), now)
    await in_ledger(history.delete, match_id)
    table.history_changed()


async def delete_all(table: Table, in_play_too: str | None, now: datetime) -> None:
    """The match on the table stays, unless it is still the one that the question named."""
    history = _history(table)
    if in_play_too == table.match.id:
        table.dispatch(table.host, actions.Rematch(), now)
    await in_ledger(history.delete_all, besides=table.match.id)
    table.history_changed()


def resume(table: Table, match_id: str, now: datetime) -> None:
    """Put one of the host's own matches back on the table."""
    copy = _history(table).copy(match_id)
    if copy and copy.seat is None and match_id != table.match.id:
        table.dispatch(table.host, actions.Start(copy.match), now)


async def restore(table: Table, backup: Backup, now: datetime) -> tuple[Merged, bool]:
    """Merge a backup. Also says whether a match from it was put on the table."""
    merged = await in_ledger(_history(table).merge, backup.rows)
    return merged, _take_up(table, backup.in_play, now)


async def merge(tables: Tables, source: Table, owner: str, now: datetime) -> None:
    """Make the scoreboard of `source` part of `owner`'s: its matches, and its seats at other tables."""
    target = tables.of(owner)
    histories = _history(source), _history(target)
    source.stop_sharing(source.host)
    source.moved = True  # a box locked from now on would be left behind
    try:
        await in_ledger(History.move_to, *histories)
    except Refused:
        source.moved = False
        raise
    _take_up(target, source.match, now)
    for table in map(tables.of, tables.ledger.hosts_of(source.host)):
        if (seat := table.seat_of(source.host)) is not None:
            table.free(source.host, seat)
            if table.seat_of(owner) is None:
                table.sit(owner, seat)
    source.changed.emit()


def _history(table: Table) -> History:
    """The host's history, once the ledger holds all that the table knows."""
    if table.moved:
        raise Refused(Reason.MOVED)
    table.save()
    if table.keeper.behind:
        raise Refused(Reason.NOT_SAVING)
    return table.keeper.history()


def _take_up(table: Table, offered: Match, now: datetime) -> bool:
    """After a merge, an untouched table takes the `offered` match; any other a later copy of its own."""
    current = table.match
    untouched = not (current.last_turn or current.in_progress or table.sharing)
    copy = table.keeper.history().copy(offered.id if untouched else current.id)
    match = copy.match if copy else offered
    if match.id == current.id:
        take = progress_of(match) > progress_of(current)
    else:
        take = untouched and match.revision > 0 and (copy is None or copy.seat is None)
    if take:
        table.dispatch(table.host, actions.Start(match), now)
    table.history_changed()
    return take
