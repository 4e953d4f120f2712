"""Native elements that follow a view. They paint sooner than Quasar's, and nothing polls them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from inspect import isawaitable
from typing import Any, Self

from nicegui import binding
from nicegui.events import GenericEventArguments

from ...rules import Refused
from ..server.internals import ISLAND_TAG, TextElement

Props = Mapping[str, object]  # HTML attributes; None removes one
ON_REFUSED = "on_refused"  # where the page leaves the function that words a refusal


class Tag(TextElement):
    """An HTML element. Its text and attribute values are never read as markup."""

    bound_props = binding.BindableProperty(on_change=lambda tag, props: tag.set_props(props))

    def __init__(
        self, tag: str = "div", classes: str = "", text: str = "", props: Props | None = None
    ) -> None:
        super().__init__(tag=tag, text=text)
        list.extend(self.classes, classes.split())
        if props:
            self.set_props(props)

    def set_props(self, props: Props) -> Self:
        """Change the plain dict and tell the page once, since NiceGUI would watch and report each value."""
        own = self.props
        changed = [(name, value) for name, value in props.items() if own.get(name) != value]
        for name, value in changed:
            if value is None:
                dict.__delitem__(own, name)
            else:
                dict.__setitem__(own, name, value)
        if changed:
            self.update()
        return self

    def bind_props_from(self, source: object, name: str, backward: Callable[[Any], Props]) -> Self:
        """Bind attributes to a field, as `bind_text_from` binds the text."""
        self.bound_props = {}
        binding.bind_from(self, "bound_props", source, name, backward, self_strict=False, other_strict=False)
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
    """The browser redraws what is inside it alone. A change to the island itself redraws all around it."""

    def __init__(self, classes: str, props: Props | None = None) -> None:
        super().__init__(ISLAND_TAG, f"island {classes}", props=props)


class Part(Island):
    """Holds a `view`, to which `draw` binds the elements that it builds. With None it is empty.

    Rebuilding elements loses fast taps, so `draw` runs again only when the `shape` of the view changes.
    """

    view = binding.BindableProperty(on_change=lambda part, view: part._show(view))

    def __init__(
        self, draw: Callable[["Part"], object], shape: Callable[[Any], object] = lambda view: ()
    ) -> None:
        super().__init__("part")
        self._draw, self._shape_of = draw, shape
        self._shape: list[object] = []
        self._followers: list[_Follower] = []
        self.view = None

    def bind_view_from(self, source: object, name: str, backward: Callable[[Any], object]) -> Self:
        binding.bind_from(self, "view", source, name, backward, self_strict=False, other_strict=False)
        return self

    def follow(self, show: Callable[[Any], object], of: Callable[[Any], object] = lambda view: view) -> None:
        """Call `show` with the piece of the view that `of` picks, now and whenever that piece changes."""
        self._followers.append(follower := _Follower(show, of, of(self.view)))
        show(follower.piece)

    def bind(
        self,
        tag: Tag,
        text: str = "",
        props: Callable[[Any], Props] | None = None,
        of: Callable[[Any], object] = lambda view: view,
    ) -> Tag:
        """Bind `tag` to the view, or to the piece that `of` picks. `text` names the field that it shows."""

        def show(piece: Any) -> None:
            if text:
                tag.text = getattr(piece, text)
            if props:
                tag.set_props(props(piece))

        self.follow(show, of)
        return tag

    def inner(self, part: "Part", of: Callable[[Any], object]) -> None:
        """Give a part inside this one the piece of the view that `of` picks."""
        self.follow(partial(setattr, part, "view"), of)

    def _show(self, view: object) -> None:
        shape = [] if view is None else [self._shape_of(view)]
        if shape != self._shape:
            self._shape, self._followers = shape, []
            with self.clear():
                if shape:
                    self._draw(self)
            return
        for each in self._followers:
            if (piece := each.of(view)) != each.piece:
                each.piece = piece
                each.show(piece)


@dataclass(slots=True)
class _Follower:
    show: Callable[[Any], object]
    of: Callable[[Any], object]
    piece: object  # as it was last shown


class Button(Tag):
    def __init__(
        self,
        on_tap: Callable[[], object],
        classes: str = "button",
        text: str = "",
        props: Props | None = None,
    ) -> None:
        super().__init__("button", classes, text, props)
        self.when("click", lambda _: on_tap(), args=[])


class StampedButton(Tag):
    """A button whose taps carry the stamp that the screen showed, so that a late one can be refused."""

    def __init__(
        self, on_tap: Callable[[str], object], classes: str, text: str = "", props: Props | None = None
    ) -> None:
        super().__init__("button", classes, text, props)
        self.when("click", lambda tap: on_tap(str(tap.get("stamp") if tap else "")), args=["stamp"])


def local_button(script: str, text: str, classes: str = "button", props: Props | None = None) -> Tag:
    """Make a button that the browser handles alone, by calling `script` with it."""
    button = Tag("button", classes, text, {"data-local": "", **(props or {})})
    return button.on("click", js_handler=f"(event) => ({script})(event.currentTarget)")


def link(href: str, text: str = "", classes: str = "button", props: Props | None = None) -> Tag:
    return Tag("a", classes, text, {"href": href, **(props or {})})


def menu_item(label: str, icon: str, on_tap: Callable[[], object], hook: str | None = None) -> None:
    Button(on_tap, f"item icon {icon}", label, {"data-action": hook})


def menu_link(label: str, icon: str, href: str) -> None:
    link(href, label, f"item icon {icon}")


def panel(title: str, classes: str = "") -> Tag:
    with Tag("section", f"panel {classes}") as section:
        Tag("h2", text=title)
    return section


def hero(colour: int | None = None) -> Tag:
    """Lay felt in a person's colour, for the one answer that a screen opens with."""
    return Tag("div", "hero felt", props={"data-colour": colour})


def fold(title: str, classes: str = "") -> Tag:
    """What is put inside it shows after a tap on `title`."""
    with Tag("details", f"fold for-screen {classes}") as details:
        Tag("summary", text=title)
    return details


def whole(view: object) -> object:
    """Use the whole view as a part's shape, so that any change draws the part again."""
    return view


def flag(on: object) -> str | None:
    """Return the value of an attribute that is either there or not."""
    return "" if on else None


def value_of(field: str) -> Callable[[Any], Props]:
    """Make a function that turns a field of a view into the `data-value` hook."""
    return lambda view: {"data-value": "" if getattr(view, field) is None else getattr(view, field)}


def named(label: str, hook: str | None = None) -> Props:
    """Return the attributes that name a button which shows only an icon."""
    return {"aria-label": label, "title": label, "data-action": hook}


def pressed(on: object) -> str:
    return "true" if on else "false"


def grid(columns: str | None = None, rows: str | None = None) -> Props:
    parts = {"columns": columns, "rows": rows}
    return {"style": "".join(f"grid-template-{axis}:{tracks};" for axis, tracks in parts.items() if tracks)}
