"""The message area. It has room of its own, so that it never covers anything."""

from collections.abc import Callable

from ...text import Text
from ...views.status import StatusView
from .elements import Button, Part, Props, StampedButton, Tag, flag


def status(part: Part, text: Text, on_coach: Callable[[], object], on_redo: Callable[[str], object]) -> None:
    with Tag("div", "status-row"):
        with Tag("div", "status-room"), Tag("div", "status").bind_props_from(part, "view", _status_props):
            Tag("p", "alert", props={"role": "alert"}).bind_text_from(part, "view", lambda view: view.alert)
            line = Tag("p", "line", props={"role": "status"}).bind_text_from(
                part, "view", lambda view: view.line
            )
            line.bind_props_from(part, "view", lambda view: {"data-strong": flag(view.strong)})
            coach = Button(on_coach, "coach-line").bind_text_from(part, "view", lambda view: view.coach)
            coach.bind_props_from(part, "view", _coach_props)
        redo = StampedButton(on_redo, "redo-button icon redo", text("Redo"), {"data-action": "redo"})
        redo.bind_props_from(part, "view", lambda view: {"hidden": not view.can_redo or None})


def _status_props(view: StatusView) -> Props:
    return {"data-alert": flag(view.alert)}


def _coach_props(view: StatusView) -> Props:
    solving = view.solving is not None
    return {"data-solving": flag(solving), "style": f"--share:{view.solving:.0%}" if solving else None}
