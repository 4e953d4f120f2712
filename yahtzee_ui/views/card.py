"""The boxes of one card."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ..rules import Box
from ..stats import is_yahtzee
from ..text import N_
from .scene import Looking, Scene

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
    face: int = 0
    extra_bonus: int = 0
    landed: Literal["", "score", "yahtzee"] = ""  # it has only just been locked
    doubtful: bool = False
    advised: bool = False
    picking: bool = False


class UpperBonus(NamedTuple):
    left: int  # points still missing
    line: str
    share: float
    in_play: bool


class Rival(NamedTuple):
    """The other card of a match for two."""

    colour: int
    cells: dict[str, Cell]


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
    rival: Rival | None
    landing: int | None = None  # which turn of the game is landing on it


def card_view(scene: Scene) -> CardView:
    match, text, (game, seat) = scene.match, scene.text, scene.shown
    cells, split, rival = cells_of(scene, game, seat), len(match.rule_set.upper), None
    if len(match.seats) == 2:
        rival = Rival(scene.colours[1 - seat], {cell.key: cell for cell in cells_of(scene, game, 1 - seat)})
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


def landing_view(scene: Scene) -> CardView | None:
    """The card of whoever has just scored, which stays in sight for a moment before the next player's."""
    match = scene.match
    if match.solo:
        return None
    turns = match.game.turns
    seat = turns[-1].seat if turns else match.seat
    view = card_view(replace(scene, live=False, looking=Looking(match.game_index, seat)))
    return replace(view, landing=len(turns)) if scene.landed and seat != match.seat else view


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
            face=box.face,
            extra_bonus=extra_bonus,
            landed=("yahtzee" if is_yahtzee(turn, match.rule_set) else "score")
            if turn and turn is landed
            else "",
            doubtful=doubtful,
            advised=key == advised,
            picking=picking,
        )

    return tuple(cell(key, box) for key, box in match.rule_set.boxes.items())


def upper_bonus_of(scene: Scene, game: int, seat: int) -> UpperBonus:
    match, rules, text = scene.match, scene.match.rule_set, scene.text
    upper, paid = match.games[game].totals(seat)[:2] if game < len(match.games) else (0, 0)
    left = 0 if paid else max(rules.bonus_at - upper, 0)
    line = text("{left} more for +{bonus}", left=left, bonus=rules.bonus)
    if not rules.bonus:
        left, line = 0, text("Upper total") + f" {upper}"
    elif paid:
        line = text("Upper bonus +{bonus}", bonus=paid)
    return UpperBonus(left, line, min(upper / rules.bonus_at, 1), scene.in_play(game, seat))


def _value(scene: Scene, box: Box) -> str:
    return str(box.pays) if isinstance(box.pays, int) else scene.text("sum")
