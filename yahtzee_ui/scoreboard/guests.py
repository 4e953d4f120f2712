"""A guest's own scoreboard gets an entry for a match that they played elsewhere."""

from ..game import Match
from ..game.people import is_nobody
from ..stats import statistics
from ..store import entries, matches
from .open_match import OpenMatch
from .scoreboard import Scoreboard


def enter(open_match: OpenMatch, device: str, scoreboards: list[Scoreboard]) -> None:
    """List the match on the first of the guest's scoreboards that they share with nobody, if there is one."""
    match, seat = open_match.match, open_match.seat_of(device)
    scoreboard = next((each for each in scoreboards if not each.is_shared), None)
    if seat is None or not scoreboard:
        return
    _revive(match, scoreboard)
    if not may_keep(open_match, device, scoreboard):
        return
    if any(each.read(entries.exists, match.id) for each in scoreboards if each is not scoreboard):
        return
    people, entry = (
        scoreboard.people(scoreboard.members[device].person),
        scoreboard.read(entries.get, match.id),
    )
    me, played = people.owner, match.seats[seat]
    is_new = not (me.name or scoreboard.read(statistics.has_played, people, me))
    # A first-time guest who has changed seats got their name from the wrong one.
    sat_as = [name for at, name in enumerate(match.names) if entry and at == entry.own_seat]
    took_wrong_seat = sat_as == [me.name] and scoreboard.read(entries.ids) == [match.id]
    if is_new or took_wrong_seat or is_nobody(played.person) or people.called(played.name) == me:
        keep(open_match, device, scoreboard, renames=took_wrong_seat)
    elif not entry:  # A friend may have borrowed the phone.
        nobodies = [""] * len(match.seats)
        scoreboard.change(
            lambda rows: entries.enter(rows, open_match.home.id, match, nobodies, entries.NO_SEAT)
        )


def keep(open_match: OpenMatch, device: str, scoreboard: Scoreboard, renames: bool = False) -> None:
    """List the match here, with the guest's seat as their own. A nameless guest takes its name.

    If someone on the scoreboard has that name already, the seat is theirs.
    """
    match, seat, member = open_match.match, open_match.seat_of(device), scoreboard.member(device)
    if seat is None or not member:
        return
    people, entry = scoreboard.people(member.person), scoreboard.read(entries.get, match.id)
    me, played = people.owner, match.seats[seat]
    if (renames or not me.name) and not (is_nobody(played.person) or people.named(played.name)):
        me = me._replace(name=played.name)
    elif not me.name:
        me = people.named(played.name) or me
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
    is_listed = entry.home == open_match.home.id and entry.deleted is None
    return is_listed and is_nobody(entry.match.seats[seat].person)


def _revive(match: Match, scoreboard: Scoreboard) -> None:
    """Forget that a guest deleted their entry if a game has ended since, which they cannot have meant."""
    ended = max((game.end.at.timestamp() for game in match.games if game.end), default=0)
    where = "id = ?2 AND deleted < ?3 AND home IS NOT ?1"
    if scoreboard.read(lambda stored: stored.select("entries", where, match.id, ended)):
        scoreboard.change(lambda stored: matches.drop(stored, [match.id]))
