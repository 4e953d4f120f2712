"""Sharing a match: its link, and who sits down at it or gets up."""

import contextlib
from dataclasses import replace
from datetime import datetime, timedelta

from ..game import Table, actions, apply
from ..game.table import WHOLE_TABLE
from ..rules import Reason, Refused
from ..store import links, nights
from .open_match import OpenMatch

IN_PLAY = timedelta(hours=3)  # People count as being at a match for this long after its last locked box.


def is_in_play(open_match: OpenMatch, now: datetime) -> bool:
    match = open_match.match
    is_at_a_table = open_match.is_open and not match.mode
    return is_at_a_table and (match.begun or any(match.names)) and now - match.played < IN_PLAY


def may(open_match: OpenMatch, device: str, action: actions.Action, now: datetime) -> bool:
    """Say whether the action is for this device to make, so that a page offers nothing that is refused."""
    try:
        open_match.check(device, action, now)
    except Refused:
        return False
    return True


def are_closed(open_match: OpenMatch, device: str) -> bool:
    """Say whether it is too late for a seat. Once a night's table has finished, its link only shows it."""
    home, match = open_match.home, open_match.match
    return match.over and not home.member(device) and home.read(nights.of_match, match.id) is not None


def share(open_match: OpenMatch, device: str) -> str:
    """Return the code of the match's link, which is made if there is none. A lone host keeps their seat."""
    table, (first, *others) = open_match.table, open_match.match.people_seats
    if not open_match.match.apart:
        _need_table(open_match)
    if not table.code:
        if not (others or open_match.taken_seats) and open_match.is_host(device):
            table = table.seating(device, open_match.match.seats[first].person)
        code = open_match.home.read(links.free_code, "seat", lasting=open_match.match.apart)
        _set(open_match, replace(table, code=code))
    return open_match.table.code


def stop_sharing(open_match: OpenMatch, device: str) -> None:
    """End the link, and with it the seats of guests. Members need no link, and keep theirs."""
    _need_host(open_match, device)
    guests = (each for each in open_match.table.players if not open_match.home.member(each))
    _set(open_match, replace(open_match.table.without(device, *guests), code=""))


def arrive(open_match: OpenMatch, device: str) -> None:
    """Note that a member has opened a match in which their person has a seat."""
    table, seat = open_match.table, open_match.seat_of(device)
    known = table.players.get(device), None if open_match.match.apart else table.host
    if table.players.get(device) == WHOLE_TABLE:
        return
    if seat is not None and seat not in map(open_match.seat_with, known):
        with contextlib.suppress(Refused):  # They can play without it.
            _set(open_match, table.seating(device, open_match.match.seats[seat].person), plays=False)


def sit(open_match: OpenMatch, device: str, seat: int) -> None:
    """Give the device a free seat. The host may sit too, which keeps guests out of that seat."""
    _need_seats(open_match, device)
    if seat not in open_match.match.people_seats:
        raise Refused(Reason.NO_SUCH_SEAT)
    if seat in open_match.taken_seats and seat != open_match.seat_of(device):
        raise Refused(Reason.SEAT_TAKEN)
    if open_match.seat_of(device) not in (None, seat):
        _need_table(open_match)
    _set(open_match, open_match.table.seating(device, open_match.match.seats[seat].person))


def keep_score(open_match: OpenMatch, device: str) -> None:
    """Let one phone enter all the turns of a night's table. It gets none of the host's other rights."""
    _need_table(open_match)
    _need_seats(open_match, device)
    if not open_match.home.read(nights.of_match, open_match.match.id):
        raise Refused(Reason.HOST_ONLY)
    _set(open_match, open_match.table.seating(device, WHOLE_TABLE))


def join(open_match: OpenMatch, device: str, action: actions.AddPlayer, now: datetime) -> None:
    """Let a guest add themselves as a new player."""
    _need_table(open_match)
    if open_match.seat_of(device) is None:
        open_match.save(apply(open_match.match, action, now))
        sit(open_match, device, len(open_match.match.seats) - 1)


def free(open_match: OpenMatch, device: str, seat: int) -> None:
    _need_host(open_match, device)
    _set(open_match, _freed(open_match, seat))


