import asyncio
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

from yahtzee_ui import Refused, coach
from yahtzee_ui.coach import cache, solved
from yahtzee_ui.coach.solutions import MOST_IN_MEMORY
from yahtzee_ui.rules import RULE_SETS, Card, rule_set
from yahtzee_ui.scoreboard.thinking import Answers, think

YACHT = RULE_SETS["yacht"]
UNUSED = count(1)


@pytest.fixture
def quick():
    """Gives the keys of rule sets that are solved in no time, and that no other test has left in memory."""
    bonus_at = next(UNUSED)
    return lambda number: f"yacht:bonus={number},bonus_at={bonus_at},rolls=1"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def solves(folder, monkeypatch):
    """The keys whose solve was begun, and those finished. `go` holds them up."""

    class Solves:
        def __init__(self):
            self.begun, self.finished, self.go = [], [], threading.Event()
            self.go.set()

        def solve(self, scoring, report, solve=solved.solve):
            self.begun.append(scoring.rules.key)
            assert self.go.wait(30)
            table = solve(scoring, report)
            self.finished.append(scoring.rules.key)
            return table

    watched = Solves()
    monkeypatch.setattr(solved, "solve", watched.solve)
    monkeypatch.setattr(cache, "read", lambda _: None)
    return watched


def load(rules=YACHT):
    """The mean, and whether it had to be solved."""
    reports = []
    return round(solved.Solution(rules, reports.append).expected(Card("yacht")), 3), bool(reports)


def test_the_second_start_reads_the_cache(folder):
    assert [load(), load()] == [(191.774, True), (191.774, False)]
    assert [path.name for path in folder.iterdir()] == ["yacht.npz"]


@pytest.mark.parametrize("damage", [lambda data: data[:1000], lambda data: data[:300] + b"oops" + data[304:]])
def test_a_damaged_table_is_solved_again(folder, damage):
    load()
    (folder / "yacht.npz").write_bytes(damage((folder / "yacht.npz").read_bytes()))
    assert load() == (191.774, True)


@pytest.mark.parametrize("change", [{"bonus": 50}, {"rolls": 2}, {"order": "down"}])
def test_changed_rules_are_solved_again(folder, change, quick):
    rules = rule_set(quick(1))
    assert load(rules)[0] != load(replace(rules, **change))[0]


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file in the way")
    assert load() == (191.774, True)


def test_the_folder_keeps_the_tables_used_last_under_names_that_windows_allows(folder, monkeypatch, quick):
    monkeypatch.setattr(cache, "MOST_FILES", 2)

    def solved_afresh(number):
        for path in folder.glob("*"):  # a file system's clock may be too coarse to tell them apart
            os.utime(path, (0, path.stat().st_mtime - 10))
        return load(rule_set(quick(number)))[1]

    assert list(map(solved_afresh, (1, 2, 1, 3, 1, 2))) == [True, True, False, True, False, True]
    assert [bool(re.fullmatch(r"[\w-]+\.npz", path.name)) for path in folder.iterdir()] == [True, True]


def test_many_askers_share_one_solve(solves, quick):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(coach.solution, [quick(1)] * 4))) == 1
    assert (solves.begun, coach.progress(quick(1))) == ([quick(1)], 1)


def test_memory_keeps_the_rule_sets_used_last(solves, quick):
    *keys, one_more = map(quick, range(1, MOST_IN_MEMORY + 2))
    for key in (*keys, keys[0], one_more):
        coach.solution(key)
    assert [key for key in (*keys, one_more) if not coach.is_solved(key)] == [keys[1]]


async def test_more_tables_than_memory_holds_are_each_solved_once(solves, quick):
    keys = list(map(quick, range(1, MOST_IN_MEMORY + 3)))
    assert await asyncio.gather(*(think(key, str, key) for key in keys)) == keys
    assert solves.begun == keys


async def test_a_table_is_told_of_answers_and_gives_up_the_rules_that_it_left(solves, monkeypatch, quick):
    monkeypatch.setattr("nicegui.background_tasks.create", asyncio.create_task)
    solves.go.clear()
    told = asyncio.Event()
    answers = Answers(told.set)
    assert answers.solving(quick(1)) == 0
    while not solves.begun:
        await asyncio.sleep(0.01)
    assert answers.get(quick(2), max, 1, 2) is None
    await asyncio.sleep(0.01)
    solves.go.set()
    while answers.get(quick(2), max, 1, 2) != 2:
        told.clear()
        await asyncio.wait_for(told.wait(), 30)
    assert (solves.finished, answers.solving(quick(2))) == ([quick(2)], None)


async def test_nothing_is_solved_that_nobody_waits_for(solves, quick):
    solves.go.clear()
    tasks = [asyncio.create_task(think(quick(number), int)) for number in (1, 2, 3, 3)]
    while not solves.begun:
        await asyncio.sleep(0.01)
    for task in tasks[:3]:
        task.cancel()
    await asyncio.wait(tasks[:3])
    solves.go.set()
    await tasks[3]
    assert (solves.begun, solves.finished) == ([quick(1), quick(3)], [quick(3)])


async def test_a_table_goes_before_pages_of_the_history(solves, quick):
    solves.go.clear()
    tasks = [asyncio.create_task(think(quick(number), int, for_play=number == 3)) for number in (1, 2, 3)]
    await asyncio.sleep(0)
    solves.go.set()
    await asyncio.gather(*tasks)
    assert (solves.finished[0], len(solves.finished)) == (quick(3), 3)


async def test_a_solve_that_fails_tells_whoever_waits():
    with pytest.raises(Refused):
        await think("maxi-yatzy", int)
