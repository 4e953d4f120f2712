"""The list of past matches: a page of it, and the months that it spans."""

import json
from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from ..game import Match, People, name_key
from ..game.night import Night
from . import entries, nights
from .database import ONE_OF, ScoreboardRows

PAGE = 20
MOST_WORDS = 5
_CARD = (
    "EXISTS (SELECT 1 FROM cards INDEXED BY cards_by_match"
    f" WHERE scoreboard = ?1 AND match_id = m.id AND person {ONE_OF})"
)
_NOTED = (
    "id IN (SELECT match_id FROM cards INDEXED BY cards_noted"
    " WHERE scoreboard = ?1 AND note != '' AND instr(search_key(note), ?))"
)
_NIGHTS = (  # Its third value is the time before which they are wanted.
    "SELECT substr(key, 7), json_extract(value, '$.at') AS played FROM remembered"
    f" WHERE scoreboard = ?1 AND {nights.SHOWN} AND played < ?3"
)


class Wanted(NamedTuple):
    person: Sequence[str] | None = None  # all the ids of one person
    rules: str | None = None
    words: str = ""  # each must be part of a player's name or of the note


class ListedNight(NamedTuple):
    night: Night
    tables: list[list[Match | None]]  # by round
    played: datetime


class Page(NamedTuple):
    items: list[Match | ListedNight]
    more: bool
    months: list[date]  # the first day of each that has a wanted match, latest first


def page(
    stored: ScoreboardRows, people: People, wanted: Wanted, number: int, month: date | None, zone: tzinfo
) -> Page:
    """Return the matches newest first, from the end of `month` if one is given. Pages count from 1.

    A game night is one item. A search finds its tables instead.
    """
    stored.db.create_function("search_key", 1, _search_key, deterministic=True)
    where, values = _conditions(people, wanted)
    query = f"SELECT id, played FROM entries m WHERE scoreboard = ?1 AND {where} AND played < ?"
    if wanted == Wanted():
        query += f" AND NOT {nights.AT_A_NIGHT} UNION ALL {_NIGHTS}"
    query += " ORDER BY played DESC"
    until = month_span(month, zone)[1] if month else 1e11
    found = stored.query(
        f"{query} LIMIT ? OFFSET ?", *values, until, PAGE + 1, (number - 1) * PAGE
    ).fetchall()
    ids = [row[0] for row in found[:PAGE]]
    by_id = {entry.match.id: entry.match for entry in entries.get_all(stored, ids)}
    items = list(filter(None, (by_id.get(each) or _night(stored, each, zone) for each in ids)))
    months, until = [], 1e11
    while row := stored.query(f"{query} LIMIT 1", *values, until).fetchone():
        months.append(datetime.fromtimestamp(row[1], zone).date().replace(day=1))
        until = min(month_span(months[-1], zone)[0], row[1])
    return Page(items, len(found) > PAGE, months)


def _night(stored: ScoreboardRows, night_id: str, zone: tzinfo) -> ListedNight | None:
    if not (night := nights.get(stored, night_id)):
        return None
    found = {
        each.match.id: each.match for each in entries.get_all(stored, night.match_ids) if not each.deleted
    }
    tables = [[found.get(table.match) for table in each.tables] for each in night.rounds]
    return ListedNight(night, tables, datetime.fromtimestamp(night.at, zone))


def month_span(day: date, zone: tzinfo | None) -> tuple[float, float]:
    """Return when the month of `day` begins and ends, as timestamps."""
    first = datetime(day.year, day.month, 1, tzinfo=zone)
    return first.timestamp(), (first + timedelta(days=31)).replace(day=1).timestamp()


def _conditions(people: People, wanted: Wanted) -> tuple[str, list[object]]:
    conditions, values = [entries.LISTED, "rules = ifnull(?, rules)"], list[object]([wanted.rules])
    if wanted.person is not None:
        conditions.append(_CARD)
        values.append(json.dumps(wanted.person))
    for word in filter(None, map(_search_key, wanted.words.split()[:MOST_WORDS])):
        ids = [each for one in people.known if word in _search_key(one.name) for each in people.ids_of(one)]
        conditions.append(f"({_CARD} OR {_NOTED})" if ids else _NOTED)
        values += [json.dumps(ids), word] if ids else [word]
    return " AND ".join(conditions), values


def _search_key(text: str) -> str:
    return name_key(text).replace("’", "'")  # phones type the one, and laptops the other
