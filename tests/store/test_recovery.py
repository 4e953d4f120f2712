"""Damage that is found at the start, and snapshots."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from random import Random

import pytest

from tests.server import ROOT, WINDOWS
from tests.store.ledgers import (
    LOSSES,
    add,
    cut,
    flip,
    games_in,
    games_of,
    many,
    opened,
    page_of,
    set_aside,
    sql,
)
from yahtzee_ui.store import bin
from yahtzee_ui.store.database import Damaged, connect, uri
from yahtzee_ui.store.folder import Folder, is_on_the_network
from yahtzee_ui.store.format import Newer
from yahtzee_ui.store.recovery import prepare
from yahtzee_ui.store.schema import VERSION
from yahtzee_ui.store.snapshots import SNAPSHOT_DAYS
from yahtzee_ui.store.snapshots import take as snapshot

MATCHES = many(7)
FEW = MATCHES[:6]
SEEDS = int(os.environ.get("SEEDS", 40))  # raise it for a longer search
USER_VERSION = range(60, 64)  # its bytes in the file


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def start(folder):
    """What the console says."""
    said = []
    prepare(folder, said.append)
    return " ".join(said)


def snapshots(folder):
    return sorted(path.stem for path in folder.snapshots.iterdir())


def test_a_new_folder_and_a_sound_one_start_in_silence(folder):
    assert start(folder) == ""
    add(folder, FEW)
    before = folder.ledger.read_bytes()
    assert (start(folder), folder.ledger.read_bytes()) == ("", before)


DAMAGE = {
    "page": lambda folder: flip(folder, page_of(folder, "links")),
    "cut": lambda folder: cut(folder, 4096),
    "read-only header": lambda folder: flip(folder, 18),
    "score": lambda folder: damage_a_score(folder),
}


@pytest.mark.parametrize("harm", DAMAGE)
def test_without_a_snapshot_it_says_that_the_games_are_gone_and_keeps_the_damaged_file(folder, harm):
    add(folder, FEW)
    DAMAGE[harm](folder)
    damaged = folder.ledger.read_bytes()
    assert "Past games are gone" in start(folder)
    assert (games_in(folder), damaged in set_aside(folder), start(folder)) == ({}, True, "")


@pytest.mark.parametrize("harm", DAMAGE | LOSSES)
def test_it_goes_back_to_the_snapshot_and_says_when_that_was(folder, harm):
    add(folder, FEW[:-1])
    snapshot(folder)
    taken = time.mktime((2026, 3, 1, 21, 45, 0, 0, 0, -1))
    os.utime(*folder.snapshot_files(), (taken, taken))
    add(folder, FEW[-1:])
    (DAMAGE | LOSSES)[harm](folder)
    said = start(folder)
    assert all(part in said for part in ("went back to", "2026", "21:45"))
    assert (games_in(folder), start(folder)) == (games_of(FEW[:-1]), "")


def test_an_unsound_snapshot_is_passed_over(folder):
    for some in (FEW[:3], FEW[3:]):
        add(folder, some)
        snapshot(folder)
    newest = folder.snapshot_files()[0]
    newest.write_bytes(newest.read_bytes().replace(b'"points":0', b'"points":8'))
    folder.ledger.unlink()
    start(folder)
    assert games_in(folder) == games_of(FEW[:3])


@pytest.mark.parametrize("change", ["DROP TABLE cards", "ALTER TABLE cards DROP COLUMN coached"])
def test_the_cards_are_rebuilt_and_a_deleted_match_stays_deleted(folder, change):
    add(folder, FEW)
    with opened(folder) as stored:
        bin.put_in(stored, [FEW[0].id], time.time())
    cards = sql(folder, "SELECT * FROM cards")
    sql(folder, change)
    assert (start(folder), sql(folder, "SELECT * FROM cards")) == ("", cards)


def damage_a_score(folder):
    sql(folder, """UPDATE matches SET body = replace(body, '"points":0', '"points":8') WHERE rowid = 5""")


def test_damage_never_gets_into_a_snapshot(folder):
    add(folder, FEW)
    snapshot(folder)
    damage_a_score(folder)
    with pytest.raises(Damaged):
        snapshot(folder)
    start(folder)
    assert (games_in(folder), len(snapshots(folder))) == (games_of(FEW), 1)


def harm(folder, random):
    data = folder.ledger.read_bytes()
    if random.random() < 0.15:
        return cut(folder, random.randrange(1, len(data)))
    for _ in range(random.choice([1, 1, 5])):
        in_header, in_page_header = (
            random.randrange(100),
            random.randrange(0, len(data), 4096) + random.randrange(12),
        )
        in_use = next(at for at in iter(lambda: random.randrange(len(data)), None) if data[at])
        at = random.choice([in_header, in_page_header, in_use, in_use])
        if at not in USER_VERSION:  # a higher one cannot be told from a newer release
            flip(folder, at, random.randrange(8))
    return None


def test_no_match_is_lost_to_any_flip_or_cut(folder, tmp_path_factory):
    add(folder, FEW)
    snapshot(folder)
    for seed in range(SEEDS):
        copy = Folder(shutil.copytree(folder.path, tmp_path_factory.mktemp("harmed"), dirs_exist_ok=True))
        harm(copy, Random(seed))
        start(copy)
        assert games_in(copy) == games_of(FEW), seed
        add(copy, MATCHES[-1:])


def test_a_newer_ledger_is_left_as_it_is(folder):
    add(folder, FEW)
    sql(folder, f"PRAGMA user_version = {VERSION + 1}")
    before = folder.ledger.read_bytes()
    with pytest.raises(Newer):
        start(folder)
    assert (folder.ledger.read_bytes(), set_aside(folder)) == (before, [])


@pytest.mark.parametrize("rules", ["kismet", "yahtzee:wild=ones"])
def test_a_ledger_with_an_unknown_rule_set_is_newer_and_left_as_it_is(folder, rules):
    add(folder, FEW)
    sql(folder, f"UPDATE entries SET rules = '{rules}' WHERE id = '{FEW[0].id}'")
    before = folder.ledger.read_bytes()
    with pytest.raises(Newer):
        start(folder)
    assert (folder.ledger.read_bytes(), set_aside(folder)) == (before, [])


DIE_IN_RECOVERY = """
import os, pathlib, sys
from yahtzee_ui.store import folder, recovery

