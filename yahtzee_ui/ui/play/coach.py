"""Turning the coach on, its top choices, and what the coach is."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...coach import Choice
from ...game import actions
from ...rules import Reason, Refused
from ...text import C_, N_
from ...views.advice import COACH_HELP, choice_name
from ...views.scene import Scene
from ..widgets.elements import Tag
from ..widgets.fields import choice, switch
from ..widgets.lists import table
from ..widgets.pictures import dice_row
from .viewer import Viewer

SHOWN = 5
MODES = {"off": C_("coach", "Off"), "before": N_("Best move"), "after": N_("Afterwards")}


def coach_switches(viewer: Viewer) -> None:
    """Draw the coach's switches. Only the host has them, and chooses for the whole table."""
    text, match = viewer.text, viewer.match

    def set_aids(**changes: Any) -> None:
        viewer.dialog.close()
        viewer.act(actions.SetAids(viewer.match.aids._replace(**changes)))

    if not match.rule_set.has_coach:
        Tag("p", "note", text.refusal(Refused(Reason.NO_COACH)))
    elif viewer.host:
        with Tag("div", "switches"):
            Tag("h3", text=text("Coach"))
            with Tag("div", "choices coach-modes", props={"role": "group", "aria-label": text("Coach")}):
                for mode, name in MODES.items():
                    choice(partial(set_aids, coach=mode), text(name), mode == match.aids.coach)
            if not match.solo or viewer.scene().best:
                label = text("Chance of a new record") if match.solo else text("Chances of winning")
                switch(label, match.aids.chances, lambda on: set_aids(chances=on))


def show_choices(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog

    def draw() -> None:
        scene = viewer.scene()
        dialog.heading(text("Coach"))
        if scene.hints and (choices := scene.hints.choices):
            dice_row(viewer.match.hand.rolls[-1].dice)
            choice_table(scene, choices, scene.hints.to_win)
        Tag("p", "note", text(COACH_HELP))
        dialog.buttons()

    def shows() -> object:
        hints = viewer.scene().hints
        return viewer.match.coaching and [hints and hints.choices]

    dialog.show(draw, shows)


def choice_table(scene: Scene, choices: Sequence[Choice], to_win: bool, chosen: Choice | None = None) -> None:
    """List the top choices and what was `chosen`. The best box is there too, for a final roll."""
    text, best_box = scene.text, next(each for each in choices if each.box)
    top = [each for rank, each in enumerate(choices) if rank < SHOWN or each in (best_box, chosen)]
    worth = (
        text.percent(each.chance or 0) if to_win else text.loss(top[0].expected - each.expected)
        for each in top
    )
    headings = text("Choice"), text("To win") if to_win else text("Gives up")
    table(headings, zip((choice_name(scene, each) for each in top), worth, strict=True))
