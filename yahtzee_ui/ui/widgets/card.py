"""The Card view: one player's game, in two panes on one row grid."""

from collections.abc import Callable
from math import ceil

from ...views.card import CardView, Cell, UpperBonus
from .elements import Part, Props, StampedButton, Tag, flag, grid
from .pictures import pattern

OnBox = Callable[[int, int, str, str], object]  # game, seat, box, stamp
MOST_ROWS = 9


def card(part: Part, on_box: OnBox) -> None:
    first: CardView = part.view

    def box(pick: Callable[[CardView], Cell], asks: tuple[str, str] | None = None) -> None:
        cell = pick(first)
        element = StampedButton(
            lambda stamp: on_box(part.view.game, part.view.seat, cell.key, stamp), "box box-row", cell.name
        )
        with part.bind(element.set_props({"data-pips": cell.face or None}), props=box_props, of=pick):
            if asks:
                pattern(*asks)
            if first.rival:
                rival(cell.key)
            part.bind(Tag("span", "points"), "shown", of=pick)

    def rival(key: str) -> None:
        """The other player's score. A tap on it corrects that, and must not lock the box around it."""
        score = Tag("span", "rival", props={"aria-hidden": "true"})
        part.bind(score, "shown", _rival_props, of=lambda view: view.rival[key])
        score.when(
            "click",
            lambda stamp: on_box(part.view.game, 1 - part.view.seat, key, str(stamp)),
            js_handler="(event) => { event.stopPropagation(); emit(event.stamp) }",
        )

    def upper(index: int) -> None:
        box(lambda view: view.upper[index])

    def lower(index: int) -> None:
        box(lambda view: view.lower[index], first.patterns[index])

    # Lower boxes that would crowd one pane are spread over two.
    lower_panes = ceil(len(first.lower) / MOST_ROWS)
    count = max(len(first.upper) + 1, ceil(len(first.lower) / lower_panes))
    rows = grid(rows=f"repeat({count}, minmax(0, 1fr))")
    columns = f"minmax(0, var(--upper-pane)) repeat({lower_panes}, minmax(0, 55fr))"
    tracks = {"style": f"grid-template-columns:{columns};--rows:{count}", "data-panes": 1 + lower_panes}
    with part.bind(Tag("div", "panes card", props=tracks), props=_card_props):
        with Tag("div", "pane", props=rows):
            for index in range(len(first.upper)):
                upper(index)
            part.bind(Tag("div", "upper-bonus"), "line", _upper_bonus_props, of=lambda view: view.upper_bonus)
        for start in range(0, len(first.lower), count):
            with Tag("div", "pane", props=rows):
                for index in range(start, min(start + count, len(first.lower))):
                    lower(index)
                if len(first.lower) < start + count:
                    part.bind(Tag("div", "card-total"), "total")


def card_shape(view: CardView) -> object:
    return [cell.name for cell in view.lower], view.patterns, view.rival is None


def box_props(cell: Cell) -> Props:
    """What a box carries in both views. Only the card in play has the `data-box` hook."""
    return {
        "data-box": cell.key if cell.in_play else None,
        "data-state": cell.state,
        # The box itself is styled by this, so that a preview restyles only its points.
        "data-closed": cell.state if cell.state in ("locked", "barred") else None,
        "data-points": "" if cell.points is None else cell.points,
        "data-extra": f"+{cell.extra_bonus}" if cell.extra_bonus else None,
        "data-landed": flag(cell.landed),
        "data-doubtful": flag(cell.doubtful),
        "data-advised": flag(cell.advised),
        "data-picking": flag(cell.picking),
        "aria-label": cell.label,
    }


def _card_props(view: CardView) -> Props:
    # `data-duel` is the seat, and so the column, of the card in sight.
    return {"data-colour": view.colour, "data-duel": view.seat if view.rival else None}


def _rival_props(cell: Cell) -> Props:
    return {"data-colour": cell.colour, "data-zero": flag(cell.points == 0), "data-landed": flag(cell.landed)}


def _upper_bonus_props(upper_bonus: UpperBonus) -> Props:
    left, *_, share, in_play = upper_bonus
    return {
        "data-show": "bonus-left" if in_play else None,
        "data-value": left,
        "data-earned": flag(not left),
        "style": f"--share:{share:.0%}",
    }
