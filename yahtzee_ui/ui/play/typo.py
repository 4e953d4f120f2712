"""Mending real dice that were mistyped, at no cost of a roll."""

from ...game import actions
from ...rules import Reason, Refused
from ..widgets.dice_editor import DiceEditor
from ..widgets.elements import Button, Tag
from .viewer import Viewer


def tap_tray(viewer: Viewer, action: actions.Action, stamp: str) -> None:
    """Act on a tap in the tray. After the last roll, a tap on a real die can only mean that it is wrong."""
    match = viewer.match
    is_spent = not (match.rolls_left or match.on_screen)
    if isinstance(action, actions.TapDie) and is_spent and viewer.scene().may_play:
        viewer.taps.check(stamp)
        viewer.taps.cut(viewer.text("This needs an answer first."))
        ask_typo(viewer, action.index)
    else:
        viewer.act(action, stamp)


def ask_typo(viewer: Viewer, die: int | None = None) -> None:
    text, dialog, hand = viewer.text, viewer.dialog, viewer.match.hand
    if not hand.rolls:
        raise Refused(Reason.NEED_DICE)
    likely = min(hand.cup or hand.rolls[-1].thrown, default=0)
    editor = DiceEditor(text, hand.rolls[-1].dice, cursor=likely if die is None else die)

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
