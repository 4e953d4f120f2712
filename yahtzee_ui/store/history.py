"""One scoreboard's matches. Each call has a connection of its own, so it can run in a worker thread."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from ..stats import Score
from . import copies, database
from .checks import Unreadable
from .codec import decode
from .copies import TABLES, Copy, Rows
from .folder import Folder

PAGE = 20


class Page(NamedTuple):
    copies: list[Copy]
    more: bool


class Merged(NamedTuple):
    added: int
    updated: int
    known: int


class History:
    def __init__(self, folder: Folder, owner: str) -> None:
        self.folder = folder
        self.owner = owner
        self.found_unreadable = False  # set when a record had to be set aside

    def page(self, number: int, name: str | None = None, rules: str | None = None, hide: str = "") -> Page:
        """Matches with at least one locked box, newest first. Pages count from 1."""
        with self._open() as db:
            ids = db.execute(
                "SELECT match_id FROM matches m WHERE owner = :owner AND listed = 1 AND match_id != :hide"
                " AND (:rules IS NULL OR rules = :rules) AND (:name IS NULL OR EXISTS"
                " (SELECT 1 FROM players WHERE owner = :owner AND match_id = m.match_id AND name = :name))"
                " ORDER BY played DESC LIMIT :limit OFFSET :skip",
                {"owner": self.owner, "hide": hide, "rules": rules, "name": name}
                | {"limit": PAGE + 1, "skip": (number - 1) * PAGE},
            ).fetchall()
            return Page(list(self._copies(db, ids[:PAGE])), more=len(ids) > PAGE)

    def copy(self, match_id: str) -> Copy | None:
        with self._open() as db:
            return next(self._copies(db, [(match_id,)]), None)

    def every(self) -> Iterator[Copy]:
        """Oldest first, read one at a time."""
        with self._open() as db:
            query = "SELECT match_id FROM matches WHERE owner = ? AND listed = 1 ORDER BY played"
            yield from self._copies(db, db.execute(query, (self.owner,)).fetchall())

    def names(self) -> list[str]:
        with self._open() as db:
            query = "SELECT DISTINCT name FROM players WHERE owner = ? ORDER BY name"
            return [name for (name,) in db.execute(query, (self.owner,))]

    def scores(self, rules: str) -> list[Score]:
        with self._open() as db:
            query = f"SELECT {copies.SCORE_COLUMNS} FROM scores WHERE owner = ? AND rules = ?"
            return [copies.score_from(row) for row in db.execute(query, (self.owner, rules))]

    def latest_score(self) -> tuple[str, str] | None:
        """The player and rule set of the scoreboard's own last finished game."""
        with self._open() as db:
            query = "SELECT name, rules FROM scores WHERE owner = ? AND own ORDER BY at DESC, seat LIMIT 1"
            latest: tuple[str, str] | None = db.execute(query, (self.owner,)).fetchone()
            return latest

    def delete(self, match_id: str) -> None:
        with self._open() as db, database.transaction(db):
            copies.delete(db, self.owner, match_id)

    def delete_all(self, besides: str = "") -> None:
        with self._open() as db, database.transaction(db):
            for table in TABLES:
                db.execute(f"DELETE FROM {table} WHERE owner = ? AND match_id != ?", (self.owner, besides))

    def merge(self, incoming: Iterable[Rows]) -> Merged:
        """Add what is new and update what is newer, all or nothing."""
        newest: dict[str, Rows] = {}
        for rows in incoming:
            if rows.match_id not in newest or rows.progress > newest[rows.match_id].progress:
                newest[rows.match_id] = rows
        with self._open() as db:
            # Rows wait in temporary tables, so that play is locked out of the ledger only for the copy.
            db.execute("BEGIN")
            for table in TABLES:
                db.execute(f"CREATE TEMP TABLE {table} AS SELECT * FROM main.{table} WHERE 0")
            for rows in newest.values():
                copies.insert(db, self.owner, rows, schema="temp")
            db.execute("COMMIT")
            with database.transaction(db):
                return self._copy_staged(db, len(newest))

    def _copy_staged(self, db: sqlite3.Connection, staged: int) -> Merged:
        db.execute(
            "CREATE TEMP TABLE wanted AS SELECT match_id, old.played IS NULL AS is_new"
            " FROM temp.matches new LEFT JOIN main.matches old USING (owner, match_id)"
            " WHERE old.played IS NULL"
            " OR (new.finished, new.played, new.revision) > (old.finished, old.played, old.revision)"
        )
        for table in TABLES:
            wanted = "match_id IN (SELECT match_id FROM wanted)"
            db.execute(f"DELETE FROM main.{table} WHERE owner = ? AND {wanted}", (self.owner,))
            db.execute(f"INSERT INTO main.{table} SELECT * FROM temp.{table} WHERE {wanted}")
        changed, added = db.execute("SELECT count(*), coalesce(sum(is_new), 0) FROM wanted").fetchone()
        return Merged(added, changed - added, staged - changed)

    def move_to(self, other: "History") -> None:
        """Hand every match to another scoreboard, and send this one's browsers after them."""
        other.merge(map(copies.rows_of, self.every()))
        with self._open() as db, database.transaction(db):
            db.execute("UPDATE boards SET moved_to = ? WHERE moved_to = ?", (other.owner, self.owner))
            db.execute("REPLACE INTO boards (owner, moved_to) VALUES (?, ?)", (self.owner, other.owner))
        self.delete_all()

    def _copies(self, db: sqlite3.Connection, ids: list[tuple[str]]) -> Iterator[Copy]:
        for (match_id,) in ids:
            query = "SELECT CAST(body AS BLOB), seat FROM matches WHERE owner = ? AND match_id = ?"
            for body, seat in db.execute(query, (self.owner, match_id)).fetchall():
                try:
                    yield Copy(decode(body), seat)
                except Unreadable:
                    self.found_unreadable = True
                    if self.folder.keep_record(body):
                        self.delete(match_id)

    def _open(self) -> closing[sqlite3.Connection]:
        return closing(database.connect(self.folder))
