"""Taking in matches from a backup or another scoreboard, so that nothing counts twice or is dropped."""

from dataclasses import replace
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
    if here.home != stored.scoreboard or (own_seat is not None and not match.note):
        match = replace(match, note=here.match.note)  # A guest's version has no note, which is no difference.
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
        _learn_seats(stored, here._replace(match=match), here.match, own_seat)
    else:
        _learn_seats(stored, here, match, own_seat)
    return "deleted" if here.deleted is not None else outcome


def move_all(source: ScoreboardRows, target: ScoreboardRows, now: float) -> list[str]:
    """Give every entry of `source` to `target`. Return the ids of those that `target` had deleted."""
    left_out, to = [], target.scoreboard
    nights.move_all(source, target)
    # The target may list a match of the source's as its guest. It now gets the match itself.
    listed = "id IN (SELECT id FROM entries WHERE scoreboard = ?2 AND deleted IS NULL)"
    both = [row["id"] for row in target.select("entries", f"home = ?2 AND {listed}", source.scoreboard)]
    as_guest = entries.get_all(target, both)
    matches.drop(target, both)
    shared = "id IN (SELECT id FROM entries WHERE scoreboard = ?)"
    for row in source.select("entries", shared, to):
        entry = entries.get(source, row["id"])
        if entry and entry.deleted is None and merge(target, entry.match, entry.own_seat, now) == "deleted":
            left_out.append(row["id"])
    # By now that includes any version which has just gone to the target's bin, and was in the source's.
    matches.drop(source, [row["id"] for row in source.select("entries", shared, to)])
    source.query("UPDATE links SET scoreboard = ?2 WHERE scoreboard = ?1 AND grants = 'board'", to)
    moving = "IN (SELECT id FROM entries WHERE scoreboard = ?1 AND home = ?1)"
    for table, column in (("matches", "id"), ("players", "id"), ("links", "subject")):
        source.query(f"UPDATE {table} SET scoreboard = ?2 WHERE scoreboard = ?1 AND {column} {moving}", to)
    source.query(f"UPDATE entries SET home = ?2 WHERE home = ?1 AND id {moving}", to)
    for table in ("entries", "cards", "remembered"):
        source.query(f"UPDATE OR IGNORE {table} SET scoreboard = ?2 WHERE scoreboard = ?1", to)
    for before in as_guest:
        for moved in entries.get_all(target, [before.match.id]):
            _learn_seats(target, moved, before.match, before.own_seat)
    binned = [before.match.id for before in as_guest if before.deleted is not None]
    bin.put_in(target, binned, now)
    return binned + left_out


def _list_again(stored: ScoreboardRows, match: Match) -> None:
    """Give an erased match its entry back. Its people may have been forgotten or merged since."""
    seated = (Person(seat.person, seat.name) for seat in match.seats)
    people, match = scoreboards.people(stored).adopting(seated).seating(match)
    scoreboards.put_people(stored, people)
    matches.put(stored, match)


def _learn_seats(stored: ScoreboardRows, ours: Entry, theirs: Match, their_seat: int | None) -> None:
    """Fill the seats that are nobody's from another version, since a guest and a host each know only some."""
    match, known = ours.match, {seat.name: seat for seat in theirs.seats if not is_nobody(seat.person)}
    for at, seat in enumerate(match.seats):
        if is_nobody(seat.person) and (other := known.get(seat.name)):
            people = scoreboards.people(stored)
            if people.at(other).id not in {people.at(each).id for each in match.seats}:
                match = match.with_seat(at, seat._replace(person=other.person))
    if match != ours.match:
        matches.reseat(stored, ours, match)

    def best(seat: int) -> tuple[int, bool]:
        return max(game.results.get(seat, 0) for game in match.games), seat != entries.NO_SEAT

    # An entry has room for one seat that sets records, or else all of them do.
    own_seat = (
        None if ours.own_seat is None or their_seat is None else max(ours.own_seat, their_seat, key=best)
    )
    if own_seat != ours.own_seat:
        entries.set_own_seat(stored, match.id, own_seat)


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
