"""The people of one scoreboard, and how a seat finds its person."""

import hashlib
import uuid
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self

from ..rules import Reason, Refused
from . import computers
from .match import Match, Seat
from .names import MOST_NAME_LENGTH, clean_name, is_default, name_key

COLOURS = 8  # numbered from 0; the stylesheet says what they are
NOBODY = "e" * 16  # An id that begins so is no lasting person's, such as that of "Player 2".

LineUps = Mapping[str, Sequence[str]]  # the ids of the people at each match, by its id


class Person(NamedTuple):
    id: str
    name: str  # empty for someone who plays alone and gave none
    colour: int = 0
    seen: float = 0.0  # when they last sat down, as a timestamp
    same_as: str | None = None  # after a merge, the person that this id now stands for
    changed: float = 0.0  # when they were last edited or merged, so that a restore keeps the later


_COMPUTERS = {
    computers.IDS[level]: Person(computers.IDS[level], computers.NAMES[level], colour)
    for level, colour in zip(computers.LEVELS, (6, 3, 7), strict=True)
}


def derived_id(text: str) -> str:
    """Return an id that is always the same for one text, and does not give that text away."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def distinct_colours(colours: list[int]) -> list[int]:
    """Return the colours without repeats: of two people with one colour, the later borrows a free one."""
    free = (colour for colour in range(COLOURS) if colour not in colours)
    return [next(free) if colour in colours[:index] else colour for index, colour in enumerate(colours)]


def is_nobody(person_id: str) -> bool:
    return person_id.startswith(NOBODY)


def nobody_for(person_id: str) -> str:
    """Return the id under which this person plays where they do not count as anyone."""
    return NOBODY + derived_id(person_id)[:16]


def with_nobodies(match: Match, before: Match) -> Match:
    """Give each new seat with a default name an id, which holds only while that name stays at the table."""
    earlier = {seat.name: seat.person for seat in before.seats if is_nobody(seat.person)}
    seats = (
        seat._replace(person=earlier.get(seat.name) or NOBODY + uuid.uuid4().hex[:16])
        if is_default(seat.name) and not seat.person
        else seat
        for seat in match.seats
    )
    return replace(match, seats=tuple(seats))


@dataclass(frozen=True)
class People:
    """A scoreboard's people. A merge notes that one id stands for another, so no match is rewritten."""

    owner_id: str  # the person of the device that is looking
    everyone: tuple[Person, ...] = ()
    members: frozenset[str] = frozenset()  # the ids of the people who have a device on the scoreboard

    @cached_property
    def _by_id(self) -> dict[str, Person]:
        return {self.owner_id: Person(self.owner_id, "")} | {person.id: person for person in self.everyone}

    @cached_property
    def _now(self) -> dict[str, str]:
        """Map each id to the one that it stands for after all merges. A circle of merges ends anywhere."""
        found = {}
        for first in self._by_id:
            path = [first]
            while (each := self._by_id.get(path[-1])) and each.same_as and each.same_as not in path:
                path.append(each.same_as)
            found[first] = path[-1]
        return found

    @cached_property
    def known(self) -> list[Person]:
        """Return everyone but the computer, most recently seen first."""
        return sorted((each for each in self._by_id.values() if not each.same_as), key=lambda p: -p.seen)

    @property
    def owner(self) -> Person:
        """Return the person of the device that is looking. A solo game without a name is theirs."""
        return self.get(self.owner_id) or Person(self.owner_id, "")

    def get(self, person_id: str) -> Person | None:
        return _COMPUTERS.get(person_id) or self._by_id.get(self._now.get(person_id, ""))

    def at(self, seat: Seat) -> Person:
        return self.get(seat.person) or Person(self._now.get(seat.person, seat.person), seat.name)

    def with_id(self, person_id: str) -> Person:
        return self.at(Seat("", person_id))

    def name_of(self, seat: Seat) -> str:
        """Return the name as it was typed, unless its person has since been renamed or merged."""
        name = self.at(seat).name
        return name if seat.name and name and name_key(name) != name_key(seat.name) else seat.name

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((person for person in self.known if key and name_key(person.name) == key), None)

    def called(self, name: str) -> Person | None:
        """Return the person who has this name, or who had it before a merge."""
        merged = (each for each in self.everyone if name and name_key(each.name) == name_key(name))
        return self.named(name) or next((self.get(each.id) for each in merged), None)

    def free_name(self, name: str) -> str:
        """Return `name` with a number that nobody has, such as "Ann (2)"."""
        names = (f"{name[: MOST_NAME_LENGTH - 5]} ({number})".strip() for number in count(2))
        return next(each for each in names if not self.named(each))

    def ids_of(self, person: Person) -> list[str]:
        """Return every id under which this person has played."""
        return [person.id, *(each for each, now in self._now.items() if now == person.id != each)]

    def newcomer(self, name: str, person_id: str = "") -> Person:
        """Make a new person, in the colour that the fewest have."""
        worn = Counter(person.colour for person in self.known)
        return Person(person_id or uuid.uuid4().hex, name, min(range(COLOURS), key=worn.__getitem__))

    def renamed(self, person: Person, name: str) -> Self:
        name = clean_name(name)
        if not name and person.name and person.id != self.owner.id:
            raise Refused(Reason.NAME_NEEDED)
        if (other := self.named(name)) and other.id != person.id:
            raise Refused(Reason.PERSON_EXISTS, other.name)
        same = (self._by_id[each] for each in self.ids_of(person)[1:])  # the old name must not lead here
        aliases = (each._replace(name=name) for each in same if name_key(each.name) == name_key(person.name))
        return self.including(*aliases, person._replace(name=name))

    def merged(self, person: Person, into: Person) -> Self:
        if person.id == into.id:
            return self
        people = self.including(person._replace(same_as=into.id))
        name, seen = into.name or person.name, max(into.seen, person.seen)
        return people if is_nobody(into.id) else people.including(into._replace(name=name, seen=seen))

    def separated(self, person: Person) -> Self:
        """Make someone who was merged, or made nobody, a person of their own again."""
        name = self.free_name(person.name) if self.named(person.name) else person.name
        return self.including(person._replace(same_as=None, name=name))

    def including(self, *people: Person) -> Self:
        """Add these people, each in place of anyone who has their id."""
        everyone = {person.id: person for person in (*self.everyone, *people) if person.id not in _COMPUTERS}
        return replace(self, everyone=tuple(everyone.values()))

    def without(self, person: Person) -> Self:
        gone = self.ids_of(person)
        return replace(self, everyone=tuple(each for each in self.everyone if each.id not in gone))

    def adopting(self, strangers: Iterable[Person], apart: Container[str] = ()) -> Self:
        """Add people from another scoreboard. One with a known name is that person, unless it is `apart`."""
        people = self
        for stranger in strangers:
            known = people.named(stranger.name)
            if people._has(stranger.id) or is_nobody(stranger.id):
                continue
            if known and known.id not in apart:
                people = people.including(stranger._replace(same_as=known.id))
            else:
                clashes = any(each.seen and each.colour == stranger.colour for each in people.known)
                colour = people.newcomer("").colour if clashes else stranger.colour
                people = people.including(stranger._replace(colour=colour))
        return people

    def have_met(self, person: Person, other: Person, line_ups: LineUps) -> bool:
        """Say whether both sit in one match. Such two must never become one person."""
        ids, other_ids = set(self.ids_of(person)), set(self.ids_of(other))
        return any(
            ids.intersection(seated) and other_ids.intersection(seated) for seated in line_ups.values()
        )

    def joined_with(self, theirs: "People", line_ups: LineUps) -> Self:
        """Take in the people of a backup or another scoreboard, with their merges and later names."""
        people = self
        for other in theirs.known:
            mine = self._by_id.get(other.id)
            if not mine or mine.same_as or not other.name:
                continue
            if other.changed > mine.changed or (other.name != mine.name and other.changed == mine.changed):
                people = people.including(other._replace(seen=mine.seen))
        by_id = {person.id for other in theirs.everyone if (person := self.get(other.id))}
        people = people.adopting((each for each in theirs.known if each.name), apart=by_id)
        for other in (each for each in theirs.everyone if each.same_as):
            person, target = people.get(other.id), theirs.with_id(other.id)
            people = people.adopting([target])
            into = people.with_id(target.id)
            if not people._has(other.id):
                people = people.including(other._replace(same_as=into.id))
            elif person and person != into and person.changed <= other.changed:
                people = people if people.have_met(person, into, line_ups) else people.merged(person, into)
        return people.with_distinct_names(self)

    def with_distinct_names(self, before: "People") -> Self:
        """Number the names that two people have come to share. Whoever had one `before` keeps it."""
        people, taken = self, set()
        for person in sorted(self.known, key=lambda each: before.with_id(each.id).name != each.name):
            if person.name and name_key(person.name) in taken:
                people = people.including(person._replace(name=people.free_name(person.name)))
            taken.add(name_key(person.name))
        return people

    def seating(self, match: Match) -> tuple[Self, Match]:
        """Give each seat a person of its own, adding whoever is new."""
        people, seats, taken = self, list(match.seats), set()
        for index, seat in enumerate(seats):
            if is_nobody(people.at(seat).id):
                continue
            person = people._at(seat) or people.newcomer(seat.name, seat.person)
            if person.id in taken:  # someone else of the same name
                other = derived_id(f"namesake {seat.person} {seat.name}")
                person = people.get(other) or people.newcomer(people.free_name(seat.name), other)
            taken.add(person.id)
            person = person._replace(seen=max(person.seen, match.played.timestamp()))
            if person not in people.everyone and (person.name or match.begun):
                people = people.including(person)
            if people.at(seat).id != person.id:  # A merged id stays, so that the two can be separated again.
                seats[index] = seat._replace(person=person.id)
        return people, match if tuple(seats) == match.seats else replace(match, seats=tuple(seats))

    def check_seats(self, match: Match) -> None:
        """Refuse a line-up in which two seats stand for one person."""
        for person, seats in Counter(filter(None, map(self._at, match.seats))).items():
            if seats > 1:
                raise Refused(Reason.NAME_TAKEN, person.name)

    def _has(self, person_id: str) -> bool:
        """Say whether this id is known, even as that of someone who was made nobody."""
        return person_id in self._by_id or person_id in _COMPUTERS

    def _at(self, seat: Seat) -> Person | None:
        """Return whom a seat stands for, if they are known."""
        if not seat.person:
            return self.called(seat.name) if seat.name else self.owner
        return self.get(seat.person) or (None if is_nobody(self.at(seat).id) else self.named(seat.name))
