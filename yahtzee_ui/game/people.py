"""The people of one scoreboard, and how a seat finds its person."""

import hashlib
import re
import uuid
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self

from ..rules import Reason, Refused
from . import computers
from .match import Match, Seat
from .names import MOST_NAME_LENGTH, clean_name, name_key

COLOURS = 8  # numbered from 0; the stylesheet says what they are


class Person(NamedTuple):
    id: str
    name: str  # empty for the owner, or a host, who gave none
    colour: int = 0
    seen: float = 0.0  # when they last sat down, as a timestamp
    same_as: str | None = None  # after a merge, the person that this id now stands for


_COMPUTERS = {
    computers.IDS[level]: Person(computers.IDS[level], computers.NAMES[level], colour)
    for level, colour in zip(computers.LEVELS, (6, 3, 7), strict=True)
}


def derived_id(text: str) -> str:
    """Always the same for one text, and it does not give that text away."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def distinct_colours(colours: list[int]) -> list[int]:
    """Of two people with one colour, the later borrows a free one."""
    free = (colour for colour in range(COLOURS) if colour not in colours)
    return [next(free) if colour in colours[:index] else colour for index, colour in enumerate(colours)]


_UNKNOWN_HOST = derived_id("unknown host")  # format 1 did not say who an unnamed host was


@dataclass(frozen=True)
class People:
    """A merge only notes that one id stands for another, so no match has to be written again."""

    owner_id: str
    entries: tuple[Person, ...] = ()

    @cached_property
    def _by_id(self) -> dict[str, Person]:
        return {self.owner_id: Person(self.owner_id, "")} | {person.id: person for person in self.entries}

    @cached_property
    def known(self) -> list[Person]:
        """Everyone but the computer, most recent first."""
        return sorted((each for each in self._by_id.values() if not each.same_as), key=lambda p: -p.seen)

    @property
    def owner(self) -> Person:
        """Who plays when the solo player gives no name."""
        return self.get(self.owner_id) or Person(self.owner_id, "")

    def get(self, person_id: str) -> Person | None:
        person = _COMPUTERS.get(person_id) or self._by_id.get(person_id)
        return self._by_id.get(person.same_as) if person and person.same_as else person

    def at(self, seat: Seat) -> Person:
        return self.get(seat.person) or Person(seat.person, seat.name)

    def name_of(self, seat: Seat) -> str:
        """The name as it was typed, unless its person has since been renamed or merged."""
        name = self.at(seat).name
        return name if seat.name and name and name_key(name) != name_key(seat.name) else seat.name

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((person for person in self.known if key and name_key(person.name) == key), None)

    def ids_of(self, person: Person) -> list[str]:
        """Every id under which this person has played."""
        return [person.id, *(other.id for other in self.entries if other.same_as == person.id)]

    def newcomer(self, name: str, person_id: str = "") -> Person:
        """Someone new, in the colour that the fewest have."""
        worn = Counter(person.colour for person in self.known)
        return Person(person_id or uuid.uuid4().hex, name, min(range(COLOURS), key=worn.__getitem__))

    def renamed(self, person: Person, name: str) -> Self:
        name = clean_name(name)
        if not name and person.name and person.id != self.owner.id:
            raise Refused(Reason.NAME_NEEDED)
        if (other := self.named(name)) and other.id != person.id:
            raise Refused(Reason.PERSON_EXISTS, other.name)
        return self.including(person._replace(name=name))

    def merged(self, person: Person, into: Person) -> Self:
        if person.id == into.id:
            return self
        gone = (self._by_id[each]._replace(same_as=into.id) for each in self.ids_of(person))
        name, seen = into.name or person.name, max(into.seen, person.seen)
        return self.including(*gone, into._replace(name=name, seen=seen))

    def including(self, *people: Person) -> Self:
        """With these entries added, or in place of those with their ids."""
        entries = {person.id: person for person in (*self.entries, *people) if person.id not in _COMPUTERS}
        return replace(self, entries=tuple(entries.values()))

    def without(self, person: Person) -> Self:
        gone = self.ids_of(person)
        return replace(self, entries=tuple(each for each in self.entries if each.id not in gone))

    def meeting(self, strangers: Iterable[Person]) -> Self:
        """Take in people from another scoreboard: by id, then by name, or else as someone new."""
        people = self
        for stranger in strangers:
            if known := people.get(stranger.id):
                if stranger.name and not known.name and not people.named(stranger.name):
                    people = people.including(known._replace(name=stranger.name))
            elif known := people.named(stranger.name):
                people = people.including(stranger._replace(same_as=known.id))
            else:
                free = people.newcomer("").colour
                clashes = any(each.seen and each.colour == stranger.colour for each in people.known)
                people = people.including(stranger._replace(colour=free) if clashes else stranger)
        return people

    def taking_in(self, theirs: "People") -> Self:
        """Take in all the people of a backup or a linked device."""
        people, owner = self, theirs.owner
        if not people.get(owner.id) and not people.named(owner.name):
            # Two owners are one person, unless each has a name of their own.
            if not owner.name:
                people = people.including(owner._replace(same_as=people.owner.id))
            elif not people.owner.name:
                people = people.including(owner).merged(people.owner, into=owner)
        people = people.meeting(theirs.known)
        for entry in theirs.entries:
            if entry.same_as and not people.get(entry.id) and (person := people.get(entry.same_as)):
                people = people.including(entry._replace(same_as=person.id))
        return people

    def seating(self, match: Match, own_seat: int | None = None) -> tuple[Self, Match]:
        """Give each seat a person of its own, adding whoever is new.

        `own_seat` marks a guest's copy of a match, and says where this scoreboard's owner sat.
        """
        people, seats, taken = self, list(match.seats), set()
        for index in sorted(range(len(seats)), key=lambda index: index != own_seat):
            seat = seats[index]
            person = people.get(seat.person) or people._find(seat, index, own_seat)
            if person.id in taken:
                person = people._namesake(seat)
            taken.add(person.id)
            people = people.including(person._replace(seen=max(person.seen, match.played.timestamp())))
            seats[index] = seat._replace(person=person.id)
        return people, replace(match, seats=tuple(seats))

    def check_seats(self, match: Match) -> None:
        """Refuse a line-up in which two seats stand for one person."""
        found = (
            self.get(seat.person) or (self.named(seat.name) if seat.name else self.owner)
            for seat in match.seats
        )
        for person, seats in Counter(filter(None, found)).items():
            if seats > 1:
                raise Refused(Reason.NAME_TAKEN, person.name)

    def _find(self, seat: Seat, index: int, own_seat: int | None) -> Person:
        known = self.named(seat.name)
        if index == own_seat:  # an owner without a name takes the one that they sat down under
            is_default = re.search(r" \d$", seat.name)  # such as "Player 2"
            return (
                self.owner if self.owner.name or is_default else known or self.owner._replace(name=seat.name)
            )
        if seat.name:
            return known or self.newcomer(seat.name, seat.person)
        if own_seat is None:
            return self.owner
        return self.get(_UNKNOWN_HOST) or self.newcomer("", _UNKNOWN_HOST)

    def _namesake(self, seat: Seat) -> Person:
        """Someone else of the same name, where two seats would otherwise go to one person."""
        person_id = derived_id(f"namesake {seat.person} {seat.name}")
        names = (f"{seat.name[: MOST_NAME_LENGTH - 5]} ({number})".strip() for number in count(2))
        return self.get(person_id) or self.newcomer(next(n for n in names if not self.named(n)), person_id)
