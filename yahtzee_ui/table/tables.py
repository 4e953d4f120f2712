"""All the tables of one server."""

import asyncio
import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from ..game import actions
from ..rules import Reason, Refused
from ..store.backup import Backup
from ..store.history import History, Merged
from ..store.ledger import Ledger
from .keeper import Keeper
from .table import Table

P = ParamSpec("P")
T = TypeVar("T")


class Tables:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        # A table lives while a page shows it, or while it holds something that is not saved.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._behind: set[Table] = set()

    def __len__(self) -> int:
        return len(self._open)

    def of(self, owner: str) -> Table:
        table = self._open.get(owner)
        if table is None:
            table = self._open[owner] = Table(Keeper(self.ledger, owner), self._behind.add)
        if table.sharing and table.sharing.is_idle(datetime.now(UTC)):
            table.stop_sharing(owner)
        return table

    def at(self, code: str) -> Table | None:
        """The table that is shared under `code`."""
        hosts = [table.host for table in self._behind] + [self.ledger.host_of(code)]
        tables = (self.of(host) for host in hosts if host)
        return next((table for table in tables if table.sharing and table.sharing.code == code), None)

    def history(self, owner: str) -> History:
        return History(self.ledger.folder, owner)

    def catch_up(self) -> None:
        """Try again whatever the disk refused."""
        for table in list(self._behind):
            self._behind.remove(table)
            table.save()
            if not table.keeper.behind:
                table.history_changed()

    async def delete(self, table: Table, match_id: str | None, now: datetime) -> None:
        """Delete one match from the host's history, or all. A deleted match leaves the table too."""
        if match_id == table.match.id or (match_id is None and table.match.games[0].end):
            table.dispatch(table.host, actions.Rematch(), now)
        if table.keeper.behind:
            raise Refused(Reason.NOT_SAVING)
        history = self.history(table.host)
        if match_id is None:
            await in_ledger(history.delete_all, besides=table.match.id)
        else:
            await in_ledger(history.delete, match_id)
        table.history_changed()

    async def restore(self, table: Table, backup: Backup, now: datetime) -> tuple[Merged, bool]:
        """Merge a backup. Also says whether a match from it was put on the table."""
        history = self.history(table.host)
        merged = await in_ledger(history.merge, backup.rows)
        # An untouched table takes the backup's match in play; any other only a newer copy of its own.
        untouched = not table.match.last_turn and not table.match.in_progress
        copy = history.copy(backup.in_play.id if untouched else table.match.id)
        match, current = copy.match if copy else backup.in_play, table.match
        if match.id == current.id:
            take = (match.played, match.revision) > (current.played, current.revision)
        else:
            take = untouched and match.revision > 0 and (copy is None or copy.seat is None)
        if take:
            table.dispatch(table.host, actions.Start(match), now)
        table.history_changed()
        return merged, take

    async def merge(self, source: Table, owner: str) -> None:
        """Make the scoreboard of `source` part of `owner`'s: its matches, and its seats at other tables."""
        source.stop_sharing(source.host)
        source.save()
        await in_ledger(self.history(source.host).move_to, self.history(owner))
        for table in map(self.of, self.ledger.hosts_of(source.host)):
            if (seat := table.seat_of(source.host)) is not None:
                table.free(source.host, seat)
                if table.host != owner and table.seat_of(owner) is None:
                    table.sit(owner, seat)
        source.moved = True
        source.changed.emit()
        self.of(owner).history_changed()


async def in_ledger(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Do slow work on the ledger off the event loop."""
    try:
        return await asyncio.to_thread(work, *args, **kwargs)
    except sqlite3.Error:
        raise Refused(Reason.NOT_SAVING) from None
