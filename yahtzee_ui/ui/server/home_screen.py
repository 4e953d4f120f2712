"""The app on a phone's home screen: its manifest, and the service worker that shows a page of its own."""

import json

from itsdangerous import URLSafeSerializer
from nicegui import app
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from ...text import Text
from .assets import ICONS, PAPER, STATIC
from .plain import plain_html, text_of
from .visitor import Server, Visitor

MANIFEST, WORKER = "/static/manifest.json", "/worker.js"
FRESH = {"Cache-Control": "no-cache, private"}


def head_html(text: Text) -> str:
    query = f"?language={text.language}"
    return f"""<link rel="manifest" href="{MANIFEST}{query}" crossorigin="use-credentials">
<link rel="apple-touch-icon" href="{ICONS[192].path}">
<script>onload = () => navigator.serviceWorker?.register("{WORKER}{query}").catch(() => {{}})</script>"""


def add_routes(server: Server, secret: str) -> None:
    """An iOS home-screen app has cookies of its own, so the address that it starts at names the device."""
    signer = URLSafeSerializer(secret, salt="home screen")

    @app.get(MANIFEST)
    async def manifest(request: Request) -> Response:
        # Other systems' apps share the browser's cookies, and their browsers may send the manifest away.
        is_named = "browser" in app.storage.browser and _is_safari(request)
        start = f"/home/{signer.dumps(Visitor(server, request).id)}" if is_named else "/"
        return _manifest(text_of(request), start)

    @app.get("/home/{token}")
    async def start(request: Request, token: str) -> Response:
        is_signed, device = signer.loads_unsafe(token)
        if is_signed and not (visitor := Visitor(server, request)).known:
            visitor.take_cookie_of(device)
        app.storage.browser["home_screen"] = is_signed
        return RedirectResponse("/", 303, {"Cache-Control": "no-store"})


def _manifest(text: Text, start: str) -> Response:
    icons = [
        {"src": icon.path, "sizes": f"{size}x{size}", "type": icon.kind, "purpose": "any maskable"}
        for size, icon in ICONS.items()
    ]
    content = {
        "id": "/",
        "lang": text.language,
        "name": text("Yahtzee scoreboard"),
        "short_name": text("Yahtzee"),
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JSONResponse(content, headers=FRESH, media_type="application/manifest+json")


def worker(request: Request) -> Response:
    """Serve the worker with its offline page written into it, so that a browser renews both together."""
    text = text_of(request)
    message = text("The server cannot be reached. This page keeps trying, and opens as soon as it is back.")
    styles = "".join((STATIC / f"styles/{name}.css").read_text("utf-8") for name in ("base", "pages"))
    page = plain_html(text, message, f'<meta http-equiv="refresh" content="3"><style>{styles}</style>')
    script = f"const PAGE = {json.dumps(page)};\n{(STATIC / 'scripts/worker.js').read_text('utf-8')}"
    return Response(script, headers=FRESH, media_type="text/javascript")


def _is_safari(request: Request) -> bool:
    """Every browser on an iPhone or iPad is Safari inside. Those of a Mac have engines of their own."""
    agent = request.headers.get("user-agent", "")
    return is_apple(request) and not any(name in agent for name in ("Chrome/", "Firefox/"))


def is_apple(request: Request) -> bool:
    """Say whether an Apple device asks. An iPad calls itself a Mac, so the two cannot be told apart."""
    return any(name in request.headers.get("user-agent", "") for name in ("iPhone", "iPad", "Macintosh"))
