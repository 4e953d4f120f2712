"""What a restart keeps, with a sound ledger and with a lost one."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from tests.notation import GOOD_GAME, for_each
from tests.store.ledgers import LOSSES, sql
from yahtzee_ui import Refused
from yahtzee_ui.store.format import decode


def test_keys_cost_no_ledger_write_and_come_back_after_a_restart(house):
    phone = house.phone("ann").play("33355 full_house")
    with closing(sqlite3.connect(house.folder.ledger)) as db:
        version = db.execute("PRAGMA data_version").fetchone()
        phone.play("661")
        assert db.execute("PRAGMA data_version").fetchone() == version
    house.restart()
    phone = house.phone("ann")
    assert (phone.match.card.total, phone.match.faces) == (25, (6, 6, 1, 0, 0))


async def test_a_moment_after_a_turn_it_no_longer_depends_on_the_log(house, tmp_path_factory):
    house.phone("ann").play(*GOOD_GAME[:10])
    await house.ledger.upkeep()
    without_log = shutil.copy(house.folder.ledger, tmp_path_factory.mktemp("killed"))
    with closing(sqlite3.connect(without_log)) as db:
        assert len(decode(db.execute("SELECT body FROM matches").fetchone()[0]).game.turns) == 10


def test_a_changed_score_in_a_devices_state_never_overwrites_the_ledger(house):
    revision = house.phone("ann").play("22213 twos").match.revision
    state = house.storages["ann"]["game"]
    state["match"] = state["match"].replace('"points":6', '"points":4')
    state["match"] = state["match"].replace(f'"revision":{revision}', '"revision":99')
    assert decode(state["match"]).revision == 99
    house.restart()
    assert house.phone("ann").match.card.total == 6


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("begun_before", [0, 2])
async def test_a_snapshot_and_the_devices_states_bring_everything_back(house, loss, begun_before):
    phone, turns = house.phone("ann").start("Ann").play(*GOOD_GAME), for_each(2)
    if begun_before:
        phone.start("Ann", "Bob").play(*turns[:begun_before])
    await house.ledger.upkeep()
    (snapshot,) = house.folder.snapshot_files()
    taken = shutil.copy2(snapshot, house.folder.path / "taken")
    (phone if begun_before else phone.start("Ann", "Bob")).play(*turns[begun_before:5])

    def lose(folder):
        LOSSES[loss](folder)
        shutil.rmtree(folder.snapshots)  # The stop took one more, which a crash would not have.
        folder.snapshots.mkdir()
        shutil.copy2(taken, snapshot)

    house.restart(lose)
    assert f"{time.strftime('%H:%M', time.localtime(taken.stat().st_mtime))}." in house.said[0]
    assert house.phone("ann").play(*turns[5:]).games == {"Ann": (2, 313), "Bob": (1, 313)}


@pytest.mark.parametrize("loss", LOSSES)
def test_without_a_snapshot_it_says_that_past_games_are_gone_and_keeps_the_match_in_play(house, loss):
    house.phone("ann").start("Cat").play(*GOOD_GAME).start("Ann").play(*GOOD_GAME[:5])
    house.registry.close()
    LOSSES[loss](house.folder)
    for snapshot in house.folder.snapshot_files():
        snapshot.write_bytes(b"damaged too")
    house.start()
    assert "Past games are gone" in house.said[0]
    assert house.phone("ann").play(*GOOD_GAME[5:]).games == {"Ann": (1, 313)}


async def test_a_damaged_score_goes_into_no_backup_and_the_next_start_mends_it(house):
    phone = house.phone("ann").start("Ann").play(*GOOD_GAME[:2])
    await house.ledger.upkeep()
    sql(house.folder, """UPDATE matches SET body = replace(body, '"points":6', '"points":4')""")
    with pytest.raises(Refused, match="ledger_damaged"):
        await phone.backup()
    with pytest.raises(Refused, match="ledger_damaged"):
        phone.play(GOOD_GAME[2])
    house.restart()
    assert b'"points":6' in await house.phone("ann").backup()
