"""The boxes of one card."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..text import N_
from .scene import Scene

State = Literal["open", "preview", "barred", "locked", "sum"]
STATES = {
    "open": N_("open"),
    "preview": N_("would score {points}"),
    "barred": N_("not allowed for these dice"),
    "locked": N_("locked with {points}"),
}


class Cell(NamedTuple):
    key: str
    name: str
    state: State
    points: int | None
    shown: str  # what is written in it
    label: str  # what a screen reader says
    in_play: bool = False
    face: int = 0
    bonus: int = 0
    fresh: bool = False  # the box that was locked last
    doubtful: bool = False
    advised: bool = False


@dataclass(frozen=True)
class BonusView:
    left: int  # points still missing
    line: str
    share: float
    in_play: bool


@dataclass(frozen=True)
class CardView:
    game: int
    seat: int
    upper: tuple[Cell, ...]
    lower: tuple[Cell, ...]
    bonus: BonusView


def card_view(scene: Scene, game: int, seat: int) -> CardView:
    """A game that has not begun gives an empty card."""
    match, text = scene.match, scene.text
    turns = {turn.box: turn for turn in match.games[game].turns_of(seat)} if game < len(match.games) else {}
    in_play = scene.in_play(game, seat)
    dice = match.hand.dice if in_play else None
    options = match.card.options(dice) if dice else {}
    extra = match.card.extra_bonus(dice) if dice else 0
    last = match.last_turn if scene.live else None
    advised = scene.hints.box if dice and scene.hints else None

    cells = []
    for key, box in match.rule_set.boxes.items():
        name, turn = scene.box_name(key), turns.get(key)
        state: State = "locked" if turn else "preview" if key in options else "barred" if dice else "open"
        points = turn.points if turn else options.get(key)
        bonus = turn.bonus if turn else extra if state == "preview" else 0
        doubtful = turn is not None and turn.doubtful
        said = [
            name,
            text(STATES[state], points=points),
            text("plus a bonus of {bonus}", bonus=bonus) if bonus else "",
            text("no longer follows from its dice") if doubtful else "",
            text("the coach’s choice") if key == advised else "",
        ]
        shown = "" if points is None else str(points)
        fresh = turn is not None and turn is last
        label = ", ".join(filter(None, said))
        cells.append(
            Cell(
                key,
                name,
                state,
                points,
                shown,
                label,
                in_play,
                box.face,
                bonus,
                fresh,
                doubtful,
                key == advised,
            )
        )
    split = len(match.rule_set.upper)
    return CardView(game, seat, tuple(cells[:split]), tuple(cells[split:]), _bonus(scene, game, seat))


def _bonus(scene: Scene, game: int, seat: int) -> BonusView:
    match, rules, text = scene.match, scene.match.rule_set, scene.text
    upper, paid = match.games[game].totals(seat)[:2] if game < len(match.games) else (0, 0)
    left = 0 if paid else max(rules.bonus_at - upper, 0)
    line = (
        text("Bonus +{bonus}", bonus=paid)
        if paid
        else text("{left} more for +{bonus}", left=left, bonus=rules.bonus)
    )
    return BonusView(left, line, min(upper / rules.bonus_at, 1), scene.in_play(game, seat))
