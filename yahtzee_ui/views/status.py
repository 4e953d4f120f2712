"""The lines between the card and the tray: what just happened, what to do, and what the coach says."""

from dataclasses import dataclass

from .. import coach
from ..coach import Choice
from ..game import Match
from ..text import N_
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
    advice = scene.text("The coach is working out this rule set…") if solving else _coach_line(scene)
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
        line = text("Took back {points} in {box}", points=turn.points, box=scene.box_name(turn.box))
    elif count == count_before:
        for old, new in zip(before.games, match.games, strict=False):
            for seat in {was.seat for was, now in zip(old.turns, new.turns, strict=True) if was != now}:
                line = text(
                    "Corrected. Total {before} → {after}",
                    before=old.totals(seat).total,
                    after=new.totals(seat).total,
                )
    return f"{scene.name(seat)}: {line}" if line and not match.solo else line


def choice_name(scene: Scene, choice: Choice) -> str:
    if choice.box:
        return scene.box_name(choice.box)
    return (
        scene.text("Keep {dice}", dice=" ".join(map(str, choice.keep)))
        if choice.keep
        else scene.text("Rethrow all")
    )


def _looking_line(scene: Scene) -> str:
    match, text = scene.match, scene.text
    if not scene.looking:
        return ""
    game, seat = scene.looking
    if game is None:
        return text("Only finished games count")
    what = scene.name(seat) if game == match.game_index else text("Game {n}", n=game + 1)
    back = text("Game {n}", n=match.game_index + 1) if match.solo else scene.name(match.seat)
    return text("Looking at {what}. Tap {back} to play on", what=what, back=back)


def _joker_line(scene: Scene) -> str:
    card, dice, text = scene.match.card, scene.match.hand.dice, scene.text
    if not dice or not card.is_extra(dice):
        return ""
    bonus = card.extra_bonus(dice)
    upper = next(box.key for box in card.rule_set.upper if box.face == dice[0])
    paid = text("Extra Yahtzee +{bonus}", bonus=bonus) if bonus else text("No bonus after a 0")
    box = scene.box_name(upper)
    if card.is_joker(dice):
        return paid + " · " + text("joker: {box} is filled", box=box)
    return paid + " · " + text("no joker: {box} is open", box=box)


def _lock_line(scene: Scene) -> str:
    match, text = scene.match, scene.text
    if match.hand.rolls or not match.game.turns:
        return ""
    turn = match.game.turns[-1]
    line = text(
        N_("Scored {points} in {box}{bonus}") if match.solo else N_("{name} scored {points} in {box}{bonus}"),
        name=scene.name(turn.seat),
        points=turn.points,
        box=scene.box_name(turn.box),
        bonus=f" (+{turn.bonus})" if turn.bonus else "",
    )
    if match.solo or match.game.end:
        return line
    return line + " · " + text("{name}’s turn", name=scene.name(match.seat))


def _hint(scene: Scene) -> str:
    match, text, hand = scene.match, scene.text, scene.match.hand
    if match.game.end:
        return ""
    if not scene.may_play:
        return text("{name}’s turn", name=scene.name(match.seat))
    if match.way == "scores":
        return ""
    if hand.dice and not hand.rolls_left:
        return text("That was the last roll. Tap a box")
    if match.way == "screen":
        return (
            text("Tap dice to hold them, or tap a box") if hand.dice else text("Tap Roll to throw the dice")
        )
    return (
        text("Tap a box, or tap dice to rethrow them")
        if hand.dice
        else text("Tap in the new faces")
        if hand.rolls
        else text("Throw your dice and tap in the five faces")
    )


def _coach_line(scene: Scene) -> str:
    hints, text = scene.hints, scene.text
    if not hints or scene.looking:
        return ""
    expect = text("expect {total}", total=hints.expected[scene.match.seat])
    if not hints.choices:
        return text("Coach on") + f" · {expect}"
    return f"{choice_name(scene, hints.choices[0])} · {expect}"


def _stop_line(scene: Scene) -> str:
    """Many people key only their last roll, so a rethrow is never the only advice."""
    hints = scene.hints
    if not hints or not hints.box or hints.choices[0].box:
        return ""
    return scene.text("Best box if you stop now: {box}", box=scene.box_name(hints.box))
