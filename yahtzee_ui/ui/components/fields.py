"""Form controls."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from .elements import Button, Live, Tag, pressed

T = TypeVar("T")

_SEND_VALUE = "(event) => emit(event.target.value)"


class Field(Tag):
    """A text field. The server never writes to it, so a Korean IME is not disturbed in mid-syllable."""

    def __init__(
        self, label: str, value: str = "", placeholder: str = "", on_enter: Callable[[], object] | None = None
    ) -> None:
        look = {"aria-label": label, "defaultValue": value, "placeholder": placeholder}
        super().__init__("input", "field", look=look | {"autocomplete": "off", "maxlength": 200})
        self.value = value
        self.when("input", self._typed, js_handler=_SEND_VALUE)
        if on_enter:
            enter = "(event) => event.key === 'Enter' && !event.isComposing && emit()"
            self.when("keydown", lambda _: on_enter(), js_handler=enter)

    def _typed(self, value: object) -> None:
        self.value = str(value)


def choices(label: str, options: Mapping[T, str], chosen: Live[T], classes: str = "") -> None:
    """Buttons of which one is pressed."""

    def option(value: T, text: str) -> None:
        button = Button(partial(setattr, chosen, "value", value), "choice", text)
        button.follow(chosen, lambda now: {"aria-pressed": pressed(now == value)})

    with Tag("div", f"choices {classes}", look={"role": "group", "aria-label": label}):
        for value, text in options.items():
            option(value, text)


def switch(label: str, on: bool, on_change: Callable[[bool], object]) -> None:
    state = Live(on)

    def flip() -> None:
        state.value = not state.value
        on_change(state.value)

    Button(flip, "switch", label, {"role": "switch"}).follow(
        state, lambda now: {"aria-checked": pressed(now)}
    )


def select(label: str, options: Mapping[str, str], chosen: str, on_change: Callable[[str], object]) -> None:
    with Tag("select", "field", look={"aria-label": label}) as element:
        for value, text in options.items():
            Tag("option", text=text, look={"value": value, "selected": value == chosen or None})
    element.when("change", lambda value: on_change(str(value)), js_handler=_SEND_VALUE)
