"""The game state object that pages bind to, and how it is kept in `app.storage.user`.

User storage has the match in play with its undo steps. The ledger has the same match without them, and all
earlier ones. Either can restore the match if the other is lost; of the two, the higher revision is the later.
"""

import contextlib
from collections.abc import MutableMapping
from dataclasses import field
from typing import Any

from nicegui import app, binding

from ..game import Match, Step
from ..store import user_storage


@binding.bindable_dataclass(bindable_fields=["match", "changes"], eq=False)
class GameState:
    scoreboard: str
    table: str
    match: Match
    changes: int = 0  # rises when anything else that the pages show has changed
    # In a guest's tap `app.storage.user` is the guest's, so the host's is remembered from their last visit.
    storage: MutableMapping[str, Any] = field(default_factory=dict, repr=False)
    _steps: tuple[tuple[tuple[Step, ...], ...], tuple[str, str]] | None = field(default=None, repr=False)

    def load(self) -> Match | None:
        """This table's match in the visiting host's storage, if that is new here. Raises `Unreadable`."""
        if self.storage is app.storage.user:
            return None
        self.storage = app.storage.user
        kept = user_storage.read(self.storage, app.storage.browser["id"])
        return kept.match if kept and (kept.scoreboard, kept.table) == (self.scoreboard, self.table) else None

    def store(self, match: Match, body: str) -> None:
        """Keep `match`, whose saved form is `body`. NiceGUI writes the storage to its file."""
        steps = match.undo, match.redo
        if not self._steps or self._steps[0] != steps:  # most taps leave them as they are
            self._steps = (
                steps,
                (user_storage.encode_steps(match.undo), user_storage.encode_steps(match.redo)),
            )
        with contextlib.suppress(OSError):  # on a full disk it still holds in memory
            self.storage.update(user_storage.write(self.scoreboard, self.table, body, self._steps[1]))
