"""The dice and the keys, under the thumb."""

from collections.abc import Callable
from functools import partial

from ...game import actions
from ...game.hand import PLACES
from ...rules import FACES
from ...text import Text
from ...views.tray import DieView, TrayView
from .elements import Button, Island, Live, Look, Tag, TurnButton, flag, grid

OnAction = Callable[[actions.Action, str], object]  # the action, and the turn that the screen showed


def tray(live: Live[TrayView], text: Text, act: OnAction, on_result: Callable[[], object]) -> None:
    layout = live.value.layout
    with Island("tray", {"data-layout": layout}).follow(live, lambda view: {"data-idle": flag(view.idle)}):
        if layout in ("real", "screen", "watch"):
            _dice(live, act)
        if layout == "real":
            _keys(live, text, act)
        elif layout == "screen":
            roll = TurnButton(lambda turn: act(actions.Throw(), turn), "wide", {"data-action": "roll"})
            roll.follow(live, lambda view: {"text": view.button, "data-spent": flag(view.spent)})
        elif layout == "scores":
            Tag("p", "caption", text("Tap a box, then its score"))
        elif layout == "extra":
            Tag("p", "caption", text("Tap a box, then its score. Another Yahtzee? Tap its face first."))
            _keys(live, text, act)
        elif layout == "ended":
            way_on = Button(on_result, "wide", look={"data-action": "next-game"})
            way_on.follow(live, lambda view: {"text": view.button})


def _die_look(die: DieView) -> Look:
    return {
        "data-face": die.face or "",
        "data-pips": die.pips,
        "data-look": die.state,
        "data-tumble": die.throws % 2 if die.throws else None,
        "data-advised": flag(die.advised),
        "aria-label": die.label,
    }


def _dice(live: Live[TrayView], act: OnAction) -> None:
    def die(place: int) -> None:
        button = TurnButton(partial(act, actions.TapDie(place)), "die", {"data-die": place})
        button.follow(live, lambda view: _die_look(view.dice[place]))

    with Island("dice", grid("repeat(5, minmax(0, 1fr)) minmax(0, 1.4fr)")):
        for place in PLACES:
            die(place)
        with Tag("div", "roll-count"):
            count = Tag("div", "rolls", look={"data-show": "roll"})
        count.follow(live, lambda view: {"text": view.roll_line, "data-value": view.rolls})


def _keys(live: Live[TrayView], text: Text, act: OnAction) -> None:
    def key(face: int) -> None:
        button = TurnButton(partial(act, actions.Key(face)), "key", {"text": face, "data-key": face})
        if live.value.layout == "extra":
            button.follow(live, lambda view: {"data-chosen": flag(view.dice[0].face == face)})

    with Tag("div", "keys", look=grid("repeat(7, 1fr)")):
        for face in FACES:
            key(face)
        TurnButton(
            partial(act, actions.Back()),
            "key icon back",
            {"data-key": "back", "aria-label": text("Take back the last key")},
        )
