"""Every use of NiceGUI's private parts in Python. Check each one before allowing a new NiceGUI version."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator, MutableMapping
from pathlib import Path
from typing import Any

from engineio.payload import Payload  # type: ignore[import-untyped]
from itsdangerous import TimestampSigner
from nicegui import Client, app, core, json, storage
from nicegui.elements.mixins.text_element import TextElement as TextElement
from nicegui.persistence import FilePersistentDict
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any Vue component will do. Vue redraws the nearest one around a changed element, not the whole page.
ISLAND_TAG = "q-card-section"
_BLOCK = 4096  # bytes


def adapt_nicegui(front: Callable[[ASGIApp], ASGIApp]) -> None:
    """Patch NiceGUI before `ui.run`. The middleware `front` then sees each request before the sessions do."""

    def sessions(app: ASGIApp, **options: Any) -> ASGIApp:
        return front(_LastingSessions(app, **options))

    storage.SessionMiddleware = sessions  # type: ignore[attr-defined, assignment]
    app.storage.max_tab_storage_age = 60  # the app keeps nothing there, yet each tab's would stay a month
    # Some proxies never answer a WebSocket, so pages start without one and move to it when it works.
    app.config.socket_io_js_transports = ["polling", "websocket"]
    Payload.max_decode_packets = 1000  # the taps that pile up behind one slow request
    storage.FilePersistentDict = _WrittenAtOnce  # type: ignore[attr-defined]
    core.sio.handle_request = _handle_socket_request
    for log in (logging.getLogger("uvicorn.error"), core.sio.eio.logger):
        log.addFilter(_is_not_a_request_cut_short)


def on_socket(event: str, handler: Callable[..., object]) -> None:
    """Handle a Socket.IO event that belongs to no element. The handler's result acknowledges it."""
    core.sio.on(event, handler)


def page_of(event: dict[str, Any]) -> Client | None:
    return Client.instances.get(event["client_id"])


def deliver(client: Client, event: dict[str, Any]) -> bool:
    """Hand an element's event to NiceGUI, as its own socket handler would. False if the element has gone."""
    found = event["id"] in client.elements
    client.handle_event(event)
    return found


def let_go(client: Client) -> None:
    """Delete a page now, with the task that would wait for it to reconnect and then delete it again."""
    for waiting in client._delete_tasks.values():
        waiting.cancel()
    client.delete()


def stored_users() -> Iterator[tuple[str, object]]:
    """Yield the session's id and the contents of each file of `app.storage.user` that can be read."""
    for path in app.storage.path.glob("storage-user-*.json"):
        with contextlib.suppress(OSError, ValueError):
            yield path.stem.removeprefix("storage-user-"), json.loads(path.read_text("utf-8"))


async def user_storage(session: str) -> MutableMapping[str, Any]:
    """Return the `app.storage.user` of any browser, whether it is here or away."""
    if session not in app.storage._users:
        await app.storage._create_user_storage(session)
    return app.storage._users.get(session, {})


class _LastingSessions(SessionMiddleware):
    """Starlette refuses a cookie that was signed in the future, so a clock set back would lose it."""

    def __init__(self, app: ASGIApp, secret_key: str, **options: Any) -> None:
        super().__init__(app, secret_key, **options)
        self.signer = _AnyAge(secret_key)


class _AnyAge(TimestampSigner):
    def unsign(self, signed_value: str | bytes, *_: Any, **__: Any) -> bytes:  # type: ignore[override]
        return super().unsign(signed_value)


class _WrittenAtOnce(FilePersistentDict):
    """NiceGUI writes a user's storage later, in a thread, which costs more than the small file does.

    Replacing a file makes the disk catch up, and every table would wait for that at each key. So the file is
    padded with spaces to whole blocks and written over, and is replaced only when it has to grow.
    """

    _size = 0

    def backup(self) -> None:
        if not self:
            super().backup()
            return
        data = json.dumps(self).encode()
        with contextlib.suppress(OSError):  # On a full disk it holds in memory. The ledger says so, once.
            if len(data) <= self._size:
                with contextlib.suppress(FileNotFoundError), self.filepath.open("r+b", buffering=0) as file:
                    file.write(data.ljust(self._size))
                    return
            self.filepath.parent.mkdir(exist_ok=True)
            size, written = len(data) + -len(data) % _BLOCK, Path(f"{self.filepath}.tmp")
            written.write_bytes(data.ljust(size))
            written.replace(self.filepath)
            self._size = size


async def _handle_socket_request(scope: Scope, receive: Receive, send: Send) -> None:
    """Raise when a polling phone hangs up. Engine.IO would leave it unanswered, or parse half a message."""

    async def receive_or_raise() -> Message:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        return message

    await core.sio.eio.handle_request(scope, receive_or_raise if scope["type"] == "http" else receive, send)


def _is_not_a_request_cut_short(record: logging.LogRecord) -> bool:
    """A phone that hangs up is no fault, and nor is Ctrl-C while one is waiting."""
    if record.exc_info:
        return not isinstance(record.exc_info[1], ClientDisconnect | asyncio.CancelledError)
    # Uvicorn counts the requests that it cancels, and after a second Ctrl-C logs a traceback as plain text.
    return not str(record.msg).endswith(("graceful shutdown exceeded", "CancelledError\n"))
