"""The open ledger: one connection for the event loop, workers for long reads, and its upkeep."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from typing import TypeVar

from filelock import Timeout

from ..rules import Reason, Refused
from ..store import bin, recovery, snapshots
from ..store.database import Damaged, connect, pragma, transaction
from ..store.folder import Folder
from ..store.schema import VERSION

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

TAP_WAIT = 0.25  # A tap waits this many seconds for another program, and is then refused.
SNAPSHOT_GAP = 4  # Snapshots are at least this many seconds apart.
SNAPSHOT_SHARE = 0.1  # Those of a large ledger are further apart, and take at most this share of the time.
TIDY_GAP = 3600
TIDY_BATCH = 100

log = logging.getLogger(__name__)


class Ledger:
    """Whatever goes wrong with it is raised as `Refused`, with the cause as its reason."""

    def __init__(self, folder: Folder, say: Callable[[str], object] = log.warning) -> None:
        recovery.prepare(folder, say)
        self.folder = folder
        self._db, self._inode = connect(folder.ledger), folder.ledger.stat().st_ino
        self._db.execute(f"PRAGMA busy_timeout = {TAP_WAIT * 1000:.0f}")
        self._db.execute("PRAGMA cache_size = -16000")  # With 16 MB, a long job keeps its indexes in memory.
        # The upkeep empties the log each second. In between, a long job would do so every few transactions.
        self._db.execute("PRAGMA wal_autocheckpoint = 5000")  # pages, which make 20 MB
        self.last_recovery = recovery.last_recovery(self._db)
        self._writing, self._copying = folder.writing(), asyncio.Lock()
        self._trouble: Reason | None = None
        self._snapshot_due = self._log_has_changes = True
        self._next_snapshot = self._tidied_at = -float("inf")

    def read(self, job: Job[T]) -> T:
        """Run a few quick statements on the event loop."""
        with self._refusing():
            return job(self._db)

    def write(self, job: Job[T], durable: bool = True) -> T:
        """Run a short transaction. It outlasts a killed process, and if `durable` a power cut too."""
        if self._trouble == Reason.LEDGER_DAMAGED:  # The next start would set aside whatever was written.
            raise Refused(self._trouble)
        with self._refusing(), self._writing.acquire(TAP_WAIT, poll_interval=0.005):
            self._check_file()
            self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            with transaction(self._db):
                result = job(self._db)
        self._trouble, self._log_has_changes = None, True
        return result

    def try_writing(self) -> None:
        """Raise `Refused` if a tap could not be saved now."""
        self.write(lambda db: db.execute(f"PRAGMA user_version = {VERSION}"), durable=False)

    async def ask(self, job: Job[T]) -> T:
        """Run a long read in a worker."""

        def work() -> T:
            self._check_file()
            with closing(connect(self.folder.ledger, "ro")) as db:
                return job(db)

        with self._refusing():
            return await asyncio.to_thread(work)

    def want_snapshot(self) -> None:
        self._snapshot_due = True

    async def clear_copies(self) -> None:
        """Leave nothing that was deleted in the snapshots or in SQLite's log."""
        await self._take_snapshot(alone=True)
        with contextlib.suppress(Refused):  # The upkeep tries again.
            self._empty_log()

    async def upkeep(self, after_tidying: Callable[[], Awaitable[object]] | None = None) -> None:
        """Tidy the bin, empty the log, and take a snapshot that is due. The server calls it every second.

        The bin is tidied at the start, and then once an hour.
        """
        with contextlib.suppress(Refused):
            if time.monotonic() - self._tidied_at >= TIDY_GAP:
                has_more = self.write(lambda db: bin.tidy(db, time.time(), TIDY_BATCH), durable=False)
                if not has_more:
                    self._tidied_at = time.monotonic()
                    if after_tidying:
                        await after_tidying()
            self._empty_log()
        if self._snapshot_due and (start := time.monotonic()) >= self._next_snapshot:
            self._snapshot_due = False
            try:
                await self._take_snapshot()
            except Refused as refusal:
                self._snapshot_due = refusal.reason != Reason.LEDGER_DAMAGED
            self._next_snapshot = start + max(SNAPSHOT_GAP, (time.monotonic() - start) / SNAPSHOT_SHARE)

    def close(self) -> None:
        with contextlib.suppress(Refused), self._refusing():
            if self._snapshot_due and self._trouble != Reason.LEDGER_DAMAGED:
                snapshots.take(self.folder)
        self._db.close()

    async def _take_snapshot(self, alone: bool = False) -> None:
        async with self._copying:
            with self._refusing():
                await asyncio.to_thread(snapshots.take, self.folder, alone=alone)

    def _empty_log(self) -> None:
        """Move the log into the main file. Damage shows there, while a damaged log is silently cut short."""
        if self._log_has_changes:
            with self._refusing(), self._writing.acquire(0):
                self._db.execute("PRAGMA busy_timeout = 0")  # A reader that is in the way must delay no tap.
                try:
                    self._log_has_changes = bool(pragma(self._db, "wal_checkpoint(TRUNCATE)"))
                finally:
                    self._db.execute(f"PRAGMA busy_timeout = {TAP_WAIT * 1000:.0f}")

    def _check_file(self) -> None:
        """SQLite would go on writing to a ledger that has been deleted or emptied."""
        with contextlib.suppress(FileNotFoundError):
            file = self.folder.ledger.stat()
            if file.st_size and file.st_ino == self._inode:
                return
        raise Damaged("the ledger's file is gone")

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code, reason = getattr(error, "sqlite_errorcode", 0) & 0xFF, Reason.DISK_REFUSES
            if isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                reason = Reason.LEDGER_DAMAGED
            elif isinstance(error, Timeout) or code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                reason = Reason.LEDGER_LOCKED
            if self._trouble not in (reason, Reason.LEDGER_DAMAGED):
                log.warning("Scores cannot be saved: %s", error)
                self._trouble = reason
            raise Refused(reason, error) from error
