"""A Yahtzee scoreboard. Only the names in `__all__` are public."""

from .rules import Card, Refused

__all__ = ["Card", "Refused"]
