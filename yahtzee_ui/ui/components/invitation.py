"""A link for another device, as a QR code and as text."""

from collections.abc import Callable, Sequence

from ...text import Text
from .elements import Part, Tag, local_button, whole
from .fields import select
from .pictures import qr_code


def invitation(
    text: Text, urls: Sequence[str], reachable: bool, hook: str | None, beside: Callable[[], object] | None
) -> None:
    """`urls` has the link at each of the server's addresses, the likeliest first.

    `beside` draws what stands next to its QR code. Without it there is none.
    """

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
    if beside and not reachable:
        Tag("p", "note", text("The server is not on a network, so only this computer can open the link."))
