"""What whoever has the server does to whole scoreboards: starting, listing, removing and copying them."""

import contextlib
import shutil
import sqlite3
import uuid

from . import links, matches, snapshots
from .database import ScoreboardRows, transaction
from .entries import PLAYED
from .folder import Folder
from .scoreboards import Details

_IN_USE = (
    "SELECT scoreboard FROM members WHERE role IN ('runs', 'member')"
    f" UNION SELECT scoreboard FROM entries WHERE {PLAYED}"
)
_UNUSED = "FROM links WHERE grants = 'runner' AND expires IS NULL"


def invite(db: sqlite3.Connection) -> str:
    """Start a scoreboard that has no device yet, and return the code of the link that runs it."""
    stored = ScoreboardRows(db, uuid.uuid4().hex)
    stored.put("scoreboards", Details())
    return links.add(stored, "runner")


def first_invitation(db: sqlite3.Connection) -> str | None:
    """Return the same unused link at each start, for as long as nobody could get in without one."""
    if db.execute(_IN_USE).fetchone():
        return None
    row = db.execute(f"SELECT code {_UNUSED} ORDER BY rowid").fetchone()
    return row[0] if row else invite(db)


def in_use(db: sqlite3.Connection) -> list[ScoreboardRows]:
    """Return each scoreboard that has a device, a match or an unused link."""
    return [ScoreboardRows(db, row[0]) for row in db.execute(f"{_IN_USE} UNION SELECT scoreboard {_UNUSED}")]


def remove(folder: Folder, stored: ScoreboardRows) -> None:
    """No server may be running, since its pages would play on."""
    for path in folder.browsers.glob("*.json"):  # A match would come back from a device's own state.
        if stored.scoreboard in path.read_text("utf-8", "replace"):
            path.unlink()
    with transaction(stored.db):
        matches.drop(stored, [row["id"] for row in stored.select("entries")])
        for table in ("scoreboards", "members", "people", "players", "links", "remembered"):
            stored.delete(table)
    snapshots.take(folder, alone=True)


def back_up(folder: Folder, copy: Folder) -> None:
    """Make an empty folder a copy of one that may be in use. If that fails, it is left empty."""
    copy.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if any(copy.path.iterdir()):
        raise FileExistsError(copy.path)
    try:
        copy.browsers.mkdir(mode=0o700)
        # The ledger comes last, so that it has every match that a browser's file has.
        for path in [*folder.path.glob("secret*"), *folder.browsers.glob("*.json")]:
            with contextlib.suppress(FileNotFoundError):  # NiceGUI deletes a file that has become empty
                shutil.copy(path, copy.path / path.relative_to(folder.path))
        if folder.set_aside.exists():
            shutil.copytree(folder.set_aside, copy.set_aside)
        snapshots.copy_ledger(folder, copy.ledger, journal="WAL")
    except BaseException:
        for path in copy.path.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise
