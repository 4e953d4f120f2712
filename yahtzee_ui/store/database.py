"""Connecting to the ledger, and reading and writing one scoreboard's rows."""

import contextlib
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple

ONE_OF = "IN (SELECT value FROM json_each(?))"  # Its value is a list, written as JSON.


class Damaged(sqlite3.DatabaseError):
    """The ledger does not hold what was written to it."""


def uri(path: PurePath, mode: str) -> str:
    """SQLite refuses a URI that names a host, so the host of a network folder becomes part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + f"?mode={mode}"


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    db = sqlite3.connect(uri(path.absolute(), mode), uri=True, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it.
    db.execute("PRAGMA secure_delete = ON")  # What is deleted must not linger in the file.
    return db


def pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


@contextlib.contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def checksum(body: str | bytes) -> int:
    """SQLite does not notice a changed value, so a match's body is kept with this."""
    return zlib.crc32(body.encode(errors="surrogatepass") if isinstance(body, str) else body)


class ScoreboardRows(NamedTuple):
    """One scoreboard's part of the ledger. A function that takes one can raise `sqlite3.Error`."""

    db: sqlite3.Connection
    scoreboard: str

    def query(self, statement: str, *values: object) -> sqlite3.Cursor:
        """Run a statement whose first `?` is the scoreboard."""
        return self.db.execute(statement, (self.scoreboard, *values))

    def select(self, table: str, where: str = "1", *values: object) -> list[sqlite3.Row]:
        return self.query(f"SELECT * FROM {table} WHERE scoreboard = ? AND {where}", *values).fetchall()

    def distinct(self, table: str, column: str, where: str = "1") -> list[str]:
        """Return the values of a column that follows `scoreboard` in an index, without reading each row."""
        values = [""]
        after = f"SELECT min({column}) FROM {table} WHERE scoreboard = ? AND {column} > ? AND {where}"
        while (value := self.query(after, values[-1]).fetchone()[0]) is not None:
            values.append(value)
        return values[1:]

    def put(self, table: str, *rows: Sequence[object]) -> None:
        """Write rows, each in place of any with its key. A row has every value after `scoreboard`."""
        if rows:
            statement = f"INSERT OR REPLACE INTO {table} VALUES (?{',?' * len(rows[0])})"
            self.db.executemany(statement, [(self.scoreboard, *row) for row in rows])

    def update(self, table: str, key: str, **values: object) -> None:
        """Set some values of the row whose `id` is `key`."""
        changes = ", ".join(f"{name} = ?{number}" for number, name in enumerate(values, 3))
        self.query(f"UPDATE {table} SET {changes} WHERE scoreboard = ?1 AND id = ?2", key, *values.values())

    def delete(self, table: str, where: str = "1", *values: object) -> None:
        self.query(f"DELETE FROM {table} WHERE scoreboard = ? AND {where}", *values)
