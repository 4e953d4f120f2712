"""Chances of winning beside a simulation; and their time and memory at a table of eight."""

import re
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from tests.coach.cards import played_card
from yahtzee_ui import Card, win_chances
from yahtzee_ui.coach import course
from yahtzee_ui.game import Game, Turn

GAMES = 200_000
SEATS = range(8)


def chances():
    for rules in ("yahtzee", "yatzy"):
        for measure in (_after_each_lock, _from_cold):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(f"{rules}: {fresh.submit(measure, rules).result()}", flush=True)
    _errors()


def _errors():
    from tests.benchmarks.simulation import Simulation  # not in the processes whose memory is measured

    simulation = Simulation()
    for turns in (1, 5, 9):
        # As in a round, half have had their turn. Each card sits twice, its games paired in another order.
        cards = [played_card(seat, turns - seat % 2) for seat in range(4)]
        with ThreadPoolExecutor(2) as pool:
            once = list(
                pool.map(simulation.totals, cards, [GAMES] * 4, np.random.default_rng(turns).spawn(4))
            )
        cards, totals = cards * 2, np.array([*once, *(each[::-1] for each in once)])
        errors = []
        for seats in (seats for size in (2, 4, 8) for seats in combinations(SEATS, size)):
            top = totals[list(seats)] == totals[list(seats)].max(axis=0)
            simulated = (top / top.sum(axis=0)).mean(axis=1)
            errors += list(100 * abs(simulated - win_chances([cards[seat] for seat in seats])))
        print(f"round {turns}, 2 to 8 seats: off by {np.mean(errors):.2f} points, at most {max(errors):.2f}")


def _after_each_lock(rules):
    game = _game(rules)
    cards = [Card(rules)] * 8
    times = [_seconds(win_chances, cards)]
    for turn in game.turns:
        cards[turn.seat] = cards[turn.seat].with_score(turn.score)
        times.append(_seconds(win_chances, cards))
    return (
        f"empty cards {times[0]:.2f} s; after a lock, median {np.median(times):.2f} s, "
        f"slowest {max(times):.2f} s; then the course {_seconds(course, game, SEATS):.2f} s; {_peak():.0f} MB"
    )


def _from_cold(rules):
    """With the table solved and no chance yet known, as after a restart."""
    eight = _seconds(win_chances, [played_card(seat + 8, 1, rules) for seat in SEATS])
    whole = _seconds(course, _game(rules), SEATS)
    return f"eight new cards in round 2 {eight:.2f} s; a past game's course {whole:.2f} s; {_peak():.0f} MB"


def _game(rules):
    cards = [played_card(seat, rules=rules) for seat in SEATS]
    rounds = range(len(cards[0].scores))
    return Game(rules, tuple(Turn(seat, *cards[seat].scores[index]) for index in rounds for seat in SEATS))


def _seconds(job, *arguments):
    """Processor time: the work is done in one thread."""
    start = time.thread_time()
    job(*arguments)
    return time.thread_time() - start


def _peak():
    status = Path("/proc/self/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
