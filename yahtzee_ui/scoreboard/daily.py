"""Today's dice: one game a day for each person of a scoreboard, with the same dice for all."""

import json
import secrets
from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..game import Match, Person, Seat, actions, apply, new_match
from ..game.fair import days_throw
from ..game.people import derived_id
from ..rules import Reason, Refused
from ..store import entries
from ..store.database import ONE_OF
from .computer import next_moves
from .scoreboard import Scoreboard

KEY = "daily"  # in the table `remembered`
USUAL_RULES = (
    "SELECT rules FROM cards WHERE scoreboard = ? AND status = 'finished'"
    " GROUP BY rules ORDER BY count(*) DESC LIMIT 1"
)
# A match gets its row with its first throw, so the rows are in the order in which the games began.
FIRST_BEGUN = (
    "SELECT id FROM entries LEFT JOIN matches m USING (scoreboard, id)"
    f" WHERE scoreboard = ? AND id {ONE_OF} ORDER BY m.rowid"
)
# The ids would not do for this, since a game that was restored from another scoreboard keeps its own.
DAYS_PLAYED = (
    "SELECT json_extract(body, '$.mode') FROM cards INDEXED BY cards_by_person"
    f" CROSS JOIN matches USING (scoreboard) WHERE scoreboard = ? AND person {ONE_OF}"
    " AND status = 'finished' AND rivals = '' AND way = 'screen' AND id = match_id"
)


class Day(NamedTuple):
    """A scoreboard's first throw sets its secret and its clock, and each day's first throw the rules."""

    secret: str  # It never leaves the server.
    seconds_east: float
    date: str
    rules: str = ""

    @property
    def ends(self) -> datetime:
        zone = timezone(timedelta(seconds=self.seconds_east))
        return datetime.combine(date.fromisoformat(self.date) + timedelta(days=1), time(), zone)


def today(home: Scoreboard, now: datetime) -> Day:
    rows = home.read(lambda stored: stored.select("remembered", "key = ?", KEY))
    east = (now.utcoffset() or timedelta()).total_seconds()
    last = Day(*json.loads(rows[0]["value"])) if rows else Day("", east, str(now.date()))
    day = str(now.astimezone(last.ends.tzinfo).date())
    return last if day <= last.date else last._replace(date=day, rules="")


def match_ids(home: Scoreboard, person: Person, day: object) -> list[str]:
    """Return the ids that a person's game of this day can have. No id is reused, so there is one try."""
    return [derived_id(f"daily {home.id} {day} {each}") for each in home.people().ids_of(person)]


def attempt(home: Scoreboard, person: Person, day: Day) -> str | None:
    """Return the id of the person's game, if they have thrown. After a merge, only their first counts."""
    ids = json.dumps(match_ids(home, person, day.date))
    first = home.read(lambda stored: stored.query(FIRST_BEGUN, ids).fetchall())
    return first[0][0] if first else None


def todays_ids(home: Scoreboard, now: datetime) -> set[str]:
    """Return the id that anyone's game with today's dice has, or would have."""
    day = today(home, now)
    return {match_id for each in home.people().everyone for match_id in match_ids(home, each, day.date)}


def has_finished(home: Scoreboard, person: Person, now: datetime) -> bool:
    begun = attempt(home, person, today(home, now))
    return begun is not None and begun not in home.read(entries.open_ids, now.timestamp())


def hidden_from(home: Scoreboard, person: Person, now: datetime) -> set[str]:
    """Return the ids of the games that would give today's dice away to this person."""
    day = today(home, now)
    if not day.rules or has_finished(home, person, now):
        return set()
    return todays_ids(home, now) - set(match_ids(home, person, day.date))


def new_card(home: Scoreboard, person: Person, now: datetime) -> Match:
    day = today(home, now)
    usual = day.rules or home.read(lambda stored: next(stored.query(USUAL_RULES), ["yahtzee"])[0])
    match = new_match(now, rules=usual, length=1, way="screen")
    seats = (Seat(person.name, person.id),)
    return replace(match, id=match_ids(home, person, day.date)[0], seats=seats, mode=day.date)


def throw(home: Scoreboard, match: Match, now: datetime) -> actions.Throw:
    """Return the next throw. A game from another day or another scoreboard gets none."""
    day = today(home, now)
    is_todays = match.id in match_ids(home, home.people().at(match.seats[0]), day.date)
    if not is_todays or day.rules not in ("", match.rules):
        raise Refused(Reason.LAPSED)
    if not day.rules:
        day = day._replace(secret=day.secret or secrets.token_hex(), rules=match.rules)
        home.write(lambda stored: stored.put("remembered", (KEY, json.dumps(day))))
    return days_throw(match, day.secret)


def finished(home: Scoreboard, day: Day) -> list[Match]:
    """Return the day's finished games, best first."""
    ids = [first for person in home.people().known if (first := attempt(home, person, day))]
    games = (entry.match for entry in home.read(entries.get_all, ids))
    return sorted((match for match in games if match.results), key=lambda match: -match.results[0])


def run_of_days(home: Scoreboard, person: Person, day: Day) -> int:
    """Count the days in a row, up to this one, on which the person finished their game."""
    ids, last = json.dumps(home.people().ids_of(person)), date.fromisoformat(day.date)
    played = home.read(lambda stored: {row[0] for row in stored.query(DAYS_PLAYED, ids)})
    return next(days for days in count() if str(last - timedelta(days=days)) not in played)


@lru_cache(64)
def coachs_total(day: Day) -> int:
    """Play the day's dice as the coach would. This needs a worker."""
    match = replace(new_match(day.ends, [], day.rules, 1, "screen", ["best"]), mode=day.date)
    while not match.over:
        for move in next_moves(match):
            is_throw = isinstance(move, actions.Throw)
            match = apply(match, days_throw(match, day.secret) if is_throw else move, day.ends)
    return match.results[0]
