"""Native elements that follow a value. They paint sooner than Quasar's, and nothing polls them."""

from collections.abc import Callable, Mapping
from inspect import isawaitable
from typing import Any, Generic, Self, TypeVar

from nicegui import binding
from nicegui.elements.mixins.text_element import TextElement
from nicegui.events import GenericEventArguments

from ...rules import Refused

T = TypeVar("T")

Look = Mapping[str, object]  # attributes, and the text under "text"; None removes an attribute
ON_REFUSED = "on_refused"  # where the page leaves the function that words a refusal


@binding.bindable_dataclass
class Live(Generic[T]):
    """A value that elements are bound to."""

    value: T


class Tag(TextElement):
    """An HTML element. Its text and attribute values are never read as markup."""

    look = binding.BindableProperty(on_change=lambda tag, look: tag.draw(look))

    def __init__(self, tag: str = "div", classes: str = "", text: str = "", look: Look | None = None) -> None:
        super().__init__(tag=tag, text=text)
        self.classes.extend(classes.split())
        self.look = {}
        if look:
            self.draw(look)

    def draw(self, look: Look) -> Self:
        with self.props.suspend_updates():
            for name, value in look.items():
                if name == "text":
                    self.text = str(value)
                elif self.props.get(name) != value:
                    self.props.set_optional(name, value)
        self.update()
        return self

    def follow(self, live: Live[T], look: Callable[[T], Look]) -> Self:
        binding.bind_from(self, "look", live, "value", look, self_strict=False, other_strict=False)
        return self

    def when(self, event: str, handler: Callable[[Any], object], **options: Any) -> Self:
        """Listen for an event. This is the one place where a refusal is caught."""
        client = self.client  # handlers run in its context, because they may delete their own element
        refuse = client.storage[ON_REFUSED]

        async def finish(pending: Any) -> None:
            with client:
                try:
                    await pending
                except Refused as refusal:
                    refuse(refusal)

        def handle(happened: GenericEventArguments) -> object:
            with client:
                try:
                    result = handler(happened.args)
                except Refused as refusal:
                    return refuse(refusal)
            return finish(result) if isawaitable(result) else None

        return self.on(event, handle, **options)


class Island(Tag):
    """A region that the browser redraws alone. Without one, any change redraws the whole page."""

    def __init__(self, classes: str, look: Look | None = None) -> None:
        super().__init__("q-card-section", f"island {classes}", look=look)


class Button(Tag):
    def __init__(
        self, on_tap: Callable[[], object], classes: str = "button", text: str = "", look: Look | None = None
    ) -> None:
        super().__init__("button", classes, text, look)
        self.when("click", lambda _: on_tap(), args=[])


class TurnButton(Tag):
    """A button whose taps say which turn the screen showed, so that a late one can be refused."""

    def __init__(self, on_tap: Callable[[str], object], classes: str, look: Look | None = None) -> None:
        super().__init__("button", classes, look=look)
        self.when("click", lambda tap: on_tap(str(tap.get("turn") if tap else "")), args=["turn"])


def link(href: str, text: str = "", classes: str = "button", look: Look | None = None) -> Tag:
    return Tag("a", classes, text, {"href": href, **(look or {})})


def flag(on: object) -> str | None:
    """The value of an attribute that is either there or not."""
    return "" if on else None


def pressed(on: object) -> str:
    return "true" if on else "false"


def grid(columns: str | None = None, rows: str | None = None) -> Look:
    parts = {"columns": columns, "rows": rows}
    return {"style": "".join(f"grid-template-{axis}:{tracks};" for axis, tracks in parts.items() if tracks)}
