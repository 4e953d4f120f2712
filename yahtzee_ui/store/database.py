"""The data folder and its ledger: the tables, connecting, and rows that show when they are damaged."""

import hashlib
import os
import secrets
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from filelock import FileLock

from ..rules import RULE_SETS

VERSION = 2
BOXES = list(dict.fromkeys(box for rules in RULE_SETS.values() for box in rules.boxes))

# Every row begins with a checksum of its other values, because SQLite does not notice a changed one.
# `cards` is derived from `matches`. It is not part of the format: if its columns change, it is rebuilt.
SCHEMA = [
    "CREATE TABLE scoreboards (checksum INTEGER, id TEXT PRIMARY KEY, match_id TEXT, code TEXT,"
    " sharing TEXT, moved_to TEXT)",
    "CREATE INDEX scoreboards_by_code ON scoreboards (code)",
    "CREATE TABLE people (checksum INTEGER, scoreboard TEXT, id TEXT, name TEXT, colour INTEGER, seen REAL,"
    " same_as TEXT, UNIQUE (scoreboard, id))",
    "CREATE TABLE matches (checksum INTEGER, scoreboard TEXT, id TEXT, origin TEXT, revision INTEGER,"
    " played REAL, rules TEXT, listed INTEGER, own_seat INTEGER, trail TEXT, body TEXT,"
    " UNIQUE (scoreboard, id))",
    "CREATE INDEX matches_by_time ON matches (scoreboard, listed, played, rules, origin, id)",
    "CREATE INDEX matches_by_origin ON matches (scoreboard, origin)",
    "CREATE TABLE links (checksum INTEGER, digest TEXT PRIMARY KEY, scoreboard TEXT, expires REAL)",
    "CREATE TABLE notices (checksum INTEGER, scoreboard TEXT, kind TEXT, detail TEXT,"
    " UNIQUE (scoreboard, kind, detail))",
    "CREATE TABLE cards (checksum INTEGER, scoreboard TEXT, rules TEXT, status TEXT, person TEXT,"
    " rivals TEXT, match_id TEXT, game INTEGER, seat INTEGER, origin TEXT, time REAL, at TEXT,"
    " name TEXT, way TEXT, coached INTEGER, own INTEGER, won INTEGER, first INTEGER, yahtzees INTEGER,"
    " upper INTEGER, upper_bonus INTEGER, lower INTEGER,"
    f" extra_bonus INTEGER, total INTEGER, {', '.join(f'{box} INTEGER' for box in BOXES)},"
    " PRIMARY KEY (scoreboard, rules, status, person, rivals, match_id, game, seat)) WITHOUT ROWID",
    "CREATE INDEX cards_by_origin ON cards (scoreboard, origin, own)",
    "CREATE INDEX cards_by_total ON cards (scoreboard, rules, status, total DESC, time, own)",
    "CREATE INDEX cards_that_won ON cards (scoreboard, person, rivals) WHERE won",
    "CREATE INDEX cards_by_time ON cards (scoreboard, rules, status, time)",
    "CREATE INDEX cards_in_contests ON cards (scoreboard, rules, person, time, first)"
    " WHERE first IS NOT NULL",
]
TABLES = ("scoreboards", "people", "matches", "links", "notices", "cards")


class Damaged(sqlite3.DatabaseError):
    """A row is not as it was written."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = path / "ledger.sqlite3"
        self.snapshots = path / "snapshots"
        self.browsers = path / "browsers"  # NiceGUI's `app.storage.user` files
        self.set_aside = path / "set-aside"
        self.address = path / "address.json"  # how it was last started, for `recover` and a second start

    def claim(self) -> FileLock:
        """Take the folder for this process. Raises `filelock.Timeout` if another has it, else `OSError`."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not `tempfile`: on Windows it tries name after name in a folder that it may not write to.
        probe = self.path / f"probe-{os.getpid()}"
        probe.touch()
        probe.unlink()
        lock = FileLock(self.path / "lock")
        lock.acquire(blocking=False)
        return lock

    def secret(self) -> str:
        """What signs the cookies. Made once, because a new one would orphan every browser."""
        path = self.path / "secret"
        if not path.exists() or not path.read_bytes().strip():
            with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as new:  # mode 600
                new.write(secrets.token_hex(32))
                new.flush()
                os.fsync(new.fileno())
            Path(new.name).replace(path)
        return path.read_text("latin-1").strip()

    def put_aside(self, damaged: str) -> None:
        """Copy what could not be read to where nothing overwrites it. Raises `OSError`."""
        data = damaged.encode(errors="backslashreplace")
        self.set_aside.mkdir(exist_ok=True)
        (self.set_aside / f"match-{hashlib.sha256(data).hexdigest()[:16]}.json").write_bytes(data)


def uri(path: PurePath, mode: str) -> str:
    """`Path.as_uri` would put a UNC path's server where SQLite refuses it."""
    posix = path.as_posix()
    return f"file://{quote(posix if posix.startswith('/') else f'/{posix}', safe='/:')}?mode={mode}"


def connect(path: Path, mode: str = "rw", wait: float = 5) -> sqlite3.Connection:
    """`wait` is how many seconds a write waits for another."""
    # A streamed download moves between worker threads.
    db = sqlite3.connect(
        uri(path.absolute(), mode), timeout=wait, uri=True, isolation_level=None, check_same_thread=False
    )
    db.row_factory = sqlite3.Row
    db.text_factory = lambda data: data.decode(errors="surrogateescape")  # the checksum reports the damage
    db.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def put(db: sqlite3.Connection, table: str, *rows: Sequence[object]) -> None:
    """Write rows, each in place of any with its key. A value must have its column's type: no bools."""
    if rows:
        statement = f"REPLACE INTO {table} VALUES (?{',?' * len(rows[0])})"
        db.executemany(statement, [(_checksum(row), *row) for row in rows])


def select(db: sqlite3.Connection, table: str, where: str, *values: object) -> list[sqlite3.Row]:
    """Whole rows, or `Damaged`."""
    return checked(db.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall())


def checked(rows: list[sqlite3.Row]) -> list[sqlite3.Row]:
    if not all(map(is_intact, rows)):
        raise Damaged("a row does not match its checksum")
    return rows


def is_intact(row: sqlite3.Row) -> bool:
    return bool(row[0] == _checksum(row[1:]))


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode(errors="surrogatepass"))
