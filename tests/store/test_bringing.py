"""Joining a scoreboard with "bring my games along"."""

import pytest

from tests.notation import GOOD_GAME, backup_of, for_each
from tests.store.house import now
from tests.store.ledgers import many, sql
from yahtzee_ui import Refused
from yahtzee_ui.scoreboard import history, members
from yahtzee_ui.store import entries


@pytest.mark.parametrize("table", ["matches", "entries", "cards", "people"])
async def test_it_is_all_or_nothing(house, table):
    host, joiner = house.phone("cat").start("Cat").play(*GOOD_GAME), house.phone("ann")
    await joiner.restore(backup_of(*many(30)))
    members.invitation(host.device)
    before = host.games, joiner.games
    event = "DELETE" if table == "people" else "UPDATE"
    own = f"old.scoreboard = '{joiner.device.scoreboard.id}'"
    sql(
        house.folder,
        f"CREATE TRIGGER fails AFTER {event} ON {table} WHEN {own} BEGIN SELECT RAISE(FAIL, ''); END",
    )
    with pytest.raises(Refused):
        joiner.join(host, bring=True)
    house.restart(lambda folder: sql(folder, "DROP TRIGGER fails"))
    host, joiner = house.phone("cat"), house.phone("ann")
    assert (host.games, joiner.games) == before
    assert joiner.join(host, bring=True) == []
    assert host.games == joiner.games == before[0] | before[1]


@pytest.fixture
def pair(house):
    """Ann was the host of a game, and Bob her guest."""
    host = house.phone("ann").start("Ann", "Bob")
    house.phone("bob").sit(host, 1)
    return host.play(*for_each(2)), house.phone("bob")


async def delete(phone, for_good):
    await history.delete(phone.device, *phone.history, now())
    if for_good:
        await history.delete_for_good(phone.device, phone.bin)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_match_that_both_list_counts_once(pair, order):
    stays, joiner = pair[::order]
    assert joiner.join(stays, bring=True) == []
    assert (stays.games, stays.bin) == ({"Ann": (1, 313), "Bob": (1, 313)}, [])


@pytest.mark.parametrize("for_good", [False, True])
async def test_a_former_guest_does_not_revive_what_the_host_deleted(pair, for_good):
    host, guest = pair
    await delete(host, for_good)
    assert guest.join(host, bring=True) == host.bin == [host.match.id]
    assert (host.history, host.games) == ([], {})
    await history.bring_back(host.device, host.bin)
    assert host.games == {"Ann": (1, 313), "Bob": (1, 313)}
    assert host.read(entries.get, host.match.id).own_seat is None


@pytest.mark.parametrize("for_good", [False, True])
async def test_a_host_who_deleted_a_match_does_not_take_it_from_the_guest_they_join(pair, for_good):
    host, guest = pair
    await delete(host, for_good)
    host.join(guest, bring=True)
    assert (guest.history, guest.games) == ([host.match.id], {"Bob": (1, 313)})


async def test_the_bin_and_a_match_in_play_come_along(house):
    host, joiner = house.phone("cat").start("Cat").play(*GOOD_GAME), house.phone("ann")
    await history.delete(joiner.device, deleted := joiner.start("Ann").play(*GOOD_GAME).match.id, now())
    joiner.start("Ann").play(*GOOD_GAME[:2]).join(host, bring=True)
    assert house.phone("ann").play(*GOOD_GAME[2:]).games == {"Cat": (1, 313), "Ann": (1, 313)}
    assert host.bin == [deleted]


async def test_switching_scoreboards_carries_no_play_to_the_other_ones_copy(house):
    ann, club = house.phone("ann").start("Ann").play(*GOOD_GAME[:2]), house.phone("club")
    await club.restore(await ann.backup())
    own, match_id = ann.device.scoreboard, ann.match.id
    ann.join(club, bring=False)
    ann.device.switch_to(own)
    ann = house.phone("ann").play(*GOOD_GAME[2:])
    history.describe(ann.device, ann.match, now().date(), "private", now())
    assert club.games == {}
    ann.device.switch_to(club.device.scoreboard)
    house.phone("ann")
    assert (club.games, club.past(match_id).note) == ({}, "")


async def test_a_version_that_both_put_in_the_bin_does_not_stop_the_join(house):
    here, there = house.phone("here").start("Ann").play(GOOD_GAME[0]), house.phone("there")
    await there.restore(await here.backup())
    there.show(history.at_home(there.device, here.match.id)).play(GOOD_GAME[2])
    here.play(*GOOD_GAME[1:])
    await here.restore(await there.backup())
    here.join(there, bring=True)
    assert (there.games, len(there.bin)) == ({"Ann": (1, 313)}, 1)
