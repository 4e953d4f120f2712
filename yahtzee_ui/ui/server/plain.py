"""Short pages with one message, such as a 404. They hold nothing on the server."""

from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse

from ...text import Text, text_for
from .assets import ICONS, STYLE

HEAD = f'<link rel="stylesheet" href="{STYLE.path}"><link rel="icon" href="{ICONS[192].path}">'


def text_of(request: Request) -> Text:
    """Choose the language of a request that has no visitor."""
    return text_for(request.query_params.get("language"), request.headers.get("accept-language", ""))


def plain_page(text: Text, message: str, status: int, retry: int | None = None) -> HTMLResponse:
    """With `retry`, the browser tries again by itself after that many seconds."""
    headers = {"Refresh": str(retry), "Retry-After": str(retry)} if retry else {}
    home = f'<a class="button" href="/">{escape(text("My scoreboard"))}</a>'
    page = plain_html(text, message, HEAD, home)
    return HTMLResponse(page, status, headers | {"Cache-Control": "no-store"})


def plain_html(text: Text, message: str, head: str, way_on: str = "") -> str:
    """Return a whole page. The message is escaped, while `head` and `way_on` must already be HTML."""
    name = escape(text("Yahtzee scoreboard"))
    return (
        f'<!doctype html><html lang="{text.language}"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{name}</title>{head}'
        f'<main class="page" data-width="narrow"><div class="stack plain"><h1>{name}</h1>'
        f'<p role="alert">{escape(message)}</p>{way_on}</div></main>'
    )
