"""Many phones at once."""

import asyncio
import os
import signal
import time
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random
from statistics import quantiles

import psutil

from tests.benchmarks.servers import APPS, cpu_seconds, running
from tests.benchmarks.simulated import Simulated, steps_of
from tests.notation import GOOD_GAME

CROWDS, SEATS = [int(each) for each in os.environ.get("PHONES", "250,500,1000").split(",")], 4
TAPS, SECONDS_APART = 30, 2
TURNS = GOOD_GAME[:6]
TOTAL = 45  # after the five turns that every phone completes


def crowd():
    for count, (name, script) in product(CROWDS, [("floor", "floor.py"), *APPS.items()]):
        with running(script) as server:
            figures = asyncio.run(_crowd(server, count, bare=name == "floor"))
            print(f"{name}, {count} phones: {figures}", flush=True)


async def _crowd(server, count, bare):
    process = psutil.Process(server.process.pid)
    empty = process.memory_info().rss
    tables = await _arrive(server.url, count, 0 if bare else count // 5 // SEATS)
    times, random = [], Random(1)

    async def tap(phones, phone, step):
        if bare:
            return await phone.tap("key", 1, lambda: phone.read("taps"))
        await phone.wait(lambda: len({each.read("show", "player", "value") for each in phones}) == 1)
        return await phone.step(step)

    async def play(phones, taps, start):
        """Only the phone whose turn it is taps, so a table taps as often as all its phones would."""
        with suppress(TimeoutError):  # The table gives up, and the rest of its taps count as lost.
            for number, (phone, step) in enumerate(taps):
                await asyncio.sleep(start + number * SECONDS_APART / len(phones) - time.perf_counter())
                times.append(await tap(phones, phone, step))

    plans = []
    for phones in tables:
        taps = [(phone, step) for turn in TURNS for phone in phones for step in steps_of([turn])]
        ahead = random.randrange(6)  # so that the tables do not all lock a box in the same second
        for phone, step in taps[:ahead]:
            await tap(phones, phone, step)
        plans.append((phones, taps[ahead:][: TAPS * len(phones)]))

    start, cpu = time.perf_counter(), cpu_seconds(server)
    await asyncio.gather(*(play(*plan, start + random.random() * SECONDS_APART) for plan in plans))
    cpu, taken = cpu_seconds(server) - cpu, time.perf_counter() - start
    each = (process.memory_info().rss - empty) / count
    phones = [phone for table in tables for phone in table]
    await asyncio.sleep(1)  # until the last lock has reached the rest of its table
    totals = Counter(phone.read("show", "total", "value") for phone in phones)
    await asyncio.gather(*(phone.close() for phone in phones))
    assert bare or len(times) < count * TAPS or totals == {TOTAL: count}, totals
    cuts = quantiles(times, n=100)
    return (
        f"{len(times)} of {count * TAPS} taps answered;"
        f" p50 {cuts[49] * 1000:.1f} ms, p95 {cuts[94] * 1000:.1f} ms;"
        f" {cpu / taken:.2f} cores, {cpu / len(times) * 1000:.2f} ms of CPU a tap;"
        f" {each / 1e6:.2f} MB a phone"
    )


async def _arrive(url, count, shared):
    door = asyncio.Semaphore(5)

    async def table(seats):
        async with door:
            host = Simulated(url)
            if seats == 1:
                return [await host.open()]
            await host.start("players=A,B,C,D")
            await host.tap("action", "menu")
            await host.tap("action", "share")
            path = "/table/" + host.read("show", "table-url", "value").rsplit("/", 1)[1]
            await host.tap("action", "cancel")
            guests = [Simulated(url) for _ in range(1, seats)]
            for seat, guest in enumerate(guests, 1):
                await guest.open(path)
                await guest.tap("seat", seat)
                await guest.open(path)
                guest.news = host.news  # a turn waits until every phone has heard of the last
            return [host, *guests]

    return await asyncio.gather(*map(table, [SEATS] * shared + [1] * (count - SEATS * shared)))


def churn():
    with running("counted.py") as server:
        asyncio.run(_churn(server))
        time.sleep(45)  # for the scoreboards to close
        server.process.send_signal(signal.SIGUSR1)
        time.sleep(3)
        print(f"45 s later, {server.output.splitlines()[-1]}")


async def _churn(server):
    async def play(phones):
        for step in steps_of(TURNS[:1]):
            await phones[0].step(step)
        await asyncio.gather(*(phone.close() for phone in phones))

    process, megabytes = psutil.Process(server.process.pid), []
    for _ in range(20):
        pace = asyncio.create_task(asyncio.sleep(8))
        await asyncio.gather(*map(play, await _arrive(server.url, 100, 5)))
        await pace
        megabytes.append(round(process.memory_info().rss / 1e6))
    print(f"MB after each round of 100 phones: {megabytes}")
