"""Enough about a scoreboard to tell it from any other."""

from typing import NamedTuple

from ..game import Match, People
from ..game.people import derived_id
from . import entries, scoreboards
from .database import ScoreboardRows


class Overview(NamedTuple):
    id: str  # by which the console's commands know it; it tells nothing of any cookie
    name: str
    people: People
    matches: int
    first: float  # when its oldest match was played
    last: Match | None


def id_of(scoreboard: str) -> str:
    return derived_id(scoreboard)[:8].upper()


def overview_of(stored: ScoreboardRows) -> Overview:
    query = f"SELECT count(*), ifnull(min(played), 0) FROM entries WHERE scoreboard = ? AND {entries.PLAYED}"
    count, first = stored.query(query).fetchone()
    last = next((entry.match for entry in entries.get_all(stored, entries.ids(stored)[-1:])), None)
    people, details = scoreboards.people(stored), scoreboards.details(stored) or scoreboards.Details()
    return Overview(id_of(stored.scoreboard), details.name, people, count, first, last)
