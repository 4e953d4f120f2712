"""Best play for one card. NumPy is loaded only when a rule set is first solved."""

from .advice import Choice, advise, expected_score
from .solutions import Unwanted, is_solved, progress, solution

__all__ = ["Choice", "Unwanted", "advise", "expected_score", "is_solved", "progress", "solution"]
