"""Keeps one table's match in its two places: the host's `app.storage.user` and the ledger."""

import contextlib
import logging
import sqlite3
from collections.abc import Iterator, MutableMapping
from itertools import chain
from typing import Any

from ..game import Match, Sharing
from ..store.checks import Unreadable
from ..store.codec import decode, encode
from ..store.copies import Copy, rows_of
from ..store.history import History
from ..store.ledger import Ledger

log = logging.getLogger(__name__)

Storage = MutableMapping[str, Any]
KEY = "match"


class Keeper:
    def __init__(self, ledger: Ledger, owner: str) -> None:
        self.ledger = ledger
        self.owner = owner
        self.storage: Storage = {}  # the host's, from the moment that they open a page
        self.found_unreadable = False
        self._unsaved: dict[tuple[str, str], Copy] = {}  # by owner and match

    @property
    def behind(self) -> bool:
        """Whether the ledger has missed something."""
        return bool(self._unsaved)

    def history(self) -> History:
        return History(self.ledger.folder, self.owner)

    def every_copy(self) -> Iterator[Copy]:
        """The host's whole history, with what the ledger has missed. It is read as it is iterated."""
        unsaved = {match_id: copy for (owner, match_id), copy in self._unsaved.items() if owner == self.owner}
        saved = (copy for copy in self.history().every() if copy.match.id not in unsaved)
        return chain(saved, (copy for copy in unsaved.values() if copy.match.last_turn))

    def from_ledger(self) -> Match | None:
        history = self.history()
        copy = None
        with contextlib.suppress(sqlite3.Error):
            if match_id := self.ledger.in_play(self.owner):
                copy = history.copy(match_id)
        self.found_unreadable |= history.found_unreadable
        return copy.match if copy else None

    def from_storage(self) -> Match | None:
        if KEY not in self.storage:
            return None
        try:
            return decode(self.storage[KEY])
        except Unreadable:
            self.found_unreadable = True
            if self.ledger.folder.keep_record(self.storage[KEY]):
                del self.storage[KEY]
            return None

    def queue(self, owner: str, copy: Copy) -> None:
        """Have a copy written along with the next `save`."""
        self._unsaved[owner, copy.match.id] = copy

    def save(self, match: Match, sharing: Sharing | None, only_dice: bool = False) -> None:
        """Never raises: what the ledger cannot take now waits for the next call."""
        body = encode(match)
        # Dice alone are safe in user storage, except at a shared table, where the host may be away.
        if sharing or not only_dice:
            was_behind = self.behind
            self.queue(self.owner, Copy(match))
            changed = [
                (owner, rows_of(copy, body if copy.match is match else None))
                for (owner, _), copy in self._unsaved.items()
            ]
            try:
                self.ledger.save(self.owner, match.id, sharing, changed, was_behind or not only_dice)
                self._unsaved.clear()
            except sqlite3.Error as error:
                if not was_behind:
                    log.warning("Scores are not being saved: %s", error)
        with contextlib.suppress(OSError):
            self.storage[KEY] = body
