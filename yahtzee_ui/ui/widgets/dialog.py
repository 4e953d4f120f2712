"""The page's one dialog. Its content is built on demand, because hidden elements slow every tap."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...text import Text
from .elements import Button, Island, Part, Tag, flag, whole


class Dialog:
    def __init__(self, text: Text) -> None:
        self.text = text
        with Island("dialog-holder"):
            self._element = Tag("dialog")
        self._content: Part | None = None
        self._alert: Tag | None = None
        self._shows: Callable[[], object] = lambda: None

    @property
    def is_open(self) -> bool:
        return self._content is not None

    def show(self, draw: Callable[[], object], shows: Callable[[], object] = lambda: True) -> None:
        """Let `draw` fill the dialog, and again whenever `shows()` changes. It closes when that is false."""

        def fill(_: Part) -> None:
            draw()
            self._element.client.run_javascript("scoreboard.openDialog()")

        with self._element.clear(), Tag("div", "dialog-body", props={"tabindex": -1}):
            self._content, self._shows = Part(fill, whole), shows
        self.refresh()

    @contextmanager
    def opened(self, title: str, stays: Callable[[], object] = lambda: True) -> Iterator[None]:
        """Open the dialog for the `with` block to fill once. It closes when `stays()` is false."""
        self.show(lambda: self.heading(title))
        self._shows = lambda: bool(stays())
        assert self._content
        with self._content:
            yield

    def refresh(self) -> None:
        if self._content:
            if shows := self._shows():
                self._content.view = shows
            else:
                self.close()

    def close(self) -> None:
        if self.is_open:
            self._content = self._alert = None
            self._element.clear().run_method("close")

    def warn(self, message: str) -> None:
        if self._alert:
            self._alert.text = message

    def heading(self, title: str) -> None:
        self._element.set_props({"aria-label": title})
        Tag("h2", text=title)

    def buttons(
        self,
        accept: str = "",
        on_accept: Callable[[], object] | None = None,
        cancel: str = "",
        danger: bool = False,
        on_close: Callable[[], object] = lambda: None,
    ) -> Tag:
        """Draw and return the last row. Without `on_accept` it has only a button that closes the dialog."""

        def close() -> None:
            on_close()
            self.close()

        with Tag("div", "dialog-foot"):
            self._alert = Tag("p", "alert", props={"role": "alert"})
            with Tag("div", "buttons") as row:
                cancel = cancel or (self.text("Cancel") if on_accept else self.text("Close"))
                Button(close, "button", cancel, {"data-action": "cancel", "data-first": flag(danger)})
                if on_accept:
                    props = {"data-action": "accept", "data-first": flag(not danger)}
                    Button(on_accept, "button danger" if danger else "button primary", accept, props)
        return row

    def ask(
        self,
        title: str,
        body: str,
        accept: str,
        on_accept: Callable[[], object],
        stays: Callable[[], object] = lambda: True,
        danger: bool = False,
    ) -> None:
        def accepted() -> object:
            self.close()
            return on_accept()

        with self.opened(title, stays):
            if body:
                Tag("p", text=body)
            self.buttons(accept, accepted, danger=danger)
