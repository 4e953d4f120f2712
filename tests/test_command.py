import asyncio
import socket
import subprocess
import sys
from importlib.metadata import version
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from tests.benchmarks.simulated import simulated, steps_of
from tests.notation import GOOD_GAME
from tests.program import try_out
from tests.server import COMMAND, WINDOWS, Server, environment, free_port
from tests.store.ledgers import add, many, sql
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
    assert "a scoreboard of its own" in server.output.rpartition("█")[2], "the QR code joins nothing"
    assert server.output.endswith(f"{server.data}\n"), "a log is no window to keep open"
    assert "secure" in cookie
    assert WINDOWS or (server.data / "secret").stat().st_mode & 0o777 == 0o600
    assert {path.name for path in tmp_path.iterdir()} == {"data", "output.txt"}


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
async def test_a_full_disk_and_then_ctrl_c_lose_no_box_that_was_shown(tmp_path):
    with Server(tmp_path) as server:
        async with simulated(server.url) as phone:
            for step in steps_of(GOOD_GAME[:1]):
                await phone.step(step)
            psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
            for step in steps_of(GOOD_GAME[1:2]):
                await phone.step(step)
            assert phone.read("show", "total", "value") == 3
            assert phone.with_text("That was not saved: the server’s disk is full or read-only.")
            await phone.hang_up()
            await asyncio.to_thread(server.stop)
            server.start()
            assert (await phone.open()).read("show", "total", "value") == 3


def test_a_start_says_when_its_folder_is_new_and_ignores_a_number_of_workers(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="2") as server:
        assert server.stop() == 0
        server.start()
    assert server.output.count(f"{server.data} is a new data folder") == 1


@pytest.mark.parametrize("command", [(), ("recover",)])
def test_a_newer_ledger_stops_the_start_and_is_left_as_it_is(tmp_path, command):
    add(folder := Folder(tmp_path), many(2))
    sql(folder, "PRAGMA user_version = 99")
    before = folder.ledger.read_bytes()
    assert "newer release" in one_line_failure(run("--port", free_port(), "--data-dir", tmp_path, *command))
    assert folder.ledger.read_bytes() == before


@pytest.mark.parametrize("harm", ["deleted", "changed"])
def test_a_lost_secret_is_explained_until_a_scoreboard_is_recovered(tmp_path, harm):
    (tmp_path / "data").mkdir()
    add(folder := Folder(tmp_path / "data"), many(2))
    (secret := folder.path / "secret").write_text("0" * 64)
    assert not folder.secret_has_changed()
    secret.unlink() if harm == "deleted" else secret.write_text("1" + "0" * 63)
    with Server(tmp_path) as server:
        assert "yahtzee-ui recover" in server.output
    assert folder.secret_has_changed()
    run("recover", "--data-dir", folder.path)
    assert not folder.secret_has_changed()


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        line = one_line_failure(run("--port", busy.getsockname()[1], "--data-dir", tmp_path))
    assert "already in use" in line


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in one_line_failure(run("--data-dir", tmp_path / "file" / "data"))


def test_a_second_process_on_the_same_folder(tmp_path):
    with Folder(tmp_path).claim():
        line = one_line_failure(run("--port", free_port(), "--data-dir", tmp_path))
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
    add(Folder(tmp_path), many(2))
    first, *rest = run("recover", "--data-dir", tmp_path, LANGUAGE="ko").stdout.splitlines()
    assert first.endswith("  devices: 0  matches: 2")
    assert any("열어 주세요" in line for line in rest)


async def test_the_checkout_passes_the_trial_that_a_built_program_gets(tmp_path):
    await try_out(COMMAND, tmp_path)


def test_the_version():
    assert run("--version").stdout == f"yahtzee-ui {version('yahtzee-ui')}\n"
