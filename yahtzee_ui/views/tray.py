"""The dice in hand, and the scores on offer when a box is tapped without dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from ..game import actions
from ..rules import FACES, Box, Card, Dice, all_alike
from ..text import C_, Text
from .result import as_message
from .scene import Scene

Layout = Literal["real", "screen", "computer", "watch", "ended"]


class DieView(NamedTuple):
    face: int  # 0 while it is empty
    pips: int  # what it shows: a die in the cup keeps a trace of its old face
    state: Literal["empty", "next", "shown", "held"]
    advised: bool
    label: str
    throw: int = 0  # the roll in which it was last thrown on screen


@dataclass(frozen=True, kw_only=True)
class TrayView:
    layout: Layout
    dice: tuple[DieView, ...]
    rolls: int
    roll_line: str
    sets_saved_rolls: bool  # a tap on the roll count lets them be set
    button: str  # what the wide button says, in layouts that have one
    message: str  # the result of a game that has ended, for a chat
    advised: bool  # the wide button
    spent: bool  # no roll is left
    idle: bool  # someone else is to play
    fresh: bool  # the dice were thrown on screen, and not brought back by Undo
    quick: bool  # they tumble only briefly
    sound: bool
    cheer: str  # for dice that are all alike


class Extra(NamedTuple):
    """An extra Yahtzee that a score alone would not tell of."""

    dice: Dice
    points: int
    bonus: int
    label: str


class PickerView(NamedTuple):
    box: Box
    title: str
    meaning: str
    bonuses: dict[int, int]  # the extra bonus of each score that only an extra Yahtzee makes
    note: str  # what the extras are; empty without any
    extras: tuple[Extra, ...]


def tray_view(scene: Scene) -> TrayView:
    match, text, hand = scene.match, scene.text, scene.match.hand
    layout: Layout = "watch" if scene.watching else "screen" if match.on_screen else "real"
    button = (
        text("Choose a box") if not match.rolls_left else text("Roll again") if hand.rolls else text("Roll")
    )
    if match.computer and not scene.watching:
        layout, button = "computer", text("Tap to hurry")
    if match.game.end:
        goes_on = scene.may(actions.NextGame()) and not match.over
        layout, button = "ended", text("Result and next game") if goes_on else text("See the result")
    rolls, faces = len(hand.rolls), match.faces
    alike = hand.dice and all_alike(hand.dice)
    return TrayView(
        layout=layout,
        dice=tuple(_die(scene, index, faces) for index in range(len(faces))),
        rolls=rolls,
        roll_line=_roll_line(scene),
        sets_saved_rolls=match.rule_set.saves_rolls and layout == "real",
        button=button,
        message=as_message(scene) if match.game.end else "",
        advised=bool(scene.hints and scene.hints.roll),
        fresh=match.on_screen and not match.news,
        quick=scene.quick and bool(match.computer),
        sound=scene.sound,
        cheer=text.row(match.rules, match.rule_set.yahtzee.key) + "!" if alike and not match.news else "",
        spent=not match.rolls_left,
        idle=scene.others_turn and layout in ("real", "screen"),
    )


def picker_view(scene: Scene) -> PickerView | None:
    return (
        picker_of(scene.match.card, scene.picking, picker_name(scene), scene.text) if scene.picking else None
    )


def picker_name(scene: Scene) -> str:
    """Name whose score is being chosen, unless they play alone."""
    return "" if scene.match.solo else scene.name(scene.match.seat)


def picker_of(card: Card, box: str, name: str, text: Text) -> PickerView:
    rules = card.rule_set
    title = " · ".join(filter(None, (text.box(card.rules, box), name)))
    bonuses = {
        points: card.extra_bonus(dice, box)
        for points, dice in rules.boxes[box].needs_all_alike.items()
        if card.options(dice).get(box) == points
    }
    extras, note = tuple(_extras(card, text, rules.boxes[box])), ""
    if extras:
        note = text("Another {box}", box=text.row(card.rules, rules.yahtzee.key))
        note += f" +{extras[0].bonus}" if extras[0].bonus else ""
    return PickerView(rules.boxes[box], title, text.explained(rules.boxes[box]), bonuses, note, extras)


def _extras(card: Card, text: Text, box: Box) -> Iterator[Extra]:
    """Yield the extra Yahtzees that may go in this lower box and earn more there than other dice."""
    for dice in ((face,) * box.dice for face in FACES if card.takes_extras and not box.face):
        points, bonus = card.worth(dice, box), card.extra_bonus(dice, box.key)
        if not card.barred(dice, box) and (bonus or points != box.score(dice)):
            said = [" ".join(map(str, dice)), text.points(points)]
            said += [text("plus a bonus of {bonus}", bonus=bonus)] if bonus else []
            yield Extra(dice, points, bonus, ", ".join(said))


def _roll_line(scene: Scene) -> str:
    match, text, rules = scene.match, scene.text, scene.match.rule_set
    rolls, saved = len(match.hand.rolls), match.game.saved_rolls(match.seat)
    # Many key only their last roll. Their count says something once they key a second, or the coach uses it.
    if not (match.on_screen or rules.saves_rolls) and rolls < (1 if match.coaching else 2):
        return ""
    count = text("{n} of {most}", n=rolls, most=rules.rolls + saved)
    if rolls > rules.rolls:
        return "\n".join([count, text("{n} left", n=match.rolls_left)])
    return "\n".join([count, text("+{n} saved", n=saved)] if saved else [text(C_("count", "Roll")), count])


def _die(scene: Scene, index: int, faces: Dice) -> DieView:
    hand, face, on_screen = scene.match.hand, faces[index], scene.match.on_screen
    advised, held = bool(scene.hints and index in scene.hints.dice), index in hand.held
    label = _die_label(scene.text, index, face, held, advised)
    if not face:
        trace = hand.rolls[-1].dice[index] if hand.cup else 0
        return DieView(0, trace, "empty" if on_screen or faces.index(0) < index else "next", advised, label)
    throws = (n for n, roll in enumerate(hand.rolls, 1) if not roll.thrown or index in roll.thrown)
    return DieView(face, face, "held" if held else "shown", advised, label, max(throws) if on_screen else 0)


@cache
def _die_label(text: Text, index: int, face: int, held: bool, advised: bool) -> str:
    said = [
        text("Die {n}", n=index + 1),
        str(face) if face else text("empty"),
        text("held") if held else "",
        text("the coach’s choice") if advised else "",
    ]
    return ", ".join(filter(None, said))
