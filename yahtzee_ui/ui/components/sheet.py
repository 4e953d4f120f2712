"""The Sheet view: the paper score pad."""

from collections.abc import Callable, Sequence
from functools import partial

from ...views.card import Cell
from ...views.sheet import Column, Tab
from .card import OnBox, box_look
from .elements import Button, Island, Live, Look, Tag, TurnButton, flag, grid, pressed


def sheet(columns: Sequence[Live[Column]], label: str, on_box: OnBox | None = None) -> None:
    """Without `on_box` it is only for reading."""
    cells = columns[0].value.cells
    rows = grid(rows=f"var(--head) repeat({len(cells)}, minmax(var(--row), 1fr))")
    tracks = f"minmax(max-content, 1.5fr) repeat({len(columns)}, minmax(var(--column), 1fr))"
    with Tag(
        "div", "sheet", look={**grid(tracks), "role": "group", "aria-label": label, "tabindex": 0}
    ) as pad:
        pad.draw({"data-short": flag(all(cell.state == "sum" for cell in cells))})
        with Island("column-of names", {**rows, "aria-hidden": "true"}):
            Tag("div", "head")
            for cell in cells:
                Tag("div", f"name {_kind(cell)}", cell.name, {"data-pips": cell.face or None})
        for column in columns:
            _column(column, rows, on_box)


def tabs(shown: Sequence[Tab], on_tab: Callable[[int | None], object]) -> None:
    with Tag("div", "choices tabs"):
        for tab in shown:
            Button(partial(on_tab, tab.game), "choice", tab.title, {"aria-pressed": pressed(tab.chosen)})


def _column(live: Live[Column], rows: Look, on_box: OnBox | None) -> None:
    def cell_at(index: int, cell: Cell) -> None:
        if on_box and cell.state != "sum":
            tap = on_box
            button = TurnButton(
                lambda turn: tap(live.value.game, live.value.seat, cell.key, turn), "box cell"
            )
            with button.follow(live, lambda view: box_look(view.cells[index])):
                Tag("span", "score").follow(live, lambda view: {"text": view.cells[index].shown})
        else:
            element = Tag("div", f"cell {_kind(cell)}", look={"role": "img"})
            element.follow(live, lambda view: _still_look(view.cells[index]))

    with Island("column-of", {**rows, "role": "group"}).follow(live, _column_look):
        Tag("div", "head").follow(live, _head_look)
        for index, cell in enumerate(live.value.cells):
            cell_at(index, cell)


def _kind(cell: Cell) -> str:
    return f"sum sum-{cell.key}" if cell.state == "sum" else "box"


def _column_look(column: Column) -> Look:
    return {"aria-label": column.title, "data-current": flag(column.in_play), "data-out": flag(column.note)}


def _head_look(column: Column) -> Look:
    return {"text": column.title, "title": column.title, "data-note": column.note or None}


def _still_look(cell: Cell) -> Look:
    if cell.state != "sum":
        return {**box_look(cell), "text": cell.shown, "tabindex": None}
    hook = {
        "data-show": "bonus-left" if cell.in_play else None,
        "data-value": cell.points if cell.in_play else None,
    }
    return {"text": cell.shown, "aria-label": cell.label, **hook}
