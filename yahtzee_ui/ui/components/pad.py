"""The sheet of the play screen, with its tabs."""

from collections.abc import Callable

from ...views.scene import Scene
from ...views.sheet import Column, Tab, column_view, sheet_view
from .card import OnBox
from .elements import Live, Tag
from .region import Region
from .sheet import sheet, tabs


class Pad:
    def __init__(self, on_box: OnBox, on_look: Callable[[int | None, int | None], object]) -> None:
        self._on_box = on_box
        self._facts: object = None
        self._shape: object = None
        self._columns: list[Live[Column]] = []  # each bound alone, so that a key touches only one
        with Tag("div", "region-pad"):
            self._tabs = Region[tuple[Tab, ...]](
                "tabs", lambda live: tabs(live.value, lambda game: on_look(game, None))
            )
            self._sheet = Tag("div", "region-sheet")

    def show(self, scene: Scene) -> None:
        match = scene.match
        facts = match.id, match.games, match.seats, match.seat, scene.looking
        if facts == self._facts:  # only the dice changed
            for live in self._columns:
                if live.value.in_play:
                    live.value = column_view(scene, match.game_index, match.seat)
            return
        self._facts = facts
        view = sheet_view(scene)
        self._tabs.show(view.tabs, view.tabs)
        shape = match.rules, len(view.columns), len(view.columns[0].cells)
        if shape == self._shape:
            for live, column in zip(self._columns, view.columns, strict=True):
                live.value = column
        else:
            self._shape, self._columns = shape, [Live(column) for column in view.columns]
            with self._sheet.clear():
                sheet(self._columns, scene.text("Score sheet"), self._on_box)
        self._sheet.client.run_javascript("scoreboard.showCurrent()")

    def empty(self) -> None:
        if self._columns:
            self._facts = self._shape = None
            self._columns = []
            self._tabs.empty()
            self._sheet.clear()
