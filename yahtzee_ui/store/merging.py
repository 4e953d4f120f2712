"""Taking in matches from a backup or another scoreboard, so that nothing counts twice or is dropped."""

from itertools import zip_longest
from typing import Literal

from ..game import Game, Match, Person, Turn
from ..game.people import is_nobody
from . import bin, entries, matches, nights, scoreboards
from .database import ScoreboardRows
from .entries import Entry

# A match that had been deleted here stays in the bin. Where two versions differ, one goes there.
Outcome = Literal["added", "updated", "known", "deleted", "differs"]


def includes(match: Match, other: Match) -> bool:
    """Say whether `match` is `other`, or has plainly grown out of it by play and corrections."""
    is_later = match.revision >= other.revision
    return (
        (is_later or _scores(match) == _scores(other))
        and other.note in ("", match.note)
        and len(match.games) >= len(other.games)
        and all(map(_game_includes, match.games, other.games))
    )


def merge(stored: ScoreboardRows, match: Match, own_seat: int | None, now: float) -> Outcome:
    """Take in one match. Of two versions, the one with the higher revision counts."""
    here = entries.get(stored, match.id)
    if not here:
        was_deleted = entries.exists(stored, match.id)
        stored.delete("entries", "id = ?", match.id)
        if kept := matches.get(stored, match.id):  # A guest's scoreboard still lists it.
            _list_again(stored, kept)
            merge(stored, match, own_seat, now)
        else:
            matches.put(stored, match)
            if own_seat is not None:
                entries.set_own_seat(stored, match.id, own_seat)
        if was_deleted:
            bin.put_in(stored, [match.id], now)
        return "deleted" if was_deleted else "added"
    is_exported = here.match.imported and not here.match.revision and match.imported != here.match.imported
    if is_exported and here.deleted is None and here.home == stored.scoreboard:
        matches.put(stored, match)  # It came from a spreadsheet of this very match, which has less of it.
        return "updated"
    is_later = here.home == stored.scoreboard and match.revision > here.match.revision
    earlier = here.match if is_later else match
    outcome: Outcome = "known"
    if is_later and includes(match, here.match):
        outcome = "updated"
    elif not includes(here.match, match) and bin.put_version_in(stored, earlier, now):
        outcome = "differs"
    if is_later and outcome != "known":
        matches.put(stored, match)
    return "deleted" if here.deleted is not None else outcome


def move_all(source: ScoreboardRows, target: ScoreboardRows, now: float) -> list[str]:
    """Give every entry of `source` to `target`. Return the ids of those that `target` had deleted."""
    left_out, to = [], target.scoreboard
    for night in nights.shown(source):
        nights.merge(target, night)
    # The target may list a match of the source's as its guest. It now gets the match itself.
    listed = "id IN (SELECT id FROM entries WHERE scoreboard = ?2 AND deleted IS NULL)"
    as_guest = target.select("entries", f"home = ?2 AND {listed}", source.scoreboard)
    binned = [row["id"] for row in as_guest if row["deleted"] is not None]
    matches.drop(target, [row["id"] for row in as_guest])
    for row in source.select("entries", "id IN (SELECT id FROM entries WHERE scoreboard = ?)", to):
        entry = entries.get(source, row["id"])
        if entry and entry.deleted is None:
            if merge(target, entry.match, entry.own_seat, now) == "deleted":
                left_out.append(row["id"])
            _fill_seats(target, entry)
        matches.drop(source, [row["id"]])
    source.query("UPDATE links SET scoreboard = ?2 WHERE scoreboard = ?1 AND grants = 'board'", to)
    moving = "IN (SELECT id FROM entries WHERE scoreboard = ?1 AND home = ?1)"
    for table, column in (("matches", "id"), ("players", "id"), ("links", "subject")):
        source.query(f"UPDATE {table} SET scoreboard = ?2 WHERE scoreboard = ?1 AND {column} {moving}", to)
    source.query(f"UPDATE entries SET home = ?2 WHERE home = ?1 AND id {moving}", to)
    for table in ("entries", "cards", "remembered"):
        source.query(f"UPDATE OR IGNORE {table} SET scoreboard = ?2 WHERE scoreboard = ?1", to)
    bin.put_in(target, binned, now)
    return binned + left_out


def _list_again(stored: ScoreboardRows, match: Match) -> None:
    """Give an erased match its entry back. Its people may have been forgotten or merged since."""
    seated = (Person(seat.person, seat.name) for seat in match.seats)
    people, match = scoreboards.people(stored).adopting(seated).seating(match)
    scoreboards.put_people(stored, people)
    matches.put(stored, match)


def _fill_seats(stored: ScoreboardRows, theirs: Entry) -> None:
    """Where two scoreboards were guests at one match, this one learns whom the other had in its seats."""
    ours, people = entries.get(stored, theirs.match.id), scoreboards.people(stored)
    if not ours or ours.home != theirs.home or ours.home == stored.scoreboard:
        return
    match, seated = ours.match, {people.at(seat).id for seat in ours.match.seats}
    for at, seat in enumerate(theirs.match.seats):
        if is_nobody(match.seats[at].person) and people.at(seat).id not in seated:
            match = match.with_seat(at, seat)
    own_seat = theirs.own_seat if ours.own_seat == entries.NO_SEAT else ours.own_seat
    entries.reseat(stored, ours._replace(match=match, own_seat=own_seat))


def _scores(match: Match) -> object:
    return [(game.turns, game.end) for game in match.games]


def _game_includes(game: Game, other: Game) -> bool:
    if other.is_result or (other.end and not game.end):
        return game.end == other.end
    return all(
        not old or (new and _turn_includes(new, old)) for new, old in zip_longest(game.turns, other.turns)
    )


def _turn_includes(turn: Turn, other: Turn) -> bool:
    return turn.corrected > other.corrected or (turn.box, turn.points) == (other.box, other.points)
