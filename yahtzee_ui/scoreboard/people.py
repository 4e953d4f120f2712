"""Changes to a scoreboard's people. Any of its devices may make them."""

import time
from collections.abc import Container, Iterable

from ..game import Match, People, Person, clean_name
from ..rules import Reason, Refused
from ..stats import statistics
from .device import Device


def find(device: Device, person_id: str) -> Person:
    if person := device.people.get(person_id):
        return person
    raise Refused(Reason.NO_SUCH_PERSON)


def find_or_add(device: Device, name: str, besides: Container[str] = ()) -> Person:
    """Whom this name stands for. Someone new is added, as is a name that was merged into one of `besides`."""
    if not (name := clean_name(name)):
        raise Refused(Reason.NAME_NEEDED)
    person = device.people.called(name)
    if not person or person.id in besides:
        person = device.people.named(name) or device.people.newcomer(name)
    _save(device, device.people.including(person))
    return person


def edit(device: Device, person_id: str, name: str, colour: int) -> None:
    person = find(device, person_id)
    changed = max(time.time(), person.changed + 1)  # a clock can step back
    _save(device, device.people.renamed(person._replace(colour=colour, changed=changed), name))


async def merge(device: Device, person: Person, into: Person) -> None:
    """Two who sat in one match cannot be one person."""
    met = await device.scoreboard.ask(statistics.have_met, device.people, person, into)
    line_ups = ({device.people.at(seat).id for seat in table.match.seats} for table in device.tables)
    if person.id != into.id and (met or any({person.id, into.id} <= seated for seated in line_ups)):
        raise Refused(Reason.PLAYED_TOGETHER)
    _save(device, device.people.merged(find(device, person.id), find(device, into.id)))


async def become(device: Device, person: Person) -> None:
    """Say whose device this is, and those linked to it. What it played without a name was played by them."""
    if not device.people.owner.name:
        await merge(device, device.people.owner, person)
    for member in device.scoreboard.devices:
        if member.table_id == device.member.table_id:
            device.scoreboard.set_member(member._replace(person=find(device, person.id).id))
    device.scoreboard.save()


async def claim(device: Device, person: Person, match: Match) -> None:
    """The seat of `person` in a guest's copy of `match` was this device's own, under another name."""
    scoreboard, known = device.scoreboard, device.people
    is_nickname = known.owner.name and not (
        await scoreboard.ask(statistics.has_played, known, person, match.origin)
        or await scoreboard.ask(statistics.have_met, known, person, known.owner)
    )
    await (merge(device, person, known.owner) if is_nickname else become(device, person))


async def forget(device: Device, unwanted: Iterable[Person]) -> None:
    """Drop those of `unwanted` who have no game, no seat and no device."""
    games = await device.scoreboard.ask(statistics.games_by_person, device.people)
    left, needed = device.people, {*games, *in_use(device)}
    for person in unwanted:
        left = left if person.id in needed else left.without(person)
    _save(device, left)


def in_use(device: Device) -> set[str]:
    """The ids of those who sit at a table or have a device."""
    ids = [member.person for member in device.scoreboard.devices]
    ids += [seat.person for table in device.tables for seat in table.match.seats]
    return {person.id for person in map(device.people.get, ids) if person}


def _save(device: Device, people: People) -> None:
    device.need_member()
    device.scoreboard.set_people(people)
    device.scoreboard.save()
