"""Single-use links that give a device the running of a scoreboard. The server need not be running."""

import hashlib
import sqlite3
import time

from ..game.codes import LINK_LENGTH, new_code
from .database import ScoreboardRows, select

MINUTES = 10


def make(stored: ScoreboardRows) -> str:
    token = new_code(LINK_LENGTH)
    stored.delete("links", "expires < ?", time.time())
    stored.put("links", (_digest(token), time.time() + MINUTES * 60))
    return token


def scoreboard_of(db: sqlite3.Connection, token: str) -> str | None:
    rows = select(db, "links", "digest = ? AND expires > ?", _digest(token), time.time())
    return str(rows[0]["scoreboard"]) if rows else None


def use_up(stored: ScoreboardRows, token: str) -> None:
    stored.db.execute("DELETE FROM links WHERE digest = ?", (_digest(token),))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
