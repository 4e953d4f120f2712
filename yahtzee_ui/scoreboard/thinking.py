"""The coach's slower answers. They are worked out in a worker, so that no tap waits for them."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

from nicegui import background_tasks

from ..coach.recent import Recent
from .solving import until_solved
from .state import GameState

T = TypeVar("T")
Question = tuple[Callable[..., object], tuple[Hashable, ...]]

_workers = ThreadPoolExecutor(2, "coach")  # more would only take the interpreter from the taps


async def think(rules: str, job: Callable[..., T], *args: object, for_table: bool = False) -> T:
    await until_solved(rules, lambda _: None, for_table)
    return await asyncio.get_running_loop().run_in_executor(_workers, job, *args)


class Thinking:
    """For one table. Each question is worked out once, however many of its pages ask."""

    def __init__(self, state: GameState) -> None:
        self._state = state
        self._answers = Recent[Question, tuple[Any]](32)
        self._next: tuple[str, Question] | None = None
        self._task: asyncio.Task[None] | None = None

    def answer(self, job: Callable[..., T], *args: Hashable) -> T | None:
        """None until it is known. `GameState.answers` then rises, and pages ask for what they still need."""
        if known := self._answers.get((job, args)):
            return cast(T, known[0])
        self._next = self._state.match.rules, (job, args)
        if not self._task or self._task.done():
            self._task = background_tasks.create(self._work())
        return None

    async def _work(self) -> None:
        while self._next:
            (rules, question), self._next = self._next, None
            if not self._answers.get(question):
                self._answers.put(question, (await think(rules, question[0], *question[1], for_table=True),))
            self._state.answers += 1
