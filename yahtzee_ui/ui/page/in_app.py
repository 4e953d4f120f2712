"""A chat app's own browser keeps its own cookies, so scores kept there seem to vanish later."""

import re
from urllib.parse import quote

from nicegui import app

from ..widgets.elements import Tag, link, local_button
from .frame import Frame

_IN_APP = re.compile(
    r"KAKAOTALK|NAVER\(inapp|DaumApps|\bLine/|Instagram|FBA[NV]|MicroMessenger|; wv\)|\bGSA/", re.IGNORECASE
)
# An iOS web view does not call itself Safari. Nor does a home-screen app, whose cookie tells it apart.
_WEB_VIEW = re.compile(r"\((iPhone|iPad)\b(?!.*Safari/)")


def warn_in_app(frame: Frame) -> None:
    """Warn once if the page is open inside another app, and offer the way to the phone's browser."""
    visitor, text, dialog = frame.visitor, frame.text, frame.dialog
    agent, url = visitor.agent, visitor.request.url
    is_web_view = _WEB_VIEW.search(agent) and not app.storage.browser.get("home_screen")
    if not (is_web_view or _IN_APP.search(agent)) or visitor.settings.warned_in_app:
        return

    def draw() -> None:
        dialog.heading(text("Open this in your browser"))
        Tag(
            "p",
            text=text(
                "This page is open inside another app. Scores kept here will not show in your usual browser."
            ),
        )
        way_out = None
        if "KAKAOTALK" in agent.upper():
            way_out = f"kakaotalk://web/openExternal?url={quote(str(url), safe='')}"
        elif "Android" in agent:
            way_out = f"intent:{url.replace(scheme='')}#Intent;scheme={url.scheme};end"
        if way_out:
            link(way_out, text("Open in the browser"), "button primary")
        local_button(
            "scoreboard.copy",
            text("Copy the link"),
            props={"data-copy": str(url), "data-done": text("Copied")},
        )
        dialog.buttons(cancel=text("Stay here"))

    def show() -> None:
        if not visitor.settings.warned_in_app:
            visitor.choose(warned_in_app=True)
            dialog.show(draw)

    frame.client.on_connect(show)
