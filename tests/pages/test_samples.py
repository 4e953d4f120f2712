"""Data folders as each format wrote them. They must open in every later release: never edit them.

Each holds a host's scoreboard: solo games as "Mina", "mina" and U+3164; a game of "Ann", "Ann" + U+200E and
U+3164; Cat's "scores only" game from a linked device; and a shared match in its second game, between the
unnamed host and a guest, Bob. `folder-2` is `folder-1` after the migration, one more turn
and a correction.

`club-2` comes with the CSV that its release gave each browser. The host merged Bob into Robert, renamed Ann
to Anna, and linked a laptop. At its table a new Ann and a guest, Robert, are in their second game, and a
watcher has kept the results.

`family-3` is Mina's scoreboard, with an import and a result. Tom is a member, with dice in hand under house
rules. Mina and a guest, Bob, are in their second game, where she has undone a turn.
"""

import csv
import json
import shutil
from itertools import product

import pytest
from nicegui import app

from tests.pages.conftest import current
from tests.pages.test_history import backup_file, listed, restore
from tests.pages.test_people import totals
from tests.pages.test_scoreboard import accept, path_of
from tests.store.ledgers import SAMPLES, sql, unpack
from yahtzee_ui.game import Sharing

TABLE = "/table/TUC9XS"
CLUB = SAMPLES / "club-2"
club = pytest.mark.parametrize("sample", [CLUB.name])
FAMILY = SAMPLES / "family-3"
family = pytest.mark.parametrize("sample", [FAMILY.name])


@pytest.fixture(params=["folder-1", "folder-2"])
def sample(request):
    return request.param


@pytest.fixture(autouse=True)
def folder(tmp_path, sample, monkeypatch):
    monkeypatch.setattr(Sharing, "is_idle", lambda *_: False)  # the samples grow old
    current["folder"] = unpack(sample, tmp_path)
    return current["folder"]


@pytest.fixture
def browser(another, folder, sample):
    shutil.copytree(folder.browsers, app.storage.path, dirs_exist_ok=True)

    def with_cookie(whose):
        player = another()
        for name, value in json.loads((SAMPLES / sample / "cookies.json").read_text())[whose].items():
            player.user.http_client.cookies.set(name, value, "test.local")
        return player

    return with_cookie


HOSTS = {
    "Mina": [313, 300],
    "Me": [297, 313, 313],
    "Ann": [313],
    "Ann (2)": [313],
    "Cat": [325],
    "Bob": [300],
}


async def test_every_cookie_finds_its_history(browser, folder):
    for whose in ("host", "laptop"):
        player = await browser(whose).open("/history")
        assert (len(listed(player)), player.alert, await totals(player)) == (6, "", HOSTS)
    for match_id in listed(player):
        await player.open(f"/history/{match_id}")
    assert await totals(browser("guest")) == {"Host": [313], "Bob": [300]}
    assert not folder.set_aside.exists()


async def test_a_linked_scoreboard_still_leads_to_the_other(server, folder):
    ((linked, host),) = sql(folder, "SELECT scoreboard, moved_to FROM scoreboards WHERE moved_to IS NOT NULL")
    assert server.registry.scoreboard(linked).id == host


async def test_the_shared_table_plays_on_with_the_dice_in_hand(browser, sample):
    host, guest = await browser("host").open(), await browser("guest").open(TABLE)
    if sample == "folder-2":
        assert "19 | Bob | 50" in host.words()
        host.tap(action="undo")  # the correction, whose step only user storage holds
        guest.tap(action="undo")
        assert guest.dice == "66666"
    else:
        assert host.dice == guest.dice == "66---"
        guest.key("666")
    guest.tap(box="five_kind")
    assert "25 | Bob | 50" in host.words()


