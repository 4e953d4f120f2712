"""The backup file: the people and matches of one scoreboard."""

import io
import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, BinaryIO, NamedTuple

from pydantic import Field, ValidationError

from ..game import COLOURS, Match, People, Person
from ..game.sharing import NO_SEAT
from ..rules import Reason, Refused
from ..store import old_formats
from ..store.format import VERSION, Copy, Id, Name, Newer, Saved, Unreadable, encode, known_rules
from .streaming import fields

FORMAT = "yahtzee-ui backup"
CLOSING = "\n]}\n"
MOST_MEGABYTES = 250
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_MATCHES = 100_000
MOST_PEOPLE = 2000


class SavedPerson(Saved):
    id: Id
    name: Name
    colour: Annotated[int, Field(ge=0, lt=COLOURS)]
    seen: Annotated[float, Field(ge=0, lt=2**40)]
    same_as: Id | None
    changed: Annotated[float, Field(ge=0, lt=2**40)] = 0


class SavedPeople(Saved):
    owner: Id
    people: Annotated[list[SavedPerson], Field(max_length=MOST_PEOPLE)]


class Broken(NamedTuple):
    """A match in a backup that cannot be read."""

    text: str


@dataclass(frozen=True)
class Backup:
    file: BinaryIO
    people: People
    in_play: Copy | Broken
    count: int  # of the matches in its history

    def history(self) -> Iterator[Copy | Broken]:
        """Read from the file as it is iterated."""
        return (_seated(self.people, item) for item in _history(self.file))


def opening(people: People, in_play: Match) -> str:
    """A file is its opening, any number of `items`, and `CLOSING`."""
    persons = json.dumps([person._asdict() for person in people.everyone], ensure_ascii=False)
    return (
        f'{{"format":"{FORMAT}","version":{VERSION},\n"owner":"{people.owner_id}","people":{persons},\n'
        f'"in_play":{encode(in_play)},\n"history":['
    )


def items(copies: Iterable[tuple[int | None, str]], first: bool) -> str:
    """A line for each copy, given as its own seat and its saved form."""
    lines = "".join(f',\n{{"seat":{json.dumps(own_seat)},"match":{body}}}' for own_seat, body in copies)
    return lines[1:] if first else lines


def read(file: BinaryIO) -> Backup:
    """Make sure that the file is a whole backup, or raise `Refused` with the cause."""
    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise Refused(Reason.FILE_TOO_BIG, MOST_MEGABYTES)
    top: dict[str, Any] = {}
    count, newer, misshapen = 0, False, False
    for name, value in fields(file, "history"):
        if name != "history":
            top[name] = value if name in ("format", "version", "in_play", "owner", "people") else None
            continue
        count += 1
        misshapen = count > MOST_MATCHES or not (isinstance(value, dict) and "match" in value)
        if misshapen:
            break
        newer = newer or _is_newer(value["match"])
    if top.get("format") != FORMAT:
        raise Refused(Reason.FILE_NOT_BACKUP)
    if newer or _is_newer(top) or _is_newer(top.get("in_play")):
        raise Refused(Reason.FILE_NEWER)
    if misshapen or top.get("version") not in (*old_formats.VERSIONS, VERSION):
        raise Refused(Reason.FILE_IMPOSSIBLE, f"history.{count - 1}" if misshapen else "version")
    in_play = _copy_of({"match": top.get("in_play")})
    copies = (each for each in itertools.chain([in_play], _history(file)) if isinstance(each, Copy))
    people = old_formats.people_of_backup(top["version"], lambda: _people_of(top), copies)
    return Backup(file, people, _seated(people, in_play), count)


def _history(file: BinaryIO) -> Iterator[Copy | Broken]:
    yield from (_copy_of(value) for name, value in fields(file, "history") if name == "history")


def _seated(people: People, item: Copy | Broken) -> Copy | Broken:
    return old_formats.seated(people, item)[1] if isinstance(item, Copy) else item


def _is_newer(saved: object) -> bool:
    if not isinstance(saved, dict):
        return False
    try:
        known_rules(saved.get("rules"))
    except Newer:
        return True
    return isinstance(saved.get("version"), int) and saved["version"] > VERSION


def _people_of(top: dict[str, Any]) -> People:
    try:
        saved = SavedPeople.model_validate({name: top.get(name) for name in SavedPeople.model_fields})
    except (ValidationError, Refused):
        raise Refused(Reason.FILE_IMPOSSIBLE, "people") from None
    return People(saved.owner, tuple(Person(**vars(person)) for person in saved.people))


def _copy_of(item: dict[str, Any]) -> Copy | Broken:
    try:
        match, seat = old_formats.read_match(item["match"]), item.get("seat")
    except Unreadable:
        return Broken(json.dumps(item, ensure_ascii=False))
    return Copy(match, seat if type(seat) is int and seat in range(NO_SEAT, len(match.seats)) else None)
