"""The message area. It has a place of its own, so that it never covers anything."""

from collections.abc import Callable

from ...views.status import StatusView
from .elements import Button, Island, Live, Look, Tag, flag


def status(live: Live[StatusView], on_coach: Callable[[], object]) -> None:
    with Tag("div", "region-status"), Island("status").follow(live, _status_look):
        Tag("p", "alert", look={"role": "alert"}).follow(live, lambda view: {"text": view.alert})
        line = Tag("p", "line", look={"role": "status"})
        line.follow(live, lambda view: {"text": view.line, "data-strong": flag(view.strong)})
        Button(on_coach, "coach-line").follow(live, _coach_look)


def _status_look(view: StatusView) -> Look:
    return {"data-alert": flag(view.alert), "data-advice": flag(view.coach)}


def _coach_look(view: StatusView) -> Look:
    solving = view.solving is not None
    return {
        "text": view.coach,
        "data-solving": flag(solving),
        "style": f"--share:{view.solving:.0%}" if solving else None,
    }
