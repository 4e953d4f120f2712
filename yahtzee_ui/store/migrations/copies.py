"""Format 3 kept a copy of a match on each guest's scoreboard, and two where a restore met another version."""

import json
import sqlite3
import time
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from ...game import LENGTHS, Match
from ...game.line_up import without_waiting
from ...game.people import derived_id
from .. import bin, entries, matches, scoreboards
from ..database import ScoreboardRows
from ..folder import Folder
from ..format import Newer, Unreadable
from .saved_forms import read_match

Key = tuple[str, str]  # a scoreboard, and the id of a match


def put_all(db: sqlite3.Connection, folder: Folder, tables: list[sqlite3.Row]) -> dict[Key, str]:
    """Make entries and matches of the rows of `copies`. Return the new id of each that is still a match."""
    on_tables = {(row["scoreboard"], row["match_id"]) for row in tables}
    seated = {  # the home of each match at which a scoreboard's device is a guest
        (scoreboard, row["match_id"]): row["scoreboard"]
        for row in tables
        for device in (json.loads(row["sharing"])["guests"] if row["code"] else ())
        for scoreboard in scoreboards.of_device(db, device)
    }
    ids: dict[Key, str] = {}
    query = "SELECT * FROM copies ORDER BY origin, own_seat NOT NULL, length(trail) DESC, revision DESC"
    for _, rows in groupby(db.execute(query), itemgetter("origin")):
        homes: dict[str, Match] = {}
        counted: dict[str, set[object]] = {}  # the games that each scoreboard has from earlier copies
        for row in rows:
            stored, own_seat = ScoreboardRows(db, row["scoreboard"]), row["own_seat"]
            key = stored.scoreboard, row["id"]
            try:
                match = read_match(row["body"])
            except (Unreadable, Newer):
                folder.put_aside(str(row["body"]))
                continue
            kept: Match | None = match
            if stored.scoreboard in counted:
                kept = _other_version(stored, match, counted[stored.scoreboard], key in on_tables)
            elif own_seat is None:
                homes[stored.scoreboard] = match
            elif _enter(stored, match, own_seat, homes, seated.get((stored.scoreboard, match.id))):
                kept = None
            if kept:
                matches.put(stored, kept)
                ids[key] = kept.id
                if own_seat is not None:
                    stored.update("entries", kept.id, own_seat=own_seat)
                    entries.derive(stored, kept)
            counted.setdefault(stored.scoreboard, set()).update(*_marks(match))
    return ids


def _enter(
    stored: ScoreboardRows, copy: Match, own_seat: int, homes: dict[str, Match], seated_at: str | None
) -> bool:
    """List the host's match if the copy shows the same, or lags only because its guest is still playing."""
    for home, match in sorted(homes.items(), key=lambda each: each[0] != seated_at):
        is_following = home == seated_at and _results(copy) == _results(match)
        shown = without_waiting(match)
        is_same = (copy.games, copy.names, copy.played) == (shown.games, shown.names, shown.played)
        if (is_same or is_following) and not copy.note:  # An entry has no note of its own.
            were = [copy.names.index(name) if name in copy.names else None for name in match.names]
            persons = ["" if seat is None else copy.seats[seat].person for seat in were]
            own_seat = were.index(own_seat) if own_seat in were else entries.NO_SEAT
            entries.enter(stored, home, match, persons, own_seat)
            return True
    return False


def _other_version(stored: ScoreboardRows, match: Match, counted: set[object], in_play: bool) -> Match | None:
    """Return a diverged copy's own games as a match. If none of them counts, it goes to the bin."""
    own = [number for number, marks in enumerate(_marks(match)) if not marks & counted]
    games = tuple(match.games[number] for number in own)
    stays = any(game.results for game in games) or (in_play and any(not game.end for game in games))
    if not stays:
        bin.put_version_in(stored, match, time.time())
        return None
    seats = tuple(seat._replace(first_game=sum(n < seat.first_game for n in own)) for seat in match.seats)
    length = len(games) if games[-1].end and len(games) in LENGTHS else match.length
    new_id = derived_id(f"{match.id} {match.revision} {match.played}")
    return replace(match, id=new_id, games=games, seats=seats, length=length, waiting=())


def _marks(match: Match) -> list[set[object]]:
    """Two copies held the same game if it ended at the same moment, or with the same scores."""
    return [
        {(number, game.end.at), (number, *((t.box, t.points, t.extra_bonus) for t in game.turns))}
        if game.end
        else set()
        for number, game in enumerate(match.games)
    ]


def _results(match: Match) -> object:
    return [{match.names[at]: total for at, total in g.results.items()} for g in match.games if g.end]
