"""The backup file: the people and matches of one scoreboard."""

import codecs
import io
import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from ..game import COLOURS, Match, People, Person, clean_name
from ..game.night import Night
from ..rules import Reason, Refused
from ..store import nights
from ..store.entries import NO_SEAT, entry_in
from ..store.format import VERSION, Id, Newer, Saved, Unreadable, encode, known_rules
from ..store.migrations import saved_forms

FORMAT = "yahtzee-ui backup"
CLOSING = "\n]}\n"
MOST_MEGABYTES = 250
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_MATCHES = 100_000
MOST_PEOPLE = 2000
MOST_NIGHTS = 5000
MOST_BYTES_OF_A_PART = 1_000_000  # The largest match or list of people, indented, takes half of this.
PIECE = 2**16  # bytes that are decoded at a time

_NULL = msgspec.Raw(b"null")


# The file is first only cut into its parts, so that reading it takes about its own size in memory.
class _Item(msgspec.Struct):
    match: msgspec.Raw
    seat: int | None = None
    open: bool = False


class _File(msgspec.Struct):
    format: str
    version: int
    history: list[_Item]
    owner: str = ""
    people: msgspec.Raw = _NULL
    in_play: msgspec.Raw = _NULL
    nights: list[msgspec.Raw] = []


class _Versioned(msgspec.Struct):
    format: str = ""
    version: int = 0
    rules: str = ""


class SavedPerson(Saved):
    id: Id
    name: str
    colour: Annotated[int, Meta(ge=0, lt=COLOURS)]
    seen: Annotated[float, Meta(ge=0, lt=2**40)]
    same_as: Id | None
    changed: Annotated[float, Meta(ge=0, lt=2**40)] = 0


class SavedPeople(Saved):
    owner: Id
    people: Annotated[list[SavedPerson], Meta(max_length=MOST_PEOPLE)]


class BackedUp(NamedTuple):
    match: Match
    own_seat: int | None = None  # set if it was played at another scoreboard's table
    is_open: bool = False


@dataclass(frozen=True)
class Backup:
    people: People
    items: list[_Item]  # The match that was in play comes last.
    nights: list[Night | str]  # One that cannot be read comes as its text.

    def matches(self, start: int, count: int) -> list[BackedUp | str]:
        """Read some of the matches. One that cannot be read comes as its text."""
        return [
            each
            if isinstance(each, str) or all(seat.person for seat in each.match.seats)
            else each._replace(match=saved_forms.seated(self.people, *each[:2])[1])
            for each in map(_read_item, self.items[start : start + count])
        ]


def opening(people: People, in_play: Match, game_nights: Iterable[Night] = ()) -> str:
    """Return the start of a file. Any number of `items` follow it, and then `CLOSING`."""
    persons = json.dumps([person._asdict() for person in people.everyone], ensure_ascii=False)
    return (
        f'{{"format":"{FORMAT}","version":{VERSION},\n"owner":"{people.owner_id}","people":{persons},\n'
        f'"nights":[{",".join(map(nights.encode, game_nights))}],\n'
        f'"in_play":{encode(in_play)},\n"history":['
    )


def items(rows: Iterable[sqlite3.Row], first: bool) -> str:
    """Return a line for each row of `entries.rows`. The scoreboard's own matches go out without parsing."""
    lines = ""
    for row in rows:
        body = row["body"] if row["persons"] is None else encode(entry_in(row).match)
        is_open = '"open":true,' if row["open_until"] > time.time() else ""
        lines += f',\n{{"seat":{json.dumps(row["own_seat"])},{is_open}"match":{body}}}'
    return lines[1:] if first else lines


def read(data: bytes) -> Backup:
    """Make sure that the file is a whole backup, or raise `Refused` with the cause."""
    file = _parts_of(data)
    all_items = [*file.history, _Item(file.in_play, open=True)]
    parts = (file.people, *file.nights, *(item.match for item in all_items))
    if len(file.nights) > MOST_NIGHTS or any(len(part) > MOST_BYTES_OF_A_PART for part in parts):
        raise Refused(Reason.FILE_NOT_BACKUP)
    if any(_is_newer(item.match) for item in all_items):
        raise Refused(Reason.FILE_NEWER)
    if file.version not in (*saved_forms.VERSIONS, VERSION):
        raise Refused(Reason.FILE_IMPOSSIBLE, "version")
    sound = _sound(map(_read_item, [all_items[-1], *file.history]))
    people = saved_forms.people_of_backup(file.version, lambda: _people_of(file), sound)
    return Backup(people, all_items, list(map(_read_night, file.nights)))


