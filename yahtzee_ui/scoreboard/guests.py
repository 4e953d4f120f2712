"""A guest's own scoreboard gets an entry for a match that they played elsewhere."""

from ..game import People, Person
from ..game.people import is_nobody
from ..stats import statistics
from ..store import entries
from .open_match import OpenMatch
from .scoreboard import Scoreboard


def enter(open_match: OpenMatch, device: str, scoreboards: list[Scoreboard]) -> None:
    """List the match on the first of the guest's scoreboards that they share with nobody, if there is one."""
    seat, scoreboard = open_match.seat_of(device), next((s for s in scoreboards if not s.is_shared), None)
    if (
        seat is None
        or not scoreboard
        or any(s.read(entries.exists, open_match.match.id) for s in scoreboards)
    ):
        return
    people = scoreboard.people(scoreboard.members[device].person)
    played, match = open_match.match.seats[seat], open_match.match
    if is_nobody(played.person) or not people.owner.name or people.called(played.name) == people.owner:
        keep(open_match, device, scoreboard)
    else:  # A friend may have borrowed the phone.
        nobodies = [""] * len(match.seats)
        scoreboard.change(
            lambda rows: entries.enter(rows, open_match.home.id, match, nobodies, entries.NO_SEAT)
        )


def keep(open_match: OpenMatch, device: str, scoreboard: Scoreboard) -> None:
    """List the match on this scoreboard, with the guest's seat as their own."""
    match, seat, member = open_match.match, open_match.seat_of(device), scoreboard.member(device)
    if seat is None or not member:
        return
    people, entry = scoreboard.people(member.person), scoreboard.read(entries.get, match.id)
    me = _named(scoreboard, people, "" if is_nobody(match.seats[seat].person) else match.names[seat])
    persons = [each.person for each in entry.match.seats] if entry else [""] * len(match.seats)
    persons = ["" if people.with_id(each).id == me.id else each for each in persons]
    persons[seat] = me.id
    people = people.including(me._replace(seen=max(me.seen, match.played.timestamp())))
    scoreboard.change(lambda stored: entries.enter(stored, open_match.home.id, match, persons, seat), people)


def may_keep(open_match: OpenMatch, device: str, scoreboard: Scoreboard) -> bool:
    """Say whether the device is a guest whose seat does not count as theirs on this scoreboard yet."""
    seat, member, match = open_match.seat_of(device), scoreboard.member(device), open_match.match
    if seat is None or not member or not scoreboard.is_kept or open_match.home.member(device):
        return False
    if not (entry := scoreboard.read(entries.get, match.id)):
        return match.begun and not scoreboard.read(entries.exists, match.id)
    return entry.home == open_match.home.id and is_nobody(entry.match.seats[seat].person)


def _named(scoreboard: Scoreboard, people: People, name: str) -> Person:
    """A device's person who has neither a name nor any games takes the name of their seat."""
    me = people.owner
    is_new = not (me.name or people.named(name) or scoreboard.read(statistics.has_played, people, me))
    return me._replace(name=name) if is_new else me
