"""The lines between the card and the tray: what just happened, what to do, and what the coach says."""

from dataclasses import dataclass

from ..coach import Choice
from ..game import actions
from ..game.sharing import guest_may
from .news import news_line
from .scene import Scene


@dataclass(frozen=True, kw_only=True)
class StatusView:
    alert: str
    line: str
    strong: bool  # the line is more than a hint
    coach: str
    solving: float | None
    can_redo: bool


def status_view(scene: Scene) -> StatusView:
    match = scene.match
    line = scene.note or _looking_line(scene) or _joker_line(scene) or news_line(scene)
    advice = _coach_line(scene)
    return StatusView(
        alert=scene.alert,
        line=line or (_stop_line(scene) if advice else _hint(scene)),
        strong=bool(line),
        coach=advice,
        solving=scene.solving,
        can_redo=bool(match.redo) and (scene.host or guest_may(match, actions.Redo(), scene.seat)),
    )


def choice_name(scene: Scene, choice: Choice) -> str:
    if choice.box:
        return scene.box_name(choice.box)
    if choice.keep:
        return scene.text("Keep {dice}", dice=" ".join(map(str, choice.keep)))
    return scene.text("Rethrow all")


def _looking_line(scene: Scene) -> str:
    match, text = scene.match, scene.text
    if not scene.looking:
        return ""
    game, seat = scene.looking
    if game is None:
        return text("Only finished games count")
    what = scene.name(seat) if game == match.game_index else text.game(game)
    back = text.game(match.game_index) if match.solo else scene.name(match.seat)
    return text("Looking at {what}. Tap {back} to play on", what=what, back=back)


def _joker_line(scene: Scene) -> str:
    card, dice, text = scene.match.card, scene.match.hand.dice, scene.text
    if not dice or not card.is_extra(dice) or scene.match.news:
        return ""
    rules = card.rule_set
    own_box, yahtzee = rules.upper[dice[0] - 1].key, scene.box_name(rules.yahtzee.key)
    said = [text("Another {box}", box=yahtzee)]
    if extra_bonus := max(card.extra_bonus(dice, box) for box in card.options(dice)):
        said[0] += f" +{extra_bonus}"
    elif rules.extra and not card.points[rules.yahtzee.key]:
        said = [text("No bonus after a 0")]
    if card.is_joker(dice):
        said.append(text("joker: {box} is filled", box=scene.box_name(own_box)))
    elif rules.joker != "none":
        said.append(text("no joker: {box} is open", box=scene.box_name(own_box)))
    return " · ".join(said)


def _hint(scene: Scene) -> str:
    match, text, hand = scene.match, scene.text, scene.match.hand
    if match.game.end:
        return ""
    if not scene.may_play:
        return text("{name}’s turn", name=scene.name(match.seat))
    if scene.picking:
        return text("Tap the score")
    if hand.dice and not match.rolls_left:
        return text("That was the last roll. Tap a box")
    if match.on_screen:
        return (
            text("Tap dice to hold them, or tap a box") if hand.dice else text("Tap Roll to throw the dice")
        )
    if hand.dice:
        return text("Tap a box, or tap dice to rethrow them")
    if match.takes_a_score:
        return text("Tap in your {n} dice, or just tap a box", n=match.rule_set.dice)
    return text("Tap in the new faces") if hand.rolls else text("Tap in the rest of your dice")


def _coach_line(scene: Scene) -> str:
    hints, text = scene.hints, scene.text
    if scene.solving is not None:
        return text("The coach is working out this rule set…")
    if not hints or scene.looking:
        return ""
    best = choice_name(scene, hints.choices[0]) if hints.choices else text("Coach on")
    return f"{best} · " + text("expect {total}", total=hints.expected[scene.match.seat])


def _stop_line(scene: Scene) -> str:
    """Many people key only their last roll, so a rethrow is never the only advice."""
    hints = scene.hints
    if not hints or not hints.box or hints.choices[0].box:
        return _hint(scene)
    return scene.text("Best box if you stop now: {box}", box=scene.box_name(hints.box))
