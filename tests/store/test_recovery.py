"""Damage that is found at the start, migrations, and snapshots."""

import json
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

from tests.notation import match
from tests.server import ROOT, WINDOWS
from tests.store.ledgers import (
    LOSSES,
    add,
    add_in_format_1,
    cut,
    flip,
    games_in,
    games_of,
    many,
    opened,
    page_of,
    set_aside,
    sql,
    unpack,
)
from yahtzee_ui.store import matches, recovery, scoreboards, user_storage
from yahtzee_ui.store.database import VERSION, Damaged, connect, put, uri
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.store.format import Newer, encode
from yahtzee_ui.store.recovery import prepare, snapshot
from yahtzee_ui.store.scoreboards import Notice

MATCHES = many(200)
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


def notices(folder):
    with opened(folder) as stored:
        return scoreboards.notices(stored)


def snapshots(folder):
    return sorted(path.stem for path in folder.snapshots.iterdir())


def in_browser(folder, state):
    folder.browsers.mkdir()
    stored = user_storage.write("home", "home", encode(state), ("[]", "[]"))
    (folder.browsers / "storage-user-home.json").write_text(json.dumps(stored))


def test_a_new_folder_and_a_sound_one_start_in_silence(folder):
    assert start(folder) == ""
    add(folder, FEW)
    before = folder.ledger.read_bytes()
    assert (start(folder), folder.ledger.read_bytes(), notices(folder)) == ("", before, [])


@pytest.mark.parametrize("fill", [add, add_in_format_1])
def test_a_flipped_bit_in_an_empty_table_needs_no_snapshot(folder, fill):
    fill(folder, MATCHES)
    flip(folder, page_of(folder, "links"))
    damaged = folder.ledger.read_bytes()
    assert "damaged" in start(folder)
    assert games_in(folder) == games_of(MATCHES)
    assert notices(folder) == [Notice("recovered")]
    assert damaged in set_aside(folder)


def test_the_last_4_kb_cut_off(folder):
    add(folder, MATCHES)
    snapshot(folder)
    cut(folder, 4096)
    start(folder)
    assert games_in(folder) == games_of(MATCHES)


@pytest.mark.parametrize("fill", [add, add_in_format_1])
def test_without_a_snapshot_a_cut_costs_only_the_matches_on_that_page(folder, fill):
    fill(folder, MATCHES)
    cut(folder, 4096)
    start(folder)
    assert games_of(MATCHES[:-2]).items() <= games_in(folder).items()


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_ledger_comes_back_from_a_snapshot_and_the_browsers(folder, loss):
    add(folder, FEW)
    snapshot(folder)
    in_browser(folder, in_play := match("33355 full_house"))
    LOSSES[loss](folder)
    assert "damaged or missing" in start(folder)
    assert (games_in(folder), notices(folder)) == (games_of([*FEW, in_play]), [Notice("recovered")])
    assert start(folder) == ""


def test_an_unsound_snapshot_is_joined_with_the_one_before(folder):
    for some in (FEW[:3], FEW[3:]):
        add(folder, some)
        snapshot(folder)
    newest = max(folder.snapshots.iterdir())
    newest.write_bytes(newest.read_bytes().replace(FEW[0].id.encode(), b"x" * 32))
    folder.ledger.unlink()
    start(folder)
    assert games_in(folder) == games_of(FEW)


@pytest.mark.parametrize(
    "change", ["UPDATE cards SET total = total + 64", "ALTER TABLE cards DROP COLUMN ones"]
)
def test_the_cards_are_rebuilt_and_a_deleted_match_stays_deleted(folder, change):
    add(folder, FEW)
    snapshot(folder)
    with opened(folder) as stored:
        matches.delete(stored, [FEW[0].id])
    cards = sql(folder, "SELECT * FROM cards")
    sql(folder, change)
    start(folder)
    assert sql(folder, "SELECT * FROM cards") == cards


def damage_a_score(folder):
    sql(folder, """UPDATE matches SET body = replace(body, '"points":0', '"points":8') WHERE rowid = 5""")


