"""What every page has: the styles and scripts, the dialog, its taps, and somewhere for warnings."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import background_tasks, binding, ui
from nicegui.events import GenericEventArguments

from ..rules import Reason, Refused
from ..store.history import Notice
from . import home_screen
from .assets import SCRIPT, STYLE
from .components.dialog import Dialog
from .components.elements import ON_REFUSED, Tag, link
from .taps import Taps, link_warnings
from .visitor import Visitor

HEAD = f"""<link rel="stylesheet" href="{STYLE.path}">
<script>window.scoreboard = {{}}</script>
<script defer src="{SCRIPT.path}"></script>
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
        ui.add_head_html(home_screen.head_html(text))
        if visitor.settings.large_text:
            ui.add_head_html("<style>:root { --zoom: 1.25 }</style>")
        ui.on("report", self._hear_report)
        self.taps = Taps(self.client, self.refuse)
        link_warnings(text)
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
