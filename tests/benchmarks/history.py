"""A long history must not slow play, nor its own pages much, and big jobs must leave other phones alone."""

import asyncio
import time
import uuid
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import cycle, product
from pathlib import Path
from random import Random
from statistics import median

import psutil

from tests.benchmarks.servers import APPS, cpu_seconds, running
from tests.benchmarks.simulated import simulated, steps_of
from tests.notation import GOOD_GAME, NOW, backup_of, finished
from yahtzee_ui.files.workbook import workbook_of

SIZES = (0, 1000, 10_000)
MOST = max(SIZES)
PAGES = (
    *("/history", "/history?player=Ann&rules=yahtzee", "/history?q=cat", "/history?q=nothing"),
    *(
        "/history?month=2026-01",
        "/history/standings",
        "/history/stats?player=Ann",
        "/history/rivals?a=Ann&b=Bob",
    ),
    *("/history/{match}", "/history/add", "/history/data", "/people"),
)
FLOOD = b"[]," * 10_000_000
_OPENING = b'{"format":"yahtzee-ui backup","version":1,"history":['
FLOODS = {
    "bare": (b"[", b"[]]"),
    "as a backup's history": (_OPENING, b"[]]}"),
    "inside one match": (_OPENING + b'{"match":[', b"[]]}]}"),
}


def history():
    asyncio.run(_history({size: _backup(size) for size in SIZES[1:]}))


def restore():
    asyncio.run(_on_a_server(partial(_restore, _backup(MOST))))


def spreadsheets():
    for (kind, data), (name, script) in product(_spreadsheets().items(), APPS.items()):
        print(f"{name}, {kind}:")
        asyncio.run(_on_a_server(partial(_in_and_out, data), script))


def floods():
    asyncio.run(_on_a_server(_floods))


async def _on_a_server(measure, *script):
    """`measure` gets a phone, and a function that times a job while another phone plays."""
    with running(*script) as server:
        async with simulated(server.url) as owner, simulated(server.url) as other:
            await measure(owner, partial(_beside, server, other), server)


async def _history(backups):
    """The backups are made first, because a phone that falls silent is hung up on."""
    async with AsyncExitStack() as stack:
        servers = {size: stack.enter_context(running()) for size in SIZES}
        phones = {size: await stack.enter_async_context(simulated(servers[size].url)) for size in SIZES}
        for size, data in backups.items():
            await _upload(phones[size], data, "Backup restored")
        await _taps(phones)
        # This comes first, because a new browser is turned away while many pages wait to connect.
        owner, other = phones[MOST], await stack.enter_async_context(simulated(servers[MOST].url))
        await _pages(phones)
        beside = partial(_beside, servers[MOST], other)
        for path in ("/history/backup.json", "/history/games.csv", "/history/games.xlsx"):
            await beside(path, _download(owner, path))
        await beside("Delete all, to the bin", _confirm(owner, "/history/clear", "Delete all"))


async def _restore(data, owner, beside, _):
    await beside("nothing else", asyncio.sleep(5))
    await beside(f"restoring {len(data) / 1e6:.0f} MB", _upload(owner, data, "Backup restored"))


async def _in_and_out(data, owner, beside, _):
    await beside(f"importing {MOST} games", _import(owner, data))
    await beside("their workbook", _download(owner, "/history/games.xlsx"))
    await beside("taking the import back", _confirm(owner, "/history/data", "Take back"))


async def _floods(owner, beside, server):
    process = psutil.Process(server.process.pid)
    for name, (start, end) in FLOODS.items():
        before = process.memory_info().rss
        await beside(f"refusing 30 MB of [], {name}", _upload(owner, start + FLOOD + end, "Not restored"))
        peak = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
        print(f"  peak memory: {(peak - before) / 1e6:.0f} MB more than the {before / 1e6:.0f} MB before")


async def _download(phone, path):
    response = await phone.http.get(phone.url + path, raise_for_status=True)
    print(f"{path} has {len(await response.read()) / 1e6:.1f} MB")


