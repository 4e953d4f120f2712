"""Running a game night. Any member may. Each change starts from what the ledger has at that moment."""

import contextlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random

from ..game import Match, People, Person, Seat, Table, actions, apply, clean_name, new_match
from ..game.night import FEWEST_PEOPLE, MOST_PEOPLE, MOST_ROUNDS, DrawnTable, Night, Round, draw
from ..game.results import Result, clean_note, rewritten
from ..game.table import IDLE_SECONDS
from ..rules import Reason, Refused, rule_set
from ..store import bin, links, matches, nights
from ..store.database import ScoreboardRows
from ..text import Text
from ..views.night import table_name
from . import history, seats
from .device import Device
from .open_match import DAYS_OPEN_ON_SEVERAL_PHONES, OpenMatch
from .registry import Registry
from .scoreboard import Scoreboard

MOST_NAME_LENGTH = 60


def tables_of(registry: Registry, home: Scoreboard, night: Night) -> list[list[OpenMatch | None]]:
    return [[registry.match(home, table.match) for table in each.tables] for each in night.rounds]


def start(
    device: Device, text: Text, now: datetime, name: str, names: Sequence[str], rules: str, length: int
) -> str:
    """Draw the first round of a new night, and return the night's id."""
    if not FEWEST_PEOPLE <= len(names) <= MOST_PEOPLE:
        raise Refused(Reason.NIGHT_SIZE)
    if len(name := clean_note(name)) > MOST_NAME_LENGTH:
        raise Refused(Reason.NAME_TOO_LONG, MOST_NAME_LENGTH)
    night = Night(uuid.uuid4().hex, name, now.timestamp(), rule_set(rules).key, _checked(length), {})
    organiser = Organiser(device, text, now, night, device.people)
    for each in names:
        organiser.welcome(each)
    organiser.draw(0)
    return night.id


def organiser_of(device: Device, text: Text, now: datetime, night_id: str) -> "Organiser":
    if not (night := device.scoreboard.read(nights.get, night_id)):
        raise Refused(Reason.NO_SUCH_MATCH)
    return Organiser(device, text, now, night, device.people)


