"""Limits that keep one misbehaving device from spoiling the evening. `docs/hosting.md` states them."""

import time
from collections import deque

from nicegui import Client
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..store.backup import MOST_BYTES
from .internals import let_go

MOST_WAITING_PAGES = 100
SECONDS_TO_CONNECT = 10
MOST_DOZING_PAGES = 500
MOST_WATCHERS = 50
MOST_WRONG_GUESSES = 20  # from one address in a minute


class Lobby:
    """Pages without a link: just sent, or dozing. Each holds memory, so their number is capped."""

    def __init__(self) -> None:
        self._waiting: dict[str, Client] = {}  # oldest first
        self._dozing: dict[str, Client] = {}

    def admit(self, client: Client, known: bool) -> bool:
        """When it is full, a browser that has been here before takes the place of the oldest page."""
        if len(self._waiting) >= MOST_WAITING_PAGES:
            oldest = next(iter(self._waiting.values()))
            if not known and time.time() - oldest.created < SECONDS_TO_CONNECT:
                return False
            oldest.delete()
        self._waiting[client.id] = client
        client.on_connect(self._leave)
        client.on_disconnect(self._doze)
        client.on_delete(self._leave)
        return True

    def _leave(self, client: Client) -> None:
        self._waiting.pop(client.id, None)
        self._dozing.pop(client.id, None)

    def _doze(self, client: Client) -> None:
        if client.has_socket_connection or client.id in self._dozing:
            return
        if len(self._dozing) >= MOST_DOZING_PAGES:
            let_go(next(iter(self._dozing.values())))
        self._dozing[client.id] = client


class Guesses:
    """Wrong codes and links of the last minute. The same one again, as on a reload, is no new guess."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str, str]] = deque(maxlen=10_000)

    def wrong(self, address: str, guess: str) -> None:
        self._recent.append((time.monotonic(), address, guess[:64]))

    def too_many(self, address: str) -> bool:
        while self._recent and time.monotonic() - self._recent[0][0] > 60:
            self._recent.popleft()
        return len({guess for _, guesser, guess in self._recent if guesser == address}) >= MOST_WRONG_GUESSES


class UploadLimit:
    """Refuses an oversized upload by its header. NiceGUI's own limit is checked in the browser only."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and "/upload/" in scope["path"]:
            length = dict(scope["headers"]).get(b"content-length", b"")
            if not length.isdigit() or int(length) > MOST_BYTES + 10_000:  # room for the form around it
                return await PlainTextResponse("The file is too large.", 413)(scope, receive, send)
        return await self.app(scope, receive, send)
