"""A chat app's own browser keeps its own cookies, so scores kept there seem to vanish later."""

import re
from urllib.parse import quote

from nicegui import app
from starlette.datastructures import URL

from ...text import N_
from ..widgets.elements import Tag, link
from ..widgets.fields import copy_button
from .frame import Frame

_IN_APP = re.compile(
    r"KAKAOTALK|NAVER\(inapp|DaumApps|\bLine/|Instagram|FBA[NV]|MicroMessenger|; wv\)|\bGSA/", re.IGNORECASE
)
# An iOS web view does not call itself Safari. Nor does a home-screen app, whose cookie tells it apart.
_WEB_VIEW = re.compile(r"\((iPhone|iPad)\b(?!.*Safari/)")
_WARNING = N_("This page is open inside another app. Scores kept here will not show in your usual browser.")


def warn_in_app(frame: Frame) -> None:
    """Warn once if the page is open inside another app, and offer the way to the phone's browser."""
    visitor, text, dialog = frame.visitor, frame.text, frame.dialog
    agent, url = visitor.agent, visitor.request.url
    is_web_view = _WEB_VIEW.search(agent) and not app.storage.browser.get("home_screen")

    def warn() -> None:
        if visitor.settings.warned_in_app:
            return
        visitor.choose(warned_in_app=True)
        with dialog.opened(text("Open this in your browser")):
            Tag("p", text=text(_WARNING))
            if way_out := _way_out(agent, url):
                link(way_out, text("Open in the browser"), "button primary")
            copy_button(text, str(url), text("Copy the link"))
            dialog.buttons(cancel=text("Stay here"))

    if is_web_view or _IN_APP.search(agent):
        frame.client.on_connect(warn)


def _way_out(agent: str, url: URL) -> str:
    """Return a link that opens `url` in the phone's own browser, or nothing if this app has no such link."""
    if "KAKAOTALK" in agent.upper():
        return f"kakaotalk://web/openExternal?url={quote(str(url), safe='')}"
    return f"intent:{url.replace(scheme='')}#Intent;scheme={url.scheme};end" if "Android" in agent else ""
