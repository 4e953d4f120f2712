"""The one way to ask the coach for slow work. It is done in a worker, so that no tap waits for it."""

import asyncio
import contextlib
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

from cachetools import LRUCache
from nicegui import background_tasks

from .. import coach

T = TypeVar("T")
Question = tuple[Callable[..., object], tuple[Hashable, ...]]

_solver = ThreadPoolExecutor(1, "solver")  # apart, so that a queue of rule sets holds up no other job
_workers = ThreadPoolExecutor(2, "coach")  # more would only take the interpreter from the taps
_waiting: list[tuple[str, bool]] = []  # for each caller, a rule set and whether play needs it


async def think(
    rules: str,
    job: Callable[..., T],
    *args: object,
    for_play: bool = False,
    on_progress: Callable[[float], object] = lambda share: None,
) -> T:
    """Return `job(*args)`, after solving the rule set if that is still to do.

    A solve is dropped once all who waited for it are cancelled, and gives way to one that play needs.
    """
    loop = asyncio.get_running_loop()
    _waiting.append((rules, for_play))
    try:
        while not coach.is_solved(rules):
            solve = loop.run_in_executor(_solver, _solve, rules)
            try:
                while not solve.done() and not coach.is_solved(rules):
                    on_progress(coach.progress(rules))
                    await asyncio.wait([solve], timeout=0.15)
            finally:
                if not solve.cancel():
                    solve.result()
    finally:
        _waiting.remove((rules, for_play))
    return await loop.run_in_executor(_workers, job, *args)


def _solve(rules: str) -> None:
    def wanted() -> bool:
        waiting = list(_waiting)
        urgent = [key for key, for_play in waiting if for_play and not coach.is_solved(key)]
        return rules in (urgent or [key for key, _ in waiting])

    with contextlib.suppress(coach.Unwanted):
        if wanted():
            coach.solution(rules, wanted)


class Answers:
    """`think` for one match's pages, which cannot wait: they draw without an answer, and ask again later.

    `on_answer` is called when an answer has arrived, and as a solve goes on.
    """

    def __init__(self, on_answer: Callable[[], object]) -> None:
        self._on_answer = on_answer
        self._known = LRUCache[Question, Any](32)
        self._rules = ""
        self._next: Question | None = None  # only the latest: pages ask again for what they still need
        self._task: asyncio.Task[None] | None = None

    def get(self, rules: str, job: Callable[..., T], *args: Hashable) -> T | None:
        """Return `job(*args)`, or None while it is being worked out."""
        if (job, args) in self._known:
            return cast(T, self._known[job, args])
        self._next = job, args
        if self._task and rules != self._rules:
            self._task.cancel()
        if not self._task or self._task.done() or self._task.cancelling():
            self._rules, self._task = rules, background_tasks.create(self._work(rules))
        return None

    def solving(self, rules: str) -> float | None:
        """Have the rule set solved. Return how far that has come, or None once it is done."""
        if coach.is_solved(rules):
            return None
        self._known.clear()  # or an earlier yes would stand for a table that has left memory since
        self.get(rules, coach.is_solved, rules)
        return coach.progress(rules)

    async def _work(self, rules: str) -> None:
        while question := self._next:
            self._next, (job, args) = None, question
            if question not in self._known:
                self._known[question] = await think(
                    rules, job, *args, for_play=True, on_progress=lambda _: self._on_answer()
                )
            self._on_answer()
