"""What a table waits for: taps while chances are being worked out, and the computer's turn."""

import asyncio
import time
from random import Random
from statistics import median

from tests.benchmarks.servers import running
from tests.benchmarks.simulated import simulated
from tests.notation import GOOD_GAME

SEATS, ROUNDS = 8, 6
BETWEEN_KEYS = 0.02  # seconds, so that a turn's keys fall while its chances are worked out


def thinking():
    with running() as server:
        for measure in (_without_chances, _with_chances, _computer):
            asyncio.run(_on_a_phone(server, measure))


async def _on_a_phone(server, measure):
    async with simulated(server.url) as phone:
        print(await measure(phone), flush=True)


async def _without_chances(phone):
    await phone.start(f"players={','.join('ABCDEFGH'[:SEATS])}")
    return "without chances: " + await _keys(phone, lambda: True)


async def _with_chances(phone):
    await phone.start(f"players={','.join('ABCDEFGH'[:SEATS])}")
    await phone.tap("action", "menu")
    await phone.choose("Rules and coach")
    await phone.choose("Chances of winning")
    return "with chances: " + await _keys(phone, lambda: phone.find("show", "chance"))


async def _keys(phone, is_ready):
    """The seats fill their boxes in different orders, so that no two cards share the work."""
    orders = [Random(seat).sample(GOOD_GAME, ROUNDS) for seat in range(SEATS)]
    keys, waits = [], []
    await phone.wait(is_ready)
    locked = time.perf_counter()
    for faces, box in (order[turn].split() for turn in range(ROUNDS) for order in orders):
        for face in faces:
            keys.append(await phone.step(face))
            await asyncio.sleep(BETWEEN_KEYS)
        await phone.wait(is_ready)
        waits.append(time.perf_counter() - locked)
        locked = time.perf_counter()
        await phone.step(box)
    return (
        f"{len(keys)} keys, median {median(keys) * 1000:.0f} ms, worst {max(keys) * 1000:.0f} ms; "
        f"ready for the next lock after {max(waits):.2f} s at most"
    )


async def _computer(phone):
    await phone.start("players=Ann&computer=best&games=1")
    turns = []
    for faces, box in map(str.split, GOOD_GAME[:-1]):
        for step in (*faces, box):
            await phone.step(step)
        start = time.perf_counter()
        await phone.wait(lambda: phone.read("show", "player", "value") == "Ann")
        turns.append(time.perf_counter() - start)
    return f"the computer's turn: median {median(turns):.1f} s, {min(turns):.1f} to {max(turns):.1f} s"
