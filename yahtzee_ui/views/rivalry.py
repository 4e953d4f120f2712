"""A rivalry in words: a line for each figure, with the two people's values on either side."""

from collections.abc import Callable
from typing import NamedTuple

from ..stats.rivalry import Record, Rivalry, Side
from ..text import Text


class Figure(NamedTuple):
    shown: str = "–"
    leads: bool = False
    record: Record | None = None  # the game that it opens


def versus(text: Text, rivalry: Rivalry, yahtzees: str) -> list[tuple[Figure, str, Figure]]:
    """Return each figure's label between the two people's values. `yahtzees` is the rules' word for those."""

    def line(
        label: str, of: Callable[[Side], Record | float | None], shown: Callable[[float], str] = str
    ) -> tuple[Figure, str, Figure]:
        values = [of(side) for side in rivalry.sides]
        numbers = [value.points if isinstance(value, Record) else value for value in values]
        left, right = (
            Figure(shown(number), number > (other or 0), value if isinstance(value, Record) else None)
            if number is not None
            else Figure()
            for value, number, other in zip(values, numbers, numbers[::-1], strict=True)
        )
        return left, label, right

    lines = [
        line(text("Average"), lambda side: side.average, text.decimal),
        line(text("Best"), lambda side: side.best),
        line(text("Longest streak"), lambda side: side.longest_streak),
        line(text("Biggest win"), lambda side: side.biggest_win, "+{}".format),
        line(text("Months won"), lambda side: side.months),
        line(text("Closest game"), lambda side: side.closest, "+{}".format),
    ]
    if rivalry.sides[0].upper_bonus_rate is not None:
        lines.append(line(text("Upper bonus rate"), lambda side: side.upper_bonus_rate, text.percent))
        lines.append(line(yahtzees, lambda side: side.yahtzees))
    return lines


def streak_line(text: Text, rivalry: Rivalry, names: tuple[str, str]) -> str:
    if not rivalry.streak:
        return text("The last game was a tie")
    name, games = names[0 if rivalry.streak > 0 else 1], abs(rivalry.streak)
    return (
        text("Last win: {name}", name=name)
        if games == 1
        else text("{name}: {n} wins in a row", name=name, n=games)
    )
