"""What every page has: the styles and scripts, the dialog, its taps, and somewhere for warnings."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from nicegui import background_tasks, ui
from nicegui.events import GenericEventArguments

from ...game import People
from ...rules import Reason, Refused
from ...scoreboard import OpenMatch, Scoreboard
from ...store.recovery import Recovery
from ...text.damage import went_back
from ..server import home_screen
from ..server.assets import DARK_PAPER, PAPER, SCRIPT, STYLE
from ..server.visitor import Visitor
from ..widgets.dialog import Dialog
from ..widgets.elements import ON_REFUSED, Button, Tag, link
from .taps import Taps, connection_warnings

Width = Literal["narrow", "medium", "wide"]
HEAD = f"""<link rel="stylesheet" href="{STYLE.path}">
<script>window.scoreboard = {{}}</script>
<script defer src="{SCRIPT.path}"></script>
<meta name="theme-color" content="{PAPER}" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="{DARK_PAPER}" media="(prefers-color-scheme: dark)">"""


class Frame:
    """A page is given a frame, which knows the visitor and holds the dialog and the warnings."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.device, self.scoreboard = visitor, visitor.device, visitor.device.scoreboard
        self.text = text = visitor.text
        self.path, self.query, self.now = visitor.request.url.path, visitor.request.query_params, visitor.now
        self.client = ui.context.client
        self.warn: Callable[[str], object] = lambda message: None
        self.on_width: Callable[[bool], object] = lambda wide: None
        self.stays = False  # The page stays when its device leaves the scoreboard, since it is the cause.
        self.client.storage[ON_REFUSED] = self.refuse
        self._title, self.turns = text("Yahtzee scoreboard"), list[str]()
        ui.page_title(self._title)
        ui.add_head_html(f'{HEAD}<script>document.documentElement.lang = "{text.language}"</script>')
        ui.add_head_html(home_screen.head_html(text))
        if visitor.settings.large_text:
            ui.add_head_html("<style>:root { --zoom: 1.25 }</style>")
        ui.on("report", self._hear_report)
        self.taps = Taps(self.client, self.refuse)
        connection_warnings(text)
        self.dialog = Dialog(text)
        self.is_shut = False
        self._tasks: set[asyncio.Task[None]] = set()
        self.client.on_delete(lambda: [task.cancel() for task in self._tasks])
        self.follow(self.scoreboard, self._follow_scoreboard)
        self.show_turns()

    @property
    def people(self) -> People:
        return self.device.people

    def url_of(self, path: str) -> str:
        """Return the whole address at which another device is likeliest to reach this path."""
        return [*self.visitor.phone_urls(), self.visitor.site.local_url][0] + path

    def follow(self, source: Scoreboard | OpenMatch, on_change: Callable[[], object]) -> None:
        """Call `on_change` when `source` has changed, for as long as this page is open."""

        def listener() -> None:
            if not self.is_shut:
                with self.client, contextlib.suppress(Refused):  # the change may come from another page
                    on_change()

        source.listeners.append(listener)
        self.client.on_delete(lambda: source.listeners.remove(listener))

    def show_turns(self) -> None:
        """Let the tab's title and icon, and the app's badge, say whether a match apart waits here."""
        before, self.turns = self.turns, [each.match.id for each in self.device.waiting_apart()]
        if self.turns != before:
            self._show_title()
            self.client.run_javascript(f"scoreboard.showTurns({len(self.turns)})")

    def _show_title(self) -> None:
        ui.page_title(f"● {self.text('Your turn')} · {self._title}" if self.turns else self._title)

    def shut(self, go_to: str = "") -> None:
        """Take everything off the page, so that nothing more can be seen or done there, and load it anew."""
        if not self.is_shut:
            self.is_shut = True
            ui.navigate.to(go_to) if go_to else ui.navigate.reload()
            self.client.content.clear()

    def refuse(self, refusal: Refused) -> None:
        message = self.text.refusal(refusal)
        if refusal.reason not in (Reason.TOO_LATE, Reason.TAPS_DROPPED):
            self.taps.cut(message)
        (self.dialog.warn if self.dialog.is_open else self.warn)(message)

    def warn_with(self, warn: Callable[[str], object]) -> None:
        """Send the page's warnings to `warn`, starting with any damage that the visitor has not heard of."""
        self.warn = warn
        if recovery := self._unheard_recovery():
            warn(went_back(self.text, recovery.back_to, self.visitor.zone))

    @contextmanager
    def page(self, title: str, back: str | None = None, width: Width = "medium") -> Iterator[None]:
        """Draw a page with a title and a Back button. Every page has them but the play screen."""
        self._title = title + " · " + self.text("Yahtzee scoreboard")
        self._show_title()
        with Tag("main", "page", props={"data-width": width}) as self._main:
            with Tag("header", "page-bar") as self.bar:
                label = {"aria-label": self.text("Back")}
                self._back = link(back or self.visitor.home, "", "icon-button icon previous", label)
                Tag("h1", text=title)
            self.alert_here()
            yield

    def set_width(self, width: Width) -> None:
        self._main.set_props({"data-width": width})

    def foot(
        self, label: str, on_accept: Callable[[], object], on_cancel: Callable[[], object] | None = None
    ) -> Tag:
        """Draw a form's warning and buttons, and return the one that accepts. By default, Back cancels."""
        with Tag("div", "form-foot"):
            self.alert_here()
            with Tag("div", "buttons"):
                if on_cancel:
                    Button(on_cancel, "button", self.text("Cancel"), {"data-action": "cancel"})
                else:
                    self._back.set_props({"data-action": "cancel"})
                return Button(on_accept, "button primary", label, {"data-action": "accept"})

    def later(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start work that the page does not wait for, and that ends with the page."""
        task = background_tasks.create(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def alert_here(self) -> None:
        self.warn_with(Tag("p", "alert", props={"role": "alert"}).set_text)

    def _follow_scoreboard(self) -> None:
        if not (self.scoreboard.member(self.device.id) or self.stays):
            self.shut("/")
        else:
            self.show_turns()

    def _unheard_recovery(self) -> Recovery | None:
        recovery, visitor = self.scoreboard.ledger.last_recovery, self.visitor
        is_news = recovery and recovery.at > max(visitor.first_seen, visitor.settings.heard_of_damage)
        return recovery if is_news else None

    def _hear_report(self, report: GenericEventArguments) -> None:
        """Take in the browser's clock and width, which it sends on connecting and when they change."""
        match report.args:
            case [minutes_east, bool(wide), lost_taps]:
                self.visitor.set_clock(minutes_east)
                self.on_width(wide)
                if recovery := self._unheard_recovery():
                    self.visitor.choose(heard_of_damage=recovery.at)
                if lost_taps:
                    self.refuse(Refused(Reason.TAPS_LOST))
