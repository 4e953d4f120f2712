"""Each rule set is solved on first need, once however many ask."""

import threading
from typing import TYPE_CHECKING

from ..rules import rule_set

if TYPE_CHECKING:
    from .solved import Solution

_solutions: dict[str, "Solution"] = {}
_progress: dict[str, float] = {}
_solving = threading.Lock()


def solution(rules: str) -> "Solution":
    """Blocks for a second or two the first time."""
    if rules not in _solutions:
        with _solving:
            if rules not in _solutions:
                from .solved import Solution

                _solutions[rules] = Solution(rule_set(rules), lambda done: _progress.update({rules: done}))
    return _solutions[rules]


def is_solved(rules: str) -> bool:
    return rules in _solutions


def progress(rules: str) -> float:
    """How far the solving has come, from 0 to 1."""
    return _progress.get(rules, 0.0)
