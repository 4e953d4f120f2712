"""The Card view: one player's game in two panes."""

from collections.abc import Callable

from ...views.card import CardView, Cell
from .elements import Island, Live, Look, Tag, TurnButton, flag, grid

OnBox = Callable[[int, int, str, str], object]  # game, seat, box, turn
ROW = 1.875  # the least height of a row, in rem


def card(live: Live[CardView], on_box: OnBox) -> None:
    def box(pick: Callable[[CardView], Cell]) -> None:
        cell = pick(live.value)
        button = TurnButton(
            lambda turn: on_box(live.value.game, live.value.seat, cell.key, turn), "box box-row"
        )
        button.draw({"text": cell.name, "data-pips": cell.face or None})
        with button.follow(live, lambda view: box_look(pick(view))):
            Tag("span", "points").follow(live, lambda view: {"text": pick(view).shown or "–"})

    def upper(index: int) -> None:
        box(lambda view: view.upper[index])

    def lower(index: int) -> None:
        box(lambda view: view.lower[index])

    view = live.value
    rows = max(len(view.upper) + 1, len(view.lower))
    with Island(
        "card", grid(columns="minmax(0, 45fr) minmax(0, 55fr)", rows=f"minmax({rows * ROW}rem, 1fr)")
    ):
        with Tag("div", "pane", look=grid(rows=f"repeat({len(view.upper) + 1}, minmax(0, 1fr))")):
            for index in range(len(view.upper)):
                upper(index)
            Tag("div", "bonus").follow(live, _bonus_look)
        with Tag("div", "pane", look=grid(rows=f"repeat({len(view.lower)}, minmax(0, 1fr))")):
            for index in range(len(view.lower)):
                lower(index)


def box_look(cell: Cell) -> Look:
    """What a box carries in both views. Only the card in play has the `data-box` hook."""
    return {
        "data-box": cell.key if cell.in_play else None,
        "data-state": cell.state,
        # The box itself is styled by this, so that a preview restyles only its points.
        "data-closed": cell.state if cell.state in ("locked", "barred") else None,
        "data-points": "" if cell.points is None else cell.points,
        "data-bonus": f"+{cell.bonus}" if cell.bonus else None,
        "data-fresh": flag(cell.fresh),
        "data-doubtful": flag(cell.doubtful),
        "data-advised": flag(cell.advised),
        "aria-label": cell.label,
        "tabindex": None if cell.in_play and cell.state != "locked" else -1,
    }


def _bonus_look(view: CardView) -> Look:
    bonus = view.bonus
    return {
        "text": bonus.line,
        "data-show": "bonus-left" if bonus.in_play else None,
        "data-value": bonus.left,
        "data-earned": flag(not bonus.left),
        "style": f"--share:{bonus.share:.0%}",
    }
