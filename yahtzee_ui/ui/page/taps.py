"""A page's taps arrive numbered, and are applied once each, in order. `connection.js` is the other end.

Nobody waits for the screen between taps, so a tap in a match also carries a stamp. The stamp changes when
the match is no longer what this page's own taps would have made it: a tap was refused, a question came up, or
someone else played. Taps with an older stamp were aimed at something else, and are dropped.
"""

from collections.abc import Callable
from typing import Any

from nicegui import Client

from ...rules import Reason, Refused
from ...text import Text
from ..server.internals import deliver, page_of
from ..widgets.elements import Island, Tag

_TAPS = "taps"
# Taps wait five minutes for a lost connection, and time to dial again. The server waits a little longer.
SECONDS_TAPS_ARE_KEPT = 330
SECONDS_PAGES_ARE_KEPT = SECONDS_TAPS_ARE_KEPT + 30


class Taps:
    def __init__(self, client: Client, refuse: Callable[[Refused], object]) -> None:
        self.dropping = False  # the last tap in the match was dropped
        self._client, self._refuse = client, refuse
        self._done = self._stamp = 0
        self._cause = ""
        # The browser reads both from here, so it learns them together with the screen that they belong to.
        with Island("part"):
            props = {"data-done": 0, "data-stamp": 0, "data-kept": SECONDS_TAPS_ARE_KEPT}
            self._element = Tag("div", "taps", props=props)
        client.storage[_TAPS] = self

    def check(self, stamp: str) -> None:
        self.dropping = stamp != str(self._stamp)
        if self.dropping:
            raise self._too_late()

    def cut(self, cause: str = "") -> None:
        """Drop the taps that are on their way. Without a `cause`, it is that someone else has played."""
        self._stamp, self._cause = self._stamp + 1, cause
        self._element.set_props({"data-stamp": self._stamp})

    def receive(self, number: object, event: dict[str, Any], stamped: object) -> None:
        if number != self._done + 1:  # sent again after a reconnection
            return
        self._done += 1
        self._element.set_props({"data-done": self._done})
        if not deliver(self._client, event) and stamped:  # its button has gone
            self.dropping = True
            with self._client:
                self._refuse(self._too_late())
            self.cut(self._cause)

    def _too_late(self) -> Refused:
        return Refused(Reason.TAPS_DROPPED, self._cause) if self._cause else Refused(Reason.TOO_LATE)


def connection_warnings(text: Text) -> None:
    """Draw every warning about the connection. The script shows the one that applies."""
    for state, role, warning in (
        ("slow", "status", text("Slow connection. Your taps are on their way.")),
        ("dead", "alert", text("No connection. Your taps will be sent later.")),
        ("lost", "alert", text("No connection. Your taps can no longer be kept.")),
    ):
        Tag("p", f"connection-warning {state}", warning, {"role": role})


def receive_tap(_: str, number: object, event: dict[str, Any], stamped: object) -> None:
    if (client := page_of(event)) and (taps := client.storage.get(_TAPS)):
        taps.receive(number, event, stamped)
