"""Headers, the public address, the home screen, and how long pages are kept."""

import asyncio
import hashlib
import sqlite3
from contextlib import closing
from importlib.metadata import version

import httpx2
import pytest
from nicegui import Client, app
from nicegui.app.app import prune_tab_storage
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from yahtzee_ui.ui.server import assets, guards
from yahtzee_ui.ui.server.before_sessions import MOST_UPLOAD_BYTES, BeforeSessions


@pytest.mark.parametrize("path", ["/", "/history/games.csv", "/table/AAAAAA", "/nowhere", "/robots.txt"])
async def test_no_answer_may_be_indexed_or_framed_or_named_as_a_referrer(player, path):
    headers = (await player.user.http_client.get(path)).headers
    assert "noindex" in headers["x-robots-tag"]
    assert headers["referrer-policy"] == "no-referrer"
    assert headers["content-security-policy"] == "frame-ancestors 'self'"


async def test_crawlers_are_told_to_stay_out_and_get_no_cookie(player):
    answer = await player.user.http_client.get("/robots.txt")
    assert (answer.text.split(), answer.cookies) == (["User-agent:", "*", "Disallow:", "/"], {})


async def test_only_a_page_gives_a_cookie(player):
    """A form on another site posts without the cookie, and a new one would take the scoreboard away."""
    http = player.user.http_client
    answers = [await http.post("/"), await http.get("/nowhere"), await http.get("/static/icon.svg")]
    assert [answer.headers.get("set-cookie") for answer in answers] == [None] * 3
    assert (await http.get("/")).cookies


@pytest.mark.parametrize("length", [str(MOST_UPLOAD_BYTES + 1), "", "-1"])
async def test_an_upload_that_is_too_large_or_of_unknown_size_is_refused_unread(player, length):
    path = f"/_nicegui/client/{(await player.open('/history/data')).user.client.id}/upload/1"
    assert (await player.user.http_client.post(path, headers={"content-length": length})).status_code == 413


async def test_behind_a_proxy_links_and_redirects_carry_the_public_address():
    inner = Starlette(routes=[Route("/join", lambda request: PlainTextResponse(str(request.url)))])
    transport = httpx2.ASGITransport(BeforeSessions(inner, {}, "https://dice.example"))
    async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1:8080") as proxy:
        assert (await proxy.get("/join?a=1")).text == "https://dice.example/join?a=1"
        assert (await proxy.get("/join/")).headers["location"] == "https://dice.example/join"


async def test_the_manifest_speaks_the_phones_language_and_its_icons_change_address(player, another):
    http = another(language="ko").user.http_client
    assert "/static/manifest.json?language=ko" in (await http.get("/")).text
    manifest = (await http.get("/static/manifest.json")).json()
    assert (manifest["name"], manifest["short_name"]) == ("야찌 점수판", "야찌")
    assert (await http.get("/static/manifest.json?language=sv")).json()["lang"] == "sv"
    for icon in manifest["icons"]:
        assert hashlib.sha256((await http.get(icon["src"])).content).hexdigest()[:8] in icon["src"]


@pytest.fixture
def lose_link(monkeypatch):
    """Return a function that tells a page that its socket has closed."""
    sockets, handle_handshake = {}, Client.handle_handshake

    def noting(client, socket, *rest):
        sockets[client.id] = socket
        return handle_handshake(client, socket, *rest)

    monkeypatch.setattr(Client, "handle_handshake", noting)
    return lambda client: client.handle_disconnect(sockets[client.id])


async def test_a_page_outlasts_five_minutes_without_a_link_but_is_let_go_once_it_is_left(player, lose_link):
    client = (await player.open()).user.client
    lose_link(client)
    (waiting,) = [task for task in asyncio.all_tasks() if task.get_name().startswith("delete content")]
    assert client.page.resolve_reconnect_timeout() > player.with_prop("data-kept")[0].props["data-kept"] > 300
    await player.user.http_client.post(f"/left/{client.id}")
    assert client.id not in Client.instances
    assert waiting.cancelling()


async def test_a_tab_that_has_gone_leaves_no_storage(player):
    client = (await player.open()).user.client
    with client:
        tab = app.storage.tab
    tab["kept"] = True
    tab.last_modified -= 120
    await prune_tab_storage()
    assert tab == {"kept": True}
    await player.user.http_client.post(f"/left/{client.id}")
    await prune_tab_storage()
    assert tab == {}


async def test_only_so_many_pages_wait_for_their_link(player, another, lose_link, monkeypatch):
    monkeypatch.setattr(guards, "MOST_DOZING_PAGES", 2)
    clients = [(await another().open()).user.client for _ in range(3)]
    for client in clients:
        lose_link(client)
    assert [client.is_deleted for client in clients] == [True, False, False]


@pytest.mark.parametrize(("agent", "how"), [("iPhone", "In Safari, tap Share"), ("Android", "“Install”")])
async def test_over_https_the_settings_say_how_to_install_it(player, agent, how):
    player.user.http_client.headers["user-agent"] = agent
    (await player.open()).menu("Settings")
    assert "home screen" not in player.words()
    player.user.http_client.base_url = "https://test"
    (await player.open()).setting("Add to home screen")
    assert how in player.words(player.dialog)


async def test_styles_and_scripts_travel_compressed(player):
    for asset in (assets.STYLE, assets.SCRIPT):
        answer = await player.user.http_client.get(asset.path)
        assert (answer.headers["content-encoding"], answer.content) == ("gzip", asset.content)


async def test_health_needs_no_cookie_and_fails_while_scores_cannot_be_saved(player, folder):
    http = player.user.http_client
    answer = await http.get("/health")
    assert (answer.json(), answer.cookies) == ({"status": "ok", "version": version("yahtzee-ui")}, {})
    with closing(sqlite3.connect(folder.ledger)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert [(await ask("/health")).status_code for ask in (http.get, http.head)] == [503, 503]
    assert (await http.head("/health")).status_code == 200
