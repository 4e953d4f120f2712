"""Formats 1 and 2, turned into today's. No other module knows how they differ.

Format 1 had no trails, checksums or people. In both, a cookie's id was also a scoreboard's and its table's.
"""

import contextlib
import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import Any

from ..game import Match, People, Sharing, clean_name, name_key, trail
from ..game.people import derived_id
from ..rules import Refused
from .folder import Folder
from .format import VERSION, Copy, decode
from .scoreboards import Cover, Member, table_row

VERSIONS = (1, 2)
Rows = Callable[[str], Iterable[sqlite3.Row]]  # what can be read of one table
Row = tuple[Any, ...]

_UNKNOWN_HOST = derived_id("unknown host")  # a guest's copy did not say who an unnamed host was


# Matches


def read_match(saved: object) -> Match:
    """Like `decode`, for a match of any version."""
    with contextlib.suppress(ValueError, RecursionError):
        data = json.loads(saved) if isinstance(saved, str) else saved
        if isinstance(data, dict) and data.get("version") in VERSIONS:
            data["way"] = data["way"].replace("scores", "real")
            data["rules"] = data["rules"].replace("yahtzee-forced", "yahtzee:joker=forced")
            match = decode({"trail": "", **data, "version": VERSION})
            return match if "trail" in data else replace(match, trail=_trail_as_played(match))
    return decode(saved)


def corrects(match: Match, other: Match) -> bool:
    """Whether `match` is `other` after a correction in format 1, which left no mark on the trail."""
    if len(match.games) < len(other.games) or any(t.trail != _trail_as_played(t) for t in (match, other)):
        return False
    games = list(zip(match.games, other.games, strict=False))
    return all(not old.end or (new.end and new.end.at == old.end.at) for new, old in games) and all(
        not was or (now and (trail.turn_mark(now) == trail.turn_mark(was) or now.corrected > was.corrected))
        for new, old in games
        for now, was in zip_longest(new.turns, old.turns)
    )


def _trail_as_played(match: Match) -> str:
    """The trail that the match would have if nothing was ever taken back."""
    games = ["".join(map(trail.turn_mark, game.turns)) for game in match.games]
    stopped = [""] if match.game.end and match.game.end.stopped else []
    return trail.NEXT_GAME.join(games + stopped)


# People


def seated(people: People, copy: Copy) -> tuple[People, Copy]:
    """Find the people of a match from format 1 by name. A guest's own seat is the owner's."""
    match, own = copy
    if all(seat.person for seat in match.seats):
        return people.seating(match)[0], copy
    if own is not None and own >= 0:
        name, owner = match.seats[own].name, people.owner
        if not (owner.name or re.search(r" \d$", name)):  # such as "Player 2"
            owner = people.named(name) or owner._replace(name=name)
        people = people.including(owner)
        seats = [seat if seat.name else seat._replace(person=_UNKNOWN_HOST) for seat in match.seats]
        match = replace(match, seats=tuple(seats)).with_seat(own, seats[own]._replace(person=owner.id))
    seats = [  # so that the same file always gives the same ids
        seat._replace(person=derived_id(f"{people.owner_id} {name_key(seat.name)}"))
        if seat.name and not seat.person
        else seat
        for seat in match.seats
    ]
    people, match = people.seating(replace(match, seats=tuple(seats)))
    return people, Copy(match, own)


def people_of_backup(version: int, listed: Callable[[], People], copies: Iterable[Copy]) -> People:
    """Format 1 listed none. Format 2 did not say when a name was changed: by the last match, it was."""
    if version == 1:
        people = None
        for copy in copies:
            people, _ = seated(people or People(derived_id(copy.match.origin)), copy)
        return people or People(_UNKNOWN_HOST)
    people = listed()
    latest = max((person.seen for person in people.everyone), default=0.0)
    return people.including(*(person._replace(changed=latest) for person in people.everyone if version == 2))


