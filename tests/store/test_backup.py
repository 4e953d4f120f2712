import contextlib
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.test_random_actions import draw_everything
from yahtzee_ui import Refused
from yahtzee_ui.files import backup
from yahtzee_ui.store.format import VERSION, Copy, describe

TEXT = (Path(__file__).parent / "samples" / "backup-1.json").read_text("utf-8")
DATA = TEXT.encode()


def read(data):
    """The match in play, then the history."""
    read = backup.read(io.BytesIO(data))
    return [read.in_play, *read.history()]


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
        DATA.replace(b'"revision":', b'"revision":' + b"9" * 5000, 1),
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


@pytest.mark.parametrize("data", BAD_MATCHES, ids=range(len(BAD_MATCHES)))
def test_a_bad_match_does_not_spoil_the_rest(data):
    assert [type(each) for each in read(data)] == [backup.Broken, Copy, Copy]


@pytest.mark.parametrize(
    "start",
    [
        b"[",
        b'{"a":[',
        b'{"format":"yahtzee-ui backup","version":1,"history":[',
        b'{"history":[{"match":[',
        b'{"a":"',
    ],
)
def test_a_flood_of_empty_lists_is_refused_after_reading_a_little_of_it(start):
    file = io.BytesIO(start + b"[]," * 3_000_000 + b"}")
    with pytest.raises(Refused):
        backup.read(file)
    assert file.tell() < 2_000_000


def test_the_line_at_fault_is_named():
    with pytest.raises(Refused, match=r"file_broken: 3$"):
        read(DATA.replace(b'"history":', b'"history"'))


def refused_or_usable(data):
    with contextlib.suppress(Refused):
        for each in read(data):
            if isinstance(each, Copy):
                draw_everything(each.match)
            else:
                assert describe(each.text)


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
