"""The bin, where a deleted match waits before it goes for good."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import replace

from ..game import Match
from ..game.people import derived_id
from . import cards, entries, matches, nights
from .database import ONE_OF, ScoreboardRows
from .format import encode

DAYS = 30
_WAITING = "deleted > 0 AND home IS NOT NULL"  # With `>`, SQLite uses the index.


def ids(stored: ScoreboardRows, deleted: float | None = None, versions: bool = True) -> list[str]:
    """Return what is in the bin, the last deleted first, or only what was deleted at one moment."""
    query = f"SELECT id FROM entries WHERE scoreboard = ? AND {_WAITING} AND deleted = ifnull(?, deleted)"
    query += " AND (? OR version_of IS NULL) ORDER BY deleted DESC, played DESC"
    return [row[0] for row in stored.query(query, deleted, versions)]


def has_any(stored: ScoreboardRows) -> bool:
    return bool(stored.query(f"SELECT 1 FROM entries WHERE scoreboard = ? AND {_WAITING}").fetchone())


def persons_in(stored: ScoreboardRows, ids: Sequence[str] | None = None) -> set[str]:
    """Return the ids of the people at these matches of the bin, or at all."""
    where = f"{_WAITING} AND (? OR e.id {ONE_OF})"
    return set().union(*entries.line_ups(stored, where, ids is None, json.dumps(ids or [])).values())


def put_in(stored: ScoreboardRows, ids: Sequence[str], at: float) -> None:
    """Delete matches. Those deleted together get the same timestamp `at`, by which Undo finds them."""
    query = f"UPDATE entries SET deleted = ?2 WHERE scoreboard = ?1 AND id {ONE_OF}"
    stored.query(f"{query} AND home IS NOT NULL", at, json.dumps(ids))
    cards.delete(stored, ids)


def put_version_in(stored: ScoreboardRows, version: Match, at: float) -> bool:
    """Keep another version of a match in the bin, under its own id. Return False if it has been there."""
    other = replace(version, id=derived_id(encode(version)), undo=(), redo=())
    if is_new := not entries.exists(stored, other.id):
        matches.put(stored, other)
        stored.update("entries", other.id, version_of=version.id)
        put_in(stored, [other.id], at)
    return is_new


def bring_back(stored: ScoreboardRows, ids: Sequence[str]) -> None:
    for row in entries.rows(stored, ids):
        if row["version_of"]:
            _swap(stored, entries.match_in(row), row["version_of"])
        elif row["deleted"] is not None:
            stored.update("entries", row["id"], deleted=None)
            entries.derive(stored, entries.match_in(row))


def _swap(stored: ScoreboardRows, version: Match, match_id: str) -> None:
    """Give the version the match's id, so that no restore can ever count the two side by side."""
    current = entries.get(stored, match_id)
    if current:
        put_version_in(stored, current.match, time.time())
    revision = max(version.revision, current.match.revision if current else 0) + 1
    stored.update("entries", match_id, home=stored.scoreboard, persons=None, deleted=None)
    matches.put(stored, replace(version, id=match_id, revision=revision))
    matches.drop(stored, [version.id])


def empty(stored: ScoreboardRows, ids: Sequence[str]) -> None:
    """Delete matches of the bin for good. A guest's scoreboard that lists one keeps it."""
    rows = stored.select("entries", f"{_WAITING} AND id {ONE_OF}", json.dumps(ids))
    for row in rows:
        stored.update("entries", row["id"], home=None, persons=None, played=None, rules=None)
    matches.drop_unlisted(stored.db, [(row["home"], row["id"]) for row in rows])
    nights.drop_empty(stored)


def is_erased(stored: ScoreboardRows, match_id: str) -> bool:
    return bool(stored.select("entries", "id = ? AND home IS NULL", match_id))


def discard(stored: ScoreboardRows, match_id: str, at: float) -> None:
    """Delete a match that has no score left, for good. A device that saw it earlier cannot bring it back."""
    put_in(stored, [match_id], at)
    empty(stored, [match_id])


def tidy(db: sqlite3.Connection, now: float, most: int) -> bool:
    """Clear out some of what has waited long enough. Return whether there may be more."""
    cutoff = now - DAYS * 86400
    binned = db.execute(f"SELECT * FROM entries WHERE {_WAITING} AND deleted < ? LIMIT ?", (cutoff, most))
    for row in (rows := binned.fetchall()):
        empty(ScoreboardRows(db, row["scoreboard"]), [row["id"]])
    untouched = "SELECT * FROM entries WHERE deleted IS NULL AND begun = 0 AND open_until < ?"
    for row in db.execute(f"{untouched} AND home = scoreboard", (now,)).fetchall():
        if not nights.of_match(stored := ScoreboardRows(db, row["scoreboard"]), row["id"]):
            discard(stored, row["id"], now)
    db.execute("DELETE FROM links WHERE expires < ?", (now,))
    return len(rows) == most
