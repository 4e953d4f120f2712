"""A game night for a crowd: its set-up, the organiser's page, and the board for a TV."""

from collections.abc import Awaitable, Callable

from starlette.responses import Response

PAGES: dict[str, Callable[..., Awaitable[Response | None]]] = {}
