"""The boxes of one card."""

from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from ..rules import FACES, Box
from ..text import C_, N_
from .scene import Scene

State = Literal["open", "preview", "barred", "locked", "sum"]
_SPOKEN = {
    "open": N_("open"),
    "preview": N_("would score {points}"),
    "barred": N_("not allowed now"),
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
    colour: int = 0
    face: int = 0
    extra_bonus: int = 0
    landed: bool = False  # it has only just been locked
    doubtful: bool = False
    advised: bool = False
    picking: bool = False


class UpperBonus(NamedTuple):
    left: int  # points still missing
    line: str
    brief: str  # the same, for the sheet
    share: float
    in_play: bool


@dataclass(frozen=True, kw_only=True)
class CardView:
    game: int
    seat: int
    colour: int
    upper: tuple[Cell, ...]
    lower: tuple[Cell, ...]
    patterns: tuple[tuple[str, str], ...]  # the pattern and value of each lower box
    upper_bonus: UpperBonus
    total: str
    rival: dict[str, Cell] | None  # the other card of a match for two


def card_view(scene: Scene) -> CardView:
    match, text, (game, seat) = scene.match, scene.text, scene.shown
    cells, split, rival = cells_of(scene, game, seat), len(match.rule_set.upper), None
    if len(match.seats) == 2:
        rival = {cell.key: cell for cell in cells_of(scene, game, 1 - seat)}
    return CardView(
        game=game,
        seat=seat,
        colour=scene.colours[seat],
        upper=cells[:split],
        lower=cells[split:],
        patterns=tuple((box.pattern, _value(scene, box)) for box in match.rule_set.lower),
        upper_bonus=upper_bonus_of(scene, game, seat),
        total=text("Total") + f" {match.games[game].totals(seat).total}",
        rival=rival,
    )


def cells_of(scene: Scene, game: int, seat: int) -> tuple[Cell, ...]:
    """A game that has not begun gives an empty card."""
    match, text = scene.match, scene.text
    turns = {turn.box: turn for turn in match.games[game].turns_of(seat)} if game < len(match.games) else {}
    in_play = scene.in_play(game, seat)
    dice = match.hand.dice if in_play else None
    card = match.card
    options = card.options(dice) if dice else {}
    extras = {key: card.extra_bonus(dice, key) for key in options} if dice and card.is_extra(dice) else {}
    landed = match.last_turn if scene.landed else None
    advised = scene.hints.box if dice and scene.hints and scene.live else None

    def cell(key: str, box: Box) -> Cell:
        name, turn, picking = scene.box_name(key), turns.get(key), in_play and key == scene.picking
        barred = (
            key not in options
            if dice
            else in_play and not (turn or match.game.end) and card.barred(None, box)
        )
        state: State = "locked" if turn else "barred" if barred else "preview" if dice else "open"
        points = turn.points if turn else options.get(key)
        extra_bonus = turn.extra_bonus if turn else extras.get(key, 0)
        doubtful = turn is not None and turn.doubtful
        said = [
            name,
            text(_SPOKEN[state], points=points),
            text("plus a bonus of {bonus}", bonus=extra_bonus) if extra_bonus else "",
            text("no longer follows from its dice") if doubtful else "",
            text("the coach’s choice") if key == advised else "",
        ]
        return Cell(
            key=key,
            name=name,
            state=state,
            points=points,
            shown="?" if picking else "" if points is None else str(points),
            label=", ".join(filter(None, said)),
            in_play=in_play,
            colour=scene.colours[seat],
            face=box.face,
            extra_bonus=extra_bonus,
            landed=turn is not None and turn is landed,
            doubtful=doubtful,
            advised=key == advised,
            picking=picking,
        )

    return tuple(cell(key, box) for key, box in match.rule_set.boxes.items())


def upper_bonus_of(scene: Scene, game: int, seat: int) -> UpperBonus:
    match, rules, text = scene.match, scene.match.rule_set, scene.text
    played = match.games[game]
    upper, paid = played.totals(seat)[:2]
    left = 0 if paid or not rules.bonus else max(rules.bonus_at - upper, 0)
    open_faces = sum(box.face for box in played.card(seat).open_boxes)
    line = brief = text("{left} more", left=left)
    if not rules.bonus:
        line = text("Upper total") + f" {upper}"
    elif paid:
        line = text("Upper bonus +{bonus}", bonus=paid)
    elif left > rules.dice * open_faces:
        line, brief = text("Upper bonus out of reach"), "0"
    elif open_faces == sum(FACES):
        line = text("{left} more for +{bonus}", left=left, bonus=rules.bonus)
    else:
        # Each face owes its share of the threshold. At 63, that is three of each.
        owed = ceil(rules.bonus_at * (sum(FACES) - open_faces) / sum(FACES))
        line += " · " + _pace(scene, upper - owed)
        brief = line if scene.wide and len(match.seats) <= 3 else brief
    return UpperBonus(left, line, brief, min(upper / rules.bonus_at, 1), scene.in_play(game, seat))


def _pace(scene: Scene, spare: int) -> str:
    text = scene.text
    if not spare:
        return text("on pace")
    return text("{n} ahead", n=spare) if spare > 0 else text(C_("pace", "{n} behind"), n=-spare)


def _value(scene: Scene, box: Box) -> str:
    return str(box.pays) if isinstance(box.pays, int) else scene.text("sum")
