"""A night that a page keeps up with, through every change to it and to its tables."""

from collections.abc import Callable

from starlette.exceptions import HTTPException

from ...game.night import Night, is_over, ranking
from ...scoreboard import OpenMatch, Scoreboard
from ...scoreboard.nights import tables_of
from ...store import nights
from ..page.frame import Frame


class FollowedNight:
    night: Night

    def __init__(self, frame: Frame, home: Scoreboard, night_id: str) -> None:
        self._frame, self._home, self._id = frame, home, night_id
        self._followed: set[OpenMatch] = set()
        self._seen: object = None
        if not self._read():
            raise HTTPException(404)

    def follow(self, show: Callable[[], object], gone: str = "") -> None:
        """Call `show` now and after each change. If the night is deleted, the page goes to `gone`."""

        def look() -> None:
            if self._seen != self._state() and not self._read():
                self._frame.shut(gone)
                return
            for table in {table for each in self.tables for table in each if table} - self._followed:
                self._followed.add(table)
                self._frame.follow(table, look_if_changed)
            show()

        def look_if_changed() -> None:
            if self._seen != self._state():  # Keying real dice changes no score.
                look()

        self._frame.follow(self._home, look_if_changed)
        look()

    def _state(self) -> object:
        """Return a value that differs after every change that a page of the night could show."""
        tables = (table for each in self.tables for table in each if table)
        return self._home.changes, [(each.match.id, each.match.revision, each.table.code) for each in tables]

    def _read(self) -> bool:
        """Read the night anew, and say whether any of its tables is left."""
        night = self._home.read(nights.get, self._id)
        self.tables = tables_of(self._frame.device.registry, self._home, night) if night else []
        if not night or not any(map(any, self.tables)):
            return False
        self.night, self.people, self._seen = night, self._home.people(), self._state()
        self.played = [[table.match if table else None for table in each] for each in self.tables]
        self.places, self.is_over = ranking(night, self.played, self.people), is_over(night, self.played)
        return True
