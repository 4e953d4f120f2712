"""What the ledger holds of imports: their games, and what their sheets said."""

import json
from collections import Counter, defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from ...game import People, name_key
from ...game.people import is_nobody, nobody_for
from ...store.database import ScoreboardRows
from .plan import Facts, SheetGame
from .tables import Answers

# The import keeps four kinds of key in the table `remembered`:
#   _ANSWER + a question's key: the answer.
#   _GAME + a game's key: the key of the game above it in its sheet, and what the sheet said of it.
#   _BEFORE + the time of an import + a game's key: the `_GAME` value that this import replaced.
#   _TAKEN_BACK + the moment at which an import's games went to the bin: nothing.
_ANSWER = "import answer "
_GAME = "import game "
_BEFORE = "import was "
_TAKEN_BACK = "import taken back "
_EXPORT = "export"  # stands for the game above, which does not matter in our own export


class Known(NamedTuple):
    """A game that the history has or had."""

    here: Facts | None  # None once it is deleted
    at: str = ""
    from_elsewhere: bool = False  # A game that was played here is never changed by a sheet.
    said: Facts | None = None  # what its sheet said when it was last imported
    after: str = ""  # the key of the game that stood above it there
    is_exported: bool = False  # whether that sheet was our own export
    is_taken_back: bool = False  # The same game of a sheet then takes its place in the bin.


History = dict[str, Known]  # by the game's key, which is its match's id and its number, as in "3f… 1"


class Import(NamedTuple):
    at: datetime
    games: int
    changes: int


def history(stored: ScoreboardRows, people: People) -> History:
    """Return every game that a file could hold again, oldest first, and then those that are deleted."""
    taken_back = {float(moment) for moment, _ in _remembered(stored, _TAKEN_BACK)}
    known, games = History(), defaultdict[tuple[Any, ...], list[tuple[str, int]]](list)
    query = "SELECT match_id, game, at, rules, note, imported, upper IS NULL, person, name, total FROM cards"
    for *game, person, name, total in stored.query(f"{query} WHERE scoreboard = ? ORDER BY time"):
        person = nobody_for(name_key(name)) if is_nobody(person) else people.with_id(person).id
        games[tuple(game)].append((person, total))
    for (match_id, number, at, rules, note, imported, is_result), scores in games.items():
        facts = Facts(at[:10], rules, note, tuple(sorted(scores)), "" if is_result else "some")
        known[f"{match_id} {number + 1}"] = Known(facts, at, bool(imported or is_result))
    for each, at in stored.query("SELECT id, deleted FROM entries WHERE scoreboard = ? AND deleted > 0"):
        known |= {f"{each} {n}": Known(None, is_taken_back=at in taken_back) for n in (1, 2, 3)}
    for key, value in _remembered(stored, _GAME):
        if value and key in known:
            after, (day, rules, note, scores, boxes) = json.loads(value)
            totals = tuple(sorted((people.with_id(person).id, total) for person, total in scores))
            said = Facts(day, rules, note, totals, boxes)
            known[key] = known[key]._replace(said=said, after=after, is_exported=after == _EXPORT)
    return known


def answers(stored: ScoreboardRows) -> Answers:
    return {tuple(json.loads(key)): value for key, value in _remembered(stored, _ANSWER)}


def remember_answers(stored: ScoreboardRows, said: Answers) -> None:
    """Keep the answers, but not those about single games or their date, which would be wrong next time."""
    lasting = {key: value for key, value in said.items() if key[0] not in ("day", "same", "deleted")}
    stored.put("remembered", *((_ANSWER + json.dumps(key), value) for key, value in lasting.items()))


def remember_games(stored: ScoreboardRows, games: list[SheetGame]) -> None:
    """Keep what the sheet says of each game. An export of one that is here must not replace its own sheet."""
    told = (each for each in games if not (each.is_exported and each.state == "known"))
    rows = ((_GAME + g.key, json.dumps([_EXPORT if g.is_exported else g.after, g.facts])) for g in told)
    stored.put("remembered", *rows)


def remember_changes(stored: ScoreboardRows, games: list[SheetGame], now: datetime) -> None:
    """Keep what the sheet had said of each changed game, for when the import is taken back."""
    for key in (each.key for each in games if each.state == "changed"):
        said = "".join(row["value"] for row in stored.select("remembered", "key = ?", _GAME + key))
        stored.put("remembered", (f"{_BEFORE}{now.isoformat()} {key}", said))


def remember_taken_back(stored: ScoreboardRows, deleted: float, at: datetime) -> None:
    """Let the import made `at` be made again. Its games went to the bin at the moment `deleted`."""
    before = _remembered(stored, f"{_BEFORE}{at.isoformat()} ")
    stored.put("remembered", (f"{_TAKEN_BACK}{deleted}", ""), *((_GAME + key, said) for key, said in before))


def replaced(stored: ScoreboardRows) -> list[tuple[datetime, str]]:
    """Return the last import that changed each match, and the old version in the bin.

    An earlier change can be taken back only after the later one, or its total would come back with that.
    """
    query = "SELECT v.version_of, v.deleted, v.id FROM entries v JOIN entries m USING (scoreboard)"
    query += " WHERE scoreboard = ? AND m.id = v.version_of AND v.home IS NOT NULL AND m.deleted IS NULL"
    old = {(match_id, at): version for match_id, at, version in stored.query(query)}
    keys = (key.split() for key, _ in _remembered(stored, _BEFORE))
    changed = ((datetime.fromisoformat(at), match_id) for at, match_id, _ in keys)
    last = {match_id: at for at, match_id in sorted(changed) if (match_id, at.timestamp()) in old}
    return [(at, old[match_id, at.timestamp()]) for match_id, at in last.items()]


def imports(stored: ScoreboardRows) -> list[Import]:
    """Return the imports of which any game or change is left, latest first."""
    query = "SELECT imported, count(DISTINCT match_id || game) FROM cards INDEXED BY cards_imported"
    query += " WHERE scoreboard = ? AND imported IS NOT NULL GROUP BY 1"
    added = Counter({datetime.fromisoformat(at): n for at, n in stored.query(query)})
    changed = Counter(at for at, _ in replaced(stored))
    return sorted((Import(at, added[at], changed[at]) for at in added + changed), reverse=True)


def brought_by(stored: ScoreboardRows, at: datetime) -> list[str]:
    """Return the ids of the matches of one import."""
    query = "SELECT DISTINCT match_id FROM cards WHERE scoreboard = ? AND imported = ?"
    return [row[0] for row in stored.query(query, at.isoformat())]


def _remembered(stored: ScoreboardRows, start: str) -> list[tuple[str, str]]:
    rows = stored.select("remembered", "key GLOB ?", f"{start}*")
    return [(row["key"][len(start) :], row["value"]) for row in rows]
