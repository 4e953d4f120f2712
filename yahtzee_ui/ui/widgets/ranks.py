"""A ranking that can be read across a room, and the pages that a TV turns when there is too much for one."""

from collections.abc import Callable, Sequence
from itertools import count
from operator import itemgetter

from nicegui import ui

from ...views.night import Rank
from .elements import Part, Props, Tag, flag
from .people import mark

RANKS_ON_A_PAGE = 24
SECONDS_A_PAGE = 8
LONG_NAME = 15  # A longer one is set in smaller type.


def paged(classes: str, most: int, item: Callable[[Part, int], Tag], turns: bool = True) -> Part:
    """Return a list for the items of its view. A large screen shows `most` at a time, on even pages."""
    items: list[Tag] = []
    ticks = count(1)

    def show(tick: int) -> int:
        pages = -(-len(items) // most) or 1
        size = -(-len(items) // pages)
        size += size % 2
        for index, each in enumerate(items):
            each.set_props({"data-away": flag(turns and index // size != tick % pages)})
        return size

    def draw(part: Part) -> None:
        with Tag("ol", classes) as whole:
            items[:] = [item(part, index) for index in range(len(part.view))]
        whole.set_props({"style": f"--rows:{show(0) // 2}", "data-few": flag(len(items) <= most // 3)})

    if turns:
        ui.timer(SECONDS_A_PAGE, lambda: show(next(ticks)), immediate=False)
    return Part(draw, len)


def rank_list(playing: str = "", turns: bool = True) -> Part:
    """Return a list whose view is a sequence of `Rank`. `playing` labels points that may still change."""

    def props(rank: Rank) -> Props:
        return {
            "data-place": rank.place,
            "data-name": rank.name,
            "data-value": rank.value,
            "data-long": flag(len(rank.name) > LONG_NAME),
            "data-top": flag(rank.is_top),
            "data-playing": flag(rank.is_playing),
        }

    def row(part: Part, index: int) -> Tag:
        its: Callable[[Sequence[Rank]], Rank] = itemgetter(index)
        with part.bind(Tag("li"), props=props, of=its) as line:
            part.bind(Tag("span", "who"), "name", lambda rank: mark(rank.name, rank.colour), its)
            part.bind(Tag("small"), "note", of=its)
            part.bind(Tag("span", "trend"), "trend", of=its)
            Tag("i", props={"role": "img", "aria-label": playing, "title": playing})
            part.bind(Tag("b"), "value", of=its)
        return line

    return paged("ranks", RANKS_ON_A_PAGE, row, turns)
