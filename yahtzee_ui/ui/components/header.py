"""The top of the play screen."""

from collections.abc import Callable

from ...views.header import Chip
from .elements import Button, Island, Part, Props, Tag, flag, grid, pressed


def headline(part: Part) -> None:
    def game() -> None:
        line = Tag("span", props={"data-show": "game"}).bind_text_from(
            part, "view", lambda view: view.game_line
        )
        line.bind_props_from(part, "view", lambda view: {"data-value": view.game})

    with Tag("div", "headline"):
        with Tag("h1", props={"data-show": "player"}) as heading:
            heading.bind_props_from(part, "view", lambda view: {"data-value": view.player})
            Tag("span", "who").bind_text_from(part, "view", lambda view: view.title)
            if part.view.solo:
                game()
        with Tag("p"):
            if not part.view.solo:
                game()
            Tag("span").bind_text_from(part, "view", lambda view: view.round_line)
            best = Tag("span", props={"data-show": "best"}).bind_text_from(
                part, "view", lambda view: view.best_line
            )
            best.bind_props_from(part, "view", lambda view: {"data-value": view.best or ""})
            Tag("span", "rules").bind_text_from(part, "view", lambda view: view.rules)


def strip(part: Part, on_chip: Callable[[int, int], object]) -> None:
    def chip(index: int) -> None:
        with Island("chip-holder"):
            button = Button(lambda: on_chip(part.view[index].game, part.view[index].seat), "chip")
        with button.bind_props_from(part, "view", lambda chips: _chip_props(chips[index])):
            Tag("span", "chip-name").bind_text_from(part, "view", lambda chips: chips[index].title)
            total = Tag("b").bind_props_from(part, "view", lambda chips: _total_props(chips[index]))
            total.bind_text_from(
                part, "view", lambda chips: "–" if chips[index].total is None else str(chips[index].total)
            )
            aside = Tag("small").bind_text_from(part, "view", lambda chips: chips[index].aside)
            aside.bind_props_from(part, "view", lambda chips: _aside_props(chips[index]))

    count = len(part.view)
    with Tag("div", "strip", props={**grid(f"repeat({count}, minmax(2.5rem, 1fr))"), "data-count": count}):
        for index in range(count):
            chip(index)


def _chip_props(chip: Chip) -> Props:
    return {
        "aria-label": chip.label,
        "aria-pressed": pressed(chip.shown),
        "disabled": chip.total is None,
        "title": chip.title,
        "data-colour": chip.colour,
        "data-lit": flag(chip.lit),
        "data-out": flag(chip.out),
        "data-mine": flag(chip.mine),
        "data-standing": chip.standing,
    }


def _aside_props(chip: Chip) -> Props:
    hook = "chance" if chip.in_play and chip.chance is not None else None
    return {"data-brief": chip.brief or None, "data-show": hook, "data-value": chip.chance}


def _total_props(chip: Chip) -> Props:
    return {"data-show": "total" if chip.in_play else None, "data-value": chip.total}
