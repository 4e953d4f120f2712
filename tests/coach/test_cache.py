from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from yahtzee_ui.coach import solutions, solved
from yahtzee_ui.rules import RULE_SETS, Card

YACHT = RULE_SETS["yacht"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(solved.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def load(rules=YACHT):
    """The mean, and whether it had to be solved."""
    reports = []
    return round(solved.Solution(rules, reports.append).expected(Card("yacht")), 3), bool(reports)


def test_the_second_start_reads_the_cache(cache):
    assert [load(), load()] == [(191.774, True), (191.774, False)]
    assert [path.name for path in cache.iterdir()] == ["yacht.npz"]


@pytest.mark.parametrize("damage", [lambda data: data[:1000], lambda data: data[:300] + b"oops" + data[304:]])
def test_a_damaged_table_is_solved_again(cache, damage):
    load()
    (cache / "yacht.npz").write_bytes(damage((cache / "yacht.npz").read_bytes()))
    assert load() == (191.774, True)


def test_changed_rules_are_solved_again(cache):
    load()
    mean, solved_again = load(replace(YACHT, bonus=50))
    assert solved_again
    assert mean > 195


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file in the way")
    assert load() == (191.774, True)


def test_many_askers_share_one_solve(cache, monkeypatch):
    monkeypatch.setattr(solutions, "_solutions", {})
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(solutions.solution, ["yacht"] * 4))) == 1
    assert solutions.progress("yacht") == 1
