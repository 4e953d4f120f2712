"""Who is looking at a page. Captured once, because inside an event `app.storage.user` is the sender's."""

import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from nicegui import app
from starlette.requests import Request

from ...scoreboard import Device, GameState, Registry
from ...text import text_for
from .guards import Guesses, Lobby
from .settings import Settings, read_settings
from .site import Site


@dataclass(frozen=True)
class Server:
    """What all pages share."""

    registry: Registry
    site: Site
    lobby: Lobby = field(default_factory=Lobby)
    guesses: Guesses = field(default_factory=Guesses)


class Visitor:
    def __init__(self, server: Server, request: Request) -> None:
        self.registry, self.site, self.guesses = server.registry, server.site, server.guesses
        self.request = request
        self.known = "browser" in app.storage.browser
        # NiceGUI gives every request an id, so this second part marks a browser that has opened a page.
        browser = app.storage.browser.setdefault("browser", app.storage.browser["id"][:8])
        self.first_seen = app.storage.browser.setdefault("since", 0 if self.known else time.time())
        app.storage.browser["seen"] = int(time.time())  # a write renews the cookie
        self.id = f"{app.storage.browser['id']}.{browser}"  # the device's
        self._storage = app.storage.user
        self._settings_key, self._game_key = f"settings-{browser}", f"game-{browser}"
        self.zone: tzinfo = datetime.now(UTC).astimezone().tzinfo or UTC
        self.set_clock(self.settings.minutes_east)
        self.text = text_for(self.settings.language, request.headers.get("accept-language", ""))

    def open_device(self) -> None:
        """Find the scoreboard that this browser shows, and the match that it had open. Raises `Refused`."""
        kind = re.search("iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!; Android)", self.agent)
        self.device = Device(self.registry, self.id, kind[0] if kind else "")
        self.state = GameState(self.device, self._storage, self._game_key)

    def take_cookie_of(self, device: str) -> None:
        """From its next request on, this browser is that device."""
        app.storage.browser["id"], _, app.storage.browser["browser"] = device.partition(".")

    @property
    def agent(self) -> str:
        return self.request.headers.get("user-agent", "")[:500]

    @property
    def settings(self) -> Settings:
        return read_settings(str(self._storage.get(self._settings_key, "{}")))

    def choose(self, **changes: object) -> None:
        settings = self.settings.model_copy(update=changes)
        if settings != self.settings:
            self._storage[self._settings_key] = settings.model_dump_json()

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def at_the_server(self) -> bool:
        """Whether this browser runs on the computer that the app does."""
        return self.address in ("127.0.0.1", "::1", self.request.url.hostname)

    def now(self) -> datetime:
        """Return the time on the visitor's own clock."""
        return datetime.now(self.zone)

    def set_clock(self, minutes_east: object) -> None:
        if isinstance(minutes_east, int) and abs(minutes_east) <= 15 * 60:
            self.zone = timezone(timedelta(minutes=minutes_east))
            if self.known:  # a passing visitor leaves no file behind
                self.keep_clock()

    def keep_clock(self) -> None:
        """Save the time zone, so that this browser's next page has it before the browser can report it."""
        self.choose(minutes_east=(self.now().utcoffset() or timedelta()) // timedelta(minutes=1))

    @property
    def home(self) -> str:
        """The play screen that this browser came from."""
        last = self.state.open_match
        is_there = last and last.is_saved and last.home not in self.device.scoreboards[1:]
        return f"/match/{last.match.id}" if last and is_there else "/"

    def phone_urls(self) -> list[str]:
        """List the addresses for another device. This browser's own comes first, as it is known to work."""
        here = str(self.request.base_url).rstrip("/")
        return sorted(self.site.phone_urls(), key=lambda url: url != here)