def _parts_of(data: bytes) -> _File:
    if len(data) > MOST_BYTES:
        raise Refused(Reason.FILE_TOO_BIG, MOST_MEGABYTES)
    try:
        encoding = json.detect_encoding(data)
        if not (start := data[:PIECE].decode(encoding, "replace").lstrip()).startswith("{"):
            raise Refused(Reason.FILE_NOT_BACKUP if start else Reason.FILE_EMPTY)
        return _file_in(data := _in_utf8(data, encoding))
    except UnicodeError:
        raise Refused(Reason.FILE_ENCODING) from None
    except RecursionError:
        raise Refused(Reason.FILE_TOO_DEEP) from None
    except msgspec.ValidationError as error:
        where = str(error).rstrip("`").rpartition("`")[2].lstrip("$.")
        raise Refused(Reason.FILE_IMPOSSIBLE, where) from None
    except msgspec.DecodeError as error:
        if not (byte := str(error).partition("(byte ")[2].rstrip(")")):
            raise Refused(Reason.FILE_CUT_OFF) from None
        raise Refused(Reason.FILE_BROKEN, data.count(b"\n", 0, int(byte)) + 1) from None


def _file_in(data: bytes) -> _File:
    """Cut a file into its parts. Taps wait meanwhile, so a sound file is decoded only once."""
    try:
        # Each item has this key, which JSON also allows to be spelt with escapes.
        keys = product((b'"match"', rb"\u006", rb"\u007"), range(0, len(data), PIECE))
        if sum(data.count(key, at, at + PIECE + len(key) - 1) for key, at in keys) > MOST_MATCHES:
            raise Refused(Reason.FILE_IMPOSSIBLE, f"history.{MOST_MATCHES}")
        file = msgspec.json.decode(data, type=_File)
    except (Refused, msgspec.ValidationError):
        _check_format(msgspec.json.decode(data, type=_Versioned))
        raise
    _check_format(file)
    return file


def _check_format(file: _File | _Versioned) -> None:
    if file.format != FORMAT:
        raise Refused(Reason.FILE_NOT_BACKUP)
    if file.version > VERSION:
        raise Refused(Reason.FILE_NEWER)


def _in_utf8(data: bytes, encoding: str) -> bytes:
    """Convert it in pieces, since one emoji makes a whole string take four bytes a character."""
    decode, converted = codecs.getincrementaldecoder(encoding)().decode, io.BytesIO()
    converted.writelines(decode(data[at : at + PIECE]).encode() for at in range(0, len(data), PIECE))
    return converted.getvalue()


def _is_newer(match: msgspec.Raw) -> bool:
    try:
        saved = msgspec.json.decode(match, type=_Versioned)
        known_rules(saved_forms.rules_key(saved.rules))
    except (msgspec.ValidationError, Newer) as error:
        return isinstance(error, Newer)
    return saved.version > VERSION


def _people_of(file: _File) -> People:
    try:
        saved = msgspec.convert(
            {"owner": file.owner, "people": msgspec.json.decode(file.people)}, SavedPeople
        )
        listed = (Person(**msgspec.structs.asdict(person)) for person in saved.people)
        return People(saved.owner, tuple(each._replace(name=clean_name(each.name)) for each in listed))
    except (msgspec.DecodeError, Refused):
        raise Refused(Reason.FILE_IMPOSSIBLE, "people") from None


def _read_item(item: _Item) -> BackedUp | str:
    text = bytes(item.match).decode()
    try:
        match = saved_forms.read_match(text)
    except Unreadable:
        return text
    return BackedUp(match, item.seat if item.seat in range(NO_SEAT, len(match.seats)) else None, item.open)


def _read_night(saved: msgspec.Raw) -> Night | str:
    try:
        return nights.decode(bytes(saved))
    except Unreadable:
        return bytes(saved).decode()


def _sound(read: Iterable[BackedUp | str]) -> Iterator[tuple[Match, int | None]]:
    return ((each.match, each.own_seat) for each in read if isinstance(each, BackedUp))
