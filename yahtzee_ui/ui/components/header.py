"""The top of the play screen."""

from collections.abc import Callable

from ...views.header import Chip, HeaderView
from .elements import Button, Island, Live, Look, Tag, flag, grid, pressed


def headline(live: Live[HeaderView]) -> None:
    with Tag("div", "headline"):
        heading = Tag("h1", look={"data-show": "player"})
        with heading.follow(live, lambda view: {"data-value": view.player, "data-named": flag(view.title)}):
            Tag("span", "who").follow(live, lambda view: {"text": view.title})
            progress = Tag("span", "progress", look={"data-show": "game"})
            progress.follow(live, lambda view: {"text": view.progress, "data-value": view.game})
        with Tag("p"):
            Tag("span", "rules").follow(live, lambda view: {"text": view.rules})
            best = Tag("span", "best", look={"data-show": "best"})
            best.follow(live, lambda view: {"text": view.best_line, "data-value": view.best or ""})


def strip(live: Live[tuple[Chip, ...]], on_chip: Callable[[int, int], object]) -> None:
    def chip(index: int) -> None:
        with Island("chip-holder"):
            button = Button(lambda: on_chip(live.value[index].game, live.value[index].seat), "chip")
        with button.follow(live, lambda chips: _chip_look(chips[index])):
            Tag("span", "chip-name").follow(live, lambda chips: {"text": chips[index].title})
            Tag("b").follow(live, lambda chips: _total_look(chips[index]))
            Tag("small").follow(live, lambda chips: {"text": chips[index].aside})

    count = len(live.value)
    with Island("strip", {**grid(f"repeat({count}, minmax(2.5rem, 1fr))"), "data-crowded": flag(count > 4)}):
        for index in range(count):
            chip(index)


def _chip_look(chip: Chip) -> Look:
    return {
        "aria-label": chip.label,
        "aria-pressed": pressed(chip.shown),
        "disabled": chip.total is None,
        "title": chip.title,
        "data-current": flag(chip.in_play),
        "data-out": flag(chip.out),
        "data-mine": flag(chip.mine),
    }


def _total_look(chip: Chip) -> Look:
    return {
        "text": "–" if chip.total is None else chip.total,
        "data-show": "total" if chip.in_play else None,
        "data-value": chip.total,
    }
