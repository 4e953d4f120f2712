"""Waiting for the coach without holding up play."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .. import coach

# A thread of its own, so that a queue of rule sets cannot take up the workers that other jobs share.
_solver = ThreadPoolExecutor(1, "solver")
_waiting: list[tuple[str, bool]] = []  # for each caller, a rule set and whether a table needs it


async def until_solved(rules: str, on_progress: Callable[[float], object], for_table: bool = False) -> None:
    """Solve one rule set at a time, once however many pages wait. `on_progress` is last called when done.

    A solve is dropped, even half way, once all who waited for it are cancelled. It also gives way
    to one that a table needs, and starts again afterwards.
    """
    _waiting.append((rules, for_table))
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
        _waiting.remove((rules, for_table))
    on_progress(1.0)


def _solve(rules: str) -> None:
    def wanted() -> bool:
        waiting = list(_waiting)
        tables = [key for key, for_table in waiting if for_table and not coach.is_solved(key)]
        return rules in (tables or [key for key, _ in waiting])

    with contextlib.suppress(coach.Unwanted):
        if wanted():
            coach.solution(rules, wanted)
