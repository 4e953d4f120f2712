"""One computer has one scoreboard, though its browser has a cookie each for `localhost` and `127.0.0.1`.

On its first visit to `localhost` the browser is sent to `127.0.0.1` and back, with a token. On the way its
two scoreboards are joined, and both names get the cookie of the one that stays.
"""

import contextlib
import secrets
from collections import deque
from typing import NamedTuple

from nicegui import app
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ...rules import Refused
from ...scoreboard import Device, members
from .site import EVERY_INTERFACE
from .visitor import Server, Visitor

ROUTE = "/localhost/{token}"


class _Trip(NamedTuple):
    token: str
    device: str
    back_to: str
    is_joined: bool = False


class Localhost:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._trips: deque[_Trip] = deque(maxlen=100)
        app.get(ROUTE)(self._arrive)

    def redirect(self, visitor: Visitor) -> Response | None:
        """Send a browser on the server's computer to `127.0.0.1`, if it has not been there."""
        request, site = visitor.request, visitor.site
        if (
            request.url.netloc != f"localhost:{site.port}"
            or request.headers.get("sec-fetch-dest") != "document"
            or visitor.address != "127.0.0.1"
            or site.host not in (EVERY_INTERFACE, "127.0.0.1")
            or "x-forwarded-for" in request.headers
            or app.storage.browser.get("been_round")
        ):
            return None
        app.storage.browser["been_round"] = True
        self._trips.append(trip := _Trip(secrets.token_urlsafe(16), visitor.id, str(request.url)))
        return RedirectResponse(f"http://127.0.0.1:{site.port}{ROUTE.format(token=trip.token)}", 303)

    async def _arrive(self, request: Request, token: str) -> Response:
        trip = next((trip for trip in self._trips if trip.token == token), None)
        if not trip:
            return RedirectResponse("/", 303)
        self._trips.remove(trip)
        visitor = Visitor(self._server, request)
        if trip.is_joined:
            visitor.take_cookie_of(trip.device)
            return RedirectResponse(trip.back_to, 303)
        with contextlib.suppress(Refused):  # they stay two, which an invitation can still join
            visitor.open_device()
            source, target = sorted(
                (Device(visitor.registry, trip.device), visitor.device), key=_claim_to_stay
            )
            if source.id == target.id or not members.may_bring(source) or len(source.scoreboards) > 1:
                return RedirectResponse(trip.back_to, 303)
            if source.scoreboard.is_saved:
                members.enter(source, target.scoreboard, target.member._replace(device=source.id), bring=True)
            if target.id == trip.device:
                visitor.take_cookie_of(target.id)
            else:
                self._trips.append(trip._replace(device=target.id, is_joined=True))
                return RedirectResponse(
                    f"http://localhost:{visitor.site.port}{ROUTE.format(token=token)}", 303
                )
        return RedirectResponse(trip.back_to, 303)


def _claim_to_stay(device: Device) -> tuple[bool, bool]:
    """Of two scoreboards, the one with more to lose ranks higher, and the other joins it."""
    return len(device.scoreboards) > 1 or not members.may_bring(device), device.scoreboard.is_saved