@dataclass
class Organiser:
    """An organiser makes one change to a night. Rounds and tables count from 0."""

    device: Device
    text: Text  # Each table's note names the night, the round and the table in this language.
    now: datetime
    night: Night
    people: People

    def __post_init__(self) -> None:
        self.device.need_member()
        self.home = self.device.scoreboard
        self.tables = tables_of(self.device.registry, self.home, self.night)

    def board_code(self) -> str:
        code = self.home.read(links.code_of, "board", self.night.id)
        return code or self.home.write(lambda stored: links.add(stored, "board", self.night.id))

    def next_round(self, drawn: int) -> None:
        """Draw the next round. `drawn` is how many the page showed, so that two organisers draw only one."""
        if drawn != len(self.night.rounds) or drawn >= self.night.length:
            raise Refused(Reason.CHANGED_MEANWHILE)
        self.draw(drawn)

    def draw(self, number: int) -> None:
        """Draw a round, or draw it again."""
        if not (present := [person.id for person in self.night.present(self.people)]):
            raise Refused(Reason.NIGHT_SIZE)
        earlier = [table for each in range(number) for table in self._line_ups(each)]
        rules = self.night.rounds[number].rules if number < len(self.tables) else self.night.rules
        self._seat(number, rules, dict(enumerate(tables := draw(present, earlier, Random()))), len(tables))

    def set_rules(self, number: int, rules: str) -> None:
        self._seat(number, rule_set(rules).key, dict(enumerate(self._line_ups(number))))

    def set_length(self, length: int) -> None:
        """Take back the rounds beyond the new length, or refuse if one of them has begun."""
        dropped = _untouched([table for each in self.tables[_checked(length) :] for table in each])
        self._save(replace(self.night, length=length, rounds=self.night.rounds[:length]), dropped=dropped)

    def swap(self, number: int, one: str, other: str) -> None:
        swapped = {
            index: [{one: other, other: one}.get(person, person) for person in table]
            for index, table in enumerate(self._line_ups(number))
            if one in table or other in table
        }
        self._seat(number, self.night.rounds[number].rules, swapped)

    def reopen(self, number: int, index: int) -> None:
        """Give a table a link again, and a new match if its own is gone."""
        if (table := self._table(number, index)) and table.match.begun:
            seats.share(table, "")
        else:
            self._seat(number, self.night.rounds[number].rules, {index: self._line_ups(number)[index]})

    def welcome(self, name: str) -> Person:
        """Put someone on the list, or back on it. Nothing is saved yet."""
        night, present = self.night, self.night.present(self.people)
        if not (name := clean_name(name)):
            raise Refused(Reason.NAME_NEEDED)
        person = self.people.called(name) or self.people.newcomer(name)
        if person in present:
            raise Refused(Reason.NAME_TAKEN, name)
        others = night.names.keys() - {*night.left, person.id}  # Two who were merged count as two.
        if len(others) >= MOST_PEOPLE:
            raise Refused(Reason.NIGHT_SIZE)
        self.people = self.people.including(person := person._replace(seen=self.now.timestamp()))
        left = tuple(each for each in night.left if each != person.id)
        self.night = replace(night, names=night.names | {person.id: person.name}, left=left)
        return person

    def add(self, name: str, index: int | None) -> None:
        """Seat a latecomer at this table of the latest round, or without one keep them for the next draw."""
        person = self.welcome(name)
        has_seat = any(each and each.seat_with(person.id) is not None for each in self.tables[-1])
        table = None if index is None or has_seat else self._table(len(self.tables) - 1, index)
        if table and table.match.over:
            raise Refused(Reason.CHANGED_MEANWHILE)
        joined = table and apply(table.match, actions.AddPlayer(person.name, True), self.now)
        self._save(self.night)
        if table and joined:
            table.save(joined)
        if index is not None:
            self._retire(person.id, False)

    def let_leave(self, person_id: str) -> None:
        ids = (each for each in self.night.names if self.night.person(self.people, each).id == person_id)
        self._save(replace(self.night, left=tuple(dict.fromkeys([*self.night.left, *ids]))))
        self._retire(person_id, True)

    def enter_totals(self, seen: Match, totals: dict[Seat, int]) -> None:
        """Turn a table into a result. Boxes that a phone had entered wait in the bin, as another version."""
        match = (table := history.at_home(self.device, seen.id)).match
        if (match.seats, match.game.end) != (seen.seats, seen.game.end):
            raise Refused(Reason.CHANGED_MEANWHILE)
        scores = tuple((Seat(seat.name, seat.person), total) for seat, total in totals.items())
        at = match.played if match.over else self.now
        result = rewritten(match, Result(at, match.rules, scores, match.note).checked(max(at, self.now)))
        table.check_round(result, self.people)
        night = self.night if match.game.is_result else self.night.with_people_of(match)
        self._save(night, [result], versions=[match] if match.game.turns else [])
        self.device.registry.enter_for_guests(history.at_home(self.device, seen.id))

    def _table(self, number: int, index: int) -> OpenMatch | None:
        if number >= len(self.tables) or index >= len(self.tables[number]):
            raise Refused(Reason.CHANGED_MEANWHILE)
        return self.tables[number][index]

    def _line_ups(self, number: int) -> list[list[str]]:
        """Return the ids of the people at each table of a round."""
        self._table(number, 0)
        seated = (
            [table.match.seats[seat].person for seat in table.match.people_seats] if table else drawn.people
            for table, drawn in zip(self.tables[number], self.night.rounds[number].tables, strict=True)
        )
        return [list(dict.fromkeys(self.people.with_id(each).id for each in ids)) for ids in seated]

    def _retire(self, person_id: str, retired: bool) -> None:
        for table in self.tables[-1]:
            seat = table.seat_with(person_id) if table and not table.match.over else None
            if table and seat is not None and table.match.seats[seat].retired != retired:
                with contextlib.suppress(Refused):  # The last one at a table keeps their seat.
                    table.save(apply(table.match, actions.Retire(seat, retired), self.now))

    def _seat(
        self, number: int, rules: str, line_ups: dict[int, list[str]], count: int | None = None
    ) -> None:
        """Seat these tables of a round anew, and drop those beyond `count`. A table keeps its link."""
        night, text, made = self.night, self.text, []
        tables = dict(enumerate(self.tables[number] if number < len(self.tables) else ()))
        drawn = dict(enumerate(night.rounds[number].tables if tables else ()))
        present = {person.id for person in night.present(self.people)}
        left = {night.person(self.people, each).id for each in night.left} - present
        # A seat has the id under which its person came, so that a merge or a leaving out can be undone.
        came_as = {night.person(self.people, each).id: each for each in night.names}
        for index, ids in line_ups.items():
            note = f"{night.name} · {table_name(number, index, text)}"
            gone = set() if left >= set(ids) else left
            listed = {came_as.get(each, each): each in gone for each in ids}
            line_up = tuple(
                Seat(night.person(self.people, each).name, each, out) for each, out in listed.items()
            )
            match = replace(new_match(self.now, rules=rules, length=1), seats=line_up, note=note)
            match = replace(match, seat=match.playing[0])
            for old in _untouched([tables.get(index)]):
                match = replace(match, id=old.id, revision=old.revision + 1, way=old.way)
            drawn[index] = DrawnTable(match.id, tuple(listed))
            made.append(match)
        dropped = _untouched(list(tables.values())[count:]) if count else []
        self._save(night.with_round(number, Round(rules, tuple(drawn.values())[:count])), made, dropped)

    def _save(
        self,
        night: Night,
        made: Sequence[Match] = (),
        dropped: Sequence[Match] = (),
        versions: Sequence[Match] = (),
    ) -> None:
        """Write the night, the tables that were `made` or `dropped`, and other `versions` for the bin."""
        now = self.now.timestamp()
        until = now + DAYS_OPEN_ON_SEVERAL_PHONES * 86400

        def write(stored: ScoreboardRows) -> None:
            matches.drop(stored, [match.id for match in dropped])
            for match in versions:
                bin.put_version_in(stored, match, now)
            for match in made:
                before = matches.load(stored, match.id)
                table = before.table if before else Table(self.device.member.person)
                code = table.code or links.free_code(stored, "seat", lasting=True)
                # A draw may be printed weeks ahead, so the link's idle day is the last on which it is open.
                table = replace(table, code=code, touched=until - IDLE_SECONDS)
                matches.put(stored, match)
                matches.put_table(stored, match.id, replace(table, code="") if match.over else table)
                matches.keep_open(stored, match.id, 0 if match.over else until)
            nights.put(stored, replace(night, revision=night.revision + 1))

        self.home.write(write, self.people)
        self.device.registry.close_changed(self.home)
        self.home.show()


def _untouched(tables: Sequence[OpenMatch | None]) -> list[Match]:
    """Return the matches at these tables, or refuse if any has a score."""
    if any(table and table.match.begun for table in tables):
        raise Refused(Reason.TABLE_BEGUN)
    return [table.match for table in tables if table]


def _checked(length: int) -> int:
    if not 1 <= length <= MOST_ROUNDS:
        raise Refused(Reason.BAD_ROUNDS, MOST_ROUNDS)
    return length
