"""A guest's own copy of a match at the table of a scoreboard that they are not on."""

from dataclasses import replace
from typing import NamedTuple

from ..game import Match, People
from ..game.line_up import without_waiting
from ..game.people import is_nobody
from ..game.sharing import NO_SEAT
from ..stats import statistics
from ..store import matches, merging
from ..store.format import Copy
from ..store.scoreboards import Member
from .scoreboard import Scoreboard


class Place(NamedTuple):
    seat: int
    saw_the_end: bool  # a game ended while the guest sat there, so the seat was no slip of the thumb


def kept_copy(scoreboard: Scoreboard, match: Match) -> Copy | None:
    copies = scoreboard.read(matches.copies_of, match.origin)
    return next((copy for copy in copies if copy.own_seat is not None), None)


def receive(scoreboard: Scoreboard, guest: Member, match: Match, theirs: People, place: Place | None) -> None:
    """Keep `match` in the guest's history. Without a `place`, only a copy that is here already is updated."""
    kept = kept_copy(scoreboard, match)
    name = match.names[place.seat] if place else None
    people, match = _seated(scoreboard, guest, without_waiting(match), theirs, name)
    own: int | None = match.names.index(name) if name is not None else NO_SEAT
    if place:
        player = people.at(match.seats[match.names.index(name or "")])
        if _has_no_identity(scoreboard, people, match, kept):
            if place.saw_the_end or people.owner.name:
                scoreboard.set_member(guest._replace(person=player.id))
        elif player.id != people.owner.id:  # a friend may have borrowed the phone
            own = NO_SEAT
    elif not kept:
        return
    if kept and own in (kept.own_seat, NO_SEAT) and len(kept.match.seats) == len(match.seats):
        # Whoever was put in a seat here stays there.
        pairs = zip(kept.match.seats, match.seats, strict=True)
        seats = tuple(new._replace(person=old.person) if old.name == new.name else new for old, new in pairs)
        is_same = (
            kept.own_seat in (None, NO_SEAT) or seats[kept.own_seat].name == kept.match.names[kept.own_seat]
        )
        match, own = replace(match, seats=seats), kept.own_seat if is_same else NO_SEAT
    copy = Copy(replace(match, note=kept.match.note or match.note) if kept else match, own)
    scoreboard.set_people(people)
    scoreboard.queue(f"copy {match.id}", lambda stored: merging.merge(stored, copy), copy)
    scoreboard.save()


def _seated(
    scoreboard: Scoreboard, guest: Member, match: Match, theirs: People, own_name: str | None
) -> tuple[People, Match]:
    """The match among this scoreboard's people. On a shared one, a stranger with a known name stays apart."""
    people = scoreboard.people(guest.person)
    me, apart = people.owner, [person.id for person in people.known if scoreboard.is_shared]
    strangers = [theirs.at(seat)._replace(id=seat.person) for seat in match.seats]
    people, match = people.adopting(strangers, apart).with_distinct_names(people).seating(match)
    if own_name is None:
        return people, match
    index = match.names.index(own_name)
    player = people.at(match.seats[index])
    if is_nobody(player.id):
        return people.seating(match.with_seat(index, match.seats[index]._replace(person=me.id)))
    is_me = me.name and people.called(own_name) == people.get(me.id) and player.id not in people.members
    return people.merged(player, into=people.owner) if is_me else people, match


def _has_no_identity(scoreboard: Scoreboard, people: People, match: Match, kept: Copy | None) -> bool:
    """Whether the device has no name and no games, but for those that it got from this match."""
    seats = enumerate(kept.match.seats if kept else ())
    named_here = any(kept and at == kept.own_seat and people.at(seat) == people.owner for at, seat in seats)
    has_played = scoreboard.read(statistics.has_played, people, people.owner, besides=match.origin)
    return not has_played and (named_here or not people.owner.name)
