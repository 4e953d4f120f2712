"""A long history must not slow play, nor its own page much."""

import asyncio
import time
import uuid
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta
from random import Random
from statistics import median

from yahtzee_ui.store.folder import Folder

from tests.benchmarks.servers import running
from tests.benchmarks.simulated import simulated, steps_of
from tests.notation import GOOD_GAME, NOW, backup_of, finished
from yahtzee_ui.store import backup, links
from yahtzee_ui.store.history import History

SIZES = (0, 1000, 10_000)


def history():
    asyncio.run(_history())


async def _history():
    async with AsyncExitStack() as stack:
        servers = {size: stack.enter_context(running()) for size in SIZES}
        phones = {size: await stack.enter_async_context(simulated(servers[size].url)) for size in SIZES}
        for size, phone in phones.items():
            for step in steps_of(GOOD_GAME[:1]):
                await phone.step(step)
            await phone.hang_up()
            _fill(Folder(servers[size].data), size)
        for phone in phones.values():
            await phone.open()

        keys, locks = ({size: [] for size in SIZES} for _ in range(2))
        for _ in range(20):
            for size, phone in phones.items():
                for step in steps_of(GOOD_GAME[1:6]):
                    (keys if step.isdigit() else locks)[size].append(await phone.step(step))
                for _ in range(5):
                    await phone.tap("action", "undo", lambda phone=phone: phone.read("turn"))
                for _ in range(5):
                    await phone.tap("key", "back", lambda phone=phone: str(phone.elements))
        _compare("a key", keys, 0)
        _compare("a lock", locks, 0)
        for path, rounds in [
            ("/history", 30),
            ("/history?player=Ann&rules=yahtzee", 30),
            ("/history/stats", 5),
        ]:
            times = {size: [] for size in SIZES[1:]}
            for _ in range(rounds):
                for size in times:
                    start = time.perf_counter()
                    await (await phones[size].http.get(phones[size].url + path)).read()
                    times[size].append(time.perf_counter() - start)
            _compare(path, times, 1000)


def _fill(folder, size):
    random = Random(1)
    kinds = [finished(random, names=names) for names in [["Ann"], ["Ann", "Bob"], ["Ann", "Bob", "Cat"]] * 5]
    data = backup_of(
        *(
            replace(kinds[number % len(kinds)], id=uuid.uuid4().hex, played=NOW - timedelta(hours=number))
            for number in range(size)
        )
    )
    start = time.perf_counter()
    (board,) = links.boards(folder)
    History(folder, board.owner).merge(backup.read(data).rows)
    if size == max(SIZES):
        print(f"restoring {size} matches ({len(data) / 1e6:.0f} MB): {time.perf_counter() - start:.0f} s")


def _compare(name, times, baseline):
    few, many = median(times[baseline]) * 1000, median(times[max(SIZES)]) * 1000
    print(f"{name}: {few:.1f} ms with {baseline} matches, {many:.1f} ms with {max(SIZES)}, {many / few:.2f}x")
