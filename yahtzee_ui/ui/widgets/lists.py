"""Tables of names and numbers."""

from collections.abc import Iterable, Mapping, Sequence

from ...views.news import PastTurn
from ...views.result import Line
from .elements import Tag, flag, link
from .people import mark, who
from .pictures import dice_row, with_dice


def ranking(lines: Sequence[Line]) -> None:
    with Tag("ol", "ranking"):
        for line in lines:
            props = {
                "data-top": flag(line.top),
                "data-colour": line.colour,
                "style": f"--share:{line.share:.0%}",
            }
            with Tag("li", props=props):
                Tag("span", "rank", line.rank)
                Tag("span", "who", line.name, mark(line.name, line.colour) if line.is_person else None)
                Tag("small", text=line.note)
                Tag("b", text=line.total)


def turn_list(turns: Sequence[PastTurn]) -> None:
    with Tag("ol", "last-turns"):
        for turn in turns:
            with Tag("li", props={"data-colour": turn.colour}):
                if turn.name:
                    who(f"{turn.name} · {turn.box}", turn.colour)
                else:
                    Tag("span", "who", turn.box)
                if turn.dice:
                    dice_row(turn.dice)
                Tag("b", text=turn.points)


def figures(pairs: Iterable[tuple[str, str]], links: Mapping[str, str] = {}) -> None:
    """Draw each name over its figure. `links` has an address for each name whose figure opens a page."""
    with Tag("dl", "figures"):
        for name, value in pairs:
            with Tag("div", "panel felt" if name in links else "panel"):
                Tag("dt", text=name)
                with Tag("dd", text="" if name in links else value):
                    if name in links:
                        link(links[name], value, "opens")


def link_row(address: str, name: str, value: str, note: str = "", colour: int | None = None) -> None:
    with link(address, "", "link-row opens", {"data-colour": colour}):
        Tag("span", "who", name, None if colour is None else mark(name, colour))
        if note:
            Tag("span", "note", note)
        Tag("b", text=value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with Tag("table", "list"):
        with Tag("thead"), Tag("tr"):
            for heading in headings:
                Tag("th", text=heading, props={"scope": "col"})
        with Tag("tbody"):
            for row in rows:
                with Tag("tr"):
                    for value in row:
                        with_dice("td", str(value))
