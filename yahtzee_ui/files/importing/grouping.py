"""Which lines are of one game."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, zip_longest

from ...game import name_key
from .plan import Line


def grouped(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield each game's lines."""
    groups, is_all_by_name = defaultdict[object, list[Line]](list), bool(_runs_of_names(lines))
    for line in lines:
        groups[line.group].append(line)
    for group in groups.values():
        # Within a day it takes more to say that they are sorted: everyone has to have as many lines.
        is_by_name = is_all_by_name or len(set(_runs_of_names(group))) == 1
        yield from _sorted_by_name(group) if is_by_name else _in_order_of_play(group)


def _in_order_of_play(lines: list[Line]) -> Iterator[list[Line]]:
    """Let each game go on until a name comes again."""
    game: dict[str, Line] = {}
    for line in lines:
        if (name := name_key(line.name)) in game:
            yield list(game.values())
            game = {}
        game[name] = line
    yield list(game.values())


def _sorted_by_name(lines: list[Line]) -> Iterator[list[Line]]:
    """Make the first game of everyone's first line, the second of their second, and so on."""
    by_name = defaultdict[str, list[Line]](list)
    for line in lines:
        by_name[name_key(line.name)].append(line)
    return ([line for line in game if line] for game in zip_longest(*by_name.values()))


def _runs_of_names(lines: list[Line]) -> list[int]:
    """Return how many lines each name has, or nothing unless they are sorted and the first has several."""
    names = [name_key(line.name) for line in lines]
    if len(names) < 2 or names[0] != names[1]:
        return []
    runs = [len(list(run)) for _, run in groupby(names)]
    return runs if len(runs) == len(set(names)) else []
