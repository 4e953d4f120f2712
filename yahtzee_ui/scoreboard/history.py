"""Changes to past matches. One that is on a table is changed there, since only its table may write it."""

from dataclasses import replace
from datetime import date, datetime

from ..game import Match, actions, apply
from ..game.correction import turn_to_correct
from ..game.results import described
from ..rules import Reason, Refused
from ..store import matches
from ..store.format import Copy
from . import people
from .device import Device
from .table import Table


def amend(device: Device, seen: Match, action: actions.Correct | actions.Rename, now: datetime) -> Match:
    """Correct a box of a match, or give one of its seats to someone else. Returns the match as changed."""
    match, own_seat = copy = _copy(device, seen.id)
    if not may_amend(copy, type(action)):
        raise Refused(Reason.HOST_ONLY)
    if match.seats[: len(seen.seats)] != seen.seats:
        raise Refused(Reason.NO_SUCH_SEAT)
    if isinstance(action, actions.Correct):
        place = action.game, action.seat, action.box
        if turn_to_correct(match, *place) != turn_to_correct(seen, *place):
            raise Refused(Reason.CORRECTED_MEANWHILE)
    if table := device.table_with(match.id):
        table.act(table.id, action, now)
        return table.match
    changed = replace(apply(match, action, now), undo=(), news=None)
    device.people.check_seats(changed)
    known, changed = device.people.seating(changed)
    if own_seat is not None:
        own_seat = next(
            (at for at, seat in enumerate(changed.seats) if known.at(seat) == known.owner), own_seat
        )
    device.scoreboard.set_people(known)
    _save(device, match, Copy(changed, own_seat))
    for table in device.tables if own_seat is None else ():
        device.registry.pass_on(table, changed)
    return changed


def describe(device: Device, match_id: str, day: date, note: str, now: datetime) -> None:
    """Give a match another date and note."""
    match, own_seat = _copy(device, match_id)
    table = device.table_with(match_id)
    changed = described(table.match if table else match, day, note, now)
    if not may_clear(device, match_id, now):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    if table:
        table.start(changed, now)
    else:
        _save(device, match, Copy(changed, own_seat))


def resume(device: Device, match_id: str, now: datetime) -> None:
    """Put one of the scoreboard's own matches on this device's table."""
    match, own_seat = _copy(device, match_id)
    table = device.table_with(match_id)
    if own_seat is not None or table is device.table:
        return
    if not may_take(device, match_id, now):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    if table:
        table.hand_over(device.table, now)
    else:
        device.table.start(replace(match, undo=(), redo=()), now)


def may_amend(copy: Copy, kind: type[actions.Correct | actions.Rename]) -> bool:
    """A guest's copy follows its host's, which would undo a change, except of its seats once it is over."""
    return copy.own_seat is None or (kind is actions.Rename and copy.match.over)


def may_clear(device: Device, match_id: str, now: datetime) -> bool:
    """Whether the device may delete or date this match: it is not one that someone else is playing."""
    table = device.table_with(match_id)
    return not table or table is device.table or device.runs or not table.is_in_play(now)


def may_take(device: Device, match_id: str, now: datetime) -> bool:
    """Whether it may move the match to its own table, as someone does who has changed phones."""
    table = device.table_with(match_id)
    if not table or may_clear(device, match_id, now):
        return True
    host = table.people.owner  # one who never said who they are could be anyone at the table
    seated = () if host.name else map(device.people.at, table.match.seats)
    return device.people.owner.id in {person.id for person in (host, *seated)}


def goes_with_all(device: Device, table: Table) -> bool:
    """Delete all spares a match in its first game, and an unfinished one at another device's table."""
    return bool(table.match.games[0].end) if table is device.table else table.match.over


async def delete(device: Device, match_id: str, now: datetime) -> None:
    _copy(device, match_id)
    if not may_clear(device, match_id, now):
        raise Refused(Reason.IN_PLAY_ELSEWHERE)
    if table := device.table_with(match_id):
        table.act(table.id, actions.Reset(), now)
    await device.scoreboard.delete([match_id])


async def delete_all(device: Device, now: datetime) -> None:
    device.need_running()
    device.scoreboard.need_saved()
    ids = await device.scoreboard.ask(matches.ids)
    for table in device.tables:
        if table.match.id in ids and goes_with_all(device, table):
            table.act(table.id, actions.Reset(), now)
    await device.scoreboard.delete(ids)
    await people.forget(device, device.people.known)


def _save(device: Device, before: Match, copy: Copy) -> None:
    if copy.own_seat is not None:  # a guest's copy keeps its trail, so that the host's next one follows it
        copy = copy._replace(match=replace(copy.match, trail=before.trail, revision=before.revision))
    device.scoreboard.set_match(copy)
    device.scoreboard.save()


def _copy(device: Device, match_id: str) -> Copy:
    device.need_member()
    device.scoreboard.need_saved()
    if copy := device.scoreboard.copy(match_id):
        return copy
    raise Refused(Reason.NO_SUCH_MATCH)
