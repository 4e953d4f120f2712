"""`--invite-only`: what a device without a scoreboard may open, and the short page that it gets otherwise."""

from html import escape

from nicegui import app
from starlette.responses import HTMLResponse

from ...rules import Reason, Refused
from .plain import HEAD, plain_html
from .visitor import Visitor

BY_CODE = ("/join", "/table/", "/match/", "/invite/", "/link/", "/standings/")  # Each checks for itself.


class Uninvited(Exception):
    def __init__(self, problem: str = "", status: int = 403) -> None:
        self.problem, self.status = problem, status


def need_invitation(visitor: Visitor) -> None:
    """Raise `Uninvited`, unless this visitor may have the page that they ask for."""
    path = visitor.request.scope["path"]
    if not visitor.device.is_stranger or path.startswith(BY_CODE):
        return
    if not ((path == "/" or path.startswith("/rules/")) and visitor.state.open_match):
        raise Uninvited


def strangers_page(visitor: Visitor, uninvited: Uninvited) -> HTMLResponse:
    """Ask for a code on a page that holds nothing on the server, and gives a new browser no cookie."""
    text = visitor.text
    message = text.refusal(Refused(Reason.UNINVITED))
    code, join, back = map(escape, (text("Code"), text("Join"), text("Back to the table")))
    way_on = (
        f'<form class="player" action="/join"><input class="field" name="code" aria-label="{code}" required '
        f'placeholder="{code}" autocapitalize="characters" autocomplete="off" spellcheck="false">'
        f'<button class="button primary">{join}</button></form>'
    )
    if visitor.state.open_match:
        way_on += f'<a class="button" href="{escape(visitor.home)}">{back}</a>'
    if not visitor.known:
        app.storage.browser.clear()
    page = plain_html(text, uninvited.problem or message, HEAD, way_on)
    return HTMLResponse(page, uninvited.status, {"Cache-Control": "no-store"})
