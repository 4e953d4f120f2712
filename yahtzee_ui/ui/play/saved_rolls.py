"""Setting the count of saved rolls, for turns whose rolls were not all keyed."""

from functools import partial

from ...game import actions
from ..widgets.elements import Tag
from ..widgets.fields import select
from ..widgets.people import who
from .viewer import Viewer


def ask_saved_rolls(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog

    def set_count(seat: int, count: int) -> None:
        viewer.act(actions.SetSavedRolls(seat, count))
        dialog.close()

    def draw() -> None:
        match, scene = viewer.match, viewer.scene()
        dialog.heading(text("Saved rolls"))
        Tag("p", "note", text("The count follows the rolls that you tap in. If it is off, set it here."))
        with Tag("div", "filters"):
            for seat in match.playing:
                if scene.may(actions.SetSavedRolls(seat, 0)):
                    label = text("Saved rolls") if match.solo else scene.name(seat)
                    counts = {count: str(count) for count in range(match.game.most_saved_rolls(seat) + 1)}
                    with Tag("label", "over", label if match.solo else ""):
                        if not match.solo:
                            who(label, scene.colours[seat])
                        select(label, counts, match.game.saved_rolls(seat), partial(set_count, seat))
        dialog.buttons()

    dialog.show(draw, lambda: not viewer.match.game.end and (viewer.match.id, viewer.match.revision))
