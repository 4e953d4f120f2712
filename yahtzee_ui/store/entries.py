"""A scoreboard's entries: which matches it lists, and which of its people sat where."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..game import Match
from ..game.people import nobody_for
from . import cards, nights
from .database import ONE_OF, Damaged, ScoreboardRows, checksum
from .format import Newer, Unreadable, decode

NO_SEAT = -1
PLAYED = "deleted IS NULL AND begun = 1"  # It has a locked box, and is not in the bin.
# A match is history once its first game has ended, or it is no longer open.
LISTED = f"{PLAYED} AND (ended OR open_until < CAST(strftime('%s') AS REAL))"


class Entry(NamedTuple):
    match: Match  # with this scoreboard's people in its seats
    home: str  # the scoreboard where it can be changed
    own_seat: int | None = None  # In a match that was played elsewhere, only this seat sets a best record.
    deleted: float | None = None  # when it went to the bin
    version_of: str | None = None  # the match of which a restore found this other version


def ids(stored: ScoreboardRows) -> list[str]:
    """Return the id of every match with a locked box, oldest first."""
    query = f"SELECT id FROM entries WHERE scoreboard = ? AND {PLAYED} ORDER BY played"
    return [row[0] for row in stored.query(query)]


def untouched_tables(stored: ScoreboardRows) -> list[str]:
    """Return the ids of the nights' tables without a locked box. A backup needs them for the draw."""
    untouched = f"deleted IS NULL AND begun = 0 AND {nights.AT_A_NIGHT}"
    return [row["id"] for row in stored.select("entries", untouched)]


def open_ids(stored: ScoreboardRows, now: float) -> list[str]:
    """Return the ids of the open matches whose home is this scoreboard. A night lists its own tables."""
    query = "SELECT id FROM entries INDEXED BY entries_open WHERE scoreboard = ?1 AND home = ?1"
    query += f" AND deleted IS NULL AND open_until > 0 AND open_until > ? AND NOT {nights.AT_A_NIGHT}"
    return [row[0] for row in stored.query(query, now)]


def line_ups(stored: ScoreboardRows, where: str = "TRUE", *values: object) -> dict[str, list[str]]:
    """Return the ids of each match's people, by its id. It reads every match, those in the bin too.

    `where` narrows that, with an SQL condition on the entry `e`.
    """
    seated = "SELECT json_group_array(json_extract(value, '$.person')) FROM json_each(body, '$.seats')"
    query = (
        f"SELECT e.id, ifnull(persons, ({seated}))"
        " FROM entries e CROSS JOIN matches m ON (m.scoreboard, m.id) = (home, e.id)"
        f" WHERE e.scoreboard = ? AND {where}"
    )
    return {match_id: json.loads(ids) for match_id, ids in stored.query(query, *values)}


def rule_sets_begun(stored: ScoreboardRows) -> list[str]:
    """Return the key of each rule set that has been played, latest first."""
    query = f"SELECT rules FROM entries WHERE scoreboard = ? AND {PLAYED} GROUP BY 1"
    return [row[0] for row in stored.query(f"{query} ORDER BY max(played) DESC")]


def exists(stored: ScoreboardRows, match_id: str) -> bool:
    """Say whether the scoreboard lists this match, or ever did."""
    return bool(stored.select("entries", "id = ?", match_id))


def rows(stored: ScoreboardRows, ids: Sequence[str]) -> list[sqlite3.Row]:
    """Return each entry with its match's body, oldest first. Those in the bin are included."""
    query = (
        "SELECT e.*, checksum, body FROM entries e CROSS JOIN matches m"
        f" ON (m.scoreboard, m.id) = (home, e.id) WHERE e.scoreboard = ? AND e.id {ONE_OF} ORDER BY +played"
    )
    return list(map(checked, stored.query(query, json.dumps(ids))))


def checked(row: sqlite3.Row) -> sqlite3.Row:
    """Return a match's row, or raise `Damaged` if its body is not what was written."""
    if checksum(row["body"]) != row["checksum"]:
        raise Damaged(f"match {row['id']} does not have its checksum")
    return row


def get_all(stored: ScoreboardRows, ids: Sequence[str]) -> list[Entry]:
    return list(map(entry_in, rows(stored, ids)))


def get(stored: ScoreboardRows, match_id: str) -> Entry | None:
    return next(iter(get_all(stored, [match_id])), None)


def entry_in(row: sqlite3.Row) -> Entry:
    return Entry(seen_by(row, match_in(row)), row["home"], row["own_seat"], row["deleted"], row["version_of"])


def match_in(row: sqlite3.Row) -> Match:
    try:
        return decode(checked(row)["body"])
    except (Unreadable, Newer) as error:
        raise Damaged(f"match {row['id']}: {error}") from None


def seen_by(entry: sqlite3.Row, match: Match) -> Match:
    """Away from its home, a seat is nobody's until the entry names one of that scoreboard's people.

    The note stays at home too, since it was written for that scoreboard.
    """
    if entry["persons"] is None:
        return match
    seats = (
        seat if seat.computer else seat._replace(person=person or nobody_for(seat.person))
        for seat, person in zip(match.seats, json.loads(entry["persons"]), strict=True)
    )
    return replace(match, seats=tuple(seats), note="")


def enter(
    stored: ScoreboardRows, home: str, match: Match, persons: Sequence[str], own_seat: int | None
) -> None:
    """List a match from another scoreboard. `persons` has an id or an empty string for each seat."""
    stored.query("INSERT OR IGNORE INTO entries (scoreboard, id) VALUES (?, ?)", match.id)
    stored.update("entries", match.id, home=home, persons=json.dumps(persons), own_seat=own_seat)
    derive(stored, match)


def set_own_seat(stored: ScoreboardRows, match_id: str, seat: int | None) -> None:
    stored.update("entries", match_id, own_seat=seat)
    for row in rows(stored, [match_id]):
        derive(stored, match_in(row))


def derive(stored: ScoreboardRows, match: Match) -> None:
    """Write all that follows from `match` for this scoreboard's entry. Without one, this is its home."""
    stored.query(
        "INSERT INTO entries (scoreboard, id, home, played, rules, begun, ended)"
        " VALUES (?1, ?2, ?1, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (scoreboard, id) DO UPDATE SET (played, rules, begun, ended) = (?3, ?4, ?5, ?6)",
        *(match.id, match.played.timestamp(), match.rules, match.begun, match.games[0].end is not None),
    )
    (entry,) = stored.select("entries", "id = ?", match.id)
    nights.follow_reset(stored, match)
    if entry["deleted"] is None:  # A match in the bin has no cards.
        cards.put(stored, seen_by(entry, match), entry["own_seat"])


def derive_all(db: sqlite3.Connection) -> None:
    for scoreboard, match_id in db.execute("SELECT scoreboard, id FROM entries").fetchall():
        for row in rows(stored := ScoreboardRows(db, scoreboard), [match_id]):
            derive(stored, match_in(row))
