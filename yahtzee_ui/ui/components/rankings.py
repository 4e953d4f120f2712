"""Tables of names and numbers."""

from collections.abc import Iterable, Sequence

from ...views.result import Ranking
from .elements import Tag, flag


def ranking(view: Ranking) -> None:
    with Tag("section", "ranking"):
        if view.title:
            Tag("h3", text=view.title)
        with Tag("ol"):
            for line in view.lines:
                with Tag("li", look={"data-top": flag(line.first)}):
                    Tag("span", "place", line.place)
                    Tag("span", "who", line.name)
                    Tag("b", text=line.total)


def figures(pairs: Iterable[tuple[str, str]]) -> None:
    with Tag("dl", "figures"):
        for name, value in pairs:
            with Tag("div"):
                Tag("dt", text=name)
                Tag("dd", text=value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with Tag("table", "list"):
        with Tag("thead"), Tag("tr"):
            for heading in headings:
                Tag("th", text=heading, look={"scope": "col"})
        with Tag("tbody"):
            for row in rows:
                with Tag("tr"):
                    for value in row:
                        Tag("td", text=str(value))
