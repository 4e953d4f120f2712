import contextlib
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.test_random_actions import draw_everything
from tests.notation import backup_of, match
from tests.store.ledgers import many
from yahtzee_ui import Refused
from yahtzee_ui.files import backup
from yahtzee_ui.game import People, Person
from yahtzee_ui.store.format import VERSION, describe

TEXT = (Path(__file__).parent / "samples" / "backup-1.json").read_text("utf-8")
DATA = TEXT.encode()


def read(data):
    """The history, then the match in play."""
    return backup.read(data).matches(0, 100)


def changed(path, value):
    top = part = json.loads(TEXT)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return json.dumps(top).encode()


def paths(value, path=()):
    steps = value if isinstance(value, dict) else range(min(len(value), 3)) if isinstance(value, list) else ()
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


@pytest.mark.parametrize(
    "touched",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
        f"\n\n{TEXT}\n\n".encode(),
    ],
    ids=["bom", "utf-16", "utf-16 without bom", "crlf", "sorted and indented", "blank lines"],
)
def test_an_editor_may_touch_it(touched):
    assert read(touched) == read(DATA)


TURN = ("in_play", "games", 0, "turns", 0)
BAD_FILES = {
    "file_empty": [b"", b"\xef\xbb\xbf \n"],
    "file_not_backup": [
        b"{}",
        b"[1, 2]",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"<html>",
        "\ufeffdate,player\r\n2026-01-01,민지".encode(),
        b"Dear Ann, hello\nLove, Bob",
        b'{"match": 1}',
    ],
    "file_cut_off": [DATA[:500], DATA[: DATA.index("민".encode()) + 1], DATA[: DATA.index(b"}") + 1]],
    "file_broken": [
        DATA.replace(b'"history":', b'"history"'),
    ],
    "file_encoding": [TEXT.encode("cp949")],
    "file_too_deep": [b'{"a":' * 100_000 + b"1" + b"}" * 100_000],
    "file_newer": [
        changed(("version",), VERSION + 1),
        changed(("history", 0, "match", "version"), VERSION + 1),
        changed(("history", 0, "match", "rules"), "kismet"),
        changed(("in_play", "rules"), "yahtzee:wild=ones"),
        b'{"history":[{"match":"a new way"}],"version":99,"format":"yahtzee-ui backup"}',
    ],
    "file_impossible": [
        changed(("history", 0), []),
        changed(("version",), "1"),
        changed(("version",), 2),
    ],
}
BAD_MATCHES = [
    DATA.replace(b'"revision":', b'"revision":' + b"9" * 5000, 1),
    changed((*TURN, "points"), 6),
    changed((*TURN, "points"), "3"),
    changed((*TURN, "rolls"), ["11127"]),
    changed((*TURN, "rolls"), ["666666"]),
    changed((*TURN, "box"), "twos"),
    changed((*TURN, "seat"), 1),
    changed(("in_play", "games", 0, "end", "totals", 0, "total"), 1000),
    changed(("in_play", "played"), "yesterday"),
    changed(("in_play", "seats", 0, "name"), "x" * 25),
]


@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(reason):
    for data in BAD_FILES[reason]:
        with pytest.raises(Refused, match=reason):
            read(data)


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(backup, "MOST_BYTES", len(DATA) - 1)
    with pytest.raises(Refused, match="file_too_big"):
        read(DATA)
    assert len(read(DATA.strip())) == 3


def test_matches_and_people_are_taken_up_to_their_limits_and_refused_past_them(monkeypatch):
    monkeypatch.setattr(backup, "MOST_MATCHES", 4)
    assert len(read(backup_of(*many(4)))) == 5
    with pytest.raises(Refused, match="file_impossible: history"):
        read(backup_of(*many(5)))
    everyone = [Person(f"{n:032x}", f"{n:😀>24}") for n in range(backup.MOST_PEOPLE + 1)]
    within, past = (
        (backup.opening(People("0" * 32, tuple(some)), match()) + backup.CLOSING).encode()
        for some in (everyone[:-1], everyone)
    )
    assert len(backup.read(within).people.everyone) == backup.MOST_PEOPLE
    with pytest.raises(Refused, match="file_impossible: people"):
        backup.read(past)


@contextlib.contextmanager
def memory_within(limit):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < limit
    finally:
        tracemalloc.stop()


def test_reading_takes_about_the_files_own_size_in_memory():
    data = backup_of(*many(1500), match(names=["민지 🎲"]))
    with memory_within(1.5 * len(data)):
        assert len(backup.read(data).items) == 1502


@pytest.mark.parametrize("data", BAD_MATCHES, ids=range(len(BAD_MATCHES)))
def test_a_bad_match_does_not_spoil_the_rest(data):
    assert [type(each) for each in read(data)] == [backup.BackedUp, backup.BackedUp, str]


@pytest.mark.parametrize(
    ("start", "item", "end"),
    [
        (b'"a":[', b"[],", b"0]}"),
        (b'"history":[', b"{},", b"0]}"),
        (b'"history":[{"match":[', b"[],", b"0]}]}"),
        (b'"history":[],"people":[', b"{},", b"0]}"),
        (b'"history":[', b'{"match":0},', b'{"match":0}]}'),
        (b'"history":[', rb'{"m\u0061tch":0},', b'{"match":0}]}'),
    ],
)
def test_a_flood_of_small_values_is_refused_without_building_them(start, item, end):
    data = b'{"format":"yahtzee-ui backup","version":4,' + start + item * 500_000 + end
    with memory_within(1.5 * len(data)), pytest.raises(Refused):
        backup.read(data)


def test_the_line_at_fault_is_named():
    with pytest.raises(Refused, match=r"file_broken: 3$"):
        read(DATA.replace(b'"history":', b'"history"'))


def refused_or_usable(data):
    with contextlib.suppress(Refused):
        for each in read(data):
            if isinstance(each, backup.BackedUp):
                draw_everything(each.match)
            else:
                assert describe(each)


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 60) | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=600)
@given(st.sampled_from(list(paths(json.loads(TEXT)))), values)
def test_any_value_in_any_place(path, value):
    refused_or_usable(changed(path, value))


@settings(max_examples=300)
@given(st.integers(0, len(DATA)), st.integers(0, 40), st.binary(max_size=8))
def test_any_bytes_in_any_place(start, length, insert):
    refused_or_usable(DATA[:start] + insert + DATA[start + length :])
