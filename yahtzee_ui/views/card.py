"""The boxes of one card."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from ..rules import FACES, Box, RuleSet, rule_set
from ..text import C_, N_, Text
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
    name: str  # of its row
    state: State
    points: int | None
    shown: str  # what is written in it
    label: str  # what a screen reader says
    in_play: bool = False
    colour: int = 0
    face: int = 0
    column: int = 0
    extra_bonus: int = 0
    landed: bool = False  # it has only just been locked
    doubtful: bool = False
    advised: bool = False
    picking: bool = False


class UpperBonus(NamedTuple):
    left: int  # points still missing
    line: str
    brief: str  # the same, for the sheet
    way: str  # the same, for one column of several
    label: str
    share: float
    in_play: bool


@dataclass(frozen=True, kw_only=True)
class CardView:
    game: int
    seat: int
    colour: int
    heads: tuple[str, ...]  # over the columns, if there are several
    upper: tuple[Cell, ...]  # row by row
    lower: tuple[Cell, ...]
    patterns: tuple[tuple[str, str], ...]  # the pattern and value of each lower row
    bonus_name: str
    upper_bonuses: tuple[UpperBonus, ...]
    sum: str  # how the columns and the extra bonuses make the total
    total: str
    rival: dict[str, Cell] | None  # the other card of a match for two


def card_view(scene: Scene) -> CardView:
    match, text, (game, seat) = scene.match, scene.text, scene.shown
    rules, played, cells, rival = match.rule_set, match.games[game], cells_of(scene, game, seat), None
    totals, columns = played.totals(seat), zip(played.column_totals(seat), rules.weights, strict=True)
    terms = [
        f"{column.total}×{weight}" if rules.weighted else str(column.total) for column, weight in columns
    ]
    terms += [str(totals.extra)] if totals.extra else []
    if len(match.seats) == 2 and rules.columns == 1:
        rival = {cell.key: cell for cell in cells_of(scene, game, 1 - seat)}
    return CardView(
        game=game,
        seat=seat,
        colour=scene.colours[seat],
        heads=heads_of(rules),
        upper=tuple(cell for cell in cells if cell.face),
        lower=tuple(cell for cell in cells if not cell.face),
        patterns=tuple((box.pattern, _value(scene, box)) for box in match.rule_set.lower),
        bonus_name=f"+{rules.bonus}" if rules.bonus else "=",
        upper_bonuses=tuple(upper_bonus_of(scene, game, seat, column) for column in range(rules.columns)),
        sum=" + ".join(terms) + f" = {totals.total}",
        total=text("Total") + f" {totals.total}",
        rival=rival,
    )


def heads_of(rules: RuleSet) -> tuple[str, ...]:
    """Head each column with its weight, or its number where all count once. A lone column has no head."""
    sign = "×" if rules.weighted else ""
    return tuple(f"{sign}{n + 1}" for n in range(rules.columns) if rules.columns > 1)


def cells_of(scene: Scene, game: int, seat: int) -> tuple[Cell, ...]:
    """Return one card's boxes, row by row. A game that has not begun gives an empty card."""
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
        turn, picking = turns.get(key), in_play and key == scene.picking
        barred = (
            key not in options
            if dice
            else in_play and not (turn or match.game.end) and card.barred(None, box)
        )
        state: State = "locked" if turn else "barred" if barred else "preview" if dice else "open"
        points = turn.points if turn else options.get(key)
        extra_bonus = turn.extra_bonus if turn else extras.get(key, 0)
        doubtful = turn is not None and turn.doubtful
        name, label = _words(text, match.rules, key, state, points, extra_bonus, doubtful, key == advised)
        return Cell(
            key=key,
            name=name,
            state=state,
            points=points,
            shown="?" if picking else "" if points is None else str(points),
            label=label,
            in_play=in_play,
            colour=scene.colours[seat],
            face=box.face,
            column=box.column,
            extra_bonus=extra_bonus,
            landed=turn is not None and turn is landed,
            doubtful=doubtful,
            advised=key == advised,
            picking=picking,
        )

    return tuple(cell(box.key, box) for row in match.rule_set.rows.values() for box in row)


@lru_cache(maxsize=10_000)
def _words(
    text: Text,
    rules: str,
    key: str,
    state: State,
    points: int | None,
    bonus: int,
    doubtful: bool,
    advised: bool,
) -> tuple[str, str]:
    """Return the name of a box's row, and what a screen reader says of the box."""
    said = [
        text.box(rules, key),
        text(_SPOKEN[state], points=points),
        text("plus a bonus of {bonus}", bonus=bonus) if bonus else "",
        text("no longer follows from its dice") if doubtful else "",
        text("the coach’s choice") if advised else "",
    ]
    return text.row(rules, rule_set(rules).boxes[key].row), ", ".join(filter(None, said))


def upper_bonus_of(scene: Scene, game: int, seat: int, column: int) -> UpperBonus:
    match, rules, text = scene.match, scene.match.rule_set, scene.text
    played = match.games[game]
    upper, paid = played.column_totals(seat)[column][:2]
    left = 0 if paid or not rules.bonus else max(rules.bonus_at - upper, 0)
    open_faces = sum(box.face for box in played.card(seat).open_boxes if box.column == column)
    line = brief = text("{left} more", left=left)
    way = f"{upper}/{rules.bonus_at}"
    if not rules.bonus:
        line, way = text("Upper total") + f" {upper}", str(upper)
    elif paid:
        line, way = text("Upper bonus +{bonus}", bonus=paid), f"+{paid}"
    elif left > rules.dice * open_faces:
        line, brief, way = text("Upper bonus out of reach"), "0", "–"
    elif open_faces == sum(FACES):
        line = text("{left} more for +{bonus}", left=left, bonus=rules.bonus)
    else:
        # Each face owes its share of the threshold. At 63, that is three of each.
        owed = ceil(rules.bonus_at * (sum(FACES) - open_faces) / sum(FACES))
        line += " · " + _pace(scene, upper - owed)
        brief = line if scene.wide and len(match.seats) <= 3 else brief
    label = text.in_column(match.rules, text("Upper bonus"), column) + f", {line}"
    brief = brief if rules.columns == 1 else way
    return UpperBonus(
        left, line, brief, way, label, min(upper / rules.bonus_at, 1), scene.in_play(game, seat)
    )


def _pace(scene: Scene, spare: int) -> str:
    text = scene.text
    if not spare:
        return text("on pace")
    return text("{n} ahead", n=spare) if spare > 0 else text(C_("pace", "{n} behind"), n=-spare)


def _value(scene: Scene, box: Box) -> str:
    return str(box.pays) if isinstance(box.pays, int) else scene.text("sum")
