"""Making sure, at the start, that there is a sound ledger of today's format."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..text.damage import went_back
from ..text.system import system_text
from . import entries, migrations, snapshots
from .database import connect, pragma, transaction
from .folder import Folder
from .format import Newer, known_rules
from .schema import CARDS, TABLES, VERSION


class Recovery(NamedTuple):
    at: float  # a timestamp
    back_to: float | None  # when the snapshot was taken that it went on from; None if there was none


def prepare(folder: Folder, say: Callable[[str], object]) -> None:
    """Create, recover or migrate the ledger. A later release's is left as it is, and raises `Newer`."""
    text, version = system_text(), _sound_version(folder.ledger)
    for leftover in folder.snapshots.glob("partial-*"):  # A kill leaves these behind.
        leftover.unlink()
    if not version:
        if recovery := _start_again(folder):
            say(went_back(text, recovery.back_to))
    elif version < VERSION:
        say(text("Bringing the saved scores up to this release's format. This happens once."))
        snapshots.take(folder, label=f"format-{version}")
    with closing(connect(folder.ledger)) as db:
        _bring_up_to_date(db, folder)
        db.execute("PRAGMA journal_mode = WAL")
        migrations.convert_browsers(db, folder)


def last_recovery(db: sqlite3.Connection) -> Recovery | None:
    return next((Recovery(*row) for row in db.execute("SELECT * FROM recoveries ORDER BY rowid DESC")), None)


def _start_again(folder: Folder) -> Recovery | None:
    """Put the newest sound snapshot, or else an empty ledger, in place of one that is damaged or missing."""
    files = [path for ending in ("-shm", "-wal", "") if (path := Path(f"{folder.ledger}{ending}")).exists()]
    snapshot = next((path for path in folder.snapshot_files() if _sound_version(path)), None)
    recovery = Recovery(time.time(), snapshot.stat().st_mtime if snapshot else None)
    was_used = bool(files or folder.snapshot_files() or any(folder.browsers.glob("*.json")))
    new = folder.path / "new.sqlite3"  # It takes the ledger's name only when it is whole.
    for leftover in folder.path.glob(f"{new.name}*"):
        leftover.unlink()
    if snapshot:
        shutil.copy(snapshot, new)
    with closing(connect(new, "rwc")) as db:
        if not snapshot:
            db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN; {';'.join(TABLES)}; COMMIT")
            db.execute(f"PRAGMA user_version = {VERSION}")
        _bring_up_to_date(db, folder)
        if was_used:
            db.execute("INSERT INTO recoveries VALUES (?, ?)", recovery)
    if files:
        folder.set_aside.mkdir(exist_ok=True)
        aside = tempfile.mkdtemp(prefix=time.strftime("ledger-%Y%m%d-%H%M%S-"), dir=folder.set_aside)
        for path in files:
            shutil.move(path, aside)
    new.replace(folder.ledger)
    return recovery if was_used else None


def _bring_up_to_date(db: sqlite3.Connection, folder: Folder) -> None:
    migrations.migrate(db, folder)
    if {row[0] for row in db.execute("SELECT sql FROM sqlite_master WHERE tbl_name = 'cards'")} != {*CARDS}:
        with transaction(db):
            for statement in ["DROP TABLE IF EXISTS cards", *CARDS]:
                db.execute(statement)
            entries.derive_all(db)


def _sound_version(path: Path) -> int:
    """Return the version of a ledger or a snapshot, or 0 if it is damaged or missing."""
    if not path.exists():
        return 0
    with path.open("rb") as file:
        if file.read(19)[18:] > b"\2":  # SQLite's check passes over this byte, which forbids all writing.
            return 0
    try:
        with closing(connect(path, "ro")) as db:
            if (version := int(pragma(db, "user_version"))) > VERSION:
                raise Newer
            snapshots.check(db)
            if version == VERSION:
                for (rules,) in db.execute("SELECT DISTINCT rules FROM entries"):
                    known_rules(rules)
                if not {row[0] for row in db.execute("SELECT sql FROM sqlite_master")} >= {*TABLES}:
                    return 0
            return max(version, 0)
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise  # It is the disk's fault or another program's, not the file's.
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    return 0
