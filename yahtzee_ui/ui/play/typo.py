"""Mending real dice that were mistyped, at no cost of a roll."""

from ...game import actions
from ...rules import Reason, Refused
from ..widgets.dice_editor import DiceEditor
from ..widgets.elements import Button, Tag
from .viewer import Viewer


def ask_typo(viewer: Viewer) -> None:
    text, dialog, hand = viewer.text, viewer.dialog, viewer.match.hand
    if not hand.rolls:
        raise Refused(Reason.NEED_DICE)
    editor = DiceEditor(text, hand.rolls[-1].dice, cursor=min(hand.cup or hand.rolls[-1].thrown, default=0))

    def mend(gives_roll_back: bool = False) -> None:
        viewer.act(actions.Mend(editor.dice, gives_roll_back))
        dialog.close()

    with dialog.opened(text("Correct the dice"), viewer.while_this_turn()):
        Tag(
            "p", "note", text("Tap the die that is wrong, then its true face. That does not count as a roll.")
        )
        editor.draw()
        if len(hand.rolls) > 1:
            label = text("Do not count roll {n}", n=len(hand.rolls))
            Button(lambda: mend(gives_roll_back=True), "button", label, {"data-action": "uncount"})
        dialog.buttons(text("Correct"), mend)
