"""Waiting for the coach without holding up play."""

import asyncio
from collections.abc import Callable

from .. import coach

_tasks: dict[str, asyncio.Task[object]] = {}


async def until_solved(rules: str, on_progress: Callable[[float], object]) -> None:
    """Solve in a worker thread, once however many pages wait. `on_progress` is last called when done."""
    if rules not in _tasks:
        _tasks[rules] = asyncio.create_task(asyncio.to_thread(coach.solution, rules))
        _tasks[rules].add_done_callback(lambda _: _tasks.pop(rules))
    task = _tasks[rules]
    while not task.done():
        await asyncio.wait([task], timeout=0.15)
        on_progress(coach.progress(rules))
    task.result()
