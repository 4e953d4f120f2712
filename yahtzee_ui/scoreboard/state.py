"""The game state object. Pages bind to it, and it is kept in `app.storage.user`.

It is the match that this device has open, with the dice in hand. The ledger decides every score. The stored
state adds the keyed dice, and the match itself only if the ledger has lost it.
"""

import contextlib
import time
from collections.abc import MutableMapping
from typing import Any

from nicegui import binding

from ..game import Match
from ..game.match import PRACTICE
from ..rules import Refused
from ..store import entries, matches, merging
from ..store.database import ScoreboardRows, checksum
from ..store.format import Newer, Unreadable, decode
from .device import Device
from .open_match import DAYS_OPEN, OpenMatch, is_blank


class GameState:
    match = binding.BindableProperty()
    changes = binding.BindableProperty()  # It rises when anything else that the page shows has changed.

    def __init__(self, device: Device, user_storage: MutableMapping[str, Any], key: str) -> None:
        """The storage is passed in, because `app.storage.user` is that of whoever made the current tap."""
        self._device, self._storage, self._key = device, user_storage, key
        self.match, self.changes = None, 0
        self.open_match = self._load()

    def open(self, open_match: OpenMatch) -> None:
        """Make this the device's open match, and follow it until `close`."""
        self.open_match, self.match = open_match, open_match.match
        open_match.listeners.append(self._follow)
        open_match.present.append(self._device.id)
        if open_match.is_saved or self._key in self._storage:  # A passing visitor leaves no file behind.
            self.store()

    def close(self) -> None:
        if self.open_match:
            self.open_match.listeners.remove(self._follow)
            self.open_match.present.remove(self._device.id)
            self.open_match.save_keys()

    def keep(self, open_match: OpenMatch) -> None:
        """Make this the match that the device opens next."""
        self.open_match = open_match
        self.store()

    def store(self) -> None:
        if self.open_match and self.open_match.match.mode != PRACTICE:
            home, match, body = self.open_match.home, self.open_match.match, self.open_match.body
            if (self._stored.get("home"), self._stored.get("match")) != (home.id, body):
                state = {"home": home.id, "id": match.id, "match": body, "checksum": checksum(body)}
                self._storage[self._key] = state

    def forget(self) -> None:
        if self._stored:
            self._storage[self._key] = {}

    def _follow(self) -> None:
        assert self.open_match
        if self.open_match.match is self.match:
            self.changes += 1
            return
        # Another tab may have opened another match since, and that one is then the device's.
        if self._stored.get("id", self.match.id) == self.match.id:
            self.store()
        self.match = self.open_match.match

    @property
    def _stored(self) -> dict[str, Any]:
        state = self._storage.get(self._key)
        return state if isinstance(state, dict) else {}

    def _load(self) -> OpenMatch | None:
        state, body = self._stored, self._stored.get("match")
        found = self._device.find(str(state.get("id", "")))
        if found and (found.body == body or self._is_a_copy(found)):
            return found
        with contextlib.suppress(Unreadable, Newer, Refused):
            if isinstance(body, str) and checksum(body) == state.get("checksum"):
                match = decode(body)
                if not found or match.revision > found.match.revision:
                    return self._take_in(match, found, str(state.get("home")))
                if match.revision == found.match.revision:
                    found.take_hand(match.hand)
        return found

    def _is_a_copy(self, found: OpenMatch) -> bool:
        """Say whether the stored match stays with another of the device's scoreboards, under the same id.

        A restore makes such copies. Only what the device has played as a guest may pass from one to another.
        """
        home = self._device.registry.scoreboard(str(self._stored.get("home")))
        is_another = home is not found.home and self._device.id in home.members
        return is_another and home.read(matches.revision, found.match.id) is not None

    def _take_in(self, match: Match, found: OpenMatch | None, home_id: str) -> OpenMatch | None:
        """Give the ledger a match that it has lost, or that it has only in an earlier state."""
        device = self._device
        home = found.home if found else device.registry.scoreboard(home_id)
        if not (found or home in device.scoreboards):
            if home.is_saved or is_blank(match):
                return None
            home = device.scoreboard  # The ledger has lost the match's home too.
        if not found and home.read(entries.exists, match.id):  # It was deleted.
            return None
        if not (found and found.is_saved) and is_blank(match):  # An untouched card is kept only here.
            return found or device.registry.new_match(home, match, home.members[device.id].person)
        if not (found or match.begun):  # A later set-up has taken its place.
            return None

        def write(stored: ScoreboardRows) -> None:
            merging.merge(stored, match, None, time.time())
            matches.keep_open(stored, match.id, 0 if match.over else time.time() + DAYS_OPEN * 86400)

        people, match = home.people().seating(match)
        home.change(write, people)
        if found:
            found.close()
        return device.find(match.id)
