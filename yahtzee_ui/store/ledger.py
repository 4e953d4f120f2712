"""The ledger as play uses it: a few quick statements, on the event loop, before the screen changes."""

import json
import logging
import sqlite3
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from ..game import Sharing
from ..stats import Score
from . import copies, database
from .copies import Rows
from .folder import Folder

log = logging.getLogger(__name__)


class Ledger:
    def __init__(self, folder: Folder) -> None:
        database.prepare(folder)
        self.folder = folder
        self.set_aside = database.lately_set_aside(folder)
        self._database = database.connect(folder)

    def close(self) -> None:
        self._database.close()

    def save(
        self,
        owner: str,
        match_id: str,
        sharing: Sharing | None,
        changed: Iterable[tuple[str, Rows]],
        durable: bool,
    ) -> None:
        """Write a board and the changed copies, each with its owner, all or nothing.

        Raises `sqlite3.Error`. Either way it outlasts a killed process; `durable` waits for the disk too.
        """
        shared = (sharing.code, sharing.active.isoformat(), json.dumps(sharing.guests)) if sharing else None
        self._database.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        with database.transaction(self._database):
            for holder, rows in changed:
                copies.delete(self._database, holder, rows.match_id)
                copies.insert(self._database, holder, rows)
            self._database.execute(
                "INSERT INTO boards VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT (owner) DO UPDATE SET"
                " match_id = excluded.match_id, code = excluded.code, active = excluded.active,"
                " guests = excluded.guests",
                (owner, match_id, *(shared or (None,) * 3)),
            )
            self._database.execute(
                "DELETE FROM matches WHERE owner = ? AND listed = 0 AND match_id != ?", (owner, match_id)
            )

    def in_play(self, owner: str) -> str | None:
        """The id of the match on this scoreboard's table."""
        row = self._one("SELECT match_id FROM boards", owner)
        return row[0] if row else None

    def sharing(self, owner: str) -> Sharing | None:
        row = self._one("SELECT code, active, guests FROM boards", owner)
        return Sharing(row[0], datetime.fromisoformat(row[1]), json.loads(row[2])) if row and row[0] else None

    def moved_to(self, owner: str) -> str | None:
        row = self._one("SELECT moved_to FROM boards", owner)
        return row[0] if row else None

    def host_of(self, code: str) -> str | None:
        rows = self._read("SELECT owner FROM boards WHERE code = ?", code)
        return rows[0][0] if rows else None

    def hosts_of(self, guest: str) -> list[str]:
        return [row[0] for row in self._read("SELECT owner FROM boards WHERE instr(guests, ?)", guest)]

    def best(self, owner: str, rules: str, besides: str) -> Score | None:
        """The best record outside the match `besides`."""
        rows = self._read(
            f"SELECT {copies.SCORE_COLUMNS} FROM scores"
            " WHERE owner = ? AND rules = ? AND own = 1 AND match_id != ? ORDER BY total DESC, at LIMIT 1",
            owner,
            rules,
            besides,
        )
        return copies.score_from(rows[0]) if rows else None

    def _one(self, select: str, owner: str) -> Any:
        rows = self._read(f"{select} WHERE owner = ?", owner)
        return rows[0] if rows else None

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:  # play goes on from user storage; the next write shows the warning
            log.warning("The ledger could not be read: %s", error)
            return []
