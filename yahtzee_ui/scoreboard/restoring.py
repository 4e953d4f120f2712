"""Taking in matches from elsewhere: a backup, or another scoreboard of the same device."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import BinaryIO

from ..files import backup
from ..game import Match, People, Person, new_match
from ..stats import statistics
from ..store import matches, merging
from ..store.format import Copy, describe
from ..store.merging import Outcome, includes
from .device import Device
from .scoreboard import BREATH

BATCH = 10  # matches in one transaction: a tap may have to wait for it


@dataclass
class Restored:
    outcomes: Counter[Outcome] = field(default_factory=Counter)  # of the matches that the history lists
    renamed: list[tuple[str, str]] = field(default_factory=list)  # or merged: each name before and after
    damaged: list[str] = field(default_factory=list)  # a few words on each match that was set aside
    on_table: bool = False  # a match from the backup is now in play
    stranger: Person | None = None  # whoever saved the backup, if only the user can say whether that is them


async def restore(
    device: Device, file: BinaryIO, now: datetime, report: Callable[[float], object]
) -> Restored:
    """Merge a backup. `report` hears how far that has come, from 0 to 1."""
    scoreboard, restored = device.scoreboard, Restored()

    def sound(items: Iterable[Copy | backup.Broken]) -> list[Copy]:
        """The rest are set aside at once, so that they do not fill the memory."""
        batch = list(items)
        if broken := [item.text for item in batch if isinstance(item, backup.Broken)]:
            restored.damaged.extend(map(describe, broken))
            with contextlib.suppress(OSError):  # the backup itself still has them
                scoreboard.folder.put_aside("\n".join(broken))
        return [item for item in batch if isinstance(item, Copy)]

    device.need_running()
    read = await asyncio.to_thread(backup.read, file)
    scoreboard.need_saved()
    before, theirs = device.people, read.people.owner
    is_new = not (before.get(theirs.id) or before.named(theirs.name))
    is_blank = not (before.owner.name or scoreboard.read(statistics.has_played, before, before.owner))
    _join_people(device, read.people, same_owner=is_new and is_blank)
    names = ((person.name, device.people.get(person.id) or person) for person in before.known)
    restored.renamed = [(name, person.name) for name, person in names if name and name != person.name]
    items = read.history()
    for done in range(0, read.count, BATCH):
        _merge(device, await asyncio.to_thread(sound, islice(items, BATCH)), restored, now)
        report(min((done + BATCH) / read.count, 1))
    for copy in sound([read.in_play]):
        _merge_in_play(device, copy.match, restored, now)
    scoreboard.save()
    people = device.people
    if is_new and (person := people.get(theirs.id)) and person.id != people.owner.id:
        has_played = scoreboard.read(statistics.has_played, people, person)
        restored.stranger = person if (not people.owner.name if person.name else has_played) else None
    return restored


async def bring_along(source: Device, target: Device, now: datetime) -> None:
    """Copy all of one of a device's scoreboards into another. Its table's match goes on there, if it can."""
    done, restored = set[str](), Restored()
    source.scoreboard.need_saved()
    _join_people(target, source.people, same_owner=True)
    while ids := [each for each in source.scoreboard.read(matches.ids) if each not in done]:
        done.update(ids)
        in_play = source.table.match.id
        async for batch in source.scoreboard.ask_in_batches(matches.copies, ids, BATCH):
            _merge(target, [copy for copy in batch if copy.match.id != in_play], restored, now)
            await asyncio.sleep(BREATH)
        done -= {in_play} - {source.table.match.id}
    _merge_in_play(target, source.table.match, restored, now, keep_set_up=True)
    target.scoreboard.need_saved()


def _join_people(device: Device, theirs: People, same_owner: bool) -> None:
    """With `same_owner`, the two owners become one person, unless each has a name of their own."""
    people = device.people
    people = people.joined_with(
        theirs, lambda *two: device.scoreboard.read(statistics.have_met, device.people, *two)
    )
    me, owner = people.owner, people.get(theirs.owner.id)
    if same_owner and not owner:
        people = people.including(me, theirs.owner._replace(same_as=me.id))
    elif same_owner and owner and not (me.name and owner.name):
        people = people.merged(me, into=owner)
    device.scoreboard.set_people(people)


def _merge(device: Device, copies: list[Copy], restored: Restored, now: datetime) -> None:
    scoreboard, new = device.scoreboard, []
    tables = {table.match.origin: table for table in device.tables}
    for match, own_seat in copies:
        table = tables.get(match.origin)
        if (table and includes(table.match, match)) or scoreboard.read(merging.kept_as, match):
            restored.outcomes["known"] += 1
        elif table and own_seat is None and includes(match, table.match):
            table.start(replace(match, id=table.match.id), now)
            restored.outcomes["updated"] += 1
            restored.on_table |= table is device.table
        else:
            new.append(Copy(match, own_seat))
    people = device.people
    for index, copy in enumerate(new):
        people, match = people.seating(copy.match)
        new[index] = copy._replace(match=match)
    if new:
        scoreboard.set_people(people)
        restored.outcomes.update(scoreboard.write(lambda stored: [merging.merge(stored, c) for c in new]))


def _merge_in_play(
    device: Device, match: Match, restored: Restored, now: datetime, keep_set_up: bool = False
) -> None:
    """`match` was on the table where the others come from."""
    table, before = device.table, restored.outcomes.copy()
    _merge(device, [Copy(match)] if match.begun else [], restored, now)
    match, own_seat = device.scoreboard.read(merging.kept_as, match) or Copy(match)
    is_free = own_seat is None and not device.table_with(match.id)
    if is_free and not table.sharing and _takes_the_table(match, table.match, keep_set_up):
        table.start(match, now)
        restored.on_table = True
    if (holder := device.table_with(match.id)) and not holder.match.games[0].end:  # it is not history yet
        restored.outcomes = before


def _takes_the_table(offered: Match, current: Match, keep_set_up: bool) -> bool:
    """An untouched card gives way. So, with `keep_set_up`, does a match last played before a new set-up."""
    if not offered.revision or offered.origin == current.origin:
        return False
    if _has_first_choices(current) and not (current.begun or current.in_progress):
        return True
    return (
        keep_set_up and not (offered.begun or _has_first_choices(offered)) and offered.played > current.played
    )


def _has_first_choices(match: Match) -> bool:
    """Whether it has the choices of a first visit."""
    first = new_match(match.played)
    return all(
        getattr(match, choice) == getattr(first, choice) for choice in ("names", "rules", "length", "way")
    )
