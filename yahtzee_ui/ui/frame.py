"""What every page has: the stylesheet and script, the dialog, the stall warning and a place for refusals."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nicegui import ui
from nicegui.events import GenericEventArguments

from ..rules import Refused
from .components.dialog import Dialog
from .components.elements import ON_REFUSED, Tag, link
from .visitor import Visitor

STATIC = Path(__file__).parent / "static"


def _address(name: str) -> str:
    """It changes with the file, so browsers may keep the file for good."""
    return f"/static/{name}?{hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:8]}"


STYLESHEET = f'<link rel="stylesheet" href="{_address("style.css")}">'
HEAD = f"""{STYLESHEET}
<script defer src="{_address("script.js")}"></script>
<link rel="manifest" href="{_address("manifest.json")}">
<link rel="apple-touch-icon" href="/static/icon-192.png">
<meta name="referrer" content="same-origin">
<meta name="theme-color" content="#f5f0e6" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#111715" media="(prefers-color-scheme: dark)">"""


class Frame:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.text = text = visitor.text
        self.query = visitor.request.query_params
        self.client = ui.context.client
        self.warn: Callable[[str], object] = lambda message: None  # each page says where warnings go
        self.on_width: Callable[[bool], object] = lambda wide: None
        self.client.storage[ON_REFUSED] = self.refuse
        ui.page_title(text("Yahtzee scoreboard"))
        ui.add_head_html(f'{HEAD}<script>document.documentElement.lang = "{text.language}"</script>')
        ui.on("beat", self._answer)
        Tag("p", "stall", text("No connection. Reconnecting… Taps are paused."), {"role": "alert"})
        self.dialog = Dialog(text)

    def refuse(self, refusal: Refused) -> None:
        (self.dialog.warn if self.dialog.is_open else self.warn)(self.text.refusal(refusal))

    @contextmanager
    def page(self, title: str, back: str | None = None) -> Iterator[Tag]:
        """A page other than the play screen. It yields its title bar."""
        ui.page_title(title + " · " + self.text("Yahtzee scoreboard"))
        with Tag("div", "page"):
            with Tag("header", "page-bar") as bar:
                link(back or self.home, "", "icon-button icon previous", {"aria-label": self.text("Back")})
                Tag("h1", text=title)
            self.alert_here()
            yield bar

    def alert_here(self) -> None:
        self.warn = Tag("p", "alert", look={"role": "alert"}).set_text

    @property
    def home(self) -> str:
        """The table where this browser has a seat, or else its own."""
        code = self.visitor.settings.visiting
        table = self.visitor.server.tables.at(code) if code else None
        return f"/table/{code}" if table and table.seat_of(self.visitor.owner) is not None else "/"

    def _answer(self, beat: GenericEventArguments) -> None:
        """The script asks on connecting and after a tap, to learn when the page is up to date."""
        match beat.args:
            case [int(number), minutes_east, bool(wide)]:
                self.visitor.set_clock(minutes_east)
                self.on_width(wide)
                self.client.run_javascript(f"scoreboard.answered({number:d})")
