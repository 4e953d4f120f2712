"""The ledger's SQLite file: its tables, connecting to it, and what happens to a damaged one."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .folder import Folder

VERSION = 1
TELL_FOR = 30 * 24 * 3600  # how long browsers are told about a ledger that was set aside

# `players` and `scores` are derived from `matches`, and written in the same transaction.
SCHEMA = f"""
BEGIN;
CREATE TABLE boards (
    owner TEXT PRIMARY KEY, match_id TEXT, code TEXT UNIQUE, active TEXT, guests TEXT, moved_to TEXT
);
CREATE TABLE matches (
    owner TEXT NOT NULL, match_id TEXT NOT NULL,
    finished INTEGER NOT NULL, played REAL NOT NULL, revision INTEGER NOT NULL,
    rules TEXT NOT NULL, listed INTEGER NOT NULL, seat INTEGER, body TEXT NOT NULL,
    UNIQUE (owner, match_id)
);
CREATE INDEX matches_by_time ON matches (owner, listed, played, rules, match_id);
CREATE TABLE players (
    owner TEXT, match_id TEXT, name TEXT, PRIMARY KEY (owner, match_id, name)
) WITHOUT ROWID;
CREATE INDEX players_by_name ON players (owner, name);
CREATE TABLE scores (
    owner TEXT, match_id TEXT, game INTEGER, seat INTEGER, name TEXT, total INTEGER, at TEXT,
    bonus INTEGER, yahtzees INTEGER, points TEXT, rules TEXT, own INTEGER,
    PRIMARY KEY (owner, match_id, game, seat)
) WITHOUT ROWID;
CREATE INDEX scores_by_total ON scores (owner, rules, own, total DESC, at);
CREATE TABLE links (digest TEXT PRIMARY KEY, owner TEXT NOT NULL, expires REAL NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""


def prepare(folder: Folder) -> None:
    """Make sure that there is a sound ledger. A damaged or newer one is moved away untouched."""
    if folder.ledger.exists() and not _is_sound(folder.ledger):
        aside = folder.set_aside / f"ledger-{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**9:09}"
        aside.mkdir(parents=True)
        for path in list(folder.path.glob(f"{folder.ledger.name}*")):
            path.rename(aside / path.name)
    if not folder.ledger.exists():
        with closing(sqlite3.connect(folder.ledger)) as database:
            database.executescript(SCHEMA)
            database.execute("PRAGMA journal_mode = WAL")


def lately_set_aside(folder: Folder) -> Path | None:
    latest = max(folder.set_aside.glob("ledger-*"), default=None)
    return latest if latest and time.time() - latest.stat().st_mtime < TELL_FOR else None


def connect(folder: Folder) -> sqlite3.Connection:
    database = sqlite3.connect(
        f"{folder.ledger.resolve().as_uri()}?mode=rw",
        uri=True,
        timeout=5,
        isolation_level=None,
        check_same_thread=False,  # a streamed download moves between worker threads
    )
    database.execute("PRAGMA synchronous = FULL")
    return database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _is_sound(path: Path) -> bool:
    try:
        # Read-only, so that looking cannot change a file that is about to be set aside.
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            return bool(version == VERSION and database.execute("PRAGMA quick_check").fetchone()[0] == "ok")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise  # the disk's fault, not the file's
        return False
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False
