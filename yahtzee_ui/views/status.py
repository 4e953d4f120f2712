"""The lines between the card and the tray: what just happened, what to do, and what the coach says."""

from dataclasses import dataclass

from .. import coach
from ..coach import Choice
from ..game import Match
from .scene import Scene


@dataclass(frozen=True)
class StatusView:
    alert: str
    line: str
    strong: bool  # the line is more than a hint
    coach: str
    solving: float | None  # how far the coach has come, while it is not ready


def status_view(scene: Scene, alert: str = "", news: str = "") -> StatusView:
    match = scene.match
    line = _looking_line(scene) or _joker_line(scene) or news or _lock_line(scene)
    solving = match.coach and not coach.is_solved(match.rules)
    advice = scene.text.coach_solving if solving else _coach_line(scene)
    return StatusView(
        alert,
        line or (_stop_line(scene) if advice else _hint(scene)),
        strong=bool(line),
        coach=advice,
        solving=coach.progress(match.rules) if solving else None,
    )


def news_of(scene: Scene, before: Match) -> str:
    """What an undo or a correction has just done, if the last change was one."""
    match, text, turn = scene.match, scene.text, before.last_turn
    if match.id != before.id or match.games is before.games or not turn:
        return ""
    count, count_before = (sum(len(game.turns) for game in each.games) for each in (match, before))
    seat, line = turn.seat, ""
    if count < count_before:
        line = text.took_back.format(points=turn.points, box=scene.box_name(turn.box))
    elif count == count_before:
        for old, new in zip(before.games, match.games, strict=False):
            for seat in {was.seat for was, now in zip(old.turns, new.turns, strict=True) if was != now}:
                line = text.was_corrected.format(before=old.totals(seat).total, after=new.totals(seat).total)
    return f"{scene.name(seat)}: {line}" if line and not match.solo else line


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
    return f"{choice_name(scene, hints.choices[0])} · {expect}"


def _stop_line(scene: Scene) -> str:
    """Many people key only their last roll, so a rethrow is never the only advice."""
    hints = scene.hints
    if not hints or not hints.box or hints.choices[0].box:
        return ""
    return scene.text.or_stop.format(box=scene.box_name(hints.box))
