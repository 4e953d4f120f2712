"""The Card view: one player's game, in two panes on one row grid."""

from collections.abc import Callable
from functools import partial
from math import ceil

from ...views.card import CardView, Cell, UpperBonus
from .elements import Part, Props, StampedButton, Tag, flag, grid
from .pictures import pattern

OnBox = Callable[[int, int, str, str], object]  # game, seat, box, stamp
MOST_ROWS = 9


def card(part: Part, on_box: OnBox) -> None:
    (_several_columns if part.view.heads else _one_column)(part, on_box)


def _box(part: Part, on_box: OnBox, pick: Callable[[CardView], Cell], classes: str, text: str = "") -> Tag:
    key = pick(part.view).key
    button = StampedButton(lambda stamp: on_box(part.view.game, part.view.seat, key, stamp), classes, text)
    return part.bind(button, props=box_props, of=pick)


def _several_columns(part: Part, on_box: OnBox) -> None:
    """Each row has its name once, and then a box for each column."""
    first: CardView = part.view
    across = len(first.heads)

    def box(half: str, index: int) -> None:
        def pick(view: CardView) -> Cell:
            return (view.upper if half == "upper" else view.lower)[index]

        if not (cell := pick(first)).column:
            props = {"data-pips": cell.face or None, "aria-hidden": "true"}
            Tag("div", "name", "" if cell.face else cell.name, props)
        with _box(part, on_box, pick, "box cell"):
            part.bind(Tag("span", "points"), "shown", of=pick)

    def pane(half: str, count: int) -> Tag:
        rows = count // across + (half == "upper")  # the bonuses have a row too
        tracks = grid(f"var(--name) repeat({across}, minmax(2rem, 1fr))", f"auto repeat({rows}, var(--row))")
        with Tag("div", f"half {half}", props=tracks) as element:
            for head in ("", *first.heads):
                Tag("b", text=head, props={"aria-hidden": "true"})
            for index in range(count):
                box(half, index)
        return element

    def bonus(column: int) -> None:
        bar = Tag("div", "upper-bonus", props={"role": "img"})
        part.bind(bar, "way", partial(_upper_bonus_props, column=column), lambda v: v.upper_bonuses[column])

    with part.bind(Tag("div", "card several", props={"style": f"--across:{across}"}), props=_card_props):
        with Tag("div", "halves"):
            with pane("upper", len(first.upper)):
                part.bind(Tag("div", "name", props={"aria-hidden": "true"}), "bonus_name")
                for column in range(across):
                    bonus(column)
            pane("lower", len(first.lower))
        part.bind(Tag("p", "card-sum"), "sum")


def _one_column(part: Part, on_box: OnBox) -> None:
    first: CardView = part.view

    def box(pick: Callable[[CardView], Cell], asks: tuple[str, str] | None = None) -> None:
        cell = pick(first)
        with _box(part, on_box, pick, "box box-row", cell.name).set_props({"data-pips": cell.face or None}):
            if asks:
                pattern(*asks)
            if first.rival:
                rival(cell.key)
            part.bind(Tag("span", "points"), "shown", of=pick)

    def rival(key: str) -> None:
        """Draw the other player's score. A tap on it corrects that, and must not lock the box around it."""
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
            part.bind(
                Tag("div", "upper-bonus", props={"role": "img"}),
                "line",
                _upper_bonus_props,
                lambda view: view.upper_bonuses[0],
            )
        for start in range(0, len(first.lower), count):
            with Tag("div", "pane", props=rows):
                for index in range(start, min(start + count, len(first.lower))):
                    lower(index)
                if len(first.lower) < start + count:
                    part.bind(Tag("div", "card-total"), "total")


def card_shape(view: CardView) -> object:
    return [cell.name for cell in view.lower], view.heads, view.patterns, view.rival is None


def bonus_hook(column: int) -> str:
    """A later column's hook is numbered as its boxes are."""
    return f"bonus-left.{column + 1}" if column else "bonus-left"


def box_props(cell: Cell) -> Props:
    """Return a box's attributes on the card and the sheet. Only the card in play has the `data-box` hook."""
    return {
        "data-box": cell.key if cell.in_play else None,
        "data-state": cell.state,
        # The box itself is styled by this, so that a preview restyles only its points.
        "data-closed": cell.state if cell.state in ("locked", "barred") else None,
        "data-points": "" if cell.points is None else cell.points,
        "data-extra": _badge(cell),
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
    return {
        "data-colour": cell.colour,
        "data-zero": flag(cell.points == 0),
        "data-extra": _badge(cell),
        "data-landed": flag(cell.landed),
    }


def _badge(cell: Cell) -> str | None:
    return f"+{cell.extra_bonus}" if cell.extra_bonus else None


def _upper_bonus_props(upper_bonus: UpperBonus, column: int = 0) -> Props:
    left, *_, label, share, in_play = upper_bonus
    return {
        "data-show": bonus_hook(column) if in_play else None,
        "aria-label": label,
        "data-value": left,
        "data-earned": flag(not left),
        "style": f"--share:{share:.0%}",
    }
