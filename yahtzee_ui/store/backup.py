"""The backup file: the people and matches of one scoreboard."""

import codecs
import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, BinaryIO, NamedTuple

from pydantic import Field, ValidationError

from ..game import COLOURS, Match, People, Person
from ..game.sharing import NO_SEAT
from ..rules import Reason, Refused
from . import old_formats
from .format import VERSION, Copy, Id, Name, Newer, Saved, Unreadable, encode, known_rules

FORMAT = "yahtzee-ui backup"
CLOSING = "\n]}\n"
MOST_MEGABYTES = 250
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_MATCHES = 100_000
MOST_PEOPLE = 2000
_MOST_FIELDS = 100
_WINDOW = 500_000  # characters that one value may span; the largest match, indented, takes a third of that
_SPACE = re.compile(r"\s*")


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
    persons = json.dumps([person._asdict() for person in people.entries], ensure_ascii=False)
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
    top: dict[str, Any] = {}
    count, newer, misshapen = 0, False, False
    for name, value in _Reader(file).fields():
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
    yield from (_copy_of(value) for name, value in _Reader(file).fields() if name == "history")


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


class _Reader:
    """Walks a backup through a small window, so that no file, however it is made, fills the memory."""

    def __init__(self, file: BinaryIO) -> None:
        if file.seek(0, io.SEEK_END) > MOST_BYTES:
            raise Refused(Reason.FILE_TOO_BIG, MOST_MEGABYTES)
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        # Bad bytes are refused only after a glance, so that a picture is not called a badly encoded backup.
        self._stream = codecs.getreader(encoding)(file, "surrogateescape")
        self._text, self._at, self._line, self._whole = "", 0, 1, False

    def fields(self) -> Iterator[tuple[str, Any]]:
        """Each top-level name with its value, and "history" once with each of its items."""
        self._glance()
        for number in self._items("{", "}"):
            name = self._value()
            self._expect(":")
            if number == _MOST_FIELDS:
                raise Refused(Reason.FILE_NOT_BACKUP)
            if name == "history" and self._next() == "[":
                yield from ((name, self._value()) for _ in self._items("[", "]"))
            else:
                yield str(name), self._value()
        if self._next():
            raise self._fault(self._at)

    def _glance(self) -> None:
        start = self._next() and self._text[self._at :][:4096]
        if not start:
            raise Refused(Reason.FILE_EMPTY)
        if re.match(r'([\[{]\s*("[^"]*"\s*:\s*)?){20}', start):
            raise Refused(Reason.FILE_TOO_DEEP)
        if not start.startswith("{"):
            is_csv = re.match(r'(sep=.\s*)?"?(date|rank)"?[,;\t]', start)  # the app's own, even resaved
            raise Refused(Reason.FILE_IS_CSV if is_csv else Reason.FILE_NOT_BACKUP)

    def _items(self, opening: str, closing: str) -> Iterator[int]:
        self._expect(opening)
        for number in itertools.count():
            if self._next() == closing:
                return self._expect(closing)
            if number:
                self._expect(",")
            yield number

    def _value(self) -> Any:
        self._next()
        try:
            value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            self._text[self._at : end].encode()
        except json.JSONDecodeError as error:
            too_long = error.pos - self._at > _WINDOW // 2
            raise Refused(Reason.FILE_NOT_BACKUP) if too_long else self._fault(error.pos) from None
        except UnicodeEncodeError:
            raise Refused(Reason.FILE_ENCODING) from None
        except RecursionError:
            raise Refused(Reason.FILE_TOO_DEEP) from None
        except ValueError:  # a number of thousands of digits
            raise Refused(Reason.FILE_IMPOSSIBLE, "number") from None
        self._at = end
        return value

    def _expect(self, mark: str) -> None:
        if self._next() != mark:
            raise self._fault(self._at)
        self._at += 1

    def _next(self) -> str:
        """The next character that is not white space, with the window moved up to it."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._whole or len(self._text) - self._at >= _WINDOW:
                return self._text[self._at : self._at + 1]
            try:
                more = self._stream.read(_WINDOW)
            except UnicodeError:
                raise Refused(Reason.FILE_ENCODING) from None
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at, self._whole = self._text[self._at :] + more, 0, not more

    def _fault(self, position: int) -> Refused:
        text = self._text.rstrip()
        if self._whole and (position >= len(text) or not text.endswith("}")):
            return Refused(Reason.FILE_CUT_OFF)
        return Refused(Reason.FILE_BROKEN, self._line + text.count("\n", 0, position))
