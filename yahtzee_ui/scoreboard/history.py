"""Changes to past matches, and the bin. Each function checks the rights of the device that it is given."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime

from ..game import Match, Person, actions, apply
from ..game.correction import turn_to_correct
from ..game.results import described, merged_edit
from ..rules import Reason, Refused
from ..store import bin, entries, matches
from ..store.database import ScoreboardRows
from . import daily, people, seats
from .device import Device
from .open_match import OpenMatch


def at_home(device: Device, match_id: str) -> OpenMatch:
    """Open a match in order to change it, which only its home may."""
    device.need_member()
    if found := device.registry.match(device.scoreboard, match_id):
        return found
    entry = device.scoreboard.read(entries.get, match_id)
    raise Refused(Reason.NOT_AT_HOME if entry and entry.deleted is None else Reason.NO_SUCH_MATCH)


def amend(device: Device, seen: Match, action: actions.Correct | actions.Rename, now: datetime) -> None:
    """Correct a box of a match as it was `seen`, or give one of its seats to someone else."""
    open_match = at_home(device, seen.id)
    match = open_match.match
    if match.day or (match.apart and (open_match.is_open or isinstance(action, actions.Correct))):
        raise Refused(Reason.NOT_FAIR)
    if isinstance(action, actions.Rename) and not seats.may_take_over(open_match, device.id, now):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    seat = _seat_in(match, seen, action.seat)
    if isinstance(action, actions.Correct):
        turn = turn_to_correct(seen, action.game, action.seat, action.box)
        if turn_to_correct(match, action.game, seat, action.box) != (turn and replace(turn, seat=seat)):
            raise Refused(Reason.CORRECTED_MEANWHILE)
        action = replace(action, to_seat=_seat_in(match, seen, action.to_seat))
    action = replace(action, seat=seat)
    open_match.save(apply(match, action, now, by=open_match.person_of(device.id)), plays=False)


def say_who_sat(device: Device, seen: Match, seat: int, person: Person, now: datetime) -> None:
    """Give a seat to a person. For a match from elsewhere, only this scoreboard's entry changes."""
    device.need_member()
    scoreboard, person = device.scoreboard, people.find(device, person.id)
    entry = scoreboard.read(entries.get, seen.id)
    if not entry:
        raise Refused(Reason.NO_SUCH_MATCH)
    at = _seat_in(entry.match, seen, seat)
    if entry.home == scoreboard.id:
        # A match that is still being played goes on under the new name.
        name = seen.names[seat] if seen.over else person.name
        amend(device, seen, actions.Rename(seat, name, person.id), now)
    else:
        match = entry.match.with_seat(at, entry.match.seats[at]._replace(person=person.id))
        device.people.check_seats(match)
        known = device.people.including(person._replace(seen=max(person.seen, seen.played.timestamp())))
        scoreboard.change(lambda stored: matches.reseat(stored, entry, match), known)
    if entry.own_seat in (entries.NO_SEAT, at):
        own_seat = at if person.id in scoreboard.device_owners else entries.NO_SEAT
        scoreboard.change(lambda stored: entries.set_own_seat(stored, seen.id, own_seat))


def _seat_in(match: Match, seen: Match, seat: int) -> int:
    """Find a seat of the match as it was `seen`. The history leaves out those who wait for the next one."""
    if seat not in range(len(seen.seats)) or seen.seats[seat] not in match.seats:
        raise Refused(Reason.NO_SUCH_SEAT)
    return match.seats.index(seen.seats[seat])


def describe(device: Device, seen: Match, day: date, note: str, now: datetime) -> None:
    """Give a match another date and note. What the form left as it was `seen` is not written."""
    open_match = at_home(device, seen.id)
    match = open_match.match
    if not seats.may_take_over(open_match, device.id, now):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    day = merged_edit(seen.played.date(), day, match.played.date())
    open_match.save(described(match, day, merged_edit(seen.note, note, match.note), now), plays=False)
    device.scoreboard.show()


def may_delete(device: Device, match_id: str, now: datetime) -> bool:
    open_match = device.registry.match(device.scoreboard, match_id)
    if open_match and open_match.match.day and match_id in daily.todays_ids(device.scoreboard, now):
        return False
    return not open_match or seats.may_take_over(open_match, device.id, now)


async def delete(device: Device, match_id: str, now: datetime) -> float:
    return await delete_together(device, [match_id], now)


async def delete_together(device: Device, ids: Sequence[str], now: datetime) -> float:
    if daily.todays_ids(device.scoreboard, now).intersection(ids):
        raise Refused(Reason.STANDS_TODAY)
    if not all(may_delete(device, each, now) for each in ids):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    return await put_in_bin(device, ids)


async def delete_all(device: Device) -> float:
    """Put the history in the bin, except today's dice.

    An open match stays too, unless this device hosts it and a game has ended.
    """
    device.need_running()
    ids = await device.scoreboard.ask(entries.ids)
    spared = {
        m.match.id for m in device.all_open_matches() if not (m.is_host(device.id) and m.match.games[0].end)
    } | daily.todays_ids(device.scoreboard, datetime.now(UTC))
    return await put_in_bin(device, [each for each in ids if each not in spared])


async def put_in_bin(device: Device, ids: Sequence[str]) -> float:
    """Return the moment of the deletion, by which `bring_back` can undo it."""
    device.need_member()
    at = time.time()

    def put_in(stored: ScoreboardRows, batch: Sequence[str]) -> None:
        bin.put_in(stored, batch, at)

    try:
        await device.scoreboard.change_in_batches(put_in, ids)
    finally:
        device.registry.close_changed(device.scoreboard)
    return at


async def bring_back(device: Device, ids: Sequence[str]) -> None:
    device.need_member()
    await device.scoreboard.change_in_batches(bin.bring_back, ids)
    device.registry.close_changed(device.scoreboard)


async def delete_for_good(device: Device, ids: Sequence[str]) -> None:
    """Erase matches of the bin, from the snapshots too, and forget whoever is then left without a seat."""
    device.need_running()
    scoreboard = device.scoreboard
    persons = await scoreboard.ask(bin.persons_in, ids)
    await scoreboard.change_in_batches(bin.empty, ids)
    await people.forget(device, map(device.people.with_id, persons))
    await scoreboard.ledger.clear_copies()
