"""Form controls."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from ...rules import Box
from ...text import Text
from ...views.tray import Extra
from .elements import Button, Props, Tag, flag, local_button, pressed
from .people import mark

T = TypeVar("T")

_SEND_VALUE = "(event) => emit(event.target.value)"


class Field(Tag):
    """A text field. What is typed is not sent back, so a Korean IME is not disturbed in mid-syllable."""

    def __init__(
        self,
        label: str,
        value: str = "",
        placeholder: str = "",
        on_enter: Callable[[], object] | None = None,
        on_type: Callable[[str], object] = lambda value: None,
    ) -> None:
        props = {"aria-label": label, "defaultValue": value, "placeholder": placeholder}
        super().__init__("input", "field", props=props | {"autocomplete": "off", "maxlength": 200})
        self.value, self._on_type = value, on_type
        self.when("input", self._typed, js_handler=_SEND_VALUE)
        if on_enter:
            enter = "(event) => event.key === 'Enter' && !event.isComposing && emit()"
            self.when("keydown", lambda _: on_enter(), js_handler=enter)

    def empty(self) -> None:
        self.value = ""
        self.client.run_javascript(f"getHtmlElement({self.id}).value = ''")

    def _typed(self, value: object) -> None:
        self.value = str(value)
        self._on_type(self.value)


def name_field(
    label: str, value: str, placeholder: str, on_enter: Callable[[], object], focus: bool = False
) -> Field:
    """Return a dialog's name field. Give it the `focus` only if a phone's keyboard may cover the rest."""
    props = {"data-field": "name", "data-first": flag(focus)}
    return Field(label, value, placeholder, on_enter).set_props(props)


def choice(on_tap: Callable[[], object], text: str, chosen: object, props: Props | None = None) -> Tag:
    return Button(on_tap, "choice", text, {"aria-pressed": pressed(chosen), **(props or {})})


def copy_button(text: Text, words: str, label: str, classes: str = "button", share: bool = False) -> Tag:
    """Return a button that copies `words`. With `share`, a phone offers to send them instead."""
    props = {"data-copy": words, "data-done": text("Copied")}
    return local_button("scoreboard.share" if share else "scoreboard.copy", label, classes, props)


def person_button(on_tap: Callable[[], object], name: str, colour: int) -> Tag:
    return Button(on_tap, "button small known", name, mark(name, colour))


def choices(
    label: str,
    options: Mapping[T, str],
    form: object,
    name: str,
    classes: str = "",
    on_tap: Callable[[T], object] | None = None,
) -> None:
    """Draw buttons of which one is pressed, as attribute `name` of `form` says. By default a tap sets it."""

    def option(value: T, text: str) -> None:
        button = Button(partial(on_tap or partial(setattr, form, name), value), "choice", text)
        button.bind_props_from(form, name, lambda chosen: {"aria-pressed": pressed(chosen == value)})

    with Tag("div", f"choices {classes}", props={"role": "group", "aria-label": label}):
        for value, text in options.items():
            option(value, text)


def switch(label: str, on: bool, on_change: Callable[[bool], object]) -> Tag:
    def flip() -> None:
        nonlocal on
        on = not on
        button.set_props({"aria-checked": pressed(on)})
        on_change(on)

    button = Button(flip, "switch", label, {"role": "switch", "aria-checked": pressed(on)})
    return button


def select(label: str, options: Mapping[T, str], chosen: T, on_change: Callable[[T], object]) -> Tag:
    values = {str(value): value for value in options}
    # Without `autocomplete`, Back would show the choice that led away from this page.
    with Tag("select", "field", props={"aria-label": label, "autocomplete": "off"}) as element:
        for value, text in options.items():
            Tag("option", text=text, props={"value": str(value), "selected": value == chosen or None})
    return element.when(
        "change",
        lambda sent: on_change(values[str(sent)]) if str(sent) in values else None,
        js_handler=_SEND_VALUE,
    )


def date_field(label: str, value: str, on_change: Callable[[str], object]) -> None:
    """Draw a date field. A browser reports each digit of a year, so it waits until the year is whole."""
    whole_year = "(event) => !event.target.value.startsWith('0') && emit(event.target.value)"
    with Tag("label", "over", label):
        field = Tag("input", "field", props={"type": "date", "defaultValue": value, "autocomplete": "off"})
    field.when("change", lambda sent: on_change(str(sent)), js_handler=whole_year)


def score_buttons(box: Box, make: Callable[[int], Tag]) -> None:
    """Draw a button, made by `make`, for each score that the box can hold."""
    with Tag("div", "scores", props={"style": f"--count:{len(box.holds)}"}):
        for points in box.holds:
            with make(points).set_props({"data-score": points}).set_text(str(points)):
                if box.face:
                    Tag("small", text=f"{points // box.face}×", props={"aria-hidden": "true"})


def extra_buttons(note: str, extras: Sequence[Extra], make: Callable[[Extra], Tag]) -> None:
    """Draw a button, made by `make`, for each extra Yahtzee whose bonus its score alone would not reveal."""
    if not extras:
        return
    Tag("p", "picker-note", note)
    with Tag("div", "scores extras", props={"role": "group", "aria-label": note}):
        for extra in extras:
            props = {"data-alike": extra.dice[0], "aria-label": extra.label}
            with make(extra).set_props(props).set_text(str(extra.points)):
                Tag("span", "die", props={"data-pips": extra.dice[0]})
