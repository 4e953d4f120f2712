"""The app's own copies of the ledger."""

import sqlite3
import time
import uuid
from contextlib import closing
from pathlib import Path

from .database import Damaged, checksum, connect, pragma
from .folder import Folder
from .schema import VERSION

MOST_SNAPSHOTS = 5
SNAPSHOT_DAYS = 30


def take(folder: Folder, label: str = "", alone: bool = False) -> None:
    """Copy the ledger and thin the older copies, or with `alone` delete them. Raises `Damaged`."""
    folder.snapshots.mkdir(exist_ok=True)
    partial = folder.snapshots / f"partial-{uuid.uuid4().hex}"
    try:
        copy_ledger(folder, partial)
        # They are numbered, because a clock can step back.
        number = max((int(path.name[:8]) for path in folder.snapshot_files()), default=0) + 1
        partial.replace(folder.snapshots / f"{number:08}-{label or time.strftime('%Y-%m-%d')}.sqlite3")
    finally:
        partial.unlink(missing_ok=True)
    # The newest two stay, and the last of each earlier day.
    paths = folder.snapshot_files()
    last_of_day = {path.name[9:]: path for path in reversed(paths)}.values()
    kept = sorted({*paths[:2], *last_of_day}, reverse=True)[:MOST_SNAPSHOTS]
    for path in paths[1:]:
        if alone or path not in kept or time.time() - path.stat().st_mtime > SNAPSHOT_DAYS * 86400:
            path.unlink()


def copy_ledger(folder: Folder, to: Path, journal: str = "DELETE") -> None:
    """Copy the ledger, which may be in use, to one new file. Raises `Damaged` if the copy is unsound."""
    with closing(connect(folder.ledger, "ro")) as ledger, closing(connect(to, "rwc")) as copy:
        # This read raises if the ledger is locked, where `backup` would wait forever.
        if not pragma(ledger, "user_version"):
            raise Damaged("the ledger is empty")
        ledger.backup(copy)
        copy.execute(f"PRAGMA journal_mode = {journal}")
        check(copy)


def check(db: sqlite3.Connection) -> None:
    """Raise `Damaged` unless SQLite finds the file sound and every match has its checksum."""
    if pragma(db, "integrity_check") != "ok":
        raise Damaged("the ledger fails SQLite's check")
    if pragma(db, "user_version") == VERSION:
        for expected, body in db.execute("SELECT checksum, CAST(body AS BLOB) FROM matches"):
            if checksum(body or b"") != expected:
                raise Damaged("a match does not have its checksum")
