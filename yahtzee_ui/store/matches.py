"""The matches whose home is one scoreboard, and who is at each."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from ..game import Match, Table
from ..game.table import IDLE_SECONDS
from . import cards, entries, links, steps
from .database import ScoreboardRows, checksum
from .format import encode


class MatchAndTable(NamedTuple):
    match: Match  # with its Undo and Redo
    table: Table
    open_until: float


def get(stored: ScoreboardRows, match_id: str) -> Match | None:
    """Return the match without its Undo and Redo, even if it is in the bin."""
    return next(map(entries.match_in, stored.select("matches", "id = ?", match_id)), None)


def revision(stored: ScoreboardRows, match_id: str) -> int | None:
    """Return a match's revision, or None if it is not here or is in the bin."""
    query = "SELECT revision FROM matches JOIN entries USING (scoreboard, id)"
    row = stored.query(f"{query} WHERE scoreboard = ? AND id = ? AND deleted IS NULL", match_id).fetchone()
    return row[0] if row else None


def is_apart(stored: ScoreboardRows, match_id: str) -> bool:
    """Say whether a match is played apart, without the cost of decoding it."""
    return bool(stored.select("matches", "id = ? AND instr(body, ?)", match_id, '"mode":"apart"'))


def load(stored: ScoreboardRows, match_id: str) -> MatchAndTable | None:
    """Return all that is needed to play a match, unless it was deleted."""
    query = "SELECT m.*, open_until FROM matches m JOIN entries USING (scoreboard, id)"
    row = stored.query(f"{query} WHERE scoreboard = ? AND id = ? AND deleted IS NULL", match_id).fetchone()
    if not row:
        return None
    match = steps.decode(row["steps"], entries.match_in(row), lambda other: get(stored, other))
    players = {each["device"]: each["person"] for each in stored.select("players", "id = ?", match_id)}
    table = Table(row["host"], links.code_of(stored, "seat", match_id), players, row["touched"])
    return MatchAndTable(match, table, row["open_until"])


def put(stored: ScoreboardRows, match: Match, body: str = "") -> None:
    """Write a match, and bring every scoreboard's entry for it up to date. `body` is its saved form."""
    query = "SELECT * FROM entries WHERE home = ?1 AND id = ? AND scoreboard != ?1"
    guests, body = stored.query(query, match.id).fetchall(), body or encode(match)
    before = get(stored, match.id) if guests else None
    stored.query(
        "INSERT INTO matches (scoreboard, id, revision, checksum, body, steps) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (scoreboard, id) DO UPDATE SET (revision, checksum, body, steps) = (?3, ?4, ?5, ?6)",
        *(match.id, match.revision, checksum(body), body, steps.encode(match)),
    )
    entries.derive(stored, match)
    for entry in guests:
        # An entry names its people by seat, so it follows a change of the line-up.
        were = [(before or match).seat_from(match, seat) for seat in range(len(match.seats))]
        persons = ["" if seat is None else json.loads(entry["persons"])[seat] for seat in were]
        own_seat = were.index(entry["own_seat"]) if entry["own_seat"] in were else entries.NO_SEAT
        theirs = stored._replace(scoreboard=entry["scoreboard"])
        entries.enter(theirs, entry["home"], match, persons, None if entry["own_seat"] is None else own_seat)


def reseat(stored: ScoreboardRows, entry: entries.Entry, match: Match) -> None:
    """Give an entry's seats to the people of `match`. For a match from elsewhere, only the entry changes.

    The revision stays, so that a later version is still later.
    """
    if entry.home != stored.scoreboard:
        entries.enter(stored, entry.home, match, [seat.person for seat in match.seats], entry.own_seat)
        return
    put(stored, match)
    moved = "UPDATE players SET person = ?4 WHERE scoreboard = ?1 AND id = ?2 AND person = ?3"
    for old, new in zip(entry.match.seats, match.seats, strict=True):
        stored.query(moved, match.id, old.person, new.person)


def put_table(stored: ScoreboardRows, match_id: str, table: Table, idle: float = IDLE_SECONDS) -> None:
    """Write who sits at a match, and its link, which expires after `idle` seconds without a change."""
    stored.update("matches", match_id, host=table.host, touched=table.touched)
    stored.delete("players", "id = ?", match_id)
    stored.put("players", *((match_id, *player) for player in table.players.items()))
    links.delete(stored, "seat", match_id)
    if table.code:
        stored.put("links", (table.code, "seat", match_id, table.touched + idle))


def keep_open(stored: ScoreboardRows, match_id: str, until: float) -> None:
    """List the match among the open ones until this timestamp. With 0 it is not listed there."""
    stored.update("entries", match_id, open_until=until)


def sat_at(db: sqlite3.Connection, device: str, match_id: str = "", open_at: float = -1) -> list[sqlite3.Row]:
    """Return the home and id of each match at which the device has sat down, or of just the one named."""
    query = (
        "SELECT scoreboard, id FROM players CROSS JOIN entries USING (scoreboard, id)"
        " WHERE device = ?1 AND ?2 IN ('', id) AND open_until > ?3 AND deleted IS NULL"
    )
    return db.execute(query, (device, match_id, open_at)).fetchall()


def drop(stored: ScoreboardRows, ids: Sequence[str]) -> None:
    """Remove these matches' entries without a trace, and each match that nobody else lists."""
    homes = [(row["home"], row["id"]) for each in ids for row in stored.select("entries", "id = ?", each)]
    for _, match_id in homes:
        stored.delete("entries", "id = ?", match_id)
    cards.delete(stored, ids)
    drop_unlisted(stored.db, homes)


def drop_unlisted(db: sqlite3.Connection, matches: Sequence[tuple[str, str]]) -> None:
    """Remove those of these matches, each given by its home and id, for which no entry is left."""
    unlisted = "NOT EXISTS (SELECT 1 FROM entries WHERE home = ?1 AND id = ?2)"
    for table, column in (("matches", "id"), ("players", "id"), ("links", "subject")):
        db.executemany(f"DELETE FROM {table} WHERE scoreboard = ?1 AND {column} = ?2 AND {unlisted}", matches)
