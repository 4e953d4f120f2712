"""Pages that only say no. They hold nothing on the server, so they are safe to send in any number."""

from html import escape

from starlette.responses import HTMLResponse

from ...text import Text
from ..frame import STYLESHEET


def plain_page(text: Text, message: str, status: int, retry: int | None = None) -> HTMLResponse:
    """With `retry`, the browser tries again by itself after that many seconds."""
    name, home = text("Yahtzee scoreboard"), text("My scoreboard")
    headers = {"Refresh": str(retry), "Retry-After": str(retry)} if retry else {}
    return HTMLResponse(
        f'<!doctype html><html lang="{text.language}"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(name)}</title>{STYLESHEET}"
        f'<main class="page"><div class="stack narrow plain"><h1>{escape(name)}</h1>'
        f'<p role="alert">{escape(message)}</p>'
        f'<a class="button" href="/">{escape(home)}</a></div></main>',
        status,
        headers | {"Cache-Control": "no-store"},
    )
