"""The matches and people of older backups and ledgers, in today's saved form."""

import contextlib
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ...game import Match, People, name_key
from ...game.people import derived_id
from ..format import VERSION, Unreadable, decode

VERSIONS = (1, 2, 3)
_UNKNOWN_HOST = derived_id("unknown host")  # A guest's copy did not say who an unnamed host was.


def rules_key(key: str) -> str:
    return "yahtzee:joker=forced" if key == "yahtzee-forced" else key


def read_match(saved: object) -> Match:
    """Do as `decode` does, for a match of any version. A diverged copy gets the id of its origin back."""
    with contextlib.suppress(Unreadable):
        return decode(saved)
    with contextlib.suppress(ValueError, RecursionError, KeyError):
        data = json.loads(saved) if isinstance(saved, str) else saved
        if isinstance(data, dict) and data.get("version") in VERSIONS:
            data = {name: value for name, value in data.items() if name != "trail"}
            data["id"] = data.pop("origin", None) or data["id"]
            way = "real" if data["way"] == "scores" else data["way"]
            return decode(data | {"version": VERSION, "rules": rules_key(data["rules"]), "way": way})
    return decode(saved)


def seated(people: People, match: Match, own: int | None) -> tuple[People, Match]:
    """Find the people of a match from format 1 by name. A guest's `own` seat is the owner's."""
    if all(seat.person for seat in match.seats):
        return people.seating(match)[0], match
    if own is not None and own >= 0:
        name, owner = match.seats[own].name, people.owner
        if not (owner.name or re.search(r" \d$", name)):  # such as "Player 2"
            owner = people.named(name) or owner._replace(name=name)
        people = people.including(owner)
        seats = [seat if seat.name else seat._replace(person=_UNKNOWN_HOST) for seat in match.seats]
        match = replace(match, seats=tuple(seats)).with_seat(own, seats[own]._replace(person=owner.id))
    seats = [  # The same file must always give the same ids.
        seat._replace(person=derived_id(f"{people.owner_id} {name_key(seat.name)}"))
        if seat.name and not seat.person
        else seat
        for seat in match.seats
    ]
    return people.seating(replace(match, seats=tuple(seats)))


def people_of_backup(
    version: int, listed: Callable[[], People], matches: Iterable[tuple[Match, int | None]]
) -> People:
    """Format 1 listed no people. Format 2 did not say when a name was changed, so its last match does."""
    if version == 1:
        people = None
        for match, own in matches:
            people, _ = seated(people or People(derived_id(match.id)), match, own)
        return people or People(_UNKNOWN_HOST)
    people = listed()
    latest = max((person.seen for person in people.everyone), default=0.0)
    return people.including(*(person._replace(changed=latest) for person in people.everyone if version == 2))
