"""The game state object that pages bind to, and how it is kept in `app.storage.user`."""

import contextlib
from collections.abc import MutableMapping
from dataclasses import field, replace
from typing import Any

from nicegui import app, binding

from ..game import Match, People, Sharing
from ..rules import Reason
from ..store.format import decode, decode_steps, encode_steps


@binding.bindable_dataclass(
    bindable_fields=["match", "people", "trouble", "history_changes", "answers"], eq=False
)
class GameState:
    match: Match
    people: People
    sharing: Sharing | None  # it changes only together with `match`, so pages never see one without the other
    trouble: Reason | None = None  # why the ledger is behind
    history_changes: int = 0  # rises when records have to be looked up again
    answers: int = 0  # rises when the coach has worked something out
    # In a guest's tap `app.storage.user` is the guest's, so the owner's is remembered from their last visit.
    storage: MutableMapping[str, Any] = field(default_factory=dict, repr=False)

    def load(self) -> Match | None:
        """The match in the visiting owner's storage, if that was not known yet. Raises `Unreadable`."""
        if self.storage is app.storage.user:
            return None
        self.storage = stored = app.storage.user
        if "match" not in stored:
            return None
        undo, redo = decode_steps(stored.get("undo")), decode_steps(stored.get("redo"))
        return replace(decode(stored["match"]), undo=undo, redo=redo)

    def save(self, match: Match, saved_form: str) -> None:
        """Keep `match`, which is about to become the state's. NiceGUI writes the storage to its file."""
        stored = {"match": saved_form}
        if match is self.match or (match.undo, match.redo) != (self.match.undo, self.match.redo):
            stored |= {"undo": encode_steps(match.undo), "redo": encode_steps(match.redo)}
        with contextlib.suppress(OSError):  # on a full disk it still holds in memory
            self.storage.update(stored)
