"""What every request meets first, before it has a cookie or costs any storage."""

from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...files.backup import MOST_BYTES
from ...rules import Refused
from ...scoreboard import Registry
from .assets import Asset
from .site import app_version

Answer = Callable[[Request], Response]

MOST_UPLOAD_BYTES = MOST_BYTES + 10_000  # room for the form around a backup
HEADERS = {
    "X-Robots-Tag": "noindex, nofollow",
    "Referrer-Policy": "no-referrer",  # an address may hold a token
    "Content-Security-Policy": "frame-ancestors 'self'",
    "X-Frame-Options": "SAMEORIGIN",
    "X-Content-Type-Options": "nosniff",
}


class BeforeSessions:
    """Gives the `answers` that are the same for everyone, and adds `HEADERS` to every response."""

    def __init__(self, app: ASGIApp, answers: Mapping[str, Answer], public_url: str | None) -> None:
        self.app, self.answers = app, answers
        self.public = urlsplit(public_url) if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if self.public:  # whatever a proxy passes on, each link and redirect is then made from this address
            scope["scheme"] = self.public.scheme
            MutableHeaders(scope=scope)["host"] = self.public.netloc.encode("idna").decode()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                # NiceGUI would give a cookie with an icon or a 404 too, perhaps over one that was not sent.
                if "browser" not in scope.get("session", ()):
                    del headers["set-cookie"]
            await send(message)

        return await self._app_for(Request(scope))(scope, receive, send_with_headers)

    def _app_for(self, request: Request) -> ASGIApp:
        path, length = request.scope["path"], request.headers.get("content-length", "")
        if request.method in ("GET", "HEAD") and path in self.answers:
            return GZipMiddleware(self.answers[path](request))
        # NiceGUI checks an upload's size in the browser only.
        if "/upload/" in path and not (length.isdecimal() and int(length) <= MOST_UPLOAD_BYTES):
            return PlainTextResponse("The file is too large.", 413)
        return self.app


def robots(_: Request) -> Response:
    return PlainTextResponse("User-agent: *\nDisallow: /\n")


def health(registry: Registry) -> Answer:
    def answer(_: Request) -> Response:
        try:
            registry.ledger.try_writing()
        except Refused:
            status, code = "unsaved", 503
        else:
            status, code = "ok", 200
        return JSONResponse({"status": status, "version": app_version()}, code, {"Cache-Control": "no-store"})

    return answer


def lasting(asset: Asset) -> Answer:
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return lambda _: Response(asset.content, headers=headers, media_type=asset.kind)