def die_at(frame, event, _):
    if (event, frame.f_code.co_name) == tuple(sys.argv[2:]):
        os._exit(9)

sys.setprofile(die_at)
recovery.prepare(folder.Folder(pathlib.Path(sys.argv[1])), print)
"""


def test_a_kill_during_a_recovery_costs_nothing_more(folder):
    add(folder, FEW)
    snapshot(folder)
    cut(folder, 4096)
    for stage in ("call migrate", "return move"):
        command = [sys.executable, "-c", DIE_IN_RECOVERY, folder.path, *stage.split()]
        assert subprocess.run(command, cwd=ROOT, capture_output=True, timeout=120).returncode == 9
    assert "went back to" in start(folder)
    assert games_in(folder) == games_of(FEW)


def test_snapshots_are_thinned_to_the_newest_two_and_one_a_day(folder):
    add(folder, FEW)
    for day in "1122334455666":
        snapshot(folder, f"day-{day}")
    assert [name[6:] for name in snapshots(folder)] == [
        "06-day-3",
        "08-day-4",
        "10-day-5",
        "12-day-6",
        "13-day-6",
    ]


def test_old_snapshots_go_when_a_new_one_is_taken(folder):
    add(folder, FEW)
    snapshot(folder, "old")
    long_ago = time.time() - (SNAPSHOT_DAYS + 1) * 86400
    os.utime(next(folder.snapshots.iterdir()), (long_ago, long_ago))
    snapshot(folder, "new")
    assert snapshots(folder) == ["00000002-new"]


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (PureWindowsPath(r"\\nas\games\my dice\l.db"), "file:////nas/games/my%20dice/l.db?mode=rw"),
        (PureWindowsPath(r"C:\Users\l.db"), "file:///C:/Users/l.db?mode=rw"),
        (PurePosixPath("/home/a?b#c%/l.db"), "file:///home/a%3Fb%23c%25/l.db?mode=rw"),
    ],
)
def test_a_path_never_becomes_the_authority_of_its_uri(path, wanted):
    assert uri(path, "rw") == wanted


@pytest.mark.skipif(WINDOWS, reason="it imitates a network path, which only works elsewhere")
def test_sqlite_opens_the_uri_of_a_unc_path(tmp_path):
    unc = PureWindowsPath(f"/{tmp_path}/민지 #1?.db")  # here, two slashes lead to the root
    sqlite3.connect(uri(unc, "rwc"), uri=True).close()
    with closing(connect(tmp_path / "민지 #1?.db")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


def test_only_a_unc_path_is_on_the_network():
    paths = [r"\\nas\games", "//nas/games/dice", r"\\?\UNC\nas\games", r"C:\dice", r"\\?\C:\dice"]
    assert [is_on_the_network(PureWindowsPath(path)) for path in paths] == [True, True, True, False, False]
