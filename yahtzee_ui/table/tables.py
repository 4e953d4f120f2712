"""All the tables of one server."""

from datetime import UTC, datetime
from weakref import WeakValueDictionary

from ..store.ledger import Ledger
from .keeper import Keeper
from .table import Table


class Tables:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        # A table lives while a page shows it, or while it holds something that is not saved.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._behind: set[Table] = set()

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

    def catch_up(self) -> None:
        """Try again whatever the disk refused."""
        for table in list(self._behind):
            self._behind.remove(table)
            table.save()
            if not table.keeper.behind:
                table.history_changed()
