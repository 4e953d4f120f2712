"""Each rule set is solved on first need, once however many ask. Those used last stay in memory."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from cachetools import LRUCache

from ..rules import Reason, Refused, rule_set

if TYPE_CHECKING:
    from .solved import Solution

LAST_TURNS = 3  # In this many last turns a card plays to win, and its odds are exact.
MOST_IN_MEMORY = 8  # of 1 to 15 MB each


class Unwanted(Exception):
    """The solve was given up, because nobody waits for it any more."""


_solutions = LRUCache[str, "Solution"](MOST_IN_MEMORY)
_progress: dict[str, float] = {}
_solving, _memory = threading.Lock(), threading.Lock()


def solution(rules: str, wanted: Callable[[], bool] = lambda: True) -> "Solution":
    """Return the solved rule set, which may take seconds. Raise `Unwanted` if `wanted` turns false."""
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
                with _memory:
                    _solutions[rules] = found
            finally:
                _progress.clear()
        return found


def is_solved(rules: str) -> bool:
    """Say whether the rule set is in memory. Asking counts as a use, and so keeps it there longer."""
    return _at_hand(rules) is not None


def progress(rules: str) -> float:
    """Return how far the solving has come, from 0 to 1."""
    return 1.0 if _at_hand(rules) else _progress.get(rules, 0.0)


def need_coach(rules: str) -> None:
    if not rule_set(rules).has_coach:
        raise Refused(
            Reason.NO_COACH, f"{rules} has no coach, as its solution would take hundreds of megabytes"
        )


def _at_hand(rules: str) -> "Solution | None":
    with _memory:
        return _solutions.get(rules)
