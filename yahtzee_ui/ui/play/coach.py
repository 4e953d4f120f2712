"""The coach's top choices, and what the coach is."""

from collections.abc import Sequence

from ...coach import Choice
from ...views.advice import COACH_HELP, choice_name
from ...views.scene import Scene
from ..widgets.elements import Tag
from ..widgets.lists import table
from ..widgets.pictures import dice_row
from .viewer import Viewer

SHOWN = 5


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
    """Many people key only their last roll, so the best box is always listed, as is what was `chosen`."""
    text, best_box = scene.text, next(choice for choice in choices if choice.box)
    top = [choice for rank, choice in enumerate(choices) if rank < SHOWN or choice in (best_box, chosen)]
    worth = (
        text.percent(each.chance or 0) if to_win else text.loss(top[0].expected - each.expected)
        for each in top
    )
    headings = text("Choice"), text("To win") if to_win else text("Gives up")
    table(headings, zip((choice_name(scene, each) for each in top), worth, strict=True))