def with_remembered_names(people: People, storage: Mapping[str, Any]) -> People:
    """Format 1 kept the names for the set-up form in each browser's settings."""
    for settings in _settings(storage).values():
        with contextlib.suppress(Refused, TypeError):
            for name in filter(None, map(clean_name, settings.get("recent_names", ()))):
                people = people if people.named(name) else people.including(people.newcomer(name))
    return people


# User storage


def is_old_storage(storage: Mapping[str, Any]) -> bool:
    return "checksum" not in storage and bool(re.match(r'\{"version": ?[12],', str(storage["match"])))


def _settings(storage: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """By browser."""
    found = {}
    for key in (key for key in storage if key.startswith("settings-")):
        with contextlib.suppress(ValueError, TypeError):
            found[key.removeprefix("settings-")] = dict(json.loads(storage[key]))
    return found


# The ledger


def has_checksums(db: sqlite3.Connection) -> bool:
    return not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'boards'").fetchone()


def checked_tables(db: sqlite3.Connection, tables: Iterable[str]) -> set[str]:
    """Those of today's `tables` that this ledger has, with checksums."""
    if not is_old_ledger(db):
        return set(tables)
    return set(tables) - {"members", "tables"} if has_checksums(db) else set()


def is_old_ledger(db: sqlite3.Connection) -> bool:
    """Told by its tables, since damage may have changed its version number."""
    columns = {row[1] for row in db.execute("PRAGMA table_info(matches)")}
    return "listed" in columns or not has_checksums(db)


def match_rows(rows: Rows, checksums: bool) -> Iterator[tuple[sqlite3.Row, str, str, int | None]]:
    """Each row, with its scoreboard, id and own seat. Its body is its last value."""
    if checksums:
        yield from ((row, str(row[1]), str(row[2]), row[8]) for row in rows("matches"))
        return
    for as_guest in (False, True):  # a guest's own seat is matched against the people at home
        for row in rows("matches"):
            if (row[7] is not None) == as_guest:
                yield row, str(row[0]), str(row[1]), row[7]


def other_rows(rows: Rows, checksums: bool, folder: Folder) -> Iterator[tuple[str, Row]]:
    """All but the matches: the name of today's table, and a row for it without its checksum."""
    for row in rows("scoreboards" if checksums else "boards"):
        with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError):
            if checksums:
                scoreboard, match_id, code, shared, moved_to = row[1:]
                facts = json.loads(shared or "{}")
            else:
                scoreboard, match_id, code, active, guests, moved_to = row
                facts = {"active": active, "guests": json.loads(guests or "{}")}
            yield "scoreboards", (scoreboard, *Cover(moved_to=moved_to))
            for browser in () if moved_to else _settings(folder.user_storage(scoreboard)):
                member = Member(
                    f"{scoreboard}.{browser}", scoreboard, derived_id(scoreboard), "runs", "", time.time()
                )
                yield "members", (scoreboard, *member)
            if match_id:
                sharing = code and _sharing(scoreboard, code, facts, folder)
                yield "tables", (scoreboard, *table_row(scoreboard, match_id, sharing))
    for *_, digest, scoreboard, expires in rows("links"):
        yield "links", (scoreboard, digest, expires)
    if checksums:
        yield from (("notices", row[1:]) for row in rows("notices"))
        people = [row[1:] for row in rows("people")]
        latest = max((row[4] for row in people), default=0.0) + 1  # newer than in any backup so far
        yield from (("people", (*row, latest)) for row in people)


def _sharing(host: str, code: str, facts: dict[str, Any], folder: Folder) -> Sharing:
    """A guest was known by a cookie's id. Now it is the browser with that id that went to this table."""

    def device(cookie: str) -> str:
        browsers = _settings(folder.user_storage(cookie))
        visiting = (browser for browser, settings in browsers.items() if settings.get("visiting") == code)
        return cookie if cookie == host else f"{cookie}.{next(visiting, '')}"

    guests = {device(cookie): seat for cookie, seat in facts["guests"].items()}
    return Sharing(code, datetime.fromisoformat(facts["active"]), guests)
