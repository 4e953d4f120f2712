"""The coach's top choices, and what the coach is."""

from ...views.advice import COACH_HELP, choice_name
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
            # Many people key only their last roll, so the best box is always listed.
            best_box = next(choice for choice in choices if choice.box)
            top = [choice for rank, choice in enumerate(choices) if rank < SHOWN or choice is best_box]
            if scene.hints.to_win:
                heading, worth = text("To win"), [text.percent(choice.chance or 0) for choice in top]
            else:
                heading, worth = (
                    text("Gives up"),
                    [text.loss(top[0].expected - each.expected) for each in top],
                )
            table(
                (text("Choice"), heading), zip((choice_name(scene, each) for each in top), worth, strict=True)
            )
        Tag("p", "note", text(COACH_HELP))
        dialog.buttons()

    def shows() -> object:
        hints = viewer.scene().hints
        return viewer.match.coaching and [hints and hints.choices]

    dialog.show(draw, shows)
