"""Single-use links that open a scoreboard on another device. The server need not be running.

Opening one joins two scoreboards for good, so an `Overview` first says whose they are.
"""

import hashlib
import sqlite3
import time
from typing import NamedTuple

from ..game import Match, People
from ..game.codes import LINK_LENGTH, new_code
from .database import put, select
from .history import StoredHistory

MINUTES = 10


def make(db: sqlite3.Connection, scoreboard: str) -> str:
    token = new_code(LINK_LENGTH)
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


class Overview(NamedTuple):
    """Enough about a scoreboard to tell it from any other, before a link joins something to it."""

    mark: str  # four characters that stay the same
    people: People
    matches: int
    first: float  # when its oldest match was played
    last: Match | None


def overview_of(stored: StoredHistory) -> Overview:
    query = "SELECT count(*), ifnull(min(played), 0) FROM matches WHERE scoreboard = ? AND listed = 1"
    matches, first = stored.db.execute(query, (stored.scoreboard,)).fetchone()
    last = [copy.match for copy in stored.copies(stored.ids()[-1:])]
    people = stored.people()
    return Overview(people.owner_id[:4].upper(), people, matches, first, next(iter(last), None))
