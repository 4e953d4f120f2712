"""A Yahtzee scoreboard. Only the names in `__all__` are public."""

from .coach import advise, expected_score, win_chances
from .rules import Card, Refused

__all__ = ["Card", "Refused", "advise", "expected_score", "win_chances"]
