"""Limits that keep one misbehaving device from spoiling the evening."""

import asyncio
import time

from cachetools import TTLCache
from nicegui import Client
from starlette.background import BackgroundTask
from starlette.responses import Response

from .internals import let_go

MOST_WAITING_PAGES = 100
SECONDS_TO_CONNECT = 10
SECONDS_APART = 1  # or a flood would keep a slow machine building pages all the time
MOST_DOZING_PAGES = 500
MOST_WATCHERS = 50
MOST_WRONG_GUESSES = 20  # from one address in a minute


class Lobby:
    """The pages that have not connected yet, or no longer are. Each holds memory, so they are capped."""

    def __init__(self) -> None:
        self._waiting: dict[str, Client] = {}  # oldest first
        self._dozing: dict[str, Client] = {}

    def admit(self, client: Client, known: bool) -> bool:
        """When it is full, a browser that has been here before takes the place of the oldest page."""
        if len(self._waiting) >= MOST_WAITING_PAGES:
            oldest, *_, newest = self._waiting.values()
            opens_at = max(oldest.created + SECONDS_TO_CONNECT, newest.created + SECONDS_APART)
            if not known and time.time() < opens_at:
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


async def page_was_left(page: str) -> Response:
    """Forget a page that says that it was closed, and so will never connect again."""

    async def forget() -> None:
        await asyncio.sleep(1)  # its last taps travel apart from this message
        if client := Client.instances.get(page):
            let_go(client)

    return Response(status_code=204, background=BackgroundTask(forget))


class Guesses:
    """Each address's wrong codes, for a minute from the first. The same one again is no new guess."""

    def __init__(self) -> None:
        self._wrong = TTLCache[str, set[str]](maxsize=10_000, ttl=60)

    def wrong(self, address: str, guess: str) -> None:
        self._wrong.setdefault(address, set()).add(guess[:64])

    def too_many(self, address: str) -> bool:
        return len(self._wrong.get(address, ())) >= MOST_WRONG_GUESSES
