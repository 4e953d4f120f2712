"""Who is on a scoreboard: joining, leaving, and what only those who run it may do."""

import time
import uuid
from datetime import datetime
from typing import Any, Literal

from ..game import clean_name
from ..game.codes import LASTING_LENGTH, new_code
from ..game.people import derived_id
from ..rules import Reason, Refused
from ..store import matches
from ..store.scoreboards import Cover, Member
from .device import Device
from .restoring import bring_along
from .scoreboard import Scoreboard

MOST_DEVICES = 100
Link = Literal["invitation", "standings"]


def may_bring(device: Device, to: Scoreboard | None = None) -> bool:
    """Whether the scoreboard that it shows is the device's alone, so that it can become part of another."""
    return device.runs and not device.scoreboard.is_shared and to is not device.scoreboard


def may_leave(device: Device) -> bool:
    """Whether there is anyone else's scoreboard to leave."""
    return not device.runs or len(device.scoreboard.devices) > 1


def runs_alone(device: Device) -> bool:
    return [member.device for member in device.scoreboard.devices if member.runs] == [device.id]


async def join(device: Device, scoreboard: Scoreboard, now: datetime, bring: bool = False) -> Device:
    """Accept an invitation, with a table of one's own. Whoever comes first to a new scoreboard runs it."""
    table_id, earlier = uuid.uuid4().hex, scoreboard.members.get(device.id)
    new = Member(device.id, table_id, earlier.person if earlier else derived_id(table_id), "member")
    member = (
        (scoreboard.member(device.id) or new) if scoreboard.members else scoreboard.linked_member(device.id)
    )
    own = device.scoreboard
    has_people = any(person.name for person in device.people.known)
    is_unused = not (own.cover.name or has_people or own.read(matches.ids))
    return await _enter(device, scoreboard, member, now, bring, drop=is_unused)


async def link(device: Device, scoreboard: Scoreboard, now: datetime) -> Device:
    """Follow a link from `recover`: run the scoreboard, at the table of whoever did, with one's games."""
    source, brings, member = device.scoreboard, may_bring(device, scoreboard), scoreboard.member(device.id)
    member = member._replace(role="runs") if member else scoreboard.linked_member(device.id)
    linked = await _enter(device, scoreboard, member, now, bring=True, drop=False)
    if brings:  # for browsers that were linked to it, and have not been since
        source.set_cover(Cover(moved_to=scoreboard.id))
        source.flush()
    return linked


def leave(device: Device) -> None:
    _put_out(device, device.member, "left")


def remove(device: Device, other: str) -> None:
    device.need_running()
    if member := device.scoreboard.member(other):
        _put_out(device, member, "removed")


def let_run(device: Device, other: str, runs: bool) -> None:
    device.need_running()
    if other != device.id and (member := device.scoreboard.member(other)):
        device.scoreboard.set_member(member._replace(role="runs" if runs else "member"))
        _save(device.scoreboard)


def rename(device: Device, name: str) -> None:
    device.need_running()
    _set_cover(device, name=clean_name(name))


def make_links(device: Device) -> None:
    """Give the scoreboard its lasting links, the first time that anyone looks for them."""
    cover = device.scoreboard.cover
    if cover.invitation is None:
        _set_cover(device, invitation=new_code(LASTING_LENGTH), standings=new_code(LASTING_LENGTH))


def renew(device: Device, link: Link) -> None:
    device.need_running()
    _set_cover(device, **{link: new_code(LASTING_LENGTH)})


def turn_off_standings(device: Device) -> None:
    device.need_running()
    _set_cover(device, standings="")


def _set_cover(device: Device, **changes: Any) -> None:
    device.scoreboard.need_saved()
    device.scoreboard.set_cover(device.scoreboard.cover._replace(**changes))
    _save(device.scoreboard)


def _save(scoreboard: Scoreboard) -> None:
    """A change of rights that the ledger lacks would be undone by a restart, so the user must hear of it."""
    scoreboard.save()
    scoreboard.need_saved()


async def _enter(
    device: Device, scoreboard: Scoreboard, member: Member, now: datetime, bring: bool, drop: bool
) -> Device:
    """The device's own scoreboard ends if its games are brought along, or with `drop`."""
    source = device.scoreboard
    ends = (bring or drop) and may_bring(device, scoreboard)
    scoreboard.need_saved()
    if not scoreboard.member(device.id):
        if len(scoreboard.devices) >= MOST_DEVICES:
            raise Refused(Reason.TOO_MANY_DEVICES, MOST_DEVICES)
        member = member._replace(label=device.label, joined=time.time())
    source.set_member(device.member)
    scoreboard.set_member(member)
    device.switch_to(scoreboard)
    scoreboard.need_saved()
    joined = Device(device.registry, device.id)
    if ends:
        await dissolve(device, joined, now, bring)
    scoreboard.save()
    return joined


async def dissolve(device: Device, into: Device, now: datetime, bring: bool = True) -> None:
    """End the scoreboard that `device` has to itself. Its games and linked browsers go to `into`."""
    source = device.scoreboard
    if bring:
        await bring_along(device, into, now)
    for each in source.devices:
        if each.device != device.id and not into.scoreboard.member(each.device):
            into.scoreboard.set_member(into.member._replace(device=each.device, label=each.label))
        source.set_member(each._replace(role="left"))
    source.set_cover(Cover())
    device.table.close()
    source.save()
    await source.delete(source.read(matches.ids))
    into.scoreboard.save()


def _put_out(device: Device, member: Member, role: Literal["left", "removed"]) -> None:
    scoreboard, tables = device.scoreboard, device.tables
    scoreboard.need_saved()
    scoreboard.set_member(member._replace(role=role))
    for table in tables:
        table.leave(member.device)
        if table.id == member.table_id and all(each.table_id != table.id for each in scoreboard.devices):
            table.close()
    _save(scoreboard)
