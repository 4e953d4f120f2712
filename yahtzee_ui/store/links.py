"""Single-use links that open a scoreboard on another device. The server need not be running."""

import hashlib
import secrets
import sqlite3
import time

from .database import put, select

MINUTES = 10


def make(db: sqlite3.Connection, scoreboard: str) -> str:
    token = secrets.token_urlsafe(16)
    db.execute("DELETE FROM links WHERE expires < ?", (time.time(),))
    put(db, "links", (_digest(token), scoreboard, time.time() + MINUTES * 60))
    return token


def scoreboard_of(db: sqlite3.Connection, token: str, use: bool) -> str | None:
    rows = select(db, "links", "digest = ? AND expires > ?", _digest(token), time.time())
    if use:
        db.execute("DELETE FROM links WHERE digest = ?", (_digest(token),))
    return str(rows[0]["scoreboard"]) if rows else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
