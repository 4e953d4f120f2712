"""Waiting for the coach without holding up play."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .. import coach

# A thread of its own, so that a queue of rule sets cannot take up the workers that other jobs share.
_solver = ThreadPoolExecutor(1, "solver")
_waiting: list[str] = []  # a rule set for each caller


async def until_solved(rules: str, on_progress: Callable[[float], object]) -> None:
    """Solve one rule set at a time, once however many pages wait. `on_progress` is last called when done.

    A solve is dropped, even half way, once all who waited for it are cancelled.
    """
    _waiting.append(rules)
    try:
        while not coach.is_solved(rules):
            job = asyncio.wrap_future(_solver.submit(_solve, rules))
            try:
                while not job.done() and not coach.is_solved(rules):
                    on_progress(coach.progress(rules))
                    await asyncio.wait([job], timeout=0.15)
            finally:
                if not job.cancel():
                    job.result()
    finally:
        _waiting.remove(rules)
    on_progress(1.0)


def _solve(rules: str) -> None:
    with contextlib.suppress(coach.Unwanted):
        coach.solution(rules, wanted=lambda: rules in _waiting)
