"""What may happen to the ledger and the clock while people play."""

import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
from itsdangerous import TimestampSigner

from tests.notation import GOOD_GAME
from tests.pages.test_history import backup_file, listed
from tests.server import WINDOWS
from tests.store.ledgers import LOSSES, sql
from yahtzee_ui.store.recovery import Recovery


@contextmanager
def full_disk(ledger):
    ledger.read(lambda db: db.execute("PRAGMA query_only = ON"))
    yield "disk is full or read-only"
    ledger.read(lambda db: db.execute("PRAGMA query_only = OFF"))


@contextmanager
def locked(ledger):
    with closing(sqlite3.connect(ledger.folder.ledger)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield "another program has locked"


@pytest.mark.parametrize("trouble", [full_disk, locked])
async def test_a_tap_that_cannot_be_saved_is_refused_and_works_later(player, server, folder, trouble):
    (await player.open()).play(GOOD_GAME[0])
    with trouble(server.registry.ledger) as cause:
        player.play(GOOD_GAME[1])
        assert cause in player.alert
        assert (player.shows("total"), player.box("twos"), player.dice) == (3, ("preview", 6), "22213")
        assert sql(folder, "SELECT total FROM cards") == [(3,)]
        assert b'"box":"ones"' in await backup_file(player)
    player.lock("twos")
    assert (player.shows("total"), player.alert, sql(folder, "SELECT total FROM cards")) == (9, "", [(9,)])


@pytest.mark.parametrize("trouble", [full_disk, locked])
async def test_a_deletion_that_cannot_be_saved_is_refused(player, server, trouble):
    (await player.open()).play_through(*GOOD_GAME)
    (played,) = listed(await player.open("/history"))
    with trouble(server.registry.ledger) as cause:
        (await player.open(f"/history/{played}")).tap(action="delete")
        assert cause in (await player.settle()).alert
    assert listed(await player.open("/history")) == [played]


@pytest.mark.parametrize("loss", ["deleted", "emptied"])
async def test_no_tap_is_taken_once_the_ledger_is_gone(player, folder, loss):
    if WINDOWS and loss == "deleted":
        pytest.skip("Windows lets nobody delete an open file")
    (await player.open()).play(GOOD_GAME[0])
    LOSSES[loss](folder)
    player.play(GOOD_GAME[1])
    assert ("damaged or gone. Start the app again." in player.alert, player.shows("total")) == (True, 3)


@pytest.mark.parametrize(("back_to", "said"), [(None, "Past games are gone"), (1772369100, "21:45")])
async def test_whoever_was_here_before_the_damage_is_told_once(player, another, server, back_to, said):
    await (await player.open()).open()
    server.registry.ledger.last_recovery = Recovery(time.time(), back_to)
    assert said in (await player.open()).alert
    assert ((await player.open()).alert, (await another().open()).alert) == ("", "")


@pytest.mark.parametrize("seconds", [10, 5 * 365 * 86400])
async def test_a_clock_that_is_set_back_keeps_the_scoreboard(player, monkeypatch, seconds):
    with monkeypatch.context() as patch:
        patch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + seconds)
        (await player.open()).play("33355 full_house")
    assert (await player.open()).shows("total") == 25


async def test_a_cookie_with_a_wrong_signature_opens_nothing(player, another):
    (await player.open()).play("33355 full_house")
    ((name, value),) = player.user.http_client.cookies.items()
    stranger = another()
    stranger.user.http_client.cookies.set(name, value.rsplit(".", 1)[0] + ".AAAA", "test.local")
    assert (await stranger.open()).shows("total") == 0
