"""The list of past matches: a page of it, and the months that it spans."""

import json
import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from babel.dates import get_month_names

from ..game import Match, People, name_key
from ..game.night import Night
from ..text import LANGUAGES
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
_SCORED_OR_DATED = (  # Its values are a score, the same again, and two patterns for the date.
    "EXISTS (SELECT 1 FROM cards INDEXED BY cards_by_match WHERE scoreboard = ?1 AND match_id = m.id"
    " GROUP BY seat HAVING max(total = ?) OR sum(total * (status = 'finished')) = ?"
    " OR max(at GLOB ? OR at GLOB ?))"
)
_NIGHTS = (  # Its third value is the time before which they are wanted.
    "SELECT substr(key, 7), json_extract(value, '$.at') AS played FROM remembered"
    f" WHERE scoreboard = ?1 AND {nights.SHOWN} AND played < ?3"
)


class Wanted(NamedTuple):
    person: Sequence[str] | None = None  # all the ids of one person
    rules: str | None = None
    words: str = ""  # each must be a score, or part of a player's name, the note or the date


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
    words = re.sub(r"(?<=\d\.) +(?=\d)", "", wanted.words)  # Korean dates have spaces: "2025. 3. 14."
    for word in filter(None, map(_search_key, words.split()[:MOST_WORDS])):
        named = (people.with_id(one.id) for one in people.everyone if word in _search_key(one.name))
        ids = [each for one in named for each in people.ids_of(one)]
        ways: dict[str, Sequence[object]] = {_CARD: [json.dumps(ids)]} if ids else {}
        score = int(number[1]) if (number := re.fullmatch("([0-9]{1,5})(점|p|pts)?", word)) else None
        # Someone called May or Jun is more likely meant than the month.
        dates = [] if (ids and word.isalpha()) or (number and number[2]) else _dates(word)
        if dates or score is not None:
            ways[_SCORED_OR_DATED] = [score, score, *[*dates, "", ""][:2]]
        ways[_NOTED] = [word]
        conditions.append(f"({' OR '.join(ways)})")
        values += [value for each in ways.values() for value in each]
    return " AND ".join(conditions), values


def _dates(word: str) -> list[str]:
    """Return a pattern for each ISO date that the word can mean. Day and month may come in either order."""
    for language in LANGUAGES:
        for month, name in get_month_names("wide", locale=language).items():
            if _search_key(name).startswith(word.rstrip(".,")) and (len(word) > 2 or word == name):
                return [f"????-{month:02}-*"]
    parts = [part.zfill(2) for part in re.findall("[0-9]+", word)] if word[0].isdigit() else []
    year = next((part for part in parts if len(part) == 4), "????")
    match [part for part in parts if part != year]:
        case [] if parts:
            return [f"{year}-*"]
        case [one]:
            return [f"????-??-{one}T*" if year == "????" else f"{year}-{one}-*"]
        case [month_first, day] if parts[0] == year:
            return [f"{year}-{month_first}-{day}T*"]
        case [one, other, *short_year]:
            year = f"??{short_year[0]}" if short_year else year
            return [f"{year}-{one}-{other}T*", f"{year}-{other}-{one}T*"]
    return []


def _search_key(text: str) -> str:
    return name_key(text).replace("’", "'")  # phones type the one, and laptops the other
