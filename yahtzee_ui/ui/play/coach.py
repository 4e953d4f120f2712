"""The coach's top choices, and what the coach is."""

from ...views.status import choice_name
from ..components.elements import Tag
from ..components.pictures import dice_row
from ..components.rankings import table
from ..pages.review import COACH_HELP
from .viewer import Viewer

SHOWN = 5


def show_choices(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog

    def draw() -> None:
        scene = viewer.scene()
        dialog.heading(text("Coach"))
        if scene.hints and (choices := scene.hints.choices):
            dice_row(viewer.match.hand.rolls[-1].dice)
            top = [c for rank, c in enumerate(choices) if rank < SHOWN or c.box == scene.hints.box]
            rows = [
                (choice_name(scene, c), f"{c.expected:.1f}", _cost(choices[0].expected - c.expected))
                for c in top
            ]
            table((text("Choice"), text("Expect"), text("Gives up")), rows)
        Tag("p", "note", text(COACH_HELP))
        dialog.buttons()

    dialog.show(draw, lambda: viewer.match.coach and (viewer.match.trail, viewer.match.hand))


def _cost(points: float) -> str:
    return f"−{points:.1f}" if points >= 0.05 else "–"
