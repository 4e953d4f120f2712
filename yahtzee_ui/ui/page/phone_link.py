"""A link for another device, as a QR code and as text."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap

from ...game.codes import SHORT_CODE
from ..widgets.elements import Part, Tag, whole
from ..widgets.fields import copy_button, select
from ..widgets.pictures import qr_code
from .frame import Frame


def show_invitation(frame: Frame, code: str) -> None:
    show_code(frame, "/invite/", code, "invite-url")
    Tag("p", "note for-screen", frame.text("Anyone who has this link can see and change the history."))


def show_standings_link(frame: Frame, code: str) -> None:
    if code:
        note = frame.text("It shows the standings and nothing else, for a chat or a TV.")
        show_link(frame, f"/standings/{code}", "standings-url", partial(Tag, "p", "note", note))
    else:
        Tag("p", text=frame.text("The standings link is turned off."))


def show_code(frame: Frame, path: str, code: str, hook: str) -> None:
    """Show the link that ends in `code`, with the code itself for whoever cannot scan."""

    def beside() -> None:
        with Tag("p", "note", frame.text("Or under “Settings”, choose “Join with a code” and enter")):
            is_short = len(code) == SHORT_CODE
            Tag("b", "code" if is_short else "code lasting", code if is_short else " ".join(wrap(code, 4)))

    show_link(frame, path + code, hook, beside)


def show_link(frame: Frame, path: str, hook: str | None, beside: Callable[[], object] | None = None) -> None:
    """Show a link that can be copied. It has a QR code too, if `beside` draws something next to that."""
    text, reachable = frame.text, frame.visitor.phone_urls()
    urls = [base + path for base in reachable or [frame.visitor.site.local_url]]

    def draw(part: Part) -> None:
        if beside:
            with Tag("div", "invitation"):
                qr_code(part.view, text)
                beside()
        with Tag("div", "copy"):
            Tag("span", "url", part.view, {"data-show": hook, "data-value": part.view})
            copy_button(text, part.view, text("Copy"), "button small")

    shown = Part(draw, whole)
    shown.view = urls[0]
    if len(urls) > 1:
        addresses = {url: url.split("/")[2] for url in urls}
        select(text("Network address"), addresses, urls[0], lambda url: setattr(shown, "view", url))
    if beside and reachable:  # The iPhone's Code Scanner opens pages with cookies of its own.
        Tag("p", "note", text("On an iPhone, scan with the Camera app."))
    elif beside:
        Tag("p", "note", text("The server is not on a network, so only this computer can open the link."))
