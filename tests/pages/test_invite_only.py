"""A server that is by invitation, and what its host does from the command line."""

import asyncio
import gc
import re

import pytest
from nicegui import Client

from tests.notation import GOOD_GAME, for_each
from tests.pages.family import accept, path_of, remove_the_member
from tests.store.ledgers import sql
from yahtzee_ui.cli import housekeeping
from yahtzee_ui.scoreboard.scoreboard import Scoreboard
from yahtzee_ui.ui.app.routes import DOWNLOADS, PAGES
from yahtzee_ui.ui.server.guards import MOST_WRONG_GUESSES

BY_CODE = ("/table/", "/invite/", "/link/", "/standings/")
OWN_PAGES = [re.sub("{.*?}", "1", path) for path in (*PAGES, *DOWNLOADS) if not path.startswith(BY_CODE)]


@pytest.fixture
def invite(server, folder, capsys):
    server.registry.invite_only = True

    def make():
        housekeeping.invite(folder, {"public_url": "https://dice.example"})
        (path,) = re.findall(r"https://dice.example(/invite/\w+)", capsys.readouterr().out)
        return path

    with folder.claim():  # as a real server does, so that the command takes no snapshot beside it
        yield make


async def status(player, path="/"):
    return (await player.user.http_client.get(path, follow_redirects=True)).status_code


async def test_a_stranger_gets_a_short_page_and_leaves_nothing_behind(player, server, folder, invite):
    pages = len(Client.instances)
    for path in OWN_PAGES:
        answer = await player.user.http_client.get(path)
        assert (answer.status_code, answer.cookies) == (403, {}), path
        assert "by invitation" in answer.text and len(answer.content) < 1500
    for path in BY_CODE:
        answer = await player.user.http_client.get(path + "WRONG")
        assert (answer.status_code, answer.cookies, len(answer.content) < 1500) == (404, {}, True), path
    await asyncio.sleep(0.2)  # NiceGUI's loop for each deleted page ends
    await server.registry.ledger.upkeep()
    gc.collect()
    assert sql(folder, "SELECT * FROM scoreboards") == list(folder.browsers.glob("*")) == []
    in_memory = [each.ledger for each in gc.get_objects() if type(each) is Scoreboard]
    assert (len(Client.instances), in_memory.count(server.registry.ledger)) == (pages, 0)


async def test_a_strangers_guesses_are_counted(player, invite):
    for guess in range(MOST_WRONG_GUESSES):
        await status(player, f"/invite/{guess}")
    assert await status(player, invite()) == 429


async def test_an_invitation_outlasts_a_chats_preview_and_starts_a_scoreboard(player, another, invite):
    path = invite()
    assert await status(another(), path) == 200
    typed = await player.user.http_client.get("/join", params={"code": path[-12:].lower()})
    assert typed.headers["location"] == path
    (await accept(player, path)).play(*GOOD_GAME[:2])
    assert (await player.open("/scoreboard")).shows("standings-url")
    assert (await (await accept(another(), invite())).open("/history/stats")).user.client.status_code == 200
    assert (await player.open()).shows("total") == 9


async def test_a_device_that_had_a_scoreboard_stays_in(player, another, server, restart):
    (await player.open()).play(GOOD_GAME[0])
    passer_by = await another().open()
    restart()
    server.registry.invite_only = True
    assert (await status(player), await status(passer_by)) == (200, 403)


async def test_a_guest_plays_at_the_table_and_gets_nothing_else(player, another, folder, invite):
    await (await accept(player, invite())).start("players=Ann,Bob&games=1")
    table = await player.share()
    guest = await another().sit(table, 1)
    for turn in GOOD_GAME:
        player.play(turn)
        guest.play(turn)
    assert guest.shows("total") == 313
    guest.tap(action="cancel")
    guest.tap(action="menu")
    assert [each.props["href"] for each in guest.with_prop("href")] == []
    assert {await status(guest, path) for path in OWN_PAGES if path not in ("/", "/rules/1")} == {403}
    assert f'href="{player.address}"' in (await guest.user.http_client.get("/history")).text
    assert (await guest.open()).shows("total") == 313
    assert await status(guest, "/rules/yahtzee") == 200
    assert len(sql(folder, "SELECT DISTINCT scoreboard FROM matches")) == 1


async def test_an_ios_home_screen_app_opens_the_scoreboard_that_it_was_added_from(player, another, invite):
    (await accept(player, invite())).play(GOOD_GAME[0])
    manifests = {
        agent: (
            await player.user.http_client.get("/static/manifest.json", headers={"user-agent": agent})
        ).json()
        for agent in ("iPhone", "Android", "Windows")
    }
    start, installed = manifests.pop("iPhone")["start_url"], another()
    assert {manifest["start_url"] for manifest in manifests.values()} == {"/"}
    assert await status(installed, start[:-2]) == 403
    assert (await installed.open(start)).shows("total") == 3
    other = await accept(another(), invite())
    assert (await other.open(start)).shows("total") == 0, "a link must not take a browser's scoreboard away"


async def test_the_consoles_invitation_works_once_also_after_a_restart(player, another, invite, restart):
    await accept(player, path := invite())
    restart()
    assert (await status(another(), path), await status(player, "/history/clear")) == (404, 200)


async def test_a_device_that_leaves_its_only_scoreboard_is_a_stranger_again(player, another, invite):
    second = await accept(another(), await path_of(await accept(player, invite()), "invite-url"))
    (await second.open("/scoreboard")).stay().tap("Leave this scoreboard")
    second.tap(action="accept")
    assert (await status(player), await status(second)) == (200, 403)


async def test_a_device_that_is_removed_while_it_is_seated_gets_nothing(player, another, invite):
    second = await accept(another(), await path_of(await accept(player, invite()), "invite-url"))
    table = await (await player.start("players=Ann,Bob&games=1")).share()
    (await second.sit(table, 1)).stay()
    player.play_through(*for_each(2))
    match = player.address
    await remove_the_member(player)
    assert {await status(second, path) for path in (*OWN_PAGES, match)} == {403}
    assert await status(second, table) == 404
