"""What whoever has the server does to whole scoreboards: starting, listing, removing and copying them."""

import contextlib
import shutil
import sqlite3
import uuid

from ..game.codes import LASTING_LENGTH, new_code
from . import recovery
from .database import TABLES, ScoreboardRows, transaction
from .folder import Folder
from .scoreboards import Cover

_WITH_DEVICES = "SELECT scoreboard FROM members WHERE role IN ('runs', 'member')"
_WITH_MATCHES = "SELECT scoreboard FROM matches WHERE begun = 1"
_INVITED = "SELECT scoreboard FROM scoreboards WHERE invitation != ''"


def invite(db: sqlite3.Connection) -> str:
    """Start a scoreboard that has no device yet, and return the code of its invitation."""
    code = new_code(LASTING_LENGTH)
    cover = Cover(invitation=code, standings=new_code(LASTING_LENGTH))
    ScoreboardRows(db, str(uuid.uuid4())).put("scoreboards", cover)
    return code


def first_invitation(db: sqlite3.Connection) -> str | None:
    """The same invitation at each start, for as long as nobody could get in without one."""
    if db.execute(_WITH_DEVICES).fetchone() or db.execute(_WITH_MATCHES).fetchone():
        return None
    unused = "SELECT invitation FROM scoreboards WHERE invitation != '' AND scoreboard NOT IN"
    row = db.execute(f"{unused} (SELECT scoreboard FROM members) ORDER BY rowid").fetchone()
    return row[0] if row else invite(db)


def in_use(db: sqlite3.Connection) -> list[ScoreboardRows]:
    """Each scoreboard with a device, a match or an invitation."""
    rows = db.execute(f"{_WITH_DEVICES} UNION {_WITH_MATCHES} UNION {_INVITED}")
    return [ScoreboardRows(db, scoreboard) for (scoreboard,) in rows]


def remove(folder: Folder, stored: ScoreboardRows) -> None:
    """No server may be running, since it would save the scoreboard again."""
    for path in folder.browsers.glob("storage-user-*.json"):  # a match in play would come back from there
        cookie = path.stem.removeprefix("storage-user-")
        if folder.user_storage(cookie).get("scoreboard", cookie) == stored.scoreboard:
            path.unlink()
    with transaction(stored.db):
        for table in TABLES:
            stored.delete(table)
    recovery.snapshot(folder)  # or a recovery would bring it back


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
        recovery.copy_ledger(folder, copy.ledger, journal="WAL")
    except BaseException:
        for path in copy.path.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise
