"""Changes to a scoreboard's people. Any of its devices may make them."""

import time
from collections.abc import Container, Iterable
from datetime import UTC, datetime

from ..game import People, Person, clean_name
from ..game.people import nobody_for
from ..rules import Reason, Refused
from ..store import entries
from . import daily
from .device import Device


def find(device: Device, person_id: str) -> Person:
    if person := device.people.get(person_id):
        return person
    raise Refused(Reason.NO_SUCH_PERSON)


def find_or_add(device: Device, name: str, besides: Container[str] = ()) -> Person:
    """Return whom this name stands for. A new name is added, as is one that was merged into `besides`."""
    if not (name := clean_name(name)):
        raise Refused(Reason.NAME_NEEDED)
    person = device.people.called(name)
    if not person or person.id in besides:
        person = device.people.named(name) or device.people.newcomer(name)
    save(device, device.people.including(person))
    return person


def edit(device: Device, person_id: str, name: str, colour: int) -> None:
    save(device, device.people.renamed(_edited(find(device, person_id))._replace(colour=colour), name))


async def merge(device: Device, person: Person, into: Person) -> Person:
    """Return the one whom `separate` must be given to undo it. Two who sat in one match are refused."""
    if person.name and not into.name:  # Neither name changes, so that the undo is exact.
        person, into = into, person
    line_ups = await device.scoreboard.ask_current(entries.line_ups)
    person, into = find(device, person.id), find(device, into.id)  # Either may have been merged meanwhile.
    if person.id != into.id and device.people.have_met(person, into, line_ups):
        raise Refused(Reason.PLAYED_TOGETHER)
    save(device, device.people.merged(_edited(person), into))
    return person


def make_nobody(device: Device, person: Person) -> None:
    """Take a person out of every list of people and all standings. Their games stay."""
    if person.id in device.scoreboard.device_owners:  # A device must be somebody's.
        raise Refused(Reason.CHANGED_MEANWHILE)
    nobody = Person(nobody_for(person.id), "")
    save(device, device.people.merged(_edited(find(device, person.id)), nobody))


def separate(device: Device, person_id: str) -> None:
    """Undo a merge, or `make_nobody`."""
    for person in device.people.everyone:
        if person.id == person_id and person.same_as:
            save(device, device.people.separated(_edited(person)))


async def become(device: Device, person: Person) -> None:
    """Say whose device this is. What it played without a name was played by them."""
    home, me, now = device.scoreboard, device.people.owner, datetime.now(UTC)
    has_seen_dice = person.id != me.id and daily.attempt(home, me, daily.today(home, now))
    if not me.name:
        await merge(device, me, person)
    elif has_seen_dice and not daily.has_finished(home, person, now):
        raise Refused(Reason.SEEN_TODAYS_DICE, person.name)
    device.scoreboard.put_member(device.member._replace(person=find(device, person.id).id))


async def forget(device: Device, unwanted: Iterable[Person]) -> None:
    """Drop those of `unwanted` who have no device, and no seat at any match, not even in the bin."""
    seated = set[str]().union(*(await device.scoreboard.ask_current(entries.line_ups)).values())
    left = device.people
    needed = {*in_use(device), *(left.with_id(each).id for each in seated)}
    for person in unwanted:
        left = left if left.with_id(person.id).id in needed else left.without(person)
    save(device, left)


def in_use(device: Device) -> set[str]:
    """Return the ids of those who sit at an open match or have a device."""
    seated = {device.people.at(seat).id for each in device.all_open_matches() for seat in each.match.seats}
    return seated | device.scoreboard.device_owners


def save(device: Device, people: People) -> None:
    device.need_member()
    device.scoreboard.change(lambda stored: None, people)


def _edited(person: Person) -> Person:
    return person._replace(changed=max(time.time(), person.changed + 1))  # A clock can step back.
