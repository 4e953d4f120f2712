"""What every page has: the styles and scripts, the dialog, its taps, and somewhere for warnings."""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nicegui import background_tasks, binding, ui
from nicegui.events import GenericEventArguments

from ..rules import Reason, Refused
from ..store.history import Notice
from .components.dialog import Dialog
from .components.elements import ON_REFUSED, Tag, link
from .taps import Taps
from .visitor import Visitor

STATIC = Path(__file__).parent / "static"
STYLES = ("base", "icons", "play", "board", "tray", "dialogs", "pages", "print")
SCRIPTS = ("link", "echo", "taps", "keys", "dialogs", "device")


def _joined(folder: str, names: tuple[str, ...], ending: str) -> tuple[str, str]:
    """Several files as one, and an address that changes with them, so that browsers may keep it for good."""
    content = "\n".join((STATIC / folder / f"{name}.{ending}").read_text("utf-8") for name in names)
    return f"/static/{hashlib.sha256(content.encode()).hexdigest()[:8]}.{ending}", content


STYLE, SCRIPT = _joined("styles", STYLES, "css"), _joined("scripts", SCRIPTS, "js")
STYLESHEET = f'<link rel="stylesheet" href="{STYLE[0]}">'
HEAD = f"""{STYLESHEET}
<script>window.scoreboard = {{}}</script>
<script defer src="{SCRIPT[0]}"></script>
<link rel="manifest" href="/static/manifest.json">
<link rel="apple-touch-icon" href="/static/icon-192.png">
<meta name="referrer" content="same-origin">
<meta name="theme-color" content="#f5f0e6" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#111715" media="(prefers-color-scheme: dark)">"""


class Frame:
    history_changes = binding.BindableProperty(on_change=lambda frame, _: frame._tell_of_damage())

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.scoreboard = visitor, visitor.scoreboard
        self.text = text = visitor.text
        self.query = visitor.request.query_params
        self.client = ui.context.client
        self.warn: Callable[[str], object] = lambda message: None
        self.on_width: Callable[[bool], object] = lambda wide: None
        self._told: list[Notice] = []
        self.client.storage[ON_REFUSED] = self.refuse
        ui.page_title(text("Yahtzee scoreboard"))
        ui.add_head_html(f'{HEAD}<script>document.documentElement.lang = "{text.language}"</script>')
        if visitor.settings.large_text:
            ui.add_head_html("<style>:root { --zoom: 1.25 }</style>")
        ui.on("report", self._hear_report)
        self.taps = Taps(self.client, self.refuse)
        Tag(
            "p", "link-warning slow", text("Slow connection. Your taps are on their way."), {"role": "status"}
        )
        Tag("p", "link-warning dead", text("No connection. Your taps will be sent later."), {"role": "alert"})
        self.dialog = Dialog(text)

    def refuse(self, refusal: Refused) -> None:
        message = self.text.refusal(refusal)
        if refusal.reason not in (Reason.TOO_LATE, Reason.TAPS_DROPPED):
            self.taps.cut(message)
        (self.dialog.warn if self.dialog.is_open else self.warn)(message)

    def warn_with(self, warn: Callable[[str], object]) -> None:
        """Each page says where its warnings go. The first is any damage that its visitor has not heard of."""
        self.warn = warn
        binding.remove([self])
        binding.bind_from(
            self, "history_changes", self.scoreboard.state, "history_changes", self_strict=False
        )
        self.client.on_delete(lambda: binding.remove([self]))
        self._tell_of_damage()

    @contextmanager
    def page(self, title: str, back: str | None = None) -> Iterator[None]:
        """A page other than the play screen."""
        ui.page_title(title + " · " + self.text("Yahtzee scoreboard"))
        with Tag("main", "page"):
            with Tag("header", "page-bar"):
                link(
                    back or self.visitor.home,
                    "",
                    "icon-button icon previous",
                    {"aria-label": self.text("Back")},
                )
                Tag("h1", text=title)
            self.alert_here()
            yield

    def later(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Work that the page does not wait for, and that ends with the page."""
        task = background_tasks.create(work)
        self.client.on_delete(lambda: task.cancel())
        return task

    def alert_here(self) -> None:
        self.warn_with(Tag("p", "alert", props={"role": "alert"}).set_text)

    def _tell_of_damage(self) -> None:
        text, notices = self.text, self.scoreboard.notices
        if not notices or notices == self._told:
            return
        self._told, lines = list(notices), []
        if Notice("recovered") in notices:
            lines.append(
                text(
                    "The history file was damaged or missing, and has been rebuilt from the app’s own copies."
                )
            )
        if aside := [notice.detail for notice in notices if notice.kind == "set_aside"]:
            lines.append(text.set_aside(aside))
        self.warn(" ".join(lines))

    def _hear_report(self, report: GenericEventArguments) -> None:
        """What only the browser knows. It tells on connecting, and when something changes."""
        match report.args:
            case [minutes_east, bool(wide), lost_taps]:
                self.visitor.set_clock(minutes_east)
                self.on_width(wide)
                self.scoreboard.told(self._told)
                if lost_taps:
                    self.refuse(Refused(Reason.TAPS_LOST))
