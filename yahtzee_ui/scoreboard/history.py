"""Changes to past matches. One that is on a table is changed there, since only its table may write it."""

from dataclasses import replace
from datetime import date, datetime

from ..game import Match, actions, apply
from ..game.results import described
from ..rules import Reason, Refused
from ..store import matches
from ..store.format import Copy
from . import people
from .device import Device
from .table import Table


def amend(device: Device, seen: Match, action: actions.Correct | actions.Rename, now: datetime) -> Match:
    """Correct a box of a match, or give one of its seats to someone else. Returns the match as changed."""
    match, own_seat = _copy(device, seen.id)
    if match.seats[: len(seen.seats)] != seen.seats:
        raise Refused(Reason.NO_SUCH_SEAT)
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
    if table and not may_clear(device, table, now):
        raise Refused(Reason.AT_ANOTHER_TABLE)
    if table:
        table.start(changed, now)
    else:
        _save(device, match, Copy(changed, own_seat))


def resume(device: Device, match_id: str, now: datetime) -> None:
    """Put one of the scoreboard's own matches on this device's table."""
    match, own_seat = _copy(device, match_id)
    table = device.table_with(match_id)
    if own_seat is None and table is not device.table:
        if table:
            _clear(table, now, may_take(device, table, now))
        device.table.start(replace(match, undo=(), redo=()), now)


def may_clear(device: Device, table: Table, now: datetime) -> bool:
    """Whether the device may delete this table's match: it is not one that someone else is playing."""
    return table is device.table or device.runs or not table.is_in_play(now)


def may_take(device: Device, table: Table, now: datetime) -> bool:
    """Whether it may move the match to its own table, as someone does who has changed phones."""
    return may_clear(device, table, now) or table.people.owner.id == device.people.owner.id


async def delete(device: Device, match_id: str, now: datetime) -> None:
    _copy(device, match_id)
    if table := device.table_with(match_id):
        _clear(table, now, may_clear(device, table, now))
    await device.scoreboard.delete([match_id])


async def delete_all(device: Device, now: datetime) -> None:
    """A match in play stays if it is in its first game, or unfinished at another device's table."""
    device.need_running()
    device.scoreboard.need_saved()
    ids = await device.scoreboard.ask(matches.ids)
    for table in device.tables:
        if table.match.id in ids and (
            table.match.games[0].end if table is device.table else table.match.over
        ):
            table.act(table.id, actions.Reset(), now)
    await device.scoreboard.delete(ids)
    await people.forget(device, device.people.known)


def _save(device: Device, before: Match, copy: Copy) -> None:
    if copy.own_seat is not None:  # a guest's copy keeps its trail, so that the host's next one follows it
        copy = copy._replace(match=replace(copy.match, trail=before.trail, revision=before.revision))
    device.scoreboard.set_match(copy)
    device.scoreboard.save()


def _clear(table: Table, now: datetime, allowed: bool) -> None:
    if not allowed:
        raise Refused(Reason.AT_ANOTHER_TABLE)
    table.act(table.id, actions.Reset(), now)


def _copy(device: Device, match_id: str) -> Copy:
    device.need_member()
    device.scoreboard.need_saved()
    if copy := device.scoreboard.copy(match_id):
        return copy
    raise Refused(Reason.NO_SUCH_MATCH)
