"""A guest's own copy of a match at the table of a scoreboard that they are not on."""

from dataclasses import replace

from ..game import Match, People
from ..game.line_up import without_waiting
from ..game.people import is_nobody
from ..game.sharing import NO_SEAT
from ..store import matches, merging, statistics
from ..store.format import Copy
from ..store.scoreboards import Member
from .scoreboard import Scoreboard


def kept_copy(scoreboard: Scoreboard, match: Match) -> Copy | None:
    copies = scoreboard.read(matches.copies_of, match.origin)
    return next((copy for copy in copies if copy.own_seat is not None), None)


def receive(scoreboard: Scoreboard, guest: Member, match: Match, theirs: People, seat: int | None) -> None:
    """Keep `match` in the guest's history. Without a `seat`, only a copy that is here already is updated."""
    kept, name = kept_copy(scoreboard, match), None if seat is None else match.names[seat]
    if not kept and seat is None:
        return
    match = without_waiting(match)
    strangers = (theirs.at(each)._replace(id=each.person) for each in match.seats)
    people, match = scoreboard.people(guest.person).adopting(strangers).seating(match)
    own = NO_SEAT if name is None else match.names.index(name)
    if own != NO_SEAT:
        player = people.at(match.seats[own])
        if is_nobody(player.id):
            people, match = people.seating(
                match.with_seat(own, match.seats[own]._replace(person=people.owner.id))
            )
        elif _is_nobody_yet(scoreboard, people, match, kept):
            scoreboard.set_member(guest._replace(person=player.id))
        elif player.id != people.owner.id:  # a friend may have borrowed the phone
            own = NO_SEAT
    copy = Copy(match, own)
    if kept and kept.match.names == match.names and own in (kept.own_seat, NO_SEAT):
        # Whoever was put in a seat here stays there.
        seats = (
            new._replace(person=old.person) for new, old in zip(match.seats, kept.match.seats, strict=True)
        )
        copy = Copy(replace(match, seats=tuple(seats)), kept.own_seat)
    if kept and kept.match.note:
        copy = copy._replace(match=replace(copy.match, note=kept.match.note))
    scoreboard.set_people(people)
    scoreboard.queue(f"copy {match.id}", lambda stored: merging.merge(stored, copy), copy)
    scoreboard.save()


def _is_nobody_yet(scoreboard: Scoreboard, people: People, match: Match, kept: Copy | None) -> bool:
    """Whether the device has no games and no name but from this match, where it may have sat down wrongly."""
    seats = enumerate(kept.match.seats if kept else ())
    named_here = any(kept and at == kept.own_seat and people.at(seat) == people.owner for at, seat in seats)
    has_played = scoreboard.read(statistics.has_played, people, people.owner, besides=match.origin)
    return not has_played and (named_here or not people.owner.name)