async def _taps(phones):
    keys, locks = ({size: [] for size in SIZES} for _ in range(2))
    for phone in phones.values():
        await phone.open()
    for _ in range(100):
        for size, phone in phones.items():
            *faces, lock = await _turn(phone)
            keys[size] += faces
            locks[size].append(lock)
    _compare("a key", keys, 0)
    _compare("a lock", locks, 0)


async def _pages(phones):
    for path in PAGES:
        times = {size: [] for size in SIZES[1:]}
        for _ in range(20):
            for size in times:
                start = time.perf_counter()
                url = phones[size].url + path.format(match=_id(0))
                await (await phones[size].http.get(url, raise_for_status=True)).read()
                times[size].append(time.perf_counter() - start)
        _compare(path, times, 1000)


async def _beside(server, phone, name, job):
    """Time a job, and the taps of a phone that plays on another scoreboard meanwhile."""
    job, start, taps = asyncio.create_task(job), time.perf_counter(), []
    ended, cpu = [], cpu_seconds(server)
    job.add_done_callback(lambda _: ended.append(time.perf_counter()))
    while not ended:
        taps += await _turn(phone, rest=0.05)
    await job
    print(
        f"{name}: {ended[0] - start:.1f} s, {cpu_seconds(server) - cpu:.1f} s of CPU; another phone's "
        f"{len(taps)} taps: median {median(taps) * 1000:.0f} ms, worst {max(taps) * 1000:.0f} ms",
        flush=True,
    )


async def _turn(phone, rest=0):
    """Key five dice, lock them and take it all back. Returns the times of the keys, then of the lock."""
    times = []
    for step in steps_of(GOOD_GAME[:1]):
        times.append(await phone.step(step))
        await asyncio.sleep(rest)
    await phone.tap("action", "undo")
    for _ in range(5):
        await phone.tap("key", "back")
    return times


async def _upload(phone, data, answer, path="/history/data"):
    await phone.upload(path, data)
    await _until(lambda: phone.with_text(answer))


async def _import(phone, data):
    """From choosing the file, through the preview, until the last game is in."""
    await _upload(phone, data, f"{MOST} games to add", "/history/import")
    await phone.click(phone.find("action", "accept"))
    await _until(lambda: phone.with_text(f"{MOST} games were added."))


async def _confirm(phone, path, button):
    await phone.open(path)
    await phone.click(phone.with_text(button))
    await phone.wait(partial(phone.find, "action", "accept"))
    await phone.click(phone.find("action", "accept"))
    await _until(lambda: phone.sent_on)


async def _until(condition):
    async with asyncio.timeout(600):
        while not condition():
            await asyncio.sleep(0.02)


def _backup(size):
    random = Random(1)
    kinds = [finished(random, names=names) for names in [["Ann"], ["Ann", "Bob"], ["Ann", "Bob", "Cat"]] * 5]

    def played(number, kind):
        at = NOW - timedelta(hours=size - number)
        games = tuple(replace(game, end=game.end._replace(at=at)) for game in kind.games)
        return replace(kind, id=_id(number), played=at, games=games)

    return backup_of(*map(played, range(size), cycle(kinds)))


def _id(number):
    return uuid.uuid5(uuid.NAMESPACE_OID, str(number)).hex


def _spreadsheets():
    """A game a day, since each date that differs has to be parsed."""
    random, headings = Random(1), ["Date", "Ann", "Bob"]
    rows = [(NOW - timedelta(days), *random.sample(range(120, 350), 2)) for days in range(MOST, 0, -1)]
    lines = [";".join(headings), *(f"{at:%d.%m.%Y};{ann};{bob}" for at, ann, bob in rows)]
    return {"CSV": "\r\n".join(lines).encode(), "a workbook": workbook_of("Games", headings, rows)}


def _compare(name, times, baseline):
    few, many = (median(times[size]) * 1000 for size in (baseline, MOST))
    print(f"{name}: {few:.1f} ms with {baseline} matches, {many:.1f} ms with {MOST}, {many / few:.2f}x")
