"""A scoreboard's matches in the ledger: finding, writing and deleting them."""

import json
import sqlite3
from collections.abc import Sequence

from . import cards
from .database import ONE_OF, Damaged, ScoreboardRows
from .format import Copy, Newer, Unreadable, decode, encode

# A match is history once its first game has ended, or it has left its table.
LISTED = "begun = 1 AND (ended OR id NOT IN (SELECT match_id FROM tables WHERE scoreboard = ?1))"


def ids(stored: ScoreboardRows) -> list[str]:
    """Every match with a locked box, oldest first."""
    query = "SELECT id FROM matches WHERE scoreboard = ? AND begun = 1 ORDER BY played"
    return [row[0] for row in stored.query(query)]


def rule_sets_begun(stored: ScoreboardRows) -> list[str]:
    """The key of each that has been played, latest first."""
    query = "SELECT rules FROM matches WHERE scoreboard = ? AND begun = 1 GROUP BY 1"
    return [row[0] for row in stored.query(f"{query} ORDER BY max(played) DESC")]


def rows(stored: ScoreboardRows, ids: Sequence[str]) -> list[sqlite3.Row]:
    return stored.select("matches", f"id {ONE_OF} ORDER BY +played", json.dumps(ids))


def copies(stored: ScoreboardRows, ids: Sequence[str]) -> list[Copy]:
    return list(map(_copy_in, rows(stored, ids)))


def copy(stored: ScoreboardRows, match_id: str) -> Copy | None:
    return next(iter(copies(stored, [match_id])), None)


def copies_of(stored: ScoreboardRows, origin: str, besides: str = "") -> list[Copy]:
    """All that is kept of one match: more than one copy, if they went different ways."""
    return list(map(_copy_in, stored.select("matches", "origin = ? AND id != ?", origin, besides)))


def is_on_a_table(stored: ScoreboardRows, match_id: str) -> bool:
    return bool(stored.select("tables", "match_id = ?", match_id))


def put(stored: ScoreboardRows, copy: Copy) -> None:
    """Write a match over whatever has its id."""
    put_body(stored, copy, encode(copy.match))
    put_cards(stored, copy)


def put_body(stored: ScoreboardRows, copy: Copy, body: str) -> None:
    """`body` is the match's saved form. Its cards stay as they are."""
    match = copy.match
    facts = match.origin, match.revision, match.played.timestamp(), match.rules
    progress = int(match.games[0].end is not None), int(match.begun)
    stored.put("matches", (match.id, *facts, *progress, copy.own_seat, match.trail, body))


def put_cards(stored: ScoreboardRows, copy: Copy) -> None:
    cards.derive(stored, copy.match.origin, [copy, *copies_of(stored, copy.match.origin, copy.match.id)])


def delete(stored: ScoreboardRows, ids: Sequence[str]) -> None:
    query = f"SELECT DISTINCT origin FROM matches WHERE scoreboard = ? AND id {ONE_OF}"
    origins = [row[0] for row in stored.query(query, json.dumps(ids))]
    stored.delete("matches", f"id {ONE_OF}", json.dumps(ids))
    stored.delete("cards INDEXED BY cards_by_origin", f"origin {ONE_OF}", json.dumps(origins))
    for origin in {
        row["origin"] for row in stored.select("matches", f"origin {ONE_OF}", json.dumps(origins))
    }:
        cards.derive(stored, origin, copies_of(stored, origin))


def delete_past(stored: ScoreboardRows, ids: Sequence[str]) -> None:
    in_play = {row["match_id"] for row in stored.select("tables")}
    delete(stored, [each for each in ids if each not in in_play])


def _copy_in(row: sqlite3.Row) -> Copy:
    try:
        return Copy(decode(row["body"]), row["own_seat"])
    except (Unreadable, Newer) as error:
        raise Damaged(f"match {row['id']}: {error}") from None
