"""One scoreboard, and the one place where it is saved."""

import contextlib
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from ..game import Match, People, Person, Sharing, clean_name, new_match
from ..game.sharing import WATCHING
from ..rules import Reason, Refused
from ..store.format import Unreadable, describe, encode
from ..store.history import Copy, Notice, StoredHistory
from . import merging
from .history import History
from .state import GameState
from .table import Table

if TYPE_CHECKING:
    from .registry import Scoreboards

T = TypeVar("T")

log = logging.getLogger(__name__)


class Scoreboard:
    """Pages bind to `state`, play through `table`, and ask `people` and `history`."""

    def __init__(self, scoreboards: "Scoreboards", scoreboard_id: str) -> None:
        self.id = scoreboard_id
        self.moved = False  # it was joined to another scoreboard
        self.used_links: set[str] = set()
        # The matches that the ledger has missed, by id and by whether they came from another table.
        self.unsaved: dict[tuple[str, bool], Copy] = {}
        self._scoreboards, self._ledger = scoreboards, scoreboards.ledger
        self._saved_people: People | None = self._read(StoredHistory.people)
        self.notices = self._read(StoredHistory.notices)
        match, sharing = self._read(StoredHistory.table)
        people, match = self._saved_people.seating(match or new_match(datetime.now(UTC)))
        self.state = GameState(match, people, sharing and sharing.carried(match, match))
        self.table = Table(self, scoreboards)
        self.history = History(self, self._ledger)

    @property
    def people(self) -> People:
        return self.state.people

    def welcome(self) -> None:
        """The owner has opened a page. Take up the match in their user storage, if that is the newer."""
        storage, current = self.state.storage, self.state.match
        try:
            stored = self.state.load()
        except Unreadable:
            damaged, stored = str(self.state.storage["match"]), None
            with contextlib.suppress(OSError):
                self._ledger.folder.put_aside(damaged)
                del self.state.storage["match"]
            self.notices.append(Notice("set_aside", describe(damaged)))
        if stored and stored.revision > current.revision:
            self.table.take_up(stored)
        elif stored and (stored.id, stored.trail) == (current.id, current.trail):
            with_steps = replace(current, undo=stored.undo, redo=stored.redo)
            self.change(with_steps, self.state.sharing, self.people, only_dice=True)
        elif storage is not self.state.storage and current.revision:
            self.save()

    def change(self, match: Match, sharing: Sharing | None, people: People, only_dice: bool = False) -> None:
        """Save a new state, then show it. What the ledger cannot take now waits for the next call."""
        state = self.state
        same_steps = (match.undo, match.redo) == (state.match.undo, state.match.redo)
        if only_dice and same_steps and self._scoreboards.puts_off(self):
            state.sharing, state.match = sharing, match
            return
        self._scoreboards.put_off.pop(self, None)
        saved_form, trouble = encode(match), state.trouble
        # Dice alone are safe in user storage, except at a shared table, whose host may be away.
        if sharing or not only_dice:
            if match.id != state.match.id:
                self.unsaved[state.match.id, False] = Copy(state.match)
            self._ledger.snapshot_due |= match.id != state.match.id or match.ended != state.match.ended
            self.unsaved[match.id, False] = Copy(match)
            trouble = self._write(match, saved_form, sharing, people, durable=not only_dice or bool(trouble))
        state.save(match, saved_form)
        state.sharing = sharing
        state.match = match
        state.people = people
        state.trouble = trouble

    def save(self, people: People | None = None) -> None:
        self.change(self.state.match, self.state.sharing, people or self.people)

    def save_dice(self) -> None:
        self.change(self.state.match, self.state.sharing, self.people, only_dice=True)

    def need_saved(self) -> None:
        """Refuse, unless the ledger holds all that is known here."""
        if self.moved:
            raise Refused(Reason.MOVED)
        self.save()
        if self.state.trouble:
            raise Refused(self.state.trouble)

    async def restore(
        self, file: BinaryIO, now: datetime, report: Callable[[float], object]
    ) -> merging.Restored:
        """Merge a backup. `report` hears how far that has come, from 0 to 1."""
        return await merging.restore(self, self._ledger.folder, file, now, report)

    def receive(self, match: Match, seat: int, theirs: People) -> None:
        """Keep a copy of a match in which this scoreboard's owner is a guest, or keeps the results."""
        if seat != WATCHING:
            match = match.with_seat(seat, match.seats[seat]._replace(person=""))
        strangers = (theirs.at(each)._replace(id=each.person) for each in match.seats if each.person)
        people, match = self.people.meeting(strangers).seating(match, seat)
        self.unsaved[match.id, True] = Copy(match, seat)
        self._ledger.snapshot_due = True
        self.save(people)
        self.state.history_changes += 1

    def mended(self) -> None:
        """The ledger was rebuilt, and may lack what is known here."""
        self._saved_people = None
        self.notices = list(dict.fromkeys([*self.notices, *self._read(StoredHistory.notices)]))
        self.save()
        self.state.history_changes += 1

    def told(self, notices: list[Notice]) -> None:
        if not set(notices) & set(self.notices):
            return
        self.notices = [notice for notice in self.notices if notice not in notices]
        with contextlib.suppress(Refused):  # at worst they are told twice
            self._ledger.write(lambda db: StoredHistory(db, self.id).put_notices(self.notices), durable=False)

    # People

    def person(self, person_id: str) -> Person:
        if person := self.people.get(person_id):
            return person
        raise Refused(Reason.NO_SUCH_PERSON)

    def someone_called(self, name: str) -> Person:
        """The person with this name, who is added if there is none."""
        if not (name := clean_name(name)):
            raise Refused(Reason.NAME_NEEDED)
        person = self.people.named(name) or self.people.newcomer(name)
        self._change_people(self.people.including(person))
        return person

    def edit(self, person_id: str, name: str, colour: int) -> None:
        self._change_people(self.people.renamed(self.person(person_id)._replace(colour=colour), name))

    async def merge(self, person: Person, into: Person) -> None:
        met = await self.history.have_met(person, into)
        if met or {person.id, into.id} <= {self.people.at(seat).id for seat in self.state.match.seats}:
            raise Refused(Reason.PLAYED_TOGETHER)
        self._change_people(self.people.merged(self.person(person.id), self.person(into.id)))

    async def forget(self, *people: Person) -> None:
        """Drop those of `people` who have no game and no seat."""
        games = await self.history.games_by_person()
        needed = {*games, self.people.owner.id, *(self.people.at(seat).id for seat in self.state.match.seats)}
        left = self.people
        for person in people:
            left = left if person.id in needed else left.without(person)
        self._change_people(left)

    def _change_people(self, people: People) -> None:
        if self.moved:
            raise Refused(Reason.MOVED)
        self._ledger.snapshot_due = True
        self.save(people)

    def _read(self, job: Callable[[StoredHistory], T]) -> T:
        return self._ledger.read(lambda db: job(StoredHistory(db, self.id)))

    def _write(
        self, match: Match, saved_form: str, sharing: Sharing | None, people: People, durable: bool
    ) -> Reason | None:
        def write(db: sqlite3.Connection) -> None:
            stored = StoredHistory(db, self.id)
            if people != self._saved_people:
                stored.put_people(people)
            for (_, received), copy in self.unsaved.items():
                if received:
                    stored.merge(copy, match.id)
                else:
                    stored.put(copy, saved_form if copy.match is match else None)
            stored.put_table(match.id, sharing)

        try:
            if not self.moved:
                self._ledger.write(write, durable)
        except Refused as refusal:
            if refusal.reason != self.state.trouble:
                log.warning("Scores are not being saved: %s", refusal.detail or refusal)
            self._scoreboards.behind.add(self)
            return refusal.reason
        self._ledger.snapshot_due |= bool(self.state.trouble)
        self._saved_people = people
        self.unsaved.clear()
        return None
