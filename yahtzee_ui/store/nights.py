"""Game nights. Each is a row of `remembered`, with one more for each table that names its night.

A night shows for as long as one of its tables is outside the bin, so it goes and comes back with them.
"""

import re
from dataclasses import replace

import msgspec

from ..game import MOST_PLAYERS, Match, clean_name
from ..game.night import MOST_PEOPLE, MOST_ROUNDS, Night
from ..game.results import clean_note
from ..rules import Refused, rule_set
from .database import Damaged, ScoreboardRows
from .format import Unreadable

# These go into queries whose first value is the scoreboard. The first is about a row of `entries`.
AT_A_NIGHT = "EXISTS (SELECT 1 FROM remembered WHERE scoreboard = ?1 AND key = 'table ' || id)"
_WITH_TABLE = (
    "SELECT 'night ' || value FROM remembered r CROSS JOIN entries e"
    " ON (e.scoreboard, e.id) = (?1, substr(key, 7))"
    " WHERE r.scoreboard = ?1 AND key GLOB 'table *' AND home IS NOT NULL"
)
SHOWN = f"key IN ({_WITH_TABLE} AND deleted IS NULL)"


def encode(night: Night) -> str:
    return msgspec.json.encode(night).decode()


def decode(saved: str | bytes) -> Night:
    """Read a night's saved form, or raise `Unreadable`."""
    try:
        night = msgspec.json.decode(saved, type=Night)
        for rules in (night.rules, *(each.rules for each in night.rounds)):
            rule_set(rules)
        names = {person: clean_name(name) for person, name in night.names.items()}
        night = replace(night, name=clean_note(night.name), names=names)
    except (msgspec.DecodeError, Refused) as error:
        raise Unreadable(str(error)) from None
    tables = [table for each in night.rounds for table in each.tables]
    ids = [night.id, *names, *night.match_ids, *(person for table in tables for person in table.people)]
    if not (
        1 <= len(night.rounds) <= night.length <= MOST_ROUNDS
        and all(1 <= len(each.tables) <= MOST_PEOPLE for each in night.rounds)
        and all(1 <= len(table.people) <= MOST_PLAYERS for table in tables)
        and len(names.keys() - night.left) <= MOST_PEOPLE
        and len(set(night.match_ids)) == len(tables)
        and all(re.fullmatch("[0-9a-f]{32}", each) for each in ids)
        and 1e8 < night.at < 3e10
        and 0 <= night.revision < 2**50
    ):
        raise Unreadable("night")
    return night


def get(stored: ScoreboardRows, night_id: str) -> Night | None:
    """Return the night, even if all its tables are in the bin."""
    return next(iter(_read(stored, "key = ?", f"night {night_id}")), None)


def shown(stored: ScoreboardRows) -> list[Night]:
    return _read(stored, SHOWN)


def of_match(stored: ScoreboardRows, match_id: str) -> Night | None:
    rows = stored.select("remembered", "key = ?", f"table {match_id}")
    return get(stored, rows[0]["value"]) if rows else None


def put(stored: ScoreboardRows, night: Night) -> None:
    decode(saved := encode(night))  # One unreadable night would stop the ledger, so a fault must show here.
    stored.delete("remembered", "key GLOB 'table *' AND value = ?", night.id)
    tables = ((f"table {each}", night.id) for each in night.match_ids)
    stored.put("remembered", (f"night {night.id}", saved), *tables)


def merge(stored: ScoreboardRows, night: Night) -> None:
    """Of two versions the later counts. Tables that only the other has stay as ordinary matches."""
    if not (here := get(stored, night.id)) or night.revision > here.revision:
        put(stored, night)


def move_all(source: ScoreboardRows, target: ScoreboardRows) -> None:
    for night in _read(source, "key GLOB 'night *'"):
        merge(target, night)
    source.delete("remembered", "(key GLOB 'night *' OR key GLOB 'table *')")


def follow_reset(stored: ScoreboardRows, match: Match) -> None:
    """A Reset makes a new match, and its Undo goes back to the old one. The night's table goes along."""
    for step in (*match.undo[-1:], *match.redo[-1:]):
        if step.change.kind == "reset" and (night := of_match(stored, step.match.id)):
            put(stored, replace(night.with_match(step.match.id, match.id), revision=night.revision + 1))


def drop_empty(stored: ScoreboardRows) -> None:
    """Erase each night whose tables are all gone for good."""
    for night in _read(stored, f"key GLOB 'night *' AND key NOT IN ({_WITH_TABLE})"):
        stored.delete("remembered", "(key = 'night ' || ?2 OR value = ?2)", night.id)
        stored.delete("links", "subject = ?", night.id)


def _read(stored: ScoreboardRows, where: str, *values: object) -> list[Night]:
    try:
        return [decode(row["value"]) for row in stored.select("remembered", where, *values)]
    except Unreadable as error:
        raise Damaged(f"a night: {error}") from None