def may_free(open_match: OpenMatch, seat: int) -> bool:
    """Say whether a device holds the seat that is not its person's. A member's own cannot be freed."""
    devices = (each for each in open_match.table.players if open_match.seat_of(each) == seat)
    members = map(open_match.home.member, devices)
    return any(not member or open_match.seat_with(member.person) != seat for member in members)


def may_leave(open_match: OpenMatch, device: str) -> bool:
    """Say whether a guest may get up from their seat. Apart, they may only until its first throw."""
    match, seat = open_match.match, open_match.seat_of(device)
    if seat is None:
        return True
    has_thrown = match.has_played(seat) or (match.seat == seat and match.hand.rolls)
    return may_free(open_match, seat) and not (match.mode and has_thrown)


def leave(open_match: OpenMatch, device: str) -> None:
    if not may_leave(open_match, device):
        _need_table(open_match)
    if device in open_match.table.players:
        _set(open_match, open_match.table.without(device), plays=False)


def may_ask_for(open_match: OpenMatch, seat: int) -> bool:
    """Say whether a guest may ask for this seat. Apart, a member's seat is theirs alone."""
    friends = (each for each in open_match.table.players if not open_match.home.member(each))
    return not open_match.match.mode or seat in map(open_match.seat_of, friends)


def may_answer(open_match: OpenMatch, device: str) -> bool:
    """Say whether the device decides who gets a seat. Apart, any member who plays does, as nobody hosts."""
    plays_apart = open_match.match.apart and open_match.has_place(device)
    return open_match.is_host(device) or bool(plays_apart and open_match.home.member(device))


def ask_for(open_match: OpenMatch, device: str, seat: int) -> None:
    """Ask the host for a taken seat, on behalf of a guest who says that it is theirs."""
    _need_seats(open_match, device)
    if not may_ask_for(open_match, seat) or (open_match.match.apart and open_match.has_place(device)):
        raise Refused(Reason.NOT_FAIR)
    open_match.asking[device] = open_match.match.seats[seat].person
    open_match.declined.discard(device)
    open_match.show()


def answer(open_match: OpenMatch, device: str, guest: str, granted: bool) -> None:
    if not may_answer(open_match, device):
        raise Refused(Reason.HOST_ONLY)
    person = open_match.asking.pop(guest, None)
    if granted and person and (seat := open_match.seat_with(person)) is not None:
        _set(open_match, _freed(open_match, seat).seating(guest, person))
    elif person:
        open_match.declined.add(guest)
        open_match.show()


def may_take_over(open_match: OpenMatch, device: str, now: datetime) -> bool:
    """Say whether a device may keep the score of a match, or delete it, without stopping others."""
    member = open_match.home.member(device)
    if open_match.match.mode and open_match.is_open:
        return False
    return bool(member and (member.runs or open_match.is_host(device) or not is_in_play(open_match, now)))


def take_over(open_match: OpenMatch, device: str, now: datetime) -> None:
    """Make this device's person the host, and the match an open one again."""
    if open_match.match.mode:  # It has no host, and once it has lapsed it stays so.
        return
    if not may_take_over(open_match, device, now):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    _set(open_match, replace(open_match.table, host=open_match.home.members[device].person))


def _freed(open_match: OpenMatch, seat: int) -> Table:
    players = open_match.table.players.items()
    freed = {device: "" if open_match.seat_with(person) == seat else person for device, person in players}
    return replace(open_match.table, players=freed)


def _set(open_match: OpenMatch, table: Table, plays: bool = True) -> None:
    """Save who is at the match. With `plays`, that keeps the match and its link open, as a turn would."""
    has_lapsed = open_match.match.mode and not open_match.is_open
    open_match.save(open_match.match, table, plays and not has_lapsed)


def _need_table(open_match: OpenMatch) -> None:
    if open_match.match.mode:
        raise Refused(Reason.NOT_FAIR)


def _need_seats(open_match: OpenMatch, device: str) -> None:
    if are_closed(open_match, device):
        raise Refused(Reason.TABLE_CLOSED)


def _need_host(open_match: OpenMatch, device: str) -> None:
    if not open_match.is_host(device):
        raise Refused(Reason.HOST_ONLY)
