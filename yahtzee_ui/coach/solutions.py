"""Each rule set is solved on first need, once however many ask. Those used last stay in memory."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..rules import Reason, Refused, rule_set
from .recent import Recent

if TYPE_CHECKING:
    from .solved import Solution

MOST_IN_MEMORY = 8  # of 1 to 15 MB each


class Unwanted(Exception):
    """The solve was given up, because nobody waits for it any more."""


class _Promised(threading.local):
    """The solution for which `is_solved` last said yes in this thread. Another thread may evict it."""

    def __init__(self) -> None:
        self.solutions: dict[str, Solution] = {}


_solutions = Recent[str, "Solution"](MOST_IN_MEMORY)
_promised = _Promised()
_progress: dict[str, float] = {}
_solving = threading.Lock()


def solution(rules: str, wanted: Callable[[], bool] = lambda: True) -> "Solution":
    """Blocks for a second or two the first time. Raises `Unwanted` if `wanted` turns false meanwhile."""
    if found := _at_hand(rules):
        return found

    def report(done: float) -> None:
        if done < 1 and not wanted():
            raise Unwanted
        _progress[rules] = done

    need_coach(rules)
    with _solving:
        if not (found := _at_hand(rules)):
            from .solved import Solution

            try:
                found = Solution(rule_set(rules), report)
                _solutions.put(rules, found)
            finally:
                _progress.clear()
        return found


def is_solved(rules: str) -> bool:
    """After a yes, this thread can use the rule set without a solve, until it asks about another."""
    if found := _at_hand(rules):
        _promised.solutions = {rules: found}
    return found is not None


def progress(rules: str) -> float:
    """How far the solving has come, from 0 to 1."""
    return 1.0 if _at_hand(rules) else _progress.get(rules, 0.0)


def need_coach(rules: str) -> None:
    if not rule_set(rules).has_coach:
        raise Refused(Reason.NO_COACH, f"{rules} has no coach, as its table would take hundreds of megabytes")


def _at_hand(rules: str) -> "Solution | None":
    return _solutions.get(rules) or _promised.solutions.get(rules)
