"""Clearing matches that were deleted for good out of the browsers' stored game states."""

import contextlib
import sqlite3
from functools import partial

from ...rules import Refused
from ...scoreboard import Ledger
from ...store import bin
from ...store.database import ScoreboardRows
from .internals import stored_users, user_storage


async def forget_erased(ledger: Ledger) -> None:
    with contextlib.suppress(Refused):  # The next call finds the same ones.
        for session in await ledger.ask(lambda db: [id for id, file in stored_users() if _erased(file, db)]):
            storage = await user_storage(session)
            storage.update({key: {} for key in ledger.read(partial(_erased, storage))})


def _erased(storage: object, db: sqlite3.Connection) -> list[str]:
    """Return the keys under which one browser's storage holds such a match."""
    items = storage.items() if isinstance(storage, dict) else ()
    states = {
        key: (str(each.get("home")), str(each.get("id"))) for key, each in items if isinstance(each, dict)
    }
    return [key for key, (home, id) in states.items() if bin.is_erased(ScoreboardRows(db, home), id)]
