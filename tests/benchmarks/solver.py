"""A cold solve beside the peer's, each a whole process; and the time of one piece of advice."""

import os
import subprocess
import sys
import tempfile
import time
from random import Random
from statistics import median

from tests.coach.cards import random_card
from tests.coach.peer import VARIANTS, Peer
from yahtzee_ui import advise
from yahtzee_ui.coach import solution

# The peak is read inside the process, because what `wait` reports includes its parent's.
PEAK = "print([line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line][0])"
# The most rolls, and the threshold that leaves the most positions to solve.
SLOWEST = {"yahtzee": "yahtzee:bonus_at=53,joker=forced,rolls=5", "yatzy": "yatzy:bonus_at=53,rolls=5"}


def solver():
    for rules in ("yahtzee", "yatzy"):
        peer = f"import yatzy_solver as y; y.Solver.build(y.Variant({VARIANTS[rules]!r}))"
        runs = [(*_cold(_solving(rules)), *_cold(peer)) for _ in range(3)]
        seconds, peak, peer_seconds, _ = map(median, zip(*runs, strict=True))
        speed = f"{peer_seconds / seconds:.1f}x faster"
        print(f"{rules}: {seconds:.2f} s in {peak:.0f} MB; the peer {peer_seconds:.2f} s; {speed}")
        slow, peak = map(median, zip(*(_cold(_solving(SLOWEST[rules])) for _ in range(3)), strict=True))
        print(f"{SLOWEST[rules]}: {slow:.2f} s in {peak:.0f} MB; {slow / seconds:.1f}x the plain one")

    solution("yahtzee")
    random, times = Random(1), []
    for _ in range(500):
        card, dice = random_card(random, "yahtzee"), random.choices(range(1, 7), k=5)
        start = time.perf_counter()
        advise(card, dice, 2)
        times.append((time.perf_counter() - start) * 1000)
    print(f"advice for a new position: median {median(times):.2f} ms, slowest {max(times):.2f} ms")


def peer():
    for rules in VARIANTS:
        theirs = Peer(rules)
        mean = theirs.solver.state_value("upper 0 | filled -")
        print(f"{rules}: the peer's mean is {mean:.4f}; choices differ by {theirs.widest_gap():.5f} at most")


def _solving(rules):
    return f"import yahtzee_ui as y; y.expected_score(y.Card({rules!r}))"


def _cold(code):
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        command = [sys.executable, "-c", f"{code}; {PEAK}"]
        kilobytes = subprocess.check_output(command, env=os.environ | {"XDG_CACHE_HOME": cache})
        return time.perf_counter() - start, int(kilobytes) * 1024 / 1e6
