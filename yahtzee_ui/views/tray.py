"""The dice in hand."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..game.hand import PLACES
from ..rules import ROLLS_A_TURN
from .scene import Scene

Layout = Literal["real", "screen", "scores", "extra", "watch", "ended"]


class DieView(NamedTuple):
    face: int  # 0 while it is empty
    pips: int  # what it shows: a die in the cup keeps a trace of its old face
    state: Literal["empty", "next", "shown", "held"]
    advised: bool
    label: str
    throws: int = 0  # how often it has been thrown on screen this turn


@dataclass(frozen=True)
class TrayView:
    layout: Layout
    dice: tuple[DieView, ...]
    rolls: int
    roll_line: str
    button: str  # what the wide button says, in layouts that have one
    spent: bool  # no roll is left
    idle: bool  # someone else is to play


def tray_view(scene: Scene) -> TrayView:
    match, text, hand = scene.match, scene.text, scene.match.hand
    layout: Layout = "watch" if scene.watching else match.way
    button = (
        text("Choose a box") if not hand.rolls_left else text("Roll again") if hand.rolls else text("Roll")
    )
    if match.game.end:
        at_the_end = text("Totals and a new card") if match.solo else text("Winner and rematch")
        layout, button = "ended", at_the_end if match.over else text("Result and next game")
        button = button if scene.host else text("See the result")
    elif layout == "scores" and match.card.takes_extras:
        layout = "extra"
    rolls, faces = len(hand.rolls), hand.faces
    return TrayView(
        layout,
        tuple(_die(scene, place, faces) for place in PLACES),
        rolls,
        text("Roll {n}/{most}", n=rolls, most=ROLLS_A_TURN),
        button,
        spent=not hand.rolls_left,
        idle=scene.guests is not None and not scene.my_turn and not scene.watching and not match.game.end,
    )


def _die(scene: Scene, place: int, faces: tuple[int, ...]) -> DieView:
    hand, text, face = scene.match.hand, scene.text, faces[place]
    advised = bool(scene.hints and place in scene.hints.keep)
    said = [text("Die {n}", n=place + 1), str(face) if face else text("empty")]
    said += [text("held")] * (place in hand.held) + [text("the coach’s choice")] * advised
    label = ", ".join(said)
    if face:
        throws = (
            sum(place in (roll.thrown or PLACES) for roll in hand.rolls) if scene.match.way == "screen" else 0
        )
        return DieView(face, face, "held" if place in hand.held else "shown", advised, label, throws)
    is_next = scene.match.way == "real" and faces.index(0) == place
    trace = hand.rolls[-1].dice[place] if hand.cup else 0
    return DieView(0, trace, "next" if is_next else "empty", advised, label)
