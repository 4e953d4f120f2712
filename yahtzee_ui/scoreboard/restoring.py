"""Taking in a backup's people and matches."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..files import backup
from ..files.backup import BackedUp
from ..game import People, Person
from ..game.night import Night
from ..game.people import LineUps
from ..stats import statistics
from ..store import entries, matches, merging, nights
from ..store.database import ScoreboardRows
from ..store.format import describe
from ..store.merging import Outcome
from .device import Device
from .open_match import DAYS_OPEN, is_blank

BATCH = 10  # A tap may have to wait for a transaction of this many matches.


@dataclass
class Restored:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    left_out: list[str] = field(default_factory=list)  # the ids of matches that had been deleted here
    renamed: list[tuple[str, str]] = field(default_factory=list)  # or merged: each name before and after
    damaged: list[str] = field(default_factory=list)  # a few words on each match that was set aside
    in_play: str = ""  # the id of the match that was in play, if it is new here or has grown
    stranger: Person | None = None  # whoever saved the backup, if only the user can say whether that is them


async def restore(device: Device, data: bytes, report: Callable[[float], object]) -> Restored:
    """Merge a backup. `report` hears how far that has come, from 0 to 1."""
    scoreboard, restored = device.scoreboard, Restored()
    device.need_running()
    read = await asyncio.to_thread(backup.read, data)
    line_ups = await scoreboard.ask_current(entries.line_ups)
    device.need_running()
    before, theirs = device.people, read.people.owner
    is_new = not (before.get(theirs.id) or before.named(theirs.name))
    is_unused = not (before.owner.name or scoreboard.read(statistics.has_played, before, before.owner))
    scoreboard.write(lambda stored: None, joined_people(before, read.people, line_ups, is_new and is_unused))
    names = ((person.name, device.people.get(person.id) or person) for person in before.known)
    restored.renamed = [(name, person.name) for name, person in names if name and name != person.name]
    try:
        for done in range(0, len(read.items), BATCH):
            batch = await asyncio.to_thread(read.matches, done, BATCH)
            device.need_running()
            _merge(device, batch, restored, is_last=done + BATCH >= len(read.items))
            report(min((done + BATCH) / len(read.items), 1))
        _merge_nights(device, read.nights, restored)
    finally:
        device.registry.close_changed(scoreboard)
        scoreboard.show()

    people = device.people
    if is_new and (person := people.get(theirs.id)) and person.id != people.owner.id:
        has_played = scoreboard.read(statistics.has_played, people, person)
        restored.stranger = person if (not people.owner.name if person.name else has_played) else None
    return restored


def joined_people(ours: People, theirs: People, line_ups: LineUps, same_owner: bool) -> People:
    """Return both sets of people. With `same_owner` the owners become one, if they can be one person."""
    people = ours.joined_with(theirs, line_ups)
    me, owner = people.owner, people.get(theirs.owner.id)
    if same_owner and not owner:
        return people.including(me, theirs.owner._replace(same_as=me.id))
    if same_owner and owner and not (me.name and owner.name) and not people.have_met(me, owner, line_ups):
        return people.merged(me, into=owner)
    return people


def _merge_nights(device: Device, read: list[Night | str], restored: Restored) -> None:
    def write(stored: ScoreboardRows) -> None:
        for night in read:
            if isinstance(night, Night):
                nights.merge(stored, night)
        nights.drop_empty(stored)

    _set_aside(device, read, restored)
    device.scoreboard.write(write)
    if device.scoreboard.read(nights.of_match, restored.in_play):  # A table is opened from its night.
        restored.in_play = ""


def _set_aside(device: Device, read: Sequence[object], restored: Restored) -> None:
    if broken := [item for item in read if isinstance(item, str)]:
        restored.damaged.extend(map(describe, broken))
        with contextlib.suppress(OSError):  # The backup itself still has them.
            device.scoreboard.ledger.folder.put_aside("\n".join(broken))


def _merge(device: Device, batch: list[BackedUp | str], restored: Restored, is_last: bool) -> None:
    _set_aside(device, batch, restored)
    people, host, now, seated = device.people, device.member.person, time.time(), []
    for item in batch:
        if isinstance(item, BackedUp) and (item.match.begun or (item.is_open and not is_blank(item.match))):
            people, match = people.seating(item.match)
            seated.append(item._replace(match=match))

    def merge(stored: ScoreboardRows, item: BackedUp) -> Outcome:
        outcome = merging.merge(stored, item.match, item.own_seat, now)
        if outcome == "added":
            stored.update("matches", item.match.id, host=host, touched=item.match.played.timestamp())
        if outcome in ("added", "updated"):
            is_open = item.is_open and not item.match.over
            matches.keep_open(stored, item.match.id, now + DAYS_OPEN * 86400 if is_open else 0)
        return outcome

    outcomes = device.scoreboard.write_batch(
        lambda stored: [merge(stored, each) for each in seated], people, is_last
    )
    for (match, _, is_open), outcome in zip(seated, outcomes, strict=True):
        if outcome == "deleted":
            restored.left_out.append(match.id)
        if match.games[0].end or not is_open or outcome == "differs":  # The rest are not history yet.
            restored.outcomes[outcome] += 1
        if is_open and not match.over and outcome in ("added", "updated"):
            restored.in_play = match.id
    if {"updated", "differs"} & {*outcomes}:
        device.registry.close_changed(device.scoreboard)
