"""Which lines are of one game."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from ...game import name_key
from .plan import Line


def grouped(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield each game's lines. A game goes on until a name comes again, unless they are sorted by name."""
    groups, is_all_by_name = defaultdict[object, list[Line]](list), bool(_runs_of_names(lines))
    for line in lines:
        groups[line.group].append(line)
    for group in groups.values():
        # Within a day it takes more to say that they are sorted: everyone has to have as many lines.
        is_by_name = is_all_by_name or len(set(_runs_of_names(group))) == 1
        games, lines_of_name, seated = defaultdict[int, list[Line]](list), Counter[str](), set[str]()
        for line in group:
            name = name_key(line.name)
            if name in seated:
                seated = set()
            number = lines_of_name[name] if is_by_name else len(games) - bool(seated)
            games[number].append(line)
            seated.add(name)
            lines_of_name[name] += 1
        yield from games.values()


def _runs_of_names(lines: list[Line]) -> list[int]:
    """Return how many lines each name has if they are sorted by name, and the first has several."""
    names = [name_key(line.name) for line in lines]
    if len(names) < 2 or names[0] != names[1]:
        return []
    runs = [len(list(run)) for _, run in groupby(names)]
    return runs if len(runs) == len(set(names)) else []
