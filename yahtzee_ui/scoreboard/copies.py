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


def receive(scoreboard: Scoreboard, guest: Member, match: Match, seat: int, theirs: People) -> None:
    """Keep `match` in the guest's history. Their seat counts as their own only if it bears their name.

    A device that is nobody yet takes the name of its seat, and another seat in that match puts this right.
    """
    kept, sat = kept_copy(scoreboard, match), match.seats[seat]
    match = without_waiting(match)
    strangers = (theirs.at(each)._replace(id=each.person) for each in match.seats)
    people, match = scoreboard.people(guest.person).adopting(strangers).seating(match)
    seat = [each.name for each in match.seats].index(sat.name) if seat != NO_SEAT else seat
    me = people.owner
    if seat != NO_SEAT and (player := people.at(match.seats[seat])).id != me.id:
        named_here = (
            kept and kept.own_seat != NO_SEAT and people.at(kept.match.seats[kept.own_seat or 0]) == me
        )
        if is_nobody(player.id):
            people, match = people.seating(match.with_seat(seat, sat._replace(person=me.id)))
        elif (named_here or not me.name) and not scoreboard.read(
            statistics.has_played, people, me, match.origin
        ):
            scoreboard.set_member(guest._replace(person=player.id))
        else:
            seat = NO_SEAT
    if kept and kept.match.names == match.names and seat in (kept.own_seat, NO_SEAT):
        # Whoever was put in a seat here stays there.
        seats = (
            new._replace(person=old.person) for new, old in zip(match.seats, kept.match.seats, strict=True)
        )
        match, seat = replace(match, seats=tuple(seats)), kept.own_seat or 0
    copy = Copy(match, seat)
    scoreboard.set_people(people)
    scoreboard.queue(f"copy {match.id}", lambda stored: merging.merge(stored, copy), copy)
    scoreboard.save()
