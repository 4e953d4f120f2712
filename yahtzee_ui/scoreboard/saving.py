"""The only writer: one queue of what the ledger still lacks, retried until the ledger has it."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from ..rules import Reason, Refused
from ..store.database import ScoreboardRows
from ..store.format import Copy
from .ledger import Job, Ledger

T = TypeVar("T")

SOON = 0.15  # seconds that dice in hand wait, so that the keys of all tables share one write

log = logging.getLogger(__name__)


class _Item(NamedTuple):
    write: Callable[[ScoreboardRows], object]
    copy: Copy | None


class Saving:
    def __init__(self, ledger: Ledger, on_trouble: Callable[[], object]) -> None:
        """`on_trouble` is called when `trouble` changes."""
        self.trouble: Reason | None = None  # why the queue could not be written
        self._ledger, self._on_trouble = ledger, on_trouble
        self._queue: dict[tuple[str, str], _Item] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._log_has_scores = False

    def add(
        self, scoreboard: str, what: str, write: Callable[[ScoreboardRows], object], copy: Copy | None = None
    ) -> None:
        """Queue a write, in place of an earlier one of the same thing. `copy` is the match that it holds."""
        self._queue[scoreboard, what] = _Item(write, copy)
        self._catch_up_soon()

    def unsaved(self, scoreboard: str) -> dict[str, Copy]:
        """The scoreboard's matches in the queue, by id."""
        copies = (item.copy for (owner, _), item in self._queue.items() if owner == scoreboard)
        return {copy.match.id: copy for copy in copies if copy}

    def flush(self, durable: bool = True) -> None:
        """Write the queue now. If the ledger refuses, it stays, and `trouble` says why."""
        if self._queue:
            with contextlib.suppress(Refused):
                self.write(lambda db: None, durable)

    def write(self, job: Job[T], durable: bool = True) -> T:
        """Write the queue, then a change that must not be left waiting. Raises `Refused` if it cannot."""

        def run(db: sqlite3.Connection) -> T:
            for (scoreboard, _), item in self._queue.items():
                item.write(ScoreboardRows(db, scoreboard))
            return job(db)

        durable = durable or bool(self.trouble)
        try:
            result = self._ledger.write(run, durable)
        except Refused as refusal:
            if self._queue and refusal.reason != self.trouble:
                log.warning("Scores are not being saved: %s", refusal.detail or refusal)
                self._set_trouble(refusal.reason)
            raise
        self._queue.clear()
        if durable:
            self._log_has_scores = True
            self._catch_up_soon()
        if self.trouble:
            self._ledger.want_snapshot()
            self._set_trouble(None)
        return result

    def catch_up(self) -> None:
        """Write what is waiting. It runs soon after each change, and the server calls it every second."""
        self.flush(durable=False)
        # SQLite drops the rest of a damaged log without a word, so locked boxes must not stay there.
        self._log_has_scores = self._log_has_scores and not self._ledger.empty_log()

    def close(self) -> None:
        self.flush()
        if self._timer:
            self._timer.cancel()

    def _catch_up_soon(self) -> None:
        def run() -> None:
            self._timer = None
            self.catch_up()

        with contextlib.suppress(RuntimeError):  # the loop has ended, and `close` is to come
            self._timer = self._timer or asyncio.get_running_loop().call_later(SOON, run)

    def _set_trouble(self, trouble: Reason | None) -> None:
        self.trouble = trouble
        self._on_trouble()
