"""A match and the actions that change it. Pure and immutable."""

from .apply import apply
from .hand import Hand, Roll
from .match import LENGTHS, WAYS, End, Game, Match, Seat, Turn, Waiting, Way, new_match
from .names import MOST_NAME_LENGTH, MOST_PLAYERS, clean_name, clean_names
from .sharing import Sharing

__all__ = [
    "LENGTHS",
    "MOST_NAME_LENGTH",
    "MOST_PLAYERS",
    "WAYS",
    "End",
    "Game",
    "Hand",
    "Match",
    "Roll",
    "Seat",
    "Sharing",
    "Turn",
    "Waiting",
    "Way",
    "apply",
    "clean_name",
    "clean_names",
    "new_match",
]
