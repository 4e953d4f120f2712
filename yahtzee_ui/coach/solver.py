"""Backward induction: the mean points still to come, under best play, from the start of every turn."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from .keeps import Rows, Values, before_rolling
from .scoring import Scoring

BATCH = 1024  # positions at a time: few enough to stay in the processor's cache
THREADS = min(os.cpu_count() or 1, 4)  # more would only queue for the interpreter lock


def solve(scoring: Scoring, report: Callable[[float], None]) -> Values:
    """Return the solved table. It counts the upper bonus as still to come until the card is full."""
    # Until it has freed one large block, glibc hands each batch's arrays back to the system and faults them
    # in again, which doubles the time.
    np.empty(8 << 20, np.uint8)
    table = np.zeros(scoring.shape, np.float32)
    all_rows = np.arange(len(table))
    filled = np.bitwise_count(all_rows & scoring.full)
    table[filled == scoring.rules.rounds, -1] = scoring.rules.bonus
    needed, hopeless = _worth_solving(scoring)

    def solve_batch(rows: Rows, uppers: Rows) -> None:
        rolls = scoring.stopping(scoring.values(table, rows * scoring.shape[1] + uppers))
        table[rows, uppers] = before_rolling(rolls, scoring.rules.rolls)

    with ThreadPoolExecutor(THREADS) as pool:
        for count in reversed(range(scoring.rules.rounds)):
            level = all_rows[filled == count]
            index, uppers = np.nonzero(needed[level])
            batches = -(-len(index) // BATCH)
            work = np.array_split(level[index], batches), np.array_split(uppers, batches)
            list(pool.map(solve_batch, *work))
            table[level] = np.where(hopeless[level], table[level, :1], table[level])
            report(float(np.mean(filled >= count)))
    return table


def _worth_solving(scoring: Scoring) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Return the positions to solve, and those that play like 0 because the bonus is out of reach."""
    rules = scoring.rules
    subtotals = np.arange(rules.bonus_at + 1)
    reachable = np.array([subtotals == 0])
    for box in rules.upper:  # each box doubles the rows: open, then filled
        steps = np.zeros((len(subtotals), len(subtotals)), bool)
        for points in box.holds:
            steps[subtotals, np.minimum(subtotals + points, rules.bonus_at)] = True
        reachable = np.concatenate([reachable, reachable @ steps])
    hopeless = subtotals + scoring.most_upper[:, None] < rules.bonus_at

    rows = np.arange(scoring.shape[0])
    upper_boxes = rows % len(reachable)
    needed = (reachable & (~hopeless | (subtotals == 0)))[upper_boxes]
    # An open Yahtzee box cannot hold 50.
    needed[(rows & scoring.fifty != 0) & (rows & scoring.bit.get(rules.yahtzee.key, 0) == 0)] = False
    return needed, hopeless[upper_boxes]
