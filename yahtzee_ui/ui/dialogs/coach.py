"""The coach's top choices, and what the coach is."""

from ...views.status import choice_name
from ..components.elements import Tag
from ..components.pictures import dice_row
from ..components.rankings import table
from ..place import Place

SHOWN = 5


def show_choices(place: Place) -> None:
    text, dialog = place.text, place.dialog

    def draw() -> None:
        scene = place.scene()
        dialog.heading(text("Coach"))
        if scene.hints and (choices := scene.hints.choices):
            dice_row(place.match.hand.rolls[-1].dice)
            top = [c for rank, c in enumerate(choices) if rank < SHOWN or c.box == scene.hints.box]
            rows = [
                (
                    choice_name(scene, choice),
                    f"{choice.expected:.1f}",
                    _cost(choices[0].expected - choice.expected),
                )
                for choice in top
            ]
            table((text("Choice"), text("Expect"), text("Gives up")), rows)
        Tag(
            "p",
            "note",
            text(
                "The coach plays for the highest average score. That is not quite the same as the "
                "best chance of winning: when far behind, a gamble can be right."
            ),
        )
        dialog.buttons()

    dialog.show(draw, lambda: place.match.coach and (place.table.turn, place.match.hand))


def _cost(points: float) -> str:
    return f"−{points:.1f}" if points >= 0.05 else "–"
