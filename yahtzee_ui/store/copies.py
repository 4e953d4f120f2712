"""One scoreboard's copy of a match, and the ledger rows that hold it."""

import json
import sqlite3
from datetime import datetime
from typing import Any, NamedTuple

from ..game import Match
from ..stats import Score, scores_of
from .codec import encode

TABLES = ("matches", "players", "scores")
SCORE_COLUMNS = "match_id, game, seat, name, total, at, bonus, yahtzees, points"


class Copy(NamedTuple):
    match: Match
    seat: int | None = None  # a guest's own seat; None where the whole match is the scoreboard's own


class Rows(NamedTuple):
    """A copy made ready for the ledger: the rows of each of `TABLES`, less their owner."""

    match_id: str
    progress: tuple[int, float, int]
    tables: tuple[list[tuple[Any, ...]], ...]


def progress_of(match: Match) -> tuple[int, float, int]:
    """Of two copies of one match the greater wins, so that none gives up a finished game."""
    return sum(game.finished for game in match.games), match.played.timestamp(), match.revision


def rows_of(copy: Copy, body: str | None = None) -> Rows:
    match, seat = copy
    progress = progress_of(match)
    listed = match.last_turn is not None
    matches = [(match.id, *progress, match.rules, listed, seat, body or encode(match))]
    players = [(match.id, name) for name in match.names if listed]
    scores = [
        (
            *score._replace(at=score.at.isoformat(), points=json.dumps(score.points)),  # type: ignore[arg-type]
            match.rules,
            seat in (None, score.seat),
        )
        for score in scores_of(match)
    ]
    return Rows(match.id, progress, (matches, players, scores))


def score_from(row: tuple[Any, ...]) -> Score:
    match_id, game, seat, name, total, at, bonus, yahtzees, points = row
    when = datetime.fromisoformat(at)
    return Score(match_id, game, seat, name, total, when, bool(bonus), yahtzees, json.loads(points))


def insert(database: sqlite3.Connection, owner: str, rows: Rows, schema: str = "main") -> None:
    for table, values in zip(TABLES, rows.tables, strict=True):
        if values:
            gaps = ",?" * len(values[0])
            database.executemany(
                f"INSERT INTO {schema}.{table} VALUES (?{gaps})", [(owner, *v) for v in values]
            )


def delete(database: sqlite3.Connection, owner: str, match_id: str) -> None:
    for table in TABLES:
        database.execute(f"DELETE FROM {table} WHERE owner = ? AND match_id = ?", (owner, match_id))