@pytest.mark.parametrize("fill", [add, add_in_format_1])
def test_a_damaged_score_with_no_other_copy_is_named_and_set_aside(folder, fill):
    fill(folder, FEW)
    damage_a_score(folder)
    ((damaged,),) = sql(folder, "SELECT body FROM matches WHERE rowid = 5")
    start(folder)
    assert games_in(folder) == games_of(each for each in FEW if each.id != json.loads(damaged)["id"])
    assert notices(folder)[-1].detail.startswith("2026-03-01 · Ann")
    assert damaged.encode() in set_aside(folder)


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
    cards = sql(folder, "SELECT * FROM cards")
    for seed in range(SEEDS):
        copy = Folder(shutil.copytree(folder.path, tmp_path_factory.mktemp("harmed"), dirs_exist_ok=True))
        harm(copy, Random(seed))
        start(copy)
        assert (games_in(copy), sql(copy, "SELECT * FROM cards")) == (games_of(FEW), cards), seed
        add(copy, MATCHES[-1:])


def test_no_flip_or_cut_in_format_1_stops_the_start(folder, tmp_path_factory):
    add_in_format_1(folder, FEW)
    for seed in range(SEEDS // 4):
        copy = Folder(shutil.copytree(folder.path, tmp_path_factory.mktemp("harmed"), dirs_exist_ok=True))
        harm(copy, Random(seed))
        start(copy)
        add(copy, MATCHES[-1:])


def test_a_ledger_whose_header_forbids_writing_is_rebuilt(folder):
    add(folder, FEW[:-1])
    flip(folder, 18)
    add(folder, FEW[-1:])
    assert games_in(folder) == games_of(FEW)


def test_an_older_ledger_is_copied_and_then_migrated(folder):
    add_in_format_1(folder, FEW)
    assert "format" in start(folder)
    assert (games_in(folder), sql(folder, "PRAGMA user_version")) == (games_of(FEW), [(VERSION,)])
    assert (notices(folder), set_aside(folder), snapshots(folder)) == ([], [], ["00000001-format-1"])
    folder.ledger.unlink()
    start(folder)
    assert games_in(folder) == games_of(FEW)


def test_a_newer_ledger_is_left_as_it_is(folder):
    add(folder, FEW)
    sql(folder, f"PRAGMA user_version = {VERSION + 1}")
    before = folder.ledger.read_bytes()
    with pytest.raises(Newer):
        start(folder)
    assert (folder.ledger.read_bytes(), set_aside(folder)) == (before, [])


@pytest.mark.parametrize("sample", [None, "folder-2"])
@pytest.mark.parametrize("rules", ["kismet", "yahtzee:wild=ones"])
def test_a_ledger_with_an_unknown_rule_set_is_newer_and_left_as_it_is(folder, rules, sample):
    unpack(sample, folder.path) if sample else add(folder, FEW)
    with closing(connect(folder.ledger)) as db:
        row = db.execute("SELECT * FROM matches WHERE rules = 'yahtzee'").fetchone()[1:]
        row = [each.replace('"yahtzee"', f'"{rules}"') if isinstance(each, str) else each for each in row]
        put(db, "matches", [rules if each == "yahtzee" else each for each in row])
    before = folder.ledger.read_bytes()
    with pytest.raises(Newer):
        start(folder)
    assert (folder.ledger.read_bytes(), set_aside(folder)) == (before, [])


DIE_IN_MIGRATION = """
import os, pathlib, sys
from yahtzee_ui.store import folder, recovery

def die_at(frame, event, _):
    if (event, frame.f_code.co_qualname) == tuple(sys.argv[2:]):
        os._exit(9)

sys.setprofile(die_at)
recovery.prepare(folder.Folder(pathlib.Path(sys.argv[1])), print)
"""


def test_a_kill_at_any_stage_of_the_migration(tmp_path):
    calm, killed = unpack("folder-1", tmp_path / "calm"), unpack("folder-1", tmp_path / "killed")
    stages = ["call Path.replace", "return put_cards", "return _Rebuilt.finish", "return rebuild"]
    for stage in stages:
        command = [sys.executable, "-c", DIE_IN_MIGRATION, killed.path, *stage.split()]
        assert subprocess.run(command, cwd=ROOT, capture_output=True, timeout=120).returncode == 9
    assert (start(killed), bool(start(calm))) == ("", True)
    query = "SELECT scoreboard, match_id, seat, name, total FROM cards ORDER BY 1, 2, game, 3"
    assert sql(killed, query) == sql(calm, query) != []
    assert (sql(killed, "SELECT * FROM notices"), set_aside(killed)) == ([], [])
    assert all(name.endswith("format-1") for name in snapshots(killed))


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
    long_ago = time.time() - (recovery.SNAPSHOT_DAYS + 1) * 86400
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
