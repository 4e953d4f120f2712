"""`invite`, `recover`, `backup`, `scoreboards` and `remove`, with the real server."""

import asyncio
import io
import re
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path, PureWindowsPath

import aiohttp
import pytest

from tests.benchmarks.simulated import Simulated, simulated, steps_of
from tests.notation import GOOD_GAME
from tests.server import COMMAND, Server, environment
from tests.store.ledgers import add, keep, many, opened, sql, unpack
from yahtzee_ui.cli import main
from yahtzee_ui.store import housekeeping, links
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


@pytest.fixture
def folder(tmp_path):
    """It has one scoreboard, with two matches."""
    (tmp_path / "data").mkdir()
    (folder := Folder(tmp_path / "data")).secret()
    add(folder, many(2))
    return folder


async def status_of(url):
    async with aiohttp.ClientSession() as stranger, stranger.get(url) as answer:
        return answer.status


async def test_from_the_first_invitation_to_a_backup_and_a_removal(tmp_path, run):
    with Server(tmp_path, YAHTZEE_INVITE_ONLY="1") as server:
        phone, data = Simulated(server.url), ["--data-dir", server.data]
        (invitation,) = re.findall(rf"{server.url}(/invite/\w+)", server.output)
        await (await phone.open(invitation)).click(phone.find("action", "accept"))
        await phone.wait(lambda: phone.sent_on)
        assert await status_of(server.url + invitation) == 404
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


def test_removing_asks_first_and_leaves_the_others_whole(folder, run):
    data = ["--data-dir", folder.path]
    with opened(folder, "other") as stored:
        keep(stored, *many(1))
    first, *others = re.findall(r"(?m)^\w{8}  devices.*", run("invite", *data) + run("scoreboards", *data))
    played = max([first, *others], key=lambda line: int(re.search(r"matches: (\d+)", line)[1]))
    for board, typed, message in [(played[:8], "", "Nothing was removed"), ("1", "y", "No scoreboard has")]:
        with pytest.raises(SystemExit, match=message):
            run("remove", board, *data, typed=typed)
    assert "was removed" in run("remove", played[:8].lower(), *data, typed="y")
    folder.ledger.unlink()  # not even a recovery brings it back
    left = re.findall(r"(?m)^\w{8}  devices.*", run("scoreboards", *data))
    assert left == [line for line in [first, *others] if line != played]


@pytest.mark.parametrize("command", ["invite", "recover", "scoreboards", "remove 1234 --yes", "backup copy"])
def test_a_command_refuses_a_mistyped_folder_and_makes_nothing(tmp_path, run, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=r"no scoreboards in .*mistyped"):
        run(*command.split(), "--data-dir", "mistyped")
    assert not list(tmp_path.iterdir())


def test_a_folder_on_the_network_is_refused(run, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="is on the network"):
        patch.setattr(Path, "resolve", lambda _: PureWindowsPath("//nas/games"))
        run("scoreboards", "--data-dir", "Z:/games")


async def test_the_consoles_links_work_once_and_commands_run_beside_play(tmp_path, folder, run):
    data = ["--data-dir", folder.path]
    with Server(tmp_path) as server:
        for command, games in [("recover", True), ("invite", False)]:
            (path,) = set(re.findall(rf"{server.url}(/\w+/\w+)", run(command, *data)))
            async with simulated(server.url) as phone:
                await (await phone.open(path)).click(phone.find("action", "accept"))
                await phone.wait(lambda: phone.sent_on)
                assert await status_of(server.url + path) == 404
                assert bool((await phone.open("/history")).with_text("March 2026")) == games
                assert (await phone.open("/history/data")).with_text("Clear the history…")
                await phone.open()
                for step in steps_of(GOOD_GAME[:2]):
                    await asyncio.gather(phone.step(step), asyncio.to_thread(run, "invite", *data))
                assert phone.read("show", "total", "value") == 9
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
    assert run("scoreboards", *data).count("An unused invitation") == 24


def test_a_command_does_not_commit_while_the_server_does(folder, run):
    command = threading.Thread(target=run, args=["invite", "--data-dir", folder.path])
    with folder.claim():
        with folder.writing():
            command.start()
            command.join(0.5)
            assert (command.is_alive(), sql(folder, "SELECT code FROM links")) == (True, [])
        command.join()
    assert len(sql(folder, "SELECT code FROM links")) == 1


def test_with_several_scoreboards_recover_lists_them_and_takes_an_id(folder, run):
    with opened(folder, "other") as stored:
        keep(stored, *many(1))
    listed = run("recover", "--data-dir", folder.path)
    assert ("/link/" in listed, listed.count("  matches: ")) == (False, 2)
    (wanted,) = re.findall(r"(\w{8})  devices: 0  matches: 1", listed)
    (code,) = set(
        re.findall(r"/link/(\w+)", run("--data-dir", folder.path, "recover", wanted, "--host", "::1"))
    )
    with closing(connect(folder.ledger)) as db:
        link = links.find(db, code)
    assert (link.scoreboard, link.grants, link.expires <= time.time() + 600) == ("other", "runner", True)
    with pytest.raises(SystemExit, match="No scoreboard has the id 2"):
        run("recover", "2", "--data-dir", folder.path)


def test_every_start_prints_the_same_first_invitation_until_it_is_used(tmp_path):
    add(folder := Folder(tmp_path), [])
    with closing(connect(folder.ledger)) as db:
        assert housekeeping.first_invitation(db) == housekeeping.first_invitation(db) is not None
        add(folder, many(1))
        assert housekeeping.first_invitation(db) is None


def test_a_backup_keeps_an_older_format_and_overwrites_nothing(tmp_path, run):
    (tmp_path / "data").mkdir()
    folder, copy = unpack("folder-2", tmp_path / "data"), Folder(tmp_path / "copy")
    run("backup", copy.path, "--data-dir", folder.path)
    assert sql(copy, "PRAGMA user_version") == [(2,)]
    assert sql(copy, "SELECT * FROM matches") == sql(folder, "SELECT * FROM matches") != []
    with pytest.raises(SystemExit, match="is not empty"):
        run("backup", folder.path, "--data-dir", folder.path)


def test_an_empty_folder_is_reported_in_the_systems_language(tmp_path):
    command = [*COMMAND, "scoreboards", "--data-dir", tmp_path]
    result = subprocess.run(command, env=environment(LANGUAGE="ko"), capture_output=True, encoding="utf-8")
    assert "점수판이 없어요" in result.stderr


def test_a_backup_that_fails_says_so_and_leaves_no_half(tmp_path, folder, run):
    sql(folder, "UPDATE matches SET body = replace(body, 'Ann', 'Anm')")
    with pytest.raises(SystemExit, match="ledger is damaged"):
        run("backup", tmp_path / "copy", "--data-dir", folder.path)
    assert not list((tmp_path / "copy").iterdir())


def test_a_backup_says_when_it_lacks_the_secret(tmp_path, folder, run):
    assert "was lost" not in run("backup", tmp_path / "whole", "--data-dir", tmp_path / "data")
    (tmp_path / "data/secret").unlink()
    assert "was lost" in run("backup", tmp_path / "copy", "--data-dir", tmp_path / "data")
