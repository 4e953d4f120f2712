"""What the ledger holds of imports: their games, and what their sheets said."""

import json
from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from ...game import People, name_key
from ...game.people import is_nobody, nobody_for
from ...store.database import ScoreboardRows
from .changes import EXPORT, Facts, Found, Known
from .tables import Answers

# The import's keys in `remembered` begin with these.
_ANSWER, _GAME, _TAKEN_BACK = "import answer ", "import game ", "import taken back "


class Import(NamedTuple):
    at: datetime
    games: int


def history(stored: ScoreboardRows, people: People) -> dict[str, Known]:
    """Return every game that a file could hold again, oldest first."""
    taken_back = {float(moment) for moment, _ in _remembered(stored, _TAKEN_BACK)}
    deleted = stored.query("SELECT id, deleted FROM entries WHERE scoreboard = ? AND deleted IS NOT NULL")
    known = {f"{each} {n}": Known(None) for each, at in deleted if at not in taken_back for n in (1, 2, 3)}
    games = defaultdict[tuple[Any, ...], list[tuple[str, int]]](list)
    query = "SELECT match_id, game, at, rules, note, imported, upper IS NULL, person, name, total FROM cards"
    for *game, person, name, total in stored.query(f"{query} WHERE scoreboard = ? ORDER BY time"):
        person = nobody_for(name_key(name)) if is_nobody(person) else people.with_id(person).id
        games[tuple(game)].append((person, total))
    for (match_id, number, at, rules, note, imported, is_result), scores in games.items():
        facts = Facts(at[:10], rules, note, tuple(sorted(scores)), "" if is_result else "some")
        known[f"{match_id} {number + 1}"] = Known(facts, at, bool(imported or is_result))
    for key, value in _remembered(stored, _GAME):
        after, (day, rules, note, scores, boxes) = json.loads(value)
        totals = tuple(sorted((people.with_id(person).id, total) for person, total in scores))
        if key in known:
            known[key] = known[key]._replace(said=Facts(day, rules, note, totals, boxes), after=after)
    return known


def answers(stored: ScoreboardRows) -> Answers:
    return {tuple(json.loads(key)): value for key, value in _remembered(stored, _ANSWER)}


def remember_answers(stored: ScoreboardRows, said: Answers) -> None:
    """The answers about one game, and the date for those without one, would be wrong next time."""
    lasting = {key: value for key, value in said.items() if key[0] not in ("day", "same", "deleted")}
    stored.put("remembered", *((_ANSWER + json.dumps(key), value) for key, value in lasting.items()))


def remember_games(stored: ScoreboardRows, games: list[Found]) -> None:
    """An export of games that are here says nothing new, and must not replace what their own sheet said."""
    told = (each for each in games if each.after != EXPORT or each.state != "known")
    stored.put("remembered", *((_GAME + each.key, json.dumps([each.after, each.facts])) for each in told))


def remember_taken_back(stored: ScoreboardRows, deleted: float) -> None:
    """What went to the bin at that moment may be imported afresh."""
    stored.put("remembered", (f"{_TAKEN_BACK}{deleted}", ""))


def imports(stored: ScoreboardRows) -> list[Import]:
    """Return those of which any game is left, latest first."""
    query = (
        "SELECT imported, count(DISTINCT match_id || game) FROM cards INDEXED BY cards_imported"
        " WHERE scoreboard = ? AND imported IS NOT NULL GROUP BY 1"
    )
    return sorted((Import(datetime.fromisoformat(at), n) for at, n in stored.query(query)), reverse=True)


def brought_by(stored: ScoreboardRows, at: datetime) -> list[str]:
    """Return the ids of the matches of one import."""
    query = "SELECT DISTINCT match_id FROM cards WHERE scoreboard = ? AND imported = ?"
    return [row[0] for row in stored.query(query, at.isoformat())]


def _remembered(stored: ScoreboardRows, start: str) -> list[tuple[str, str]]:
    return [
        (row["key"][len(start) :], row["value"])
        for row in stored.select("remembered", "key GLOB ?", f"{start}*")
    ]
