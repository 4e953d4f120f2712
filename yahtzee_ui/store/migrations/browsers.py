"""The browsers' storage files of formats 1 to 3. Linked browsers shared one, with a match and its steps."""

import contextlib
import json
import sqlite3
from dataclasses import replace
from typing import Any

import msgspec

from ...game import Match, Step
from .. import matches, scoreboards
from ..database import checksum
from ..folder import Folder
from ..format import Newer, Unreadable, encode
from ..steps import SavedStep
from .saved_forms import read_match

_CHECKED = ("scoreboard", "table", "match", "undo", "redo")


def storage_of(folder: Folder, cookie: str) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder.browsers / f"storage-user-{cookie}.json").read_bytes()))
    return {}


def settings_in(storage: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return the settings of each browser that has used this storage."""
    found: dict[str, dict[str, Any]] = {}
    for key in (key for key in storage if key.startswith("settings-")):
        settings = found[key.removeprefix("settings-")] = {}
        with contextlib.suppress(ValueError, TypeError):
            settings.update(json.loads(storage[key]))
    return found


def match_in(storage: dict[str, Any]) -> Match | None:
    """Return the match with its Undo and Redo, unless it is missing or damaged. Format 1 had no checksum."""
    expected = checksum("\0".join(str(storage.get(key)) for key in _CHECKED))
    with contextlib.suppress(Unreadable, Newer):
        if storage.get("checksum", expected) == expected:
            return replace(
                read_match(storage.get("match")), undo=_steps(storage, "undo"), redo=_steps(storage, "redo")
            )
    return None


def convert_browsers(db: sqlite3.Connection, folder: Folder) -> None:
    """Give each browser the match that it had open. A file of today's format is left alone."""
    for path in folder.browsers.glob("storage-user-*.json"):
        storage = storage_of(folder, cookie := path.stem.removeprefix("storage-user-"))
        browsers = settings_in(storage)
        if "match" not in storage and not any("visiting" in each for each in browsers.values()):
            continue
        new = {key: value for key, value in storage.items() if key not in (*_CHECKED, "checksum")}
        if not (match := match_in(storage)) and "match" in storage:
            folder.put_aside(str(storage["match"]))
        for browser in browsers or [cookie[:8]]:
            settings, device, game = browsers.get(browser, {}), f"{cookie}.{browser}", {}
            visited = [row for row in matches.sat_at(db, device) if not match or row["id"] != match.id]
            if settings.pop("visiting", None) and not settings.get("at_home") and visited:
                game = {"home": visited[0]["scoreboard"], "id": visited[0]["id"]}
            elif match:
                game = {"home": storage.get("scoreboard", cookie), "id": match.id}
                if not scoreboards.of_device(db, device):  # The ledger was lost, so this is all there is.
                    game |= {"match": (body := encode(match)), "checksum": checksum(body)}
            new |= {f"settings-{browser}": json.dumps(settings), f"game-{browser}": game}
        path.with_suffix(".new").write_text(json.dumps(new))
        path.with_suffix(".new").replace(path)


def _steps(storage: dict[str, Any], key: str) -> tuple[Step, ...]:
    with contextlib.suppress(msgspec.DecodeError, ValueError, TypeError, Unreadable, Newer):
        rows = msgspec.json.decode(storage.get(key, ""), type=list[SavedStep])
        return tuple(Step(change, read_match(match), progress) for change, match, progress in rows)
    return ()
