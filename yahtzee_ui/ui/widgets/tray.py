"""The dice, the keys and the score picker, under the thumb."""

from collections.abc import Callable
from functools import partial

from ...game import actions
from ...rules import FACES
from ...text import Text
from ...views.tray import DieView, Extra, TrayView
from .elements import Button, Island, Part, Props, StampedButton, Tag, flag, grid, local_button, value_of
from .fields import extra_buttons, score_buttons

OnAction = Callable[[actions.Action, str], object]  # the action, and the stamp that the screen showed


def tray(
    part: Part, text: Text, act: OnAction, on_wide: Callable[[], object], on_rolls: Callable[[], object]
) -> None:
    layout = part.view.layout
    with Tag("div", "tray", props={"data-layout": layout}) as felt:
        part.bind(felt, props=_tray_props)
        if layout == "ended":
            share = local_button("scoreboard.share", text("Share the result"), "text-link")
            part.bind(share, props=lambda view: {"data-copy": view.message, "data-done": text("Copied")})
        else:
            _dice(part, act, on_rolls)
        if layout == "real":
            _keys(text, act)
        elif layout == "screen":
            roll = StampedButton(
                lambda stamp: act(actions.Throw(), stamp), "wide", props={"data-action": "roll"}
            )
            part.bind(roll, "button", _roll_props)
        elif layout in ("computer", "ended"):
            way_on = Button(
                on_wide, "wide", props={"data-action": "hurry" if layout == "computer" else "next-game"}
            )
            part.bind(way_on, "button")
    if layout in ("real", "screen"):
        count = len(part.view.dice)
        keys = text("R rolls · 1–{n} hold a die", n=count)
        if layout == "real":
            keys = text("1–6 key a face · {keys} rethrow", keys=" ".join("ASDFGH"[:count]))
        with Tag("p", "shortcuts note", keys + " · " + text("arrows and Enter choose a box")):
            Tag("span", "undo-key", " · " + text("Ctrl+Z undoes"))


def picker(part: Part, text: Text, act: OnAction, on_cancel: Callable[[], object]) -> None:
    box, title, meaning, bonuses, note, extras = part.view

    def score(points: int) -> Tag:
        with StampedButton(partial(act, actions.Lock(box.key, points)), "score") as button:
            if bonuses.get(points):
                Tag("small", "extra-bonus", f"+{bonuses[points]}")
        return button

    def extra(each: Extra) -> Tag:
        return StampedButton(partial(act, actions.Lock(box.key, dice=each.dice)), "score")

    with Tag("div", "picker", props={"role": "group", "aria-label": title, "tabindex": -1}):
        with Tag("div", "picker-head"):
            with Tag("div"):
                Tag("h2", "who", title)
                Tag("p", "meaning", meaning)
            Tag("p", "shortcuts", text("Type it, then Enter"))
            Button(on_cancel, "button", text("Cancel"), {"data-action": "cancel"})
        score_buttons(box, score)
        extra_buttons(note, extras, extra)


def _tray_props(view: TrayView) -> Props:
    flags = {f"data-{name}": flag(getattr(view, name)) for name in ("idle", "fresh", "quick", "sound")}
    return {**flags, "data-cheer": view.cheer or None}


def _roll_props(view: TrayView) -> Props:
    return {"data-spent": flag(view.spent), "data-advised": flag(view.advised)}


def _die_props(die: DieView) -> Props:
    return {
        "data-face": die.face or "",
        "data-pips": die.pips,
        "data-state": die.state,
        "data-throw": die.throw or None,
        "data-advised": flag(die.advised),
        "aria-label": die.label,
    }


def _dice(part: Part, act: OnAction, on_rolls: Callable[[], object]) -> None:
    def die(index: int) -> None:
        button = StampedButton(partial(act, actions.TapDie(index)), "die", props={"data-die": index})
        part.bind(button, props=_die_props, of=lambda view: view.dice[index])

    with Island(
        "dice", grid(f"repeat({len(part.view.dice)}, minmax(0, 1fr)) minmax(var(--count-width), 1.1fr)")
    ):
        for index in range(len(part.view.dice)):
            die(index)
        with Button(on_rolls, "roll-count") if part.view.sets_saved_rolls else Tag("div", "roll-count"):
            part.bind(Tag("div", "rolls", props={"data-show": "roll"}), "roll_line", value_of("rolls"))


def _keys(text: Text, act: OnAction) -> None:
    with Tag("div", "keys", props=grid("repeat(7, minmax(0, 1fr))")):
        for face in FACES:
            props = {"data-key": face, "data-pips": face, "aria-label": str(face)}
            StampedButton(partial(act, actions.Key(face)), "key", props=props)
        back = {"data-key": "back", "aria-label": text("Take back the last key")}
        StampedButton(partial(act, actions.Back()), "key icon back", props=back)
