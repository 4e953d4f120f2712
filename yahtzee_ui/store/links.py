"""Single-use links that open a scoreboard on another device. The server need not be running."""

import hashlib
import secrets
import time
from contextlib import closing
from typing import NamedTuple

from . import database
from .folder import Folder

MINUTES = 10


class Board(NamedTuple):
    owner: str
    played: float
    matches: int
    names: list[str]


def make(folder: Folder, owner: str) -> str:
    token = secrets.token_urlsafe(16)
    with closing(database.connect(folder)) as db, database.transaction(db):
        db.execute("DELETE FROM links WHERE expires < ?", (time.time(),))
        db.execute("INSERT INTO links VALUES (?, ?, ?)", (_digest(token), owner, time.time() + MINUTES * 60))
    return token


def owner_of(folder: Folder, token: str, use: bool = False) -> str | None:
    """Whose scoreboard the link opens, or None if it is used, expired or made up."""
    with closing(database.connect(folder)) as db:
        digest = _digest(token)
        query = "SELECT owner FROM links WHERE digest = ? AND expires > ?"
        row = db.execute(query, (digest, time.time())).fetchone()
        if not row or (use and not db.execute("DELETE FROM links WHERE digest = ?", (digest,)).rowcount):
            return None
        return str(row[0])


def boards(folder: Folder) -> list[Board]:
    """Every scoreboard with a locked box in it, the last played first."""
    with closing(database.connect(folder)) as db:
        rows = db.execute(
            "SELECT owner, max(played), count(*) FROM matches WHERE listed = 1 GROUP BY owner ORDER BY 2 DESC"
        ).fetchall()
        query = "SELECT name FROM players WHERE owner = ? GROUP BY name ORDER BY count(*) DESC, name LIMIT 8"
        return [
            Board(owner, played, count, [name for (name,) in db.execute(query, (owner,))])
            for owner, played, count in rows
        ]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
