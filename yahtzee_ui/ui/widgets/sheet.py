"""The Sheet view: the paper score pad."""

from collections.abc import Callable
from functools import partial

from ...views.card import Cell
from ...views.sheet import Column, SheetView
from .card import OnBox, bonus_hook, box_props
from .elements import Button, Part, Props, StampedButton, Tag, flag, grid, pressed
from .people import mark


def sheet(part: Part, on_box: OnBox | None = None) -> None:
    """Draw the sheet. Without `on_box` it is only for reading."""
    first: SheetView = part.view
    cells = [cell for cell in first.columns[0].cells if not cell.column]
    across = 1 + max(cell.column for cell in first.columns[0].cells)
    rows = grid(rows=f"minmax(var(--head), max-content) repeat({len(cells)}, minmax(var(--row), 1fr))")
    tracks = grid(f"minmax(min-content, 1.5fr) repeat({len(first.columns)}, minmax(var(--column), 1fr))")

    def column(index: int) -> None:
        # Each has a view of its own, so that a key touches only one.
        part.inner(Part(partial(_column, rows=rows, on_box=on_box)), lambda view: view.columns[index])

    props = {"role": "group", "tabindex": 0, "data-short": flag(cells[0].key == "game")}
    props |= {"data-several": flag(across > 1), "style": f"--across:{across};--cards:{len(first.columns)}"}
    with part.bind(Tag("div", "sheet", props=props), props=lambda view: {"aria-label": view.title}):
        with Tag("div", "columns", props=tracks):
            with Tag("div", "column-of names", props={**rows, "aria-hidden": "true"}):
                Tag("div", "head")
                for cell in cells:
                    Tag("div", f"name {_kind(cell)}", cell.name, {"data-pips": cell.face or None})
            for index in range(len(first.columns)):
                column(index)
        if first.foot:
            part.bind(Tag("p", "sheet-foot"), "foot")


def sheet_shape(view: SheetView) -> object:
    return len(view.columns), [cell.name for cell in view.columns[0].cells], bool(view.foot)


def still_sheet(view: SheetView, on_box: OnBox | None = None) -> None:
    Part(partial(sheet, on_box=on_box)).view = view


def tabs(part: Part, on_tab: Callable[[int | None], object]) -> None:
    def tab(index: int) -> None:
        button = Button(lambda: on_tab(part.view[index].game), "choice", part.view[index].title)
        part.bind(button, props=lambda tabs: {"aria-pressed": pressed(tabs[index].chosen)})

    with Tag("div", "choices tabs"):
        for index in range(len(part.view)):
            tab(index)


def _column(part: Part, rows: Props, on_box: OnBox | None) -> None:
    def cell_at(index: int, cell: Cell) -> None:
        bind = partial(part.bind, of=lambda column: column.cells[index])
        if cell.state == "sum":
            bind(Tag("div", f"cell {_kind(cell)}", props={"role": "img"}), "shown", _sum_props)
            return
        if on_box:
            element: Tag = StampedButton(
                lambda stamp: on_box(part.view.game, part.view.seat, cell.key, stamp), "box cell"
            )
        else:
            element = Tag("div", "box cell", props={"role": "img"})
        with bind(element, props=partial(_box_props, on_box=on_box)):
            bind(Tag("span", "points"), "shown")

    with part.bind(Tag("div", "column-of", props={**rows, "role": "group"}), props=_column_props):
        with part.bind(Tag("div", "head"), props=_head_props):
            part.bind(Tag("span", "who"), "title", _mark_props)
        for index, cell in enumerate(part.view.cells):
            cell_at(index, cell)


def _kind(cell: Cell) -> str:
    return f"sum sum-{cell.key}" if cell.state == "sum" else "box"


def _column_props(column: Column) -> Props:
    return {
        "aria-label": column.title,
        "data-colour": column.colour,
        "data-current": flag(column.in_play),
        "data-out": flag(column.note),
    }


def _mark_props(column: Column) -> Props:
    return mark(column.title, column.colour) if column.is_person else {"data-mark": None, "data-colour": None}


def _head_props(column: Column) -> Props:
    return {"title": column.title, "data-note": column.note or None}


def _box_props(cell: Cell, on_box: OnBox | None) -> Props:
    useless = on_box and not cell.in_play and cell.state != "locked"
    return {**box_props(cell), "tabindex": -1 if useless else None}


def _sum_props(cell: Cell) -> Props:
    return {
        "aria-label": cell.label,
        "data-show": bonus_hook(cell.column) if cell.in_play else None,
        "data-value": cell.points if cell.in_play else None,
    }
