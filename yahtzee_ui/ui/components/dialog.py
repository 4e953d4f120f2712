"""The page's one dialog. Its content is built on demand, because hidden elements slow every tap."""

from collections.abc import Callable

from ...text import Text
from .elements import Button, Island, Tag, flag


class Dialog:
    def __init__(self, text: Text) -> None:
        self.text = text
        with Island("dialog-holder"):
            self._element = Tag("dialog")
        self._body: Tag | None = None
        self._alert: Tag | None = None
        self._draw: Callable[[], object] = self.close
        self._shows: Callable[[], object] = lambda: None
        self._shown: object = None

    @property
    def is_open(self) -> bool:
        return self._body is not None

    def show(self, draw: Callable[[], object], shows: Callable[[], object] = lambda: True) -> None:
        """`draw` fills the dialog. It is drawn again when `shows` changes, and closes when that is false."""
        with self._element.clear():
            self._body = Tag("div", "dialog-body", look={"tabindex": -1})
        self._draw, self._shows = draw, shows
        self._redraw()

    def refresh(self) -> None:
        if self.is_open:
            shows = self._shows()
            if not shows:
                self.close()
            elif shows != self._shown:
                self._redraw()

    def close(self) -> None:
        if self.is_open:
            self._body = self._alert = None
            self._element.clear().run_method("close")

    def warn(self, message: str) -> None:
        if self._alert:
            self._alert.text = message

    def heading(self, title: str) -> None:
        self._element.draw({"aria-label": title})
        Tag("h2", text=title)

    def buttons(
        self,
        accept: str = "",
        on_accept: Callable[[], object] | None = None,
        cancel: str = "",
        danger: bool = False,
    ) -> None:
        """The last row. Without `on_accept` there is only a button that closes."""
        with Tag("div", "dialog-foot"):
            self._alert = Tag("p", "alert", look={"role": "alert"})
            with Tag("div", "buttons"):
                cancel = cancel or (self.text("Cancel") if on_accept else self.text("Close"))
                Button(self.close, "button", cancel, {"data-action": "cancel", "data-first": flag(danger)})
                if on_accept:
                    look = {"data-action": "accept", "data-first": flag(not danger)}
                    Button(on_accept, "button danger" if danger else "button primary", accept, look)

    def ask(
        self,
        title: str,
        body: str,
        accept: str,
        on_accept: Callable[[], object],
        shows: Callable[[], object] = lambda: True,
        danger: bool = False,
    ) -> None:
        def accepted() -> object:
            self.close()
            return on_accept()

        def draw() -> None:
            self.heading(title)
            if body:
                Tag("p", text=body)
            self.buttons(accept, accepted, danger=danger)

        self.show(draw, shows)

    def _redraw(self) -> None:
        assert self._body
        self._shown = self._shows()
        with self._body.clear():
            self._draw()
        self._element.client.run_javascript("scoreboard.openDialog()")
