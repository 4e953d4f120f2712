"""A backup's JSON, read one value at a time, so that no file fills the memory."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

import ijson

from ..rules import Reason, Refused

_MOST_FIELDS = 100
_MOST_CHARACTERS = 500_000  # of one value; the largest match, indented, takes a third of that
_CHUNK = 65_536

Event = tuple[str, Any]


def fields(file: BinaryIO, listed: str) -> Iterator[tuple[str, Any]]:
    """Each top-level name with its value, and `listed` once with each of its items. Raises `Refused`."""
    reader = _Reader(file)
    try:
        reader.next()
        for number, (_, name) in enumerate(reader.until("end_map")):
            if number == _MOST_FIELDS:
                raise Refused(Reason.FILE_NOT_BACKUP)
            first = reader.next()
            is_list = name == listed and first[0] == "start_array"
            for event in reader.until("end_array") if is_list else [first]:
                reader.taken = 0
                yield name, reader.value(*event)
        next(reader.events, None)  # anything after the end is a fault
    except ijson.JSONError:
        raise Refused(Reason.FILE_BROKEN, reader.line) from None
    except UnicodeError:
        raise Refused(Reason.FILE_ENCODING) from None
    except RecursionError:
        raise Refused(Reason.FILE_TOO_DEEP) from None


class _Reader:
    def __init__(self, file: BinaryIO) -> None:
        self.line, self.taken = 1, 0
        self.events = self._parse(file, _glance(file))
        self.next = self.events.__next__

    def until(self, end: str) -> Iterator[Event]:
        return iter(self.next, (end, None))

    def value(self, kind: str, scalar: Any) -> Any:
        if kind == "start_map":
            return {name: self.value(*self.next()) for _, name in self.until("end_map")}
        return [self.value(*event) for event in self.until("end_array")] if kind == "start_array" else scalar

    def _parse(self, file: BinaryIO, encoding: str) -> Iterator[Event]:
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events, use_float=True)
        for text in codecs.iterdecode(iter(partial(file.readline, _CHUNK), b""), encoding):
            self.taken += len(text)
            if self.taken > _MOST_CHARACTERS:
                raise Refused(Reason.FILE_NOT_BACKUP)
            parser.send(text.encode())
            self.line += text.count("\n")
            yield from events
            events.clear()
        try:
            parser.close()
        except ijson.JSONError:
            raise Refused(Reason.FILE_CUT_OFF) from None


def _glance(file: BinaryIO) -> str:
    """The encoding of a file that begins and ends as a backup does."""
    size = file.seek(0, io.SEEK_END)
    file.seek(max(size - _CHUNK, 0))
    last = file.read().rstrip(b"\0 \t\r\n")
    file.seek(0)
    encoding = json.detect_encoding(start := file.read(_CHUNK))
    file.seek(0)
    if not (first := start.decode(encoding, "replace").lstrip()).startswith("{"):
        raise Refused(Reason.FILE_NOT_BACKUP if first else Reason.FILE_EMPTY)
    if not last.endswith(b"}"):
        raise Refused(Reason.FILE_CUT_OFF)
    return encoding
