"""What the ledger knows of imported results."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from ...game import People, Seat, name_key
from ...store.database import ScoreboardRows
from .preview import Held, fingerprint


class Import(NamedTuple):
    at: datetime
    games: int


def held(stored: ScoreboardRows, people: People) -> Held:
    """Every match's id and every finished game, by which an import tells what is new."""
    totals: dict[tuple[str, str, int], set[tuple[str, int]]] = defaultdict(set)
    query = (
        "SELECT substr(at, 1, 10), match_id, game, person, name, total FROM cards"
        " WHERE scoreboard = ? AND status = 'finished'"
    )
    for day, match_id, game, person, name, total in stored.query(query):
        totals[day, match_id, game].add((people.at(Seat(name, person)).name, total))
    ids = {row[0] for row in stored.query("SELECT id FROM entries WHERE scoreboard = ?")}
    ids |= {name_key(f"{match_id} {game + 1}") for _, match_id, game in totals}
    return Held(ids, Counter(fingerprint(game[0], scores) for game, scores in totals.items()))


def imports(stored: ScoreboardRows) -> list[Import]:
    """Those of which any game is left, latest first."""
    query = (
        "SELECT imported, count(*) FROM cards INDEXED BY cards_imported"
        " WHERE scoreboard = ? AND imported IS NOT NULL AND seat = 0 GROUP BY 1"
    )
    return sorted((Import(datetime.fromisoformat(at), n) for at, n in stored.query(query)), reverse=True)


def brought_by(stored: ScoreboardRows, at: datetime) -> tuple[list[str], set[str]]:
    """The ids of the matches of one import, and of the people in them."""
    query = "SELECT match_id, person FROM cards WHERE scoreboard = ? AND imported = ?"
    rows = stored.query(query, at.isoformat()).fetchall()
    return list({row["match_id"] for row in rows}), {row["person"] for row in rows}
