"""The open ledger: its connection, workers for long reads, snapshots, and mending it.

One connection, on the event loop, makes every commit and checkpoint. Two that did so at once could meet
SQLite's WAL-reset bug (3.7.0 to 3.51.2).
"""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from ..rules import Reason, Refused
from ..store import recovery
from ..store.database import Damaged, connect, pragma, transaction
from ..store.folder import Folder
from ..store.format import Newer

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

TAP_WAIT = 0.1  # seconds that a tap waits for another program; after that it is saved later
SNAPSHOT_GAP = 4  # least seconds between snapshots
_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

log = logging.getLogger(__name__)


class Ledger:
    """Whatever goes wrong with it is raised as `Refused`, with the cause as its reason."""

    def __init__(self, folder: Folder, say: Callable[[str], object] = log.warning) -> None:
        recovery.prepare(folder, say)
        self.folder = folder
        self.on_mended: Callable[[], object] = lambda: None
        self._snapshot_due = True
        self._say = say
        self._snapshot_at = -float("inf")
        self._jobs: set[asyncio.Task[object]] = set()
        self._mending: asyncio.Task[None] | None = None
        self._locked = False
        self._open()

    def read(self, job: Job[T]) -> T:
        """A few quick statements, on the event loop."""
        if self._damaged:
            raise Refused(Reason.LEDGER_DAMAGED)
        try:
            return job(self._db)
        except _FAULTS as error:
            raise self._refusal(error) from error

    def write(self, job: Job[T], durable: bool) -> T:
        """A short transaction. It outlasts a killed process; if `durable`, a power cut too."""

        def run(db: sqlite3.Connection) -> T:
            self._check_file()
            db.execute(f"PRAGMA busy_timeout = {0 if self._locked else TAP_WAIT * 1000:.0f}")
            db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            with transaction(db):
                return job(db)

        result, self._locked = self.read(run), False
        return result

    def empty_log(self) -> bool:
        """Move SQLite's log into the ledger's file, where damage shows. False if a reader is in the way."""

        def run(db: sqlite3.Connection) -> bool:
            db.execute("PRAGMA busy_timeout = 0")
            return not pragma(db, "wal_checkpoint(TRUNCATE)")

        with contextlib.suppress(Refused):
            return self.read(run)
        return False

    def want_snapshot(self) -> None:
        self._snapshot_due = True

    async def ask(self, job: Job[T]) -> T:
        """A long read, in a worker. If it meets damage, it runs again once that is mended."""

        def work() -> T:
            self._check_file()
            with closing(connect(self.folder.ledger, "ro")) as db:
                return job(db)

        try:
            return await self._in_worker(work)
        except Refused as refusal:
            if refusal.reason != Reason.LEDGER_DAMAGED:
                raise
        return await self._in_worker(work)

    async def upkeep(self) -> None:
        """Called about once a second: mend the ledger if need be, and take a snapshot if one is due."""
        with contextlib.suppress(Refused):
            with contextlib.suppress(Refused):
                self.read(lambda _: self._check_header())
            await self._mended()
            if self._snapshot_due and time.monotonic() - self._snapshot_at >= SNAPSHOT_GAP:
                self._snapshot_due, self._snapshot_at = False, time.monotonic()
                try:
                    await self._in_worker(lambda: recovery.snapshot(self.folder))
                except Refused:
                    self._snapshot_due = True

    def close(self) -> None:
        if self._snapshot_due and not self._damaged:
            with contextlib.suppress(*_FAULTS):
                recovery.snapshot(self.folder)
        self._close()

    def _open(self) -> None:
        self._db = connect(self.folder.ledger)
        self._db.execute("SELECT 1 FROM scoreboards").fetchone()
        self._db.execute("PRAGMA secure_delete = FAST")  # freed pages are cut off, so need no wiping
        # It stays open, because closing any handle of a file drops the locks that SQLite holds on it.
        self._file = self.folder.ledger.open("rb", buffering=0)
        self._inode = self.folder.ledger.stat().st_ino
        self._damaged = self._surely_damaged = False

    def _close(self) -> None:
        self._db.close()
        self._file.close()

    def _check_header(self) -> None:
        """SQLite's cache and log would hide for a while that the file has been overwritten."""
        self._check_file()
        self._file.seek(0)
        if self._file.read(6) != b"SQLite":
            raise Damaged("the ledger's file is overwritten")

    def _check_file(self) -> None:
        """SQLite would go on writing to a ledger that has been deleted or emptied."""
        with contextlib.suppress(FileNotFoundError):
            file = self.folder.ledger.stat()
            if file.st_size and file.st_ino == self._inode:
                return
        raise Damaged("the ledger's file is gone")

    async def _in_worker(self, work: Callable[[], T]) -> T:
        await self._mended()
        task = asyncio.create_task(asyncio.to_thread(work))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        try:
            return await asyncio.shield(task)
        except _FAULTS as error:
            raise self._refusal(error) from error

    async def _mended(self) -> None:
        if self._damaged:
            self._mending = self._mending or asyncio.create_task(self._mend())
            await asyncio.shield(self._mending)

    async def _mend(self) -> None:
        try:
            if self._jobs:
                await asyncio.wait(self._jobs)
            self._close()
            await asyncio.to_thread(recovery.prepare, self.folder, self._say, self._surely_damaged)
            self._open()
        except (sqlite3.Error, OSError, Newer) as error:
            await asyncio.sleep(SNAPSHOT_GAP)  # before the next try
            raise Refused(Reason.DISK_REFUSES) from error
        finally:
            self._mending = None
        self._snapshot_due = True
        self.on_mended()

    def _refusal(self, error: Exception) -> Refused:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        self._locked = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        # An error message that quotes a damaged schema may not even decode.
        if isinstance(error, Damaged | UnicodeDecodeError) or code in _DAMAGE:
            # A plain error is a lost table or a mistake in a query. Only examining the file tells which.
            self._damaged = True
            self._surely_damaged |= code != sqlite3.SQLITE_ERROR
            return Refused(Reason.LEDGER_DAMAGED, error)
        return Refused(Reason.LEDGER_LOCKED if self._locked else Reason.DISK_REFUSES, error)
