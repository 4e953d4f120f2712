"""`invite`, `backup`, `scoreboards` and `remove`, with the real server."""

import io
import re
import subprocess
import sys
from contextlib import closing

import pytest

from tests.benchmarks.simulated import Simulated, steps_of
from tests.notation import GOOD_GAME
from tests.server import COMMAND, Server, environment
from tests.store.ledgers import sql, unpack
from yahtzee_ui.cli import main
from yahtzee_ui.store import housekeeping
from yahtzee_ui.store.database import connect
from yahtzee_ui.store.folder import Folder


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command in this process, and gives what it printed."""

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "argv", ["yahtzee-ui", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        capsys.readouterr()
        main()
        return capsys.readouterr().out

    return run


async def test_from_the_first_invitation_to_a_backup_and_a_removal(tmp_path, run):
    with Server(tmp_path, YAHTZEE_INVITE_ONLY="1") as server:
        phone, data = Simulated(server.url), ["--data-dir", server.data]
        (invitation,) = re.findall(rf"{server.url}(/invite/\w+)", server.output)
        await (await phone.open(invitation)).click(phone.find("action", "accept"))
        await phone.wait(lambda: phone.sent_on)
        await phone.open()
        for step in steps_of(GOOD_GAME[:2]):
            await phone.step(step)
        assert "works as --data-dir" in run("backup", tmp_path / "copy/data", *data)
        (board,) = re.findall(r"(?m)^(\w{8})  devices: 1  matches: 1", run("scoreboards", *data))
        with pytest.raises(SystemExit, match="Stop the server"):
            run("remove", board, "--yes", *data)
        await phone.hang_up()

    with Server(tmp_path / "copy", "--invite-only") as copy:
        phone.url = copy.url
        assert (await phone.open()).read("show", "total", "value") == 9
        await phone.hang_up()
    assert not re.search("/invite/|format|damaged|secret", copy.output)

    run("remove", board, "--yes", *data)
    with server:
        async with phone.http.get(server.url) as answer:
            assert answer.status == 403
    await phone.close()


def test_removing_asks_first_and_leaves_the_others_whole(tmp_path, run):
    folder, data = unpack("folder-2", tmp_path), ["--data-dir", tmp_path]
    first, *others = re.findall(r"(?m)^\w{8}  devices.*", run("invite", *data) + run("scoreboards", *data))
    played = max([first, *others], key=lambda line: int(re.search(r"matches: (\d+)", line)[1]))
    for board, typed, message in [(played[:8], "", "Nothing was removed"), ("1", "y", "No scoreboard has")]:
        with pytest.raises(SystemExit, match=message):
            run("remove", board, *data, typed=typed)
    assert "was removed" in run("remove", played[:8].lower(), *data, typed="y")
    folder.ledger.unlink()  # not even a recovery brings it back
    left = re.findall(r"(?m)^\w{8}  devices.*", run("scoreboards", *data))
    assert left == [line for line in [first, *others] if line != played]


def test_an_invitation_before_the_first_start_is_the_one_that_the_start_prints(tmp_path, run):
    (code,) = re.findall(r"/invite/(\w+)", run("invite", "--host", "127.0.0.1", "--data-dir", tmp_path))
    folder = Folder(tmp_path)
    with closing(connect(folder.ledger)) as db:
        assert housekeeping.first_invitation(db) == code
    assert not folder.secret_has_changed()


def test_a_backup_keeps_an_older_format_and_overwrites_nothing(tmp_path, run):
    (tmp_path / "data").mkdir()
    folder, copy = unpack("folder-2", tmp_path / "data"), Folder(tmp_path / "copy")
    run("backup", copy.path, "--data-dir", folder.path)
    assert sql(copy, "PRAGMA user_version") == [(2,)]
    assert sql(copy, "SELECT * FROM matches") == sql(folder, "SELECT * FROM matches") != []
    with pytest.raises(SystemExit, match="is not empty"):
        run("backup", folder.path, "--data-dir", folder.path)
    with pytest.raises(SystemExit, match="no scoreboards"):
        run("backup", tmp_path / "other", "--data-dir", tmp_path / "mistyped")


def test_an_empty_folder_is_reported_in_the_systems_language(tmp_path):
    command = [*COMMAND, "scoreboards", "--data-dir", tmp_path]
    result = subprocess.run(command, env=environment(LANGUAGE="ko"), capture_output=True, encoding="utf-8")
    assert "점수판이 없어요" in result.stderr


def test_a_backup_that_fails_says_so_and_leaves_no_half(tmp_path, run):
    folder = Folder(tmp_path / "data")
    run("invite", "--data-dir", folder.path)
    sql(folder, "UPDATE scoreboards SET name = 'changed behind its checksum'")
    with pytest.raises(SystemExit, match="ledger is damaged"):
        run("backup", tmp_path / "copy", "--data-dir", folder.path)
    assert not list((tmp_path / "copy").iterdir())


def test_a_backup_says_when_it_lacks_the_secret(tmp_path, run):
    run("invite", "--data-dir", tmp_path / "data")
    assert "was lost" not in run("backup", tmp_path / "whole", "--data-dir", tmp_path / "data")
    (tmp_path / "data/secret").unlink()
    assert "was lost" in run("backup", tmp_path / "copy", "--data-dir", tmp_path / "data")
