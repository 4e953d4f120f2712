"""Making sure of a sound ledger at the start, and taking snapshots of it."""

import shutil
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from ..text.system import system_text
from . import old_formats
from .database import SCHEMA, TABLES, VERSION, Damaged, connect, is_intact, pragma
from .folder import Folder
from .format import Newer, known_rules
from .rebuilding import rebuild

MOST_SNAPSHOTS = 5
SNAPSHOT_DAYS = 30
_WAL, _ROLLBACK = b"\2\2", b"\1\1"  # the kind of journal, in bytes 18 and 19 of the file


def prepare(folder: Folder, say: Callable[[str], object], suspect: bool = False) -> None:
    """Make sure that there is a sound ledger of today's format. `suspect` has it rebuilt in any case."""
    version, sound, current = _examine(folder.ledger)
    if version > VERSION:
        raise Newer
    for leftover in folder.snapshots.glob("partial-*"):  # from a kill
        leftover.unlink()
    shutil.rmtree(folder.path / "scratch", ignore_errors=True)
    if sound and current and not suspect:
        return
    text = system_text()
    if sound and not suspect:
        say(text("Bringing the saved scores up to this release's format. This happens once."))
        snapshot(folder, label=f"format-{version}")
    elif folder.ledger.exists() or folder.snapshot_files() or any(folder.browsers.glob("*.json")):
        say(
            text(
                "The ledger is damaged or missing, and is being rebuilt. See {folder}",
                folder=folder.set_aside if folder.ledger.exists() else folder.path,
            )
        )
    rebuild(folder, damaged=suspect or not sound)


def snapshot(folder: Folder, label: str = "") -> None:
    """Copy the ledger, which may be in use, and thin the older copies. Raises `Damaged` if it is unsound."""
    folder.snapshots.mkdir(exist_ok=True)
    partial = folder.snapshots / f"partial-{uuid.uuid4().hex}"
    try:
        copy_ledger(folder, partial)  # or damage would be copied until it had pushed out every sound snapshot
        # Numbered, because a clock can step back.
        number = max((int(path.name[:8]) for path in folder.snapshot_files()), default=0) + 1
        partial.replace(folder.snapshots / f"{number:08}-{label or time.strftime('%Y-%m-%d')}.sqlite3")
    finally:
        partial.unlink(missing_ok=True)
    # The newest two stay, and the last of each earlier day.
    paths = folder.snapshot_files()
    last_of_day = {path.name[9:]: path for path in reversed(paths)}.values()
    kept = sorted({*paths[:2], *last_of_day}, reverse=True)[:MOST_SNAPSHOTS]
    for path in paths[1:]:
        if path not in kept or time.time() - path.stat().st_mtime > SNAPSHOT_DAYS * 86400:
            path.unlink()


def copy_ledger(folder: Folder, to: Path, journal: str = "DELETE") -> None:
    """Copy the ledger, which may be in use, to one new file. Raises `Damaged` if it is unsound."""
    with closing(connect(folder.ledger, "ro")) as ledger, closing(connect(to, "rwc")) as copy:
        if not pragma(ledger, "user_version"):  # locked, this raises; `backup` would wait forever
            raise Damaged("the ledger is empty")
        ledger.backup(copy)
        copy.execute(f"PRAGMA journal_mode = {journal}")
        if pragma(copy, "quick_check") != "ok" or not _rows_are_intact(copy, set(TABLES) - {"cards"}):
            raise Damaged("the ledger fails its check")


def _examine(path: Path) -> tuple[int, bool, bool]:
    """A ledger's version, whether it is sound, and whether its tables are today's. Raises `Newer`."""
    version = 0
    if not path.exists():
        return version, False, False
    try:
        with closing(connect(path, "ro")) as db:
            version = pragma(db, "user_version")
            sound = 1 <= version <= VERSION and pragma(db, "integrity_check") == "ok"
            sound = sound and _rows_are_intact(db, TABLES)
            if sound and old_formats.has_checksums(db):
                for (rules,) in db.execute("SELECT DISTINCT rules FROM matches"):
                    known_rules(rules)
            tables = {row[0] for row in db.execute("SELECT sql FROM sqlite_master")}
        with path.open("rb") as file:  # no check of SQLite's notices a header that forbids writing
            journal = file.read(20)[18:]
        current = version == VERSION and tables >= set(SCHEMA) and journal == _WAL
        return version, sound and journal in (_WAL, _ROLLBACK), current
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise  # the disk's fault or another program's, not the file's
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    return version, False, False


def _rows_are_intact(db: sqlite3.Connection, tables: Iterable[str]) -> bool:
    tables = old_formats.checked_tables(db, tables)
    return all(is_intact(row) for table in tables for row in db.execute(f"SELECT * FROM {table}"))
