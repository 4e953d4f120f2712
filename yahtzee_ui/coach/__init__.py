"""Best play, chances of winning, reviews and the computer. NumPy is loaded only on first need.

Once `is_solved` has said yes, these are quick enough for the event loop: `expected_score`, `goal`,
`plays_to_win`, `points_needed`, and whatever takes rivals while it is given none. The rest need a worker.
"""

from .advice import Choice, advise, expected_score
from .chances import chance_to_beat, plays_to_win, points_needed, win_chances
from .computer import computer_choice
from .decisions import Decision, judge, judge_turn
from .goals import Goal, goal
from .review import Review, given_up, review
from .solutions import Unwanted, is_solved, progress, solution
from .swings import Course, Swing, course

__all__ = [
    "Choice",
    "Course",
    "Decision",
    "Goal",
    "Review",
    "Swing",
    "Unwanted",
    "advise",
    "chance_to_beat",
    "computer_choice",
    "course",
    "expected_score",
    "given_up",
    "goal",
    "is_solved",
    "judge",
    "judge_turn",
    "plays_to_win",
    "points_needed",
    "progress",
    "review",
    "solution",
    "win_chances",
]
