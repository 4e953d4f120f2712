"""A table's match, with its undo steps, as `app.storage.user` keeps it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from ..game import Change, Match, Step
from . import old_formats
from .database import checksum
from .format import Newer, Unreadable, encode

_CHECKED = ("scoreboard", "table", "match", "undo", "redo")
_STEPS = TypeAdapter(list[tuple[Change, str, int]])


class Kept(NamedTuple):
    scoreboard: str
    table: str
    match: Match


def write(scoreboard: str, table: str, body: str, steps: tuple[str, str]) -> dict[str, object]:
    """The entries for a match in its saved form, and its undo and redo steps from `encode_steps`."""
    values = scoreboard, table, body, *steps
    return {**dict(zip(_CHECKED, values, strict=True)), "checksum": checksum(values)}


def read(storage: Mapping[str, Any], cookie: str) -> Kept | None:
    """What the storage of the browser with this cookie id holds. Raises `Unreadable`."""
    if "match" not in storage:
        return None
    if old_formats.is_old_storage(storage):
        storage = {**storage, "scoreboard": cookie, "table": cookie}
    elif storage.get("checksum") != checksum([storage.get(key) for key in _CHECKED]):
        raise Unreadable("checksum")
    try:
        match = old_formats.read_match(storage["match"])
    except Newer as error:
        raise Unreadable(str(error)) from None
    undo, redo = decode_steps(storage.get("undo")), decode_steps(storage.get("redo"))
    return Kept(storage["scoreboard"], storage["table"], replace(match, undo=undo, redo=redo))


def encode_steps(steps: tuple[Step, ...]) -> str:
    rows = [(step.change, encode(step.match), step.progress) for step in steps]
    return json.dumps(rows, ensure_ascii=False)


def decode_steps(saved: Any) -> tuple[Step, ...]:
    """They are a convenience, so unreadable ones count as none."""
    try:
        rows = _STEPS.validate_json(saved)
        return tuple(Step(change, old_formats.read_match(match), at) for change, match, at in rows)
    except (ValidationError, Unreadable, Newer):
        return ()
