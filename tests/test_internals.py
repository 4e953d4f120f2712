"""Each patch in `ui/server/internals.py` takes effect in the real server."""

import asyncio
import json
import re
import signal
import socket
import time
from base64 import b64decode
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import pytest
from itsdangerous import TimestampSigner

from tests.benchmarks.simulated import simulated
from tests.server import WINDOWS, Server

POLLING = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
BETWEEN_PACKETS = "\x1e"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def browser_for(server):
    return httpx2.Client(base_url=server.url, trust_env=False, timeout=60, follow_redirects=True)


@pytest.fixture
def browser(server):
    with browser_for(server) as browser:
        yield browser


def polling_link(browser):
    """The path of a new Socket.IO connection that has no WebSocket."""
    path = f"{POLLING}&sid={json.loads(browser.get(POLLING).text[1:])['sid']}"
    browser.post(path, content="40")
    assert browser.get(path).text.startswith("40")
    return path


def upload_path(browser):
    return re.search(r'/_nicegui/client/[^"]+/upload/\d+', browser.get("/history/data").text)[0]


def begin(browser, method, path, body="", missing=0):
    """A request on a connection of its own, with the last bytes of its body still `missing`."""
    address = urlsplit(str(browser.base_url))
    headers = {
        "Host": address.netloc,
        "Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items()),
        "Content-Type": "multipart/form-data; boundary=b",
        "Content-Length": len(body) + missing,
    }
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", body]
    connection = socket.create_connection((address.hostname, address.port))
    connection.sendall("\r\n".join(lines).encode())
    return connection


UNFINISHED = {
    "poll": lambda browser: begin(browser, "GET", polling_link(browser)),
    "tap": lambda browser: begin(browser, "POST", polling_link(browser), '421["ali', missing=4),
    "upload": lambda browser: begin(browser, "POST", upload_path(browser), "--b\r\n", missing=100),
}


def test_a_page_starts_without_a_websocket(browser):
    assert re.search(r"transports: \[.polling., .websocket.\]", browser.get("/").text)


def test_a_hundred_taps_in_one_request_all_arrive(browser):
    path = polling_link(browser)
    browser.post(path, content=BETWEEN_PACKETS.join(f'42{number}["alive"]' for number in range(100)))
    answers = set()
    while len(answers) < 100:
        answers.update(browser.get(path, timeout=15).raise_for_status().text.split(BETWEEN_PACKETS))
    assert answers == {f"43{number}[]" for number in range(100)}


def test_a_cookie_that_was_signed_in_the_future_is_accepted(server, browser, monkeypatch):
    browser.get("/")
    ((name, cookie),) = browser.cookies.items()
    signer = TimestampSigner((server.data / "secret").read_text().strip())
    session = signer.unsign(cookie)
    monkeypatch.setattr(signer, "get_timestamp", lambda: int(time.time()) + 86400)
    browser.cookies.clear()
    answer = browser.get("/", headers={"Cookie": f"{name}={signer.sign(session).decode()}"})
    renewed = signer.unsign(answer.cookies.get(name, cookie))
    assert json.loads(b64decode(renewed))["id"] == json.loads(b64decode(session))["id"]


@pytest.mark.skipif(WINDOWS or not Path("/dev/full").exists(), reason="needs a file that is always full")
async def test_user_storage_on_a_full_disk_prints_no_traceback(tmp_path):
    with Server(tmp_path) as server:
        async with simulated(server.url) as phone, asyncio.timeout(30):
            await phone.step("1")
            while not (files := list((server.data / "browsers").glob("storage-user-*.json"))):
                await asyncio.sleep(0.05)
            await asyncio.to_thread(server.stop)
            saved = files[0].read_bytes()
            server.start()
            Path(f"{files[0]}.tmp").symlink_to("/dev/full")  # NiceGUI writes here, then renames it
            await (await phone.open()).step("2")
        server.stop()
    assert files[0].read_bytes() == saved
    assert "Traceback" not in server.output


@pytest.mark.parametrize("kind", UNFINISHED)
def test_a_phone_that_hangs_up_prints_nothing(server, browser, kind):
    browser.get("/")
    before = server.output
    for heard_first in (False, True) * 3:
        with UNFINISHED[kind](browser):
            if heard_first:
                browser.get("/nowhere")
    browser.get("/").raise_for_status()
    assert server.output == before


def test_stopping_in_the_middle_of_requests_prints_nothing(tmp_path):
    with Server(tmp_path) as server, browser_for(server) as browser:
        connections = [start(browser) for start in UNFINISHED.values()]
        browser.get("/")
        before = server.output
        assert server.stop() == 0
        for connection in connections:
            connection.close()
    assert server.output == before


@pytest.mark.skipif(WINDOWS, reason="sends signals")
def test_an_impatient_second_ctrl_c_prints_nothing(tmp_path):
    with Server(tmp_path) as server, browser_for(server) as browser, UNFINISHED["poll"](browser):
        browser.get("/")
        before = server.output
        server.process.send_signal(signal.SIGINT)
        with pytest.raises(httpx2.TransportError):
            while True:
                browser.get("/nowhere")
        assert server.stop() == 0
    assert server.output == before
