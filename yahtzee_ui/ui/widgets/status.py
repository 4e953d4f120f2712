"""The message area. It has room of its own, so that it never covers anything."""

from collections.abc import Callable
from functools import partial

from ...game import actions
from ...text import Text
from ...views.status import StatusView
from .elements import Button, Part, Props, StampedButton, Tag, flag, whole
from .pictures import dice_row, with_dice
from .tray import OnAction


def status(
    part: Part, text: Text, act: OnAction, on_coach: Callable[[], object], on_mend: Callable[[], object]
) -> None:
    with Tag("div", "status-row"):
        with Tag("div", "status-room"), part.bind(Tag("div", "status"), props=_status_props):
            part.bind(Tag("p", "alert", props={"role": "alert"}), "alert")
            dice = Part(lambda dice: dice_row(dice.view), whole)
            part.inner(dice, lambda view: view.dice if view.dice and not view.alert else None)
            part.bind(Tag("p", "line", props={"role": "status"}), "line", _line_props)
            part.bind(Tag("p", "need"), "need")
            with part.bind(Button(on_coach, "coach-line"), props=_coach_props):
                words = Part(lambda words: with_dice("span", words.view), whole)
                part.inner(words, lambda view: view.coach or None)
        mend = Button(on_mend, "dice-tool icon pencil", text("Typo"), {"data-action": "mend"})
        part.bind(mend, props=lambda view: {"hidden": not view.can_mend or None})
        props = {"data-action": "clear", "title": text("Clear the dice")}
        clear = StampedButton(partial(act, actions.Clear()), "dice-tool icon cross", text("Clear"), props)
        part.bind(clear, props=lambda view: {"hidden": not view.can_clear or None})
        redo = StampedButton(
            partial(act, actions.Redo()), "redo-button icon redo", text("Redo"), {"data-action": "redo"}
        )
        part.bind(redo, props=lambda view: {"hidden": not view.can_redo or None})


def _status_props(view: StatusView) -> Props:
    return {"data-alert": flag(view.alert), "data-roomy": flag(view.roomy)}


def _line_props(view: StatusView) -> Props:
    return {"data-strong": flag(view.strong)}


def _coach_props(view: StatusView) -> Props:
    solving = view.solving is not None
    share = f"--share:{view.solving:.0%}" if solving else None
    return {"data-solving": flag(solving), "style": share, "hidden": not view.coach or None}
