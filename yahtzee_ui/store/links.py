"""Single-use links that give a device the running of a scoreboard. The server need not be running.

Whoever opens a link or an invitation first sees an `Overview`, which says whose scoreboard it is.
"""

import hashlib
import sqlite3
import time
from typing import NamedTuple

from ..game import Match, People
from ..game.codes import LINK_LENGTH, new_code
from . import matches, scoreboards
from .database import Stored, select

MINUTES = 10


def make(stored: Stored) -> str:
    token = new_code(LINK_LENGTH)
    stored.delete("links", "expires < ?", time.time())
    stored.put("links", (_digest(token), time.time() + MINUTES * 60))
    return token


def scoreboard_of(db: sqlite3.Connection, token: str) -> str | None:
    rows = select(db, "links", "digest = ? AND expires > ?", _digest(token), time.time())
    return str(rows[0]["scoreboard"]) if rows else None


def use_up(stored: Stored, token: str) -> None:
    stored.db.execute("DELETE FROM links WHERE digest = ?", (_digest(token),))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Overview(NamedTuple):
    """Enough about a scoreboard to tell it from any other."""

    mark: str  # four characters that stay the same
    name: str
    people: People
    matches: int
    first: float  # when its oldest match was played
    last: Match | None


def overview_of(stored: Stored) -> Overview:
    query = "SELECT count(*), ifnull(min(played), 0) FROM matches WHERE scoreboard = ? AND begun = 1"
    count, first = stored.query(query).fetchone()
    last = next((copy.match for copy in matches.copies(stored, matches.ids(stored)[-1:])), None)
    people, cover = scoreboards.people(stored), scoreboards.cover(stored) or scoreboards.Cover()
    return Overview(people.owner_id[:4].upper(), cover.name, people, count, first, last)
