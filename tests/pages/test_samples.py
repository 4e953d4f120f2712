"""Data folders as each format wrote them. They must open in every later release: never edit them.

Each holds a host's scoreboard: solo games as "Mina", "mina" and U+3164; a game of "Ann", "Ann" + U+200E and
U+3164; Cat's "scores only" game from a linked device; and a shared match in its second game, between the
unnamed host and a guest, Bob. `folder-2` is `folder-1` after the migration, one more turn
and a correction.
"""

import csv
import json
import shutil
from collections import defaultdict

import pytest
from nicegui import app

from tests.pages.conftest import current
from tests.pages.test_history import backup_file, listed, restore
from tests.store.ledgers import SAMPLES, sql, unpack
from yahtzee_ui.game import Sharing

TABLE = "/table/TUC9XS"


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


async def totals(player):
    """Of the finished games, by person."""
    data, found = (await player.user.http_client.get("/history/games.csv")).content, defaultdict(list)
    for row in csv.DictReader(data.decode("utf-8-sig").splitlines()):
        if row["status"] == "finished":
            found[row["person"]].append(int(row["total"]))
    return dict(found)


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
