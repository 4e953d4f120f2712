"""Who is looking at a page. Captured once, because inside an event `app.storage.user` is the sender's."""

import contextlib
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from nicegui import app
from starlette.requests import Request

from ..scoreboard import Scoreboards
from ..text import text_for
from .guards import Guesses, Lobby
from .settings import Settings
from .site import Site


@dataclass(frozen=True)
class Server:
    """What all pages share."""

    scoreboards: Scoreboards
    site: Site
    lobby: Lobby = field(default_factory=Lobby)
    guesses: Guesses = field(default_factory=Guesses)


class Visitor:
    def __init__(self, server: Server, request: Request) -> None:
        self.scoreboards, self.site, self.guesses = server.scoreboards, server.site, server.guesses
        self.request = request
        self.known = "browser" in app.storage.browser
        # Linked devices share a scoreboard and its storage, so settings are filed under the browser.
        self._settings_key = f"settings-{app.storage.browser.setdefault('browser', secrets.token_hex(4))}"
        app.storage.browser["seen"] = int(time.time())  # a write renews the cookie
        self.id: str = app.storage.browser["id"]  # of their scoreboard
        self._storage = app.storage.user
        if carried := app.storage.browser.pop("settings", None):
            self._storage[self._settings_key] = carried
        self._zone: tzinfo = datetime.now(UTC).astimezone().tzinfo or UTC
        self.set_clock(self.settings.minutes_east)
        self.text = text_for(self.settings.language, request.headers.get("accept-language", ""))

    def open_scoreboard(self) -> bool:
        """False if it has been joined to another, which is this browser's from its next request on."""
        self.scoreboard = self.scoreboards.of(self.id)
        if self.scoreboard.id != self.id:
            app.storage.browser.update(id=self.scoreboard.id, settings=self.settings.model_dump_json())
            return False
        self.scoreboard.welcome()
        return True

    @property
    def settings(self) -> Settings:
        return Settings.read(self._storage.get(self._settings_key))

    def choose(self, **changes: object) -> None:
        settings = self.settings.model_copy(update=changes)
        if settings != self.settings:
            with contextlib.suppress(OSError):  # it holds in memory even if the disk is full
                self._storage[self._settings_key] = settings.model_dump_json()

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def at_the_server(self) -> bool:
        """Whether this browser runs on the computer that the app does."""
        return self.address in ("127.0.0.1", "::1", self.request.url.hostname)

    def now(self) -> datetime:
        """The time on the visitor's own clock."""
        return datetime.now(self._zone)

    def set_clock(self, minutes_east: object) -> None:
        if isinstance(minutes_east, int) and abs(minutes_east) <= 15 * 60:
            self._zone = timezone(timedelta(minutes=minutes_east))
            if self.known:  # a passing visitor leaves no file behind
                self.choose(minutes_east=minutes_east)

    @property
    def table_url(self) -> str | None:
        """The other table where this browser has a seat or is watching, while that is shared."""
        settings = self.settings
        host = self.scoreboards.sharing(settings.visiting) if settings.visiting else None
        if host and host.table.seat_of(self.id) is not None:
            return f"/table/{settings.visiting}"
        return f"/table/{settings.visiting}?watch" if host and settings.watching else None

    @property
    def home(self) -> str:
        """The play screen that this browser came from."""
        return "/" if self.settings.at_home else self.table_url or "/"

    def phone_urls(self) -> list[str]:
        """Where to send another device. The address that this browser uses is known to work."""
        here = str(self.request.base_url).rstrip("/")
        return sorted(self.site.phone_urls(), key=lambda url: url != here)
