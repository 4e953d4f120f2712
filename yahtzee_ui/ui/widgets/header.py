"""The top of the play screen."""

from collections.abc import Callable
from functools import partial

from ...views.header import Chip, HeaderView
from .elements import Button, Island, Part, Props, Tag, flag, pressed, value_of
from .people import mark
from .pictures import logo


def headline(part: Part) -> None:
    def game(in_heading: bool) -> None:
        """Draw the game's name in one of its two places, so that the first score rebuilds nothing."""

        def props(view: HeaderView) -> Props:
            is_here = view.game_first == in_heading
            return {"data-show": "game" if is_here else None, "data-value": view.game}

        span = part.bind(Tag("span"), props=props)
        part.follow(span.set_text, lambda view: view.game_line if view.game_first == in_heading else "")

    part.bind(logo(), props=lambda view: {"hidden": not view.fresh or None})
    with Tag("div", "headline"):
        with part.bind(Tag("h1", props={"data-show": "player"}), props=value_of("player")):
            part.bind(Tag("span", "who"), "title")
            game(in_heading=True)
        with Tag("p"):
            part.bind(Tag("span"), "rules")
            game(in_heading=False)
            part.bind(Tag("span", "rules"), "house_rules")
            part.bind(Tag("span"), "round_line")
            part.bind(Tag("span", props={"data-show": "best"}), "best_line", value_of("best"))


def strip(part: Part, on_chip: Callable[[int, int], object]) -> None:
    def chip(index: int) -> None:
        bind = partial(part.bind, of=lambda chips: chips[index])
        with Island("chip-holder"):
            if len(part.view) == 1:  # there is no other card to look at
                holder = Tag("div", "chip", props={"role": "group"})
            else:
                holder = Button(lambda: on_chip(part.view[index].game, part.view[index].seat), "chip")
        with bind(holder, props=partial(_chip_props, is_button=isinstance(holder, Button))):
            bind(Tag("span", "chip-name"), "title", _mark_props)
            bind(Tag("b"), "total_line", _total_props)
            bind(Tag("small"), "aside", _aside_props)

    with Tag("div", "strip", props={"data-count": len(part.view)}):
        for index in range(len(part.view)):
            chip(index)


def _chip_props(chip: Chip, is_button: bool) -> Props:
    return {
        "aria-label": chip.label,
        "aria-pressed": pressed(chip.shown) if is_button else None,
        "disabled": chip.total is None or None,
        "title": chip.title,
        "data-colour": chip.colour,
        "data-lit": flag(chip.lit),
        "data-out": flag(chip.out),
        "data-mine": flag(chip.mine),
        "data-standing": chip.standing,
    }


def _mark_props(chip: Chip) -> Props:
    return mark(chip.title, chip.colour) if chip.is_person else {"data-mark": None, "data-colour": None}


def _aside_props(chip: Chip) -> Props:
    hook = "chance" if chip.in_play and chip.chance is not None else None
    return {"data-brief": chip.brief or None, "data-show": hook, "data-value": chip.chance}


def _total_props(chip: Chip) -> Props:
    hook = "total" if chip.in_play else None
    return {"data-show": hook, "data-value": chip.total, "data-long": flag(len(chip.total_line) > 3)}
