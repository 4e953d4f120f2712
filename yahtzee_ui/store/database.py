"""The ledger: its tables, connecting, and rows that show when they are damaged."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from ..rules import RULE_SETS

VERSION = 3
BOXES = list(dict.fromkeys(box for rules in RULE_SETS.values() for box in rules.boxes))

# Every row begins with a checksum of its other values, because SQLite does not notice a changed one.
# `cards` is derived from `matches`. It is not part of the format: if its columns change, it is rebuilt.
SCHEMA = [
    "CREATE TABLE scoreboards (checksum INTEGER, scoreboard TEXT PRIMARY KEY, name TEXT, invitation TEXT,"
    " standings TEXT, moved_to TEXT, backed_up REAL)",
    "CREATE TABLE members (checksum INTEGER, scoreboard TEXT, device TEXT, table_id TEXT, person TEXT,"
    " role TEXT, label TEXT, joined REAL, opened REAL, UNIQUE (device, scoreboard))",
    "CREATE INDEX members_by_scoreboard ON members (scoreboard)",
    "CREATE TABLE tables (checksum INTEGER, scoreboard TEXT, id TEXT, match_id TEXT, code TEXT, sharing TEXT,"
    " UNIQUE (scoreboard, id))",
    "CREATE INDEX tables_by_code ON tables (code)",
    "CREATE TABLE people (checksum INTEGER, scoreboard TEXT, id TEXT, name TEXT, colour INTEGER, seen REAL,"
    " same_as TEXT, changed REAL, UNIQUE (scoreboard, id))",
    "CREATE TABLE matches (checksum INTEGER, scoreboard TEXT, id TEXT, origin TEXT, revision INTEGER,"
    " played REAL, rules TEXT, ended INTEGER, begun INTEGER, own_seat INTEGER, trail TEXT, body TEXT,"
    " UNIQUE (scoreboard, id))",
    "CREATE INDEX matches_by_time ON matches (scoreboard, begun, played, rules, ended, origin, id)",
    "CREATE INDEX matches_by_origin ON matches (scoreboard, origin)",
    "CREATE TABLE links (checksum INTEGER, scoreboard TEXT, digest TEXT PRIMARY KEY, expires REAL)",
    "CREATE TABLE notices (checksum INTEGER, scoreboard TEXT, kind TEXT, detail TEXT,"
    " UNIQUE (scoreboard, kind, detail))",
    "CREATE TABLE cards (checksum INTEGER, scoreboard TEXT, rules TEXT, status TEXT, person TEXT,"
    " rivals TEXT, match_id TEXT, game INTEGER, seat INTEGER, origin TEXT, time REAL, at TEXT,"
    " name TEXT, way TEXT, coached INTEGER, own INTEGER, won_among TEXT, first INTEGER, yahtzees INTEGER,"
    " note TEXT, imported TEXT, upper INTEGER, upper_bonus INTEGER, lower INTEGER,"
    f" extra_bonus INTEGER, total INTEGER, {', '.join(f'{box} INTEGER' for box in BOXES)},"
    " PRIMARY KEY (scoreboard, rules, status, person, rivals, match_id, game, seat)) WITHOUT ROWID",
    "CREATE INDEX cards_by_origin ON cards (scoreboard, origin, own)",
    "CREATE INDEX cards_by_total ON cards (scoreboard, rules, status, total DESC, time, own)",
    "CREATE INDEX cards_that_won ON cards (scoreboard, person, rivals, won_among)"
    " WHERE won_among IS NOT NULL",
    "CREATE INDEX cards_by_person ON cards (scoreboard, person, time, match_id, game, total, upper_bonus,"
    " yahtzees) WHERE status = 'finished'",
    "CREATE INDEX cards_noted ON cards (scoreboard, note) WHERE note != ''",
    "CREATE INDEX cards_imported ON cards (scoreboard, imported) WHERE imported IS NOT NULL",
    "CREATE INDEX cards_by_time ON cards (scoreboard, rules, status, time)",
    "CREATE INDEX cards_in_contests ON cards (scoreboard, rules, person, time, first)"
    " WHERE first IS NOT NULL",
]
TABLES = ("scoreboards", "members", "tables", "people", "matches", "links", "notices", "cards")
ONE_OF = "IN (SELECT value FROM json_each(?))"  # its value is a list as JSON


class Damaged(sqlite3.DatabaseError):
    """A row is not as it was written."""


def uri(path: PurePath, mode: str) -> str:
    """`Path.as_uri` would put a UNC path's server where SQLite refuses it."""
    posix = path.as_posix()
    return f"file://{quote(posix if posix.startswith('/') else f'/{posix}', safe='/:')}?mode={mode}"


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    db = sqlite3.connect(uri(path.absolute(), mode), uri=True, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    db.text_factory = lambda data: data.decode(errors="surrogateescape")  # the checksum reports the damage
    db.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
    return db


def pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


@contextlib.contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


class ScoreboardRows(NamedTuple):
    """One scoreboard's part of the ledger. Whatever takes one can raise `sqlite3.Error`."""

    db: sqlite3.Connection
    scoreboard: str

    def query(self, statement: str, *values: object) -> sqlite3.Cursor:
        """The statement's first `?` is the scoreboard."""
        return self.db.execute(statement, (self.scoreboard, *values))

    def select(self, table: str, where: str = "1", *values: object) -> list[sqlite3.Row]:
        return select(self.db, table, f"scoreboard = ? AND {where}", self.scoreboard, *values)

    def distinct(self, table: str, column: str, where: str = "1") -> list[str]:
        """The values of a column that follows `scoreboard` in an index. It leaps from each to the next."""
        values, after = (
            [""],
            f"SELECT min({column}) FROM {table} WHERE scoreboard = ? AND {column} > ? AND {where}",
        )
        while (value := self.query(after, values[-1]).fetchone()[0]) is not None:
            values.append(value)
        return values[1:]

    def put(self, table: str, *rows: Sequence[object]) -> None:
        put(self.db, table, *((self.scoreboard, *row) for row in rows))

    def delete(self, table: str, where: str = "1", *values: object) -> None:
        self.query(f"DELETE FROM {table} WHERE scoreboard = ? AND {where}", *values)


def put(db: sqlite3.Connection, table: str, *rows: Sequence[object], on_conflict: str = "REPLACE") -> None:
    """Write rows, each in place of any with its key. A value must have its column's type: no bools."""
    if rows:
        statement = f"INSERT OR {on_conflict} INTO {table} VALUES (?{',?' * len(rows[0])})"
        db.executemany(statement, [(checksum(row), *row) for row in rows])


def select(db: sqlite3.Connection, table: str, where: str, *values: object) -> list[sqlite3.Row]:
    """Whole rows, or `Damaged`."""
    return checked(db.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall())


def checked(rows: list[sqlite3.Row]) -> list[sqlite3.Row]:
    if not all(map(is_intact, rows)):
        raise Damaged("a row does not match its checksum")
    return rows


def is_intact(row: sqlite3.Row) -> bool:
    return bool(row[0] == checksum(row[1:]))


def checksum(values: Sequence[object]) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode(errors="surrogatepass"))
