"""A link for another device, as a QR code and as text."""

from collections.abc import Callable
from textwrap import wrap

from ...game.codes import SHORT_CODE
from ..widgets.elements import Part, Tag, local_button, whole
from ..widgets.fields import select
from ..widgets.pictures import qr_code
from .frame import Frame


def show_code(frame: Frame, path: str, code: str, hook: str) -> None:
    """Show the link that ends in `code`, with the code itself for whoever cannot scan."""

    def beside() -> None:
        with Tag("p", "note", frame.text("Or in the menu: “Connect a phone or TV”, “Join with a code”")):
            is_short = len(code) == SHORT_CODE
            Tag("b", "code" if is_short else "code lasting", code if is_short else " ".join(wrap(code, 4)))

    show_link(frame, path + code, hook, beside)


def show_link(frame: Frame, path: str, hook: str | None, beside: Callable[[], object] | None = None) -> None:
    """`beside` draws what stands next to its QR code. Without it there is none."""
    text, reachable = frame.text, frame.visitor.phone_urls()
    urls = [base + path for base in reachable or [frame.visitor.site.local_url]]

    def draw(part: Part) -> None:
        if beside:
            with Tag("div", "invitation"):
                qr_code(part.view, text("QR code of the link"))
                beside()
        with Tag("div", "copy"):
            Tag("span", "url", part.view, {"data-show": hook, "data-value": part.view})
            props = {"data-copy": part.view, "data-done": text("Copied")}
            local_button("scoreboard.copy", text("Copy"), "button small", props)

    shown = Part(draw, whole)
    shown.view = urls[0]
    if len(urls) > 1:
        addresses = {url: url.split("/")[2] for url in urls}
        select(text("Network address"), addresses, urls[0], lambda url: setattr(shown, "view", url))
    if beside and reachable:  # The iPhone's Code Scanner opens pages with cookies of its own.
        Tag("p", "note scan-with", text("On an iPhone, scan with the Camera app."))
    elif beside:
        Tag("p", "note", text("The server is not on a network, so only this computer can open the link."))
