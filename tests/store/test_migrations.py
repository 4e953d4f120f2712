"""What the samples do not show as they are: kills, damage, and a ledger that lags behind a browser."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from tests.store.ledgers import SAMPLES, cut, flip, opened, page_of, set_aside, sql, unpack
from yahtzee_ui.store import entries, matches, migrations, recovery
from yahtzee_ui.store.database import connect
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.store.format import decode
from yahtzee_ui.store.recovery import prepare
from yahtzee_ui.store.schema import CARDS, TABLES, VERSION

FOLDERS = sorted(path.parent.name for path in SAMPLES.glob("*/ledger.sql"))
CLUB, SHARED = "39dfc577-7e7e-4f2a-8476-9d1b13a18cb8", "body LIKE '%Bob%'"


def contents(folder):
    """Everything but the times that depend on when the migration ran."""
    queries = [
        "SELECT scoreboard, device, person, role FROM members",
        "SELECT scoreboard, id, home, persons, own_seat, deleted > 0, open_until > 0 FROM entries",
        *(f"SELECT * FROM {name}" for name in ("scoreboards", "matches", "players", "links", "cards")),
        "SELECT scoreboard, name FROM people",
    ]
    files = {path.name: path.read_bytes() for path in folder.browsers.iterdir()}
    return [set(sql(folder, query)) for query in queries], files


def storage_file(folder, cookie):
    return folder.browsers / f"storage-user-{cookie}.json"


def shared_match(folder):
    ((match_id,),) = sql(folder, "SELECT subject FROM links WHERE grants = 'seat'")
    with opened(folder, CLUB) as stored:
        return matches.load(stored, match_id)


@pytest.mark.parametrize("sample", FOLDERS)
def test_a_migrated_ledger_is_like_a_new_one_and_a_second_start_changes_nothing(tmp_path, sample):
    folder, said = unpack(sample, tmp_path), []
    prepare(folder, said.append)
    once = contents(folder)
    prepare(folder, said.append)
    assert (contents(folder), len(said), len(folder.snapshot_files())) == (once, 1, 1)
    assert sql(folder, "SELECT * FROM pragma_user_version, pragma_auto_vacuum") == [(VERSION, 1)]
    assert {row[0] for row in sql(folder, "SELECT sql FROM sqlite_master")} - {None} == {*TABLES, *CARDS}


@pytest.mark.parametrize("sample", ["folder-1", "club-2", "club-3"])
def test_a_kill_at_any_step_leaves_a_folder_that_migrates(tmp_path, monkeypatch, sample):
    """A copy of the running folder is what a kill at that moment would leave."""
    folder, killed, statements, real_replace = unpack(sample, tmp_path / "calm"), [], count(), Path.replace

    def kill():
        killed.append(Folder(shutil.copytree(folder.path, tmp_path / str(len(killed)))))

    def watched(*args):
        db = connect(*args)
        db.execute("PRAGMA cache_size = 1")  # What is not committed yet reaches the disk too.
        db.set_trace_callback(
            lambda sql: (next(statements) % 60 == 0 or sql in ("BEGIN IMMEDIATE", "COMMIT")) and kill()
        )
        return db

    with monkeypatch.context() as patch:
        patch.setattr(recovery, "connect", watched)
        patch.setattr(Path, "replace", lambda *args: kill() or real_replace(*args))
        prepare(folder, print)
    versions = set()
    for each in killed:
        said = []
        with closing(
            sqlite3.connect(shutil.copytree(each.path, f"{each.path}-seen") + "/ledger.sqlite3")
        ) as db:
            versions |= {*db.execute("PRAGMA user_version").fetchone()}
        prepare(each, said.append)
        assert contents(each) == contents(folder)
        assert not each.set_aside.exists(), said
    assert versions == {*range(int(sample[-1]), VERSION + 1)}


def test_there_is_a_step_to_every_format():
    assert len(migrations.STEPS) + 1 == VERSION


def test_a_match_that_is_later_in_its_hosts_storage_goes_on_from_there(tmp_path):
    folder = unpack("club-3", tmp_path)
    behind = "json_set(json_remove(body, '$.games[0].turns[#-1]'), '$.revision', 100)"
    sql(folder, f"UPDATE matches SET body = {behind} WHERE {SHARED}")
    prepare(folder, print)
    match, table, _ = shared_match(folder)
    assert (len(match.game.turns), len(match.redo), len(table.players)) == (4, 1, 2)


def test_a_match_that_only_its_hosts_storage_has_is_kept(tmp_path):
    folder = unpack("club-3", tmp_path)
    sql(folder, f"DELETE FROM matches WHERE {SHARED}")
    sql(folder, "DELETE FROM tables WHERE code NOT NULL")
    prepare(folder, print)
    assert sql(folder, "SELECT total FROM cards WHERE name = 'Bob'") == [(30,)]


def test_a_stale_storage_does_not_bring_back_a_deleted_match(tmp_path):
    folder = unpack("club-3", tmp_path)
    other = "SELECT id FROM matches WHERE revision = 157"
    sql(folder, f"UPDATE tables SET match_id = ({other}) WHERE id = '{CLUB}'")
    sql(folder, "UPDATE matches SET body = json_set(body, '$.revision', 500) WHERE revision = 157")
    sql(folder, f"DELETE FROM matches WHERE {SHARED}")
    prepare(folder, print)
    assert not sql(folder, f"SELECT 1 FROM matches WHERE {SHARED}")
    assert "Bob" not in storage_file(folder, CLUB).read_text()


def test_a_damaged_storage_is_set_aside_and_the_ledgers_match_goes_on(tmp_path):
    path = storage_file(folder := unpack("club-3", tmp_path), CLUB)
    path.write_text(path.read_text("utf-8").replace("33355", "33356"), "utf-8")
    prepare(folder, print)
    assert shared_match(folder).match.game.turns[0].dice == (3, 3, 3, 5, 5)
    assert b"33356" in set_aside(folder)[0]


@pytest.mark.parametrize("sample", ["folder-1", "club-3"])
def test_an_unreadable_match_is_set_aside_and_the_rest_migrates(tmp_path, sample):
    whole, folder = unpack(sample, tmp_path / "whole"), unpack(sample, tmp_path / "damaged")
    sql(folder, "UPDATE matches SET body = 'Mina' WHERE played = (SELECT min(played) FROM matches)")
    for each in (whole, folder):
        prepare(each, print)
    assert len(sql(folder, "SELECT id FROM matches")) == len(sql(whole, "SELECT id FROM matches")) - 1
    assert set_aside(folder) == [b"Mina"]


@pytest.mark.parametrize(
    "harm",
    [
        pytest.param(lambda folder: cut(folder, 4096), id="cut"),
        pytest.param(lambda folder: flip(folder, 3), id="header"),
        pytest.param(lambda folder: flip(folder, page_of(folder, "matches")), id="page"),
    ],
)
def test_a_damaged_ledger_of_format_1_is_kept_as_it_was_and_the_loss_is_told(tmp_path, harm):
    folder, said = unpack("folder-1", tmp_path), []
    harm(folder)
    damaged = folder.ledger.read_bytes()
    prepare(folder, said.append)
    assert (damaged in set_aside(folder), "Past games are gone" in said[0]) == (True, True)


def test_an_old_snapshot_is_migrated_when_the_ledger_is_lost(tmp_path):
    prepare(folder := unpack("guests-3", tmp_path), print)
    cards = sql(folder, "SELECT * FROM cards")
    folder.ledger.unlink()
    prepare(folder, print)
    assert sql(folder, "SELECT * FROM cards") == cards


def test_without_any_ledger_a_browser_keeps_its_match_and_settings(tmp_path):
    (folder := Folder(tmp_path)).browsers.mkdir()
    shutil.copy(SAMPLES / "browser-1.json", storage_file(folder, "cookie"))
    prepare(folder, print)
    storage = json.loads(storage_file(folder, "cookie").read_text())
    assert decode(storage["game-0a0b0c0d"]["match"]).results == {0: 313}
    assert json.loads(storage["settings-0a0b0c0d"])["language"] == "ko"


def test_a_diverged_copy_that_is_being_played_stays_open(tmp_path):
    folder = unpack("diverged-3", tmp_path)
    shutil.rmtree(folder.browsers)
    shorter = "SELECT id FROM matches WHERE revision = 316"
    unfinished = "json_set(json_remove(body, '$.games[1].turns[#-1]'), '$.games[1].end', NULL)"
    sql(folder, f"UPDATE matches SET body = {unfinished} WHERE revision = 316")
    ((home,),) = sql(folder, "SELECT scoreboard FROM matches WHERE revision = 316")
    sql(folder, f"UPDATE tables SET match_id = ({shorter}) WHERE scoreboard = '{home}'")
    prepare(folder, print)
    with opened(folder, home) as stored:
        (match_id,) = entries.open_ids(stored, 1)
        assert [len(game.turns) for game in matches.get(stored, match_id).games] == [12]


def test_a_guests_copy_keeps_the_note_that_it_had(tmp_path):
    folder, match_id = unpack("guests-3", tmp_path), "76371bf8fdca4bcc8f4a8d90df26acad"
    sql(folder, f"UPDATE matches SET body = json_set(body, '$.note', 'Cabin') WHERE id = '{match_id}'")
    prepare(folder, print)
    noted = sql(folder, f"SELECT DISTINCT scoreboard, note FROM cards WHERE match_id = '{match_id}'")
    assert len(noted) > 1 and {note for _, note in noted} == {"Cabin"}
