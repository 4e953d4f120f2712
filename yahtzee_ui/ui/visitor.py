"""Who is looking at a page. Captured once, because inside an event `app.storage.user` is the sender's."""

import contextlib
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cached_property

from nicegui import app
from starlette.requests import Request

from ..store.history import History
from ..store.settings import Settings
from ..table import Table, Tables
from ..text import text_for
from .guards import Guesses, Lobby
from .site import Site


@dataclass(frozen=True)
class Server:
    """What all pages share."""

    tables: Tables
    site: Site
    lobby: Lobby = field(default_factory=Lobby)
    guesses: Guesses = field(default_factory=Guesses)


class Visitor:
    def __init__(self, server: Server, request: Request) -> None:
        self.server = server
        self.request = request
        self.known = "browser" in app.storage.browser
        # Linked devices share a scoreboard and its storage, so settings are filed under the browser.
        self._settings_key = f"settings-{app.storage.browser.setdefault('browser', secrets.token_hex(4))}"
        app.storage.browser["seen"] = int(time.time())  # a write renews the cookie
        self.owner: str = app.storage.browser["id"]
        self._storage = app.storage.user
        self._zone: tzinfo = datetime.now(UTC).astimezone().tzinfo or UTC
        if carried := app.storage.browser.pop("settings", None):
            self._storage[self._settings_key] = carried
        self.text = text_for(self.settings.language, request.headers.get("accept-language", ""))

    @property
    def settings(self) -> Settings:
        return Settings.read(self._storage.get(self._settings_key))

    def choose(self, **changes: object) -> None:
        settings = self.settings.model_copy(update=changes)
        if settings != self.settings:
            with contextlib.suppress(OSError):  # it holds in memory even if the disk is full
                self._storage[self._settings_key] = settings.model_dump_json()

    def move_to(self, owner: str) -> None:
        """From the next request on this browser is `owner`. Its settings travel in the cookie."""
        settings = self.settings.model_copy(update={"recent_names": ()})
        app.storage.browser.update(id=owner, settings=settings.model_dump_json())

    @cached_property
    def table(self) -> Table:
        """The visitor's own table."""
        table = self.server.tables.of(self.owner)
        table.attach(self._storage)
        return table

    @property
    def history(self) -> History:
        return self.table.keeper.history()

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    def now(self) -> datetime:
        """The time on the visitor's own clock."""
        return datetime.now(self._zone)

    def set_clock(self, minutes_east: object) -> None:
        if isinstance(minutes_east, int) and abs(minutes_east) <= 15 * 60:
            self._zone = timezone(timedelta(minutes=minutes_east))

    def phone_urls(self) -> list[str]:
        """Where to send another device. The address that this browser uses is known to work."""
        here = str(self.request.base_url).rstrip("/")
        return sorted(self.server.site.phone_urls(), key=lambda url: url != here)
