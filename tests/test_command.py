import asyncio
import socket
import sqlite3
import subprocess
from contextlib import closing
from importlib.metadata import version
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.benchmarks.simulated import simulated, steps_of
from tests.notation import GOOD_GAME
from tests.program import try_out
from tests.server import COMMAND, WINDOWS, Server, environment, free_port
from tests.store.ledgers import sql, unpack
from yahtzee_ui.store.folder import Folder


def run(*flags, **variables):
    command = [*COMMAND, "--host", "127.0.0.1", "--no-browser", *map(str, flags)]
    return subprocess.run(
        command, env=environment(**variables), capture_output=True, encoding="utf-8", timeout=60, input=""
    )


def one_line_failure(result):
    assert result.returncode != 0
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_it_says_where_it_is_and_ctrl_c_ends_it_cleanly(tmp_path):
    with Server(tmp_path, "--public-url", "https://dice.example/") as server:
        cookie = build_opener(ProxyHandler({})).open(server.url).headers["set-cookie"]
        assert server.stop() == 0
    assert all(
        part in server.output for part in (server.url, "https://dice.example\n", "█", str(server.data))
    )
    assert server.output.endswith(f"{server.data}\n"), "a log is no window to keep open"
    assert "secure" in cookie
    assert WINDOWS or (server.data / "secret").stat().st_mode & 0o777 == 0o600
    assert {path.name for path in tmp_path.iterdir()} == {"data", "output.txt"}


async def test_ctrl_c_with_unsaved_turns_says_so_and_the_next_start_saves_them(tmp_path):
    with Server(tmp_path) as server:
        folder = Folder(server.data)
        async with simulated(server.url) as phone:
            with closing(sqlite3.connect(folder.ledger)) as other:
                other.execute("BEGIN EXCLUSIVE")
                for step in steps_of(GOOD_GAME[:1]):
                    await phone.step(step)
                await phone.hang_up()
                await asyncio.to_thread(server.stop)
            assert "The latest turns are not in the ledger" in server.output
            assert server.output.endswith("another program has locked the history file.\n")
            server.start()
            await phone.open()
    assert sql(folder, "SELECT total FROM cards") == [(3,)]


@pytest.mark.parametrize("command", [(), ("recover",)])
def test_a_newer_ledger_stops_the_start_and_is_left_as_it_is(tmp_path, command):
    folder = unpack("folder-2", tmp_path)
    sql(folder, "PRAGMA user_version = 99")
    before = folder.ledger.read_bytes()
    assert "newer release" in one_line_failure(run("--port", free_port(), "--data-dir", tmp_path, *command))
    assert folder.ledger.read_bytes() == before


def test_recover_lists_the_scoreboards_of_the_released_version(tmp_path):
    unpack("folder-1", tmp_path)
    output = run("recover", "1", "--data-dir", tmp_path).stdout
    assert all(part in output for part in ("matches: 6", "Mina", "/link/"))


@pytest.mark.parametrize("harm", ["deleted", "changed"])
def test_a_lost_secret_is_explained_until_a_scoreboard_is_recovered(tmp_path, harm):
    folder = unpack("folder-2", tmp_path / "data")
    (secret := folder.path / "secret").write_text("0" * 64)
    assert not folder.secret_has_changed()
    secret.unlink() if harm == "deleted" else secret.write_text("1" + "0" * 63)
    with Server(tmp_path) as server:
        assert "yahtzee-ui recover" in server.output
    assert folder.secret_has_changed()
    run("recover", "1", "--data-dir", folder.path)
    assert not folder.secret_has_changed()


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        line = one_line_failure(run("--port", busy.getsockname()[1], "--data-dir", tmp_path))
    assert "already in use" in line


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in one_line_failure(run("--data-dir", tmp_path / "file" / "data"))


def test_a_second_process_on_the_same_folder(tmp_path):
    with Server(tmp_path) as server:
        line = one_line_failure(run("--port", free_port(), "--data-dir", server.data))
    assert "already using" in line


def test_recover_with_nothing_to_recover(tmp_path):
    assert "no scoreboards" in one_line_failure(run("recover", "--data-dir", tmp_path))


@pytest.mark.parametrize("flags", [("--port", "70000"), ("--public-url", "dice.example")])
def test_bad_flags(flags, tmp_path):
    assert flags[0] in run(*flags, "--data-dir", tmp_path).stderr.splitlines()[-1]


def test_the_console_speaks_the_language_of_the_system(tmp_path):
    with Server(tmp_path, LANGUAGE="ko") as server:
        assert "사용 중" in one_line_failure(run("--data-dir", server.data, LANGUAGE="ko"))
        server.stop()
    assert f"이 컴퓨터에서: {server.url}" in server.output


def test_the_first_line_of_recover_is_english_in_any_language(tmp_path):
    unpack("folder-2", tmp_path)
    first, *rest = run("recover", "1", "--data-dir", tmp_path, LANGUAGE="ko").stdout.splitlines()
    assert first.startswith("  1  last played ")
    assert any("열어 주세요" in line for line in rest)


async def test_the_checkout_passes_the_trial_that_a_built_program_gets(tmp_path):
    await try_out(COMMAND, tmp_path)


def test_the_version():
    assert run("--version").stdout == f"yahtzee-ui {version('yahtzee-ui')}\n"
