"""Best play, chances of winning, reviews and the computer. NumPy is loaded only on first need.

Once `is_solved` has said yes, these are quick enough for the event loop: `expected_score`, `goal`,
`plays_to_win`, `points_needed`, and advice that does not play to win. The rest need a worker.
"""

from .advice import Choice, advise, choices_in, expected_score
from .chances import chance_to_beat, plays_to_win, points_needed, win_chances, with_upper_bonus
from .computer import computer_choice
from .decisions import Decision, judge, judge_turn
from .goals import Goal, goal
from .race import Race, carried_into, decides_match, race_at
from .review import Review, review, reviewable
from .solutions import Unwanted, is_solved, progress, solution
from .swings import Course, Swing, course
