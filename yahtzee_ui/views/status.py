"""The lines between the card and the tray: what just happened, what to do, and what the coach says."""

from dataclasses import dataclass

from .. import coach
from ..coach import Choice
from .scene import Scene


@dataclass(frozen=True)
class StatusView:
    alert: str
    line: str
    strong: bool  # the line is more than a hint
    coach: str
    solving: float | None  # how far the coach has come, while it is not ready


def status_view(scene: Scene, alert: str) -> StatusView:
    match = scene.match
    line = _looking_line(scene) or _joker_line(scene) or _lock_line(scene)
    solving = match.coach and not coach.is_solved(match.rules)
    advice = scene.text.coach_solving if solving else _coach_line(scene)
    return StatusView(
        alert,
        line or ("" if advice else _hint(scene)),
        strong=bool(line),
        coach=advice,
        solving=coach.progress(match.rules) if solving else None,
    )


def choice_name(scene: Scene, choice: Choice) -> str:
    if choice.box:
        return scene.box_name(choice.box)
    return (
        scene.text.keep.format(dice=" ".join(map(str, choice.keep))) if choice.keep else scene.text.keep_none
    )


def _looking_line(scene: Scene) -> str:
    match, text = scene.match, scene.text
    if not scene.looking:
        return ""
    game, seat = scene.looking
    if game is None:
        return text.totals_hint
    what = scene.name(seat) if game == match.game_index else text.game_n.format(n=game + 1)
    back = text.game_n.format(n=match.game_index + 1) if match.solo else scene.name(match.seat)
    return text.looking.format(what=what, back=back)


def _joker_line(scene: Scene) -> str:
    card, dice, text = scene.match.card, scene.match.hand.dice, scene.text
    if not dice or not card.is_extra(dice):
        return ""
    bonus = card.extra_bonus(dice)
    upper = next(box.key for box in card.rule_set.upper if box.face == dice[0])
    paid = text.extra_paid.format(bonus=bonus) if bonus else text.extra_unpaid
    joker = text.joker_on if card.is_joker(dice) else text.joker_off
    return f"{paid} · {joker.format(box=scene.box_name(upper))}"


def _lock_line(scene: Scene) -> str:
    match, text = scene.match, scene.text
    if match.hand.rolls or not match.game.turns:
        return ""
    turn = match.game.turns[-1]
    line = (text.scored if match.solo else text.scored_by).format(
        name=scene.name(turn.seat),
        points=turn.points,
        box=scene.box_name(turn.box),
        bonus=f" (+{turn.bonus})" if turn.bonus else "",
    )
    if match.solo or match.game.end:
        return line
    return f"{line} · {text.turn_of.format(name=scene.name(match.seat))}"


def _hint(scene: Scene) -> str:
    match, text, hand = scene.match, scene.text, scene.match.hand
    if match.game.end:
        return ""
    if not scene.may_play:
        return text.turn_of.format(name=scene.name(match.seat))
    if match.way == "scores":
        return ""
    if hand.dice and not hand.rolls_left:
        return text.hint_box
    if match.way == "screen":
        return text.hint_hold if hand.dice else text.hint_roll
    return text.hint_rethrow if hand.dice else text.hint_new_faces if hand.rolls else text.hint_keys


def _coach_line(scene: Scene) -> str:
    hints, text = scene.hints, scene.text
    if not hints or scene.looking:
        return ""
    expect = text.expect.format(total=hints.expected[scene.match.seat])
    if not hints.choices:
        return f"{text.coach_on} · {expect}"
    best = hints.choices[0]
    if best.box or not hints.box:
        return f"{choice_name(scene, best)} · {expect}"
    return f"{choice_name(scene, best)} · {expect} · {text.or_stop.format(box=scene.box_name(hints.box))}"
