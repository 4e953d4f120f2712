"""The cheer for a Yahtzee that has just been scored."""

from typing import NamedTuple

from ..game.outcomes import is_yahtzee
from ..rules import Dice
from .scene import Scene


class Cheer(NamedTuple):
    turn: tuple[str, int, int]  # It tells one Yahtzee from the next.
    word: str
    name: str  # empty for someone who plays alone
    colour: int
    dice: Dice  # empty if only a score was given
    points: str


def cheer_view(scene: Scene, shown: Cheer | None) -> Cheer | None:
    """Cheer a Yahtzee that scores. The `shown` cheer stays until the next box is locked, or Undo."""
    match, turn = scene.match, scene.match.last_turn
    at = match.id, match.game_index, len(match.game.turns)
    if not (turn and is_yahtzee(turn, match.rule_set) and turn.points + turn.extra_bonus):
        return None
    if not scene.landed:
        return shown if shown and shown.turn == at else None
    weight = match.rule_set.weights[match.rule_set.boxes[turn.box].column]
    return Cheer(
        turn=at,
        word=scene.text.row(match.rules, match.rule_set.yahtzee.key) + "!",
        name="" if match.solo else scene.name(turn.seat),
        colour=scene.colours[turn.seat],
        dice=turn.dice or (),
        points=f"+{turn.points * weight + turn.extra_bonus}",
    )
