"""The win that counts: that of the game, and in a match's last game that of the match."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..game import Game, Match
from ..rules import Card

Carried = tuple[tuple[int, int], ...]  # seats, each with its points from earlier games


class Race(NamedTuple):
    """Everyone who can win. Seats beyond the last card sit this game out, and have only `earlier` points."""

    seats: tuple[int, ...]
    cards: tuple[Card, ...]
    earlier: tuple[int, ...]


def decides_match(match: Match, game: int) -> bool:
    """Say whether this is the last of several games among several players."""
    return not match.solo and 0 < game == match.length - 1


def carried_into(match: Match, game: int) -> Carried:
    """Return the earlier games' points, if this game decides the match."""
    earlier = match.games[:game] if decides_match(match, game) else ()
    return tuple(replace(match, games=earlier).results.items())


def race_of(cards: dict[int, Card], carried: Carried = ()) -> Race:
    points = dict.fromkeys(cards, 0) | dict(carried)
    return Race(tuple(points), tuple(cards.values()), tuple(points.values()))


def race_at(match: Match, first: Iterable[int] = (), game: Game | None = None) -> Race:
    """Return the race in the game in play, or in an earlier state of it, with the `first` seats first."""
    game = game or match.game
    full = filter(game.is_full, range(len(match.seats)))  # such a card counts even if its player has left
    cards = {seat: game.card(seat) for seat in (*first, *match.playing, *full)}
    return race_of(cards, carried_into(match, match.game_index))
