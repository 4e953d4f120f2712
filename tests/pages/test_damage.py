"""What may happen to the ledger and the clock while people play."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing

import pytest
from itsdangerous import TimestampSigner

from tests.notation import GOOD_GAME, backup_of
from tests.pages.test_history import backup_file, listed, restore
from tests.server import WINDOWS
from tests.store.ledgers import LOSSES, flip, many, page_of, sql
from yahtzee_ui.scoreboard import ledger

REBUILT = "has been rebuilt"
NOT_ON_WINDOWS = "Windows lets nobody delete an open file"


@pytest.fixture(autouse=True)
def no_pause_between_snapshots(monkeypatch):
    monkeypatch.setattr(ledger, "SNAPSHOT_GAP", 0)


@pytest.fixture
def until(server):
    """Does the server's upkeep, without its pauses, until a condition holds."""

    async def wait(condition):
        async with asyncio.timeout(60):
            while not condition():
                await server.registry.upkeep()
                await asyncio.sleep(0.01)

    return wait


@pytest.fixture
async def past(player, folder, until):
    """Three matches from a backup, and a game that has just ended. Their ids, once they are in a snapshot."""
    await restore(player, backup_of(*many(3)))
    (await player.start("players=Ann")).play(*GOOD_GAME)
    await until(lambda: in_snapshot(folder, "SELECT 1 FROM cards WHERE total = 313 AND status = 'finished'"))
    return listed(await player.open("/history"))


def in_snapshot(folder, query):
    if not (paths := sorted(folder.snapshots.glob("0*"))):
        return False
    with closing(sqlite3.connect(paths[-1])) as db:
        return bool(db.execute(query).fetchall())


@pytest.mark.parametrize("loss", LOSSES)
async def test_a_lost_ledger_comes_back_by_itself(player, folder, until, past, loss):
    if WINDOWS and loss == "deleted":
        pytest.skip(NOT_ON_WINDOWS)
    await player.start("players=Cat")
    LOSSES[loss](folder)
    player.play("33355 full_house")
    await until(lambda: REBUILT in player.alert)
    assert sql(folder, "SELECT total FROM cards WHERE name = 'Cat'") == [(25,)]
    await player.settle()
    assert (listed(await player.open("/history")), len(past), player.alert) == (past, 4, "")


@pytest.mark.skipif(WINDOWS, reason=NOT_ON_WINDOWS)
async def test_someone_who_was_away_is_told_too(player, another, folder, until, past):
    other = await another().open()
    folder.ledger.unlink()
    other.play("33355 full_house")
    await until(lambda: REBUILT in player.alert)


@pytest.mark.parametrize("damage", ["page", "total", "rules"])
async def test_damaged_cards_are_rebuilt_for_the_statistics(player, folder, past, damage):
    before = (await player.open("/history/stats")).words()
    if damage == "page":
        flip(folder, page_of(folder, "cards"))
    else:
        sql(folder, f"UPDATE cards SET {damage} = 377 WHERE total = 313")
    await player.open("/history/stats")
    assert REBUILT in player.alert
    await player.settle()
    assert (await player.open("/history/stats")).words() == before


@pytest.mark.parametrize("snapshots", [True, False])
async def test_a_backup_made_after_a_score_is_damaged_restores(player, another, folder, past, snapshots):
    for path in folder.snapshots.glob("0*") if not snapshots else ():
        path.unlink()
    sql(
        folder,
        f"""UPDATE matches SET body = replace(body, '"points":0', '"points":8') WHERE id = '{0:032x}'""",
    )
    data = await backup_file(player)
    assert ("set aside in the data folder: 2026-03-01 · Ann" in player.alert) != snapshots
    assert f"added: {4 if snapshots else 3}." in await restore(another(), data)
    assert len(json.loads(data)["history"]) == (3 if snapshots else 2)


async def test_play_goes_on_while_another_program_locks_the_ledger(player, folder, until):
    await player.open()
    with closing(sqlite3.connect(folder.ledger)) as other:
        other.execute("BEGIN EXCLUSIVE")
        player.play(*GOOD_GAME[:3])
        assert "another program has locked" in player.alert
        assert (await player.open()).shows("total") == 18
        assert b'"box":"threes"' in await backup_file(player)
    await until(lambda: not player.alert)
    assert sql(folder, "SELECT total FROM cards") == [(18,)]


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
