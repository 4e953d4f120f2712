"""Enough about a scoreboard to tell it from any other."""

from typing import NamedTuple

from ..game import Match, People
from . import matches, scoreboards
from .database import ScoreboardRows


class Overview(NamedTuple):
    mark: str  # four characters that stay the same
    name: str
    people: People
    matches: int
    first: float  # when its oldest match was played
    last: Match | None


def overview_of(stored: ScoreboardRows) -> Overview:
    query = "SELECT count(*), ifnull(min(played), 0) FROM matches WHERE scoreboard = ? AND begun = 1"
    count, first = stored.query(query).fetchone()
    last = next((copy.match for copy in matches.copies(stored, matches.ids(stored)[-1:])), None)
    people, cover = scoreboards.people(stored), scoreboards.cover(stored) or scoreboards.Cover()
    return Overview(people.owner_id[:4].upper(), cover.name, people, count, first, last)
