"""The backup file: every match of one scoreboard."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..game import Match
from ..rules import Reason, Refused
from .checks import Unreadable, check_scores
from .codec import Newer, check_version, encode, from_data
from .copies import Copy, Rows, rows_of
from .saved import VERSION

FORMAT = "yahtzee-ui backup"
MOST_MEGABYTES = 250
MOST_BYTES = MOST_MEGABYTES * 1_000_000


class Backup(NamedTuple):
    rows: list[Rows]
    in_play: Match


def write(history: Iterable[Copy], in_play: Match) -> Iterator[str]:
    """The file in pieces, a match a line. The match in play comes from the table, dice and all."""
    yield f'{{"format":"{FORMAT}","version":{VERSION},\n"in_play":{encode(in_play)},\n"history":['
    others = (copy for copy in history if copy.match.id != in_play.id)
    for index, (match, seat) in enumerate(others):
        yield f'{"," if index else ""}\n{{"seat":{json.dumps(seat)},"match":{encode(match)}}}'
    yield "\n]}\n"


def read(data: bytes, report: Callable[[float], None] = lambda share: None) -> Backup:
    """Check the whole file, or raise `Refused` with the cause. `report` hears how far it has come."""
    text = _text_of(data)
    expected = max(text.count('"match"'), 1)
    seen = 0
    flaws: list[Refused] = []

    # Each match is checked and packed as the parser reaches it, so a large file is never a large tree,
    # and the event loop gets its turn between matches.
    def pack(found: dict[str, Any]) -> object:
        nonlocal seen
        if "match" not in found or "format" in found:
            return found
        seen += 1
        report(seen / expected)
        try:
            return None if flaws else rows_of(_copy_of(found, f"history.{seen - 1}"))
        except Refused as flaw:  # not the cause if the file turns out to be newer, or no backup at all
            flaws.append(flaw)
            return None

    try:
        top = json.loads(text, object_hook=pack)
        if not isinstance(top, dict) or top.get("format") != FORMAT:
            raise Refused(Reason.FILE_NOT_BACKUP)
        check_version(top)
        if flaws:
            raise flaws[0]
        return _backup_of(top)
    except Newer:
        raise Refused(Reason.FILE_NEWER) from None
    except RecursionError:
        raise Refused(Reason.FILE_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        if error.pos >= len(text):
            raise Refused(Reason.FILE_CUT_OFF) from None
        raise Refused(Reason.FILE_BROKEN, error.lineno) from None
    except ValueError:  # a number of thousands of digits
        raise Refused(Reason.FILE_IMPOSSIBLE, "number") from None


def _text_of(data: bytes) -> str:
    """The file as text, refusing at a glance whatever cannot be a whole backup."""
    if len(data) > MOST_BYTES:
        raise Refused(Reason.FILE_TOO_BIG, MOST_MEGABYTES)
    encoding = json.detect_encoding(data)
    start = data[:4096].decode(encoding, errors="ignore").strip()
    if re.match(r'([\[{]\s*("[^"]*"\s*:\s*)?){20}', start):
        raise Refused(Reason.FILE_TOO_DEEP)
    if start and not start.startswith("{"):
        is_csv = re.match(r"[^\[<\0\n][^\0\n]*[,;\t]", start)
        raise Refused(Reason.FILE_IS_CSV if is_csv else Reason.FILE_NOT_BACKUP)
    try:
        text = data.decode(encoding).rstrip()
    except UnicodeDecodeError as error:
        raise Refused(
            Reason.FILE_CUT_OFF if error.end == len(error.object) else Reason.FILE_ENCODING
        ) from None
    if not text:
        raise Refused(Reason.FILE_EMPTY)
    if not text.endswith("}"):
        raise Refused(Reason.FILE_CUT_OFF)
    return text


def _backup_of(top: dict[str, Any]) -> Backup:
    history = top.get("history")
    if top.get("version") != VERSION:
        raise Refused(Reason.FILE_IMPOSSIBLE, "version")
    if not isinstance(history, list) or not all(isinstance(rows, Rows) for rows in history):
        raise Refused(Reason.FILE_IMPOSSIBLE, "history")
    in_play = _copy_of({"match": top.get("in_play")}, "in_play")
    if in_play.match.last_turn:
        history.append(rows_of(in_play))
    return Backup(history, in_play.match)


def _copy_of(found: dict[str, Any], where: str) -> Copy:
    try:
        match, seat = from_data(found["match"]), found.get("seat")
        check_scores(match)
        if seat is not None and (type(seat) is not int or seat not in range(len(match.seats))):
            raise Unreadable("seat")
    except Newer:
        raise
    except Unreadable as error:
        place = f"{where}.{error}".rstrip(".")[:120].encode(errors="replace").decode()
        raise Refused(Reason.FILE_IMPOSSIBLE, place) from None
    return Copy(match, seat)