async def test_the_backup_restores_here_and_elsewhere(browser, another, sample):
    data, host, elsewhere = (SAMPLES / sample / "backup.json").read_bytes(), browser("host"), another()
    assert "added: 0. Updated: 0. Already here: 6." in await restore(host, data)
    assert "added: 6." in await restore(elsewhere, data)
    assert "added: 0. Updated: 0. Already here: 6." in await restore(elsewhere, await backup_file(host))
    assert await totals(host) == await totals(elsewhere) == HOSTS


def rows(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("sample", "whose"),
    [*product([CLUB.name], ["host", "keeper", "guest"]), *product([FAMILY.name], ["host", "guest"])],
)
async def test_each_browser_has_the_games_that_it_had(browser, sample, whose):
    now = (await browser(whose).user.http_client.get("/history/games.csv")).content
    assert rows(now) == rows((SAMPLES / sample / f"{whose}.csv").read_bytes())


@club
async def test_kept_results_still_count(browser):
    standings = (await browser("keeper").user.http_client.get("/history/standings.csv")).content
    assert [(row["person"], row["wins"]) for row in rows(standings)] == [("Ann", "1"), ("Robert", "0")]


@club
async def test_linked_browsers_and_the_guest_play_on(browser, folder):
    ((code,),) = sql(folder, "SELECT code FROM tables WHERE code NOT NULL")
    laptop, host, guest = [await browser(whose).open() for whose in ("laptop", "host", "guest")]
    (await guest.open(f"/table/{code}")).play("444 five_kind")
    assert all("Ann | 50 | Robert | 50" in each.words() for each in (laptop, host))


@club
async def test_a_linked_browser_can_leave_and_come_back_with_a_match_of_its_own(browser):
    host, laptop = await browser("host").open(), await browser("laptop").open("/scoreboard")
    laptop.tap("Leave this scoreboard")
    laptop.tap(action="accept")
    assert listed(await (await laptop.settle()).open("/history")) == []
    await accept(laptop, await path_of(host, "invite-url"))
    assert (laptop.shows("game"), (await host.open()).shows("game")) == (1, 2)
    assert await totals(laptop) == await totals(host)


@pytest.mark.parametrize("order", [1, -1])
@club
async def test_two_backups_give_the_people_of_the_later(player, order):
    for name in ["earlier-backup.json", "backup.json"][::order]:
        await restore(player, (CLUB / name).read_bytes())
    later = json.loads((CLUB / "backup.json").read_bytes())
    assert len(listed(await player.open("/history"))) == len(later["history"]) + 1
    assert await totals(player) == {"Robert": [313, 313, 300], "Anna": [313], "Ann": [313]}


@club
async def test_an_earlier_backup_leaves_the_people_here_as_they_are(browser):
    host = browser("host")
    before = await totals(host)
    await restore(host, (CLUB / "earlier-backup.json").read_bytes())
    assert await totals(host) == before


@club
async def test_a_linked_browser_can_be_removed_before_its_next_visit(browser):
    (host := await browser("host").open("/scoreboard")).tap("Manage")
    host.tap("Remove the device")
    host.tap(action="accept")
    assert (await totals(browser("laptop")), bool(await totals(host))) == ({}, True)


@family
async def test_a_familys_tables_play_on(browser, folder):
    host, member = await browser("host").open(), await browser("member").open()
    guest = await browser("guest").open("/table/MSYFHK")
    host.tap(action="redo")
    assert (guest.shows("player"), member.dice, member.shows("total")) == ("Bob", "444--", 25)
    assert not folder.set_aside.exists()


@family
async def test_a_familys_links_and_import_hold(browser, another):
    newcomer = await accept(another(), "/invite/6RJ3X3CSHS97")
    assert "At the cabin" in (await newcomer.open("/history")).words()
    assert "우리 집" in (await another().open("/standings/YHW3WMYSUPH9")).words()
    assert "2 games imported" in (await browser("host").open("/history/data")).words()


@family
async def test_a_familys_backup_restores_whole(player):
    await restore(player, (FAMILY / "backup.json").read_bytes())
    now = (await player.user.http_client.get("/history/games.csv")).content
    assert rows(now) == rows((FAMILY / "host.csv").read_bytes())
