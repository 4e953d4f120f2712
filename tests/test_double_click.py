"""Starting with no terminal and no flags to mend things with: a second start, a taken port, a failure."""

import contextlib
import errno
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import webbrowser

import pytest

from tests.mock_browser import BROWSER
from tests.server import COMMAND, WINDOWS, Server, environment, free_port, kill
from yahtzee_ui.cli import start
from yahtzee_ui.cli.address import note_site
from yahtzee_ui.cli.browser import open_in_browser
from yahtzee_ui.cli.ports import on_a_free_port
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.ui.server.site import Site


@pytest.fixture
def opened(monkeypatch):
    urls = []
    monkeypatch.setattr(webbrowser, "open", lambda url: urls.append(url) or True)
    return urls


def test_a_second_start_opens_the_running_scoreboard(tmp_path, opened, capsys):
    with Server(tmp_path) as server:
        start.start(Folder(server.data), {}, open_browser=True)
        assert opened == [server.url]
        assert server.url in capsys.readouterr().out

        with pytest.raises(SystemExit, match="already using"):
            start.start(Folder(server.data), {"port": free_port()}, open_browser=True)
        with pytest.raises(SystemExit, match="already using"):
            start.start(Folder(server.data), {}, open_browser=False)
        assert opened == [server.url]


def test_a_second_start_waits_until_the_first_listens(tmp_path, opened, monkeypatch):
    folder = Folder(tmp_path)
    with folder.claim(), socket.socket() as first:
        first.bind(("127.0.0.1", 0))
        site = Site(*first.getsockname())
        steps = [lambda: note_site(folder, site), first.listen]
        monkeypatch.setattr(start.time, "sleep", lambda _: steps.pop(0)())
        start.start(folder, {}, open_browser=True)
    assert (opened, steps) == ([site.local_url], [])


def test_a_second_start_gives_up_on_a_first_that_never_listens(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(start, "SECONDS_TO_START", 0)
    with Folder(tmp_path).claim(), pytest.raises(SystemExit, match="already using"):
        start.start(Folder(tmp_path), {}, open_browser=True)
    assert opened == []


@pytest.fixture
def default_port_taken():
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):  # then it is taken already
            held.enter_context(socket.create_server(("127.0.0.1", Site.port)))
        yield


@contextlib.contextmanager
def started(*command, **how):
    how = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | how
    with subprocess.Popen(command, env=environment(), encoding="utf-8", **how) as process:
        watchdog = threading.Timer(120, kill, [process])  # so that a hang fails the test
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            kill(process)


@pytest.mark.parametrize(("flags", "path"), [((), ""), (("--invite-only",), r"/invite/\w+")])
def test_the_first_start_opens_a_page_that_lets_this_browser_in(tmp_path, monkeypatch, flags, path):
    monkeypatch.setenv("BROWSER", BROWSER)
    where = ["--host", "127.0.0.1", "--port", str(port := free_port()), "--data-dir", tmp_path]
    with started(*COMMAND, *where, *flags) as process:
        line = next(line for line in process.stdout if "Opened" in line)
    assert re.search(f"Opened http://127.0.0.1:{port}{path} with ", line)


@pytest.mark.xdist_group("default port")
def test_a_taken_default_port_is_passed_over(tmp_path, default_port_taken):
    with started(*COMMAND, "--host", "127.0.0.1", "--no-browser", "--data-dir", tmp_path) as process:
        line = next(line for line in process.stdout if "On this computer" in line)
    assert int(line.rpartition(":")[2]) > Site.port


@pytest.mark.xdist_group("default port")
@pytest.mark.parametrize("flags", [("--port", "8080"), ("--public-url", "https://dice.example")])
def test_a_port_that_something_relies_on_is_kept(tmp_path, default_port_taken, flags):
    with started(*COMMAND, "--host", "127.0.0.1", "--no-browser", "--data-dir", tmp_path, *flags) as process:
        assert "Port 8080 is already in use" in process.stdout.readline()
        assert process.wait() == 1


def test_a_port_is_taken_if_localhost_could_lead_to_another_program():
    try:
        other = socket.create_server(("::1", 0), family=socket.AF_INET6)
    except OSError:
        pytest.skip("no IPv6")
    with other:
        port = other.getsockname()[1]
        assert on_a_free_port(Site("localhost", port)).port > port


def test_a_block_of_ports_that_windows_reserved_is_passed_over(monkeypatch):
    def bind(probe, address):
        if 8054 <= address[1] < 8254:
            raise OSError(errno.EACCES, "reserved")

    monkeypatch.setattr(socket.socket, "bind", bind)
    assert on_a_free_port(Site()).port == 8254


@pytest.mark.skipif(WINDOWS, reason="needs signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_closing_the_terminal_or_the_service_closes_the_ledger(tmp_path, name):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under `nohup`
    with Server(tmp_path) as server:
        signal.signal(signal.SIGHUP, inherited)
        assert server.stop(by=getattr(signal, name)) == 0
    assert not list(server.data.glob("*-wal"))


@pytest.mark.parametrize("original", [None, "/opt/lib"])
def test_a_browser_does_not_inherit_the_libraries_of_the_program(monkeypatch, tmp_path, original):
    seen = []
    monkeypatch.setattr(webbrowser, "open", lambda _: seen.append(os.getenv("LD_LIBRARY_PATH")) or True)
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/unpacked")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original or "")
    open_in_browser("http://127.0.0.1:8080")
    assert seen == [original]


SCRIPT = [sys.executable, "-c", "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"]


@pytest.mark.skipif(WINDOWS, reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("parent", "flags", "waits"),
    [([], [], True), (SCRIPT, [], False), ([], ["--no-browser"], False)],
    ids=["in its own window", "in a script's window", "as a service"],
)
def test_a_failure_waits_for_enter_only_if_its_window_would_close(tmp_path, parent, flags, waits):
    keyboard, window = os.openpty()
    command = [*parent, *COMMAND, "recover", "--data-dir", tmp_path]
    command[-3:-3] = flags
    with started(*command, stdin=window, stdout=window, start_new_session=True) as process:
        os.close(window)
        screen = b""
        with contextlib.suppress(OSError):  # Linux's way to say that the window has closed
            while b"Press Enter" not in screen and (more := os.read(keyboard, 1000)):
                screen += more
        assert screen.startswith(b"There are no scoreboards")
        assert (b"Press Enter" in screen) == waits
        if waits:
            assert process.poll() is None
            os.write(keyboard, b"\n")
        assert process.wait() == 1
    os.close(keyboard)
