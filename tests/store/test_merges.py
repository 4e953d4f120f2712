"""Two who sit in one match never become one person."""

import pytest

from tests.notation import GOOD_GAME, for_each
from tests.store.house import now
from yahtzee_ui import Refused
from yahtzee_ui.scoreboard import history, people


async def merge(phone, name, into):
    await people.merge(phone.device, phone.device.people.named(name), phone.device.people.named(into))


def are_one(phone, *names):
    return len({phone.device.people.called(name).id for name in names}) == 1


@pytest.fixture
async def pair(house):
    """Two scoreboards that both know Bob, Rob and Robert, each of whom has played alone."""
    here, there = house.phone("here"), house.phone("there")
    for name in ("Bob", "Rob", "Robert"):
        here.start(name).play(*GOOD_GAME)
    await there.restore(await here.backup())
    return here, there


@pytest.mark.parametrize("their_match", ["just set up", "finished", "in the bin"])
async def test_neither_by_hand_nor_by_a_backup(pair, their_match):
    here, there = pair
    here.start("Bob", "Rob")
    if their_match != "just set up":
        here.play(*for_each(2))
    if their_match == "in the bin":
        await history.delete(here.device, here.match.id, now())
    with pytest.raises(Refused, match="played_together"):
        await merge(here, "Bob", "Rob")
    await merge(there, "Bob", "Rob")
    await here.restore(await there.backup())
    assert are_one(there, "Bob", "Rob") and not are_one(here, "Bob", "Rob")


async def test_nor_by_way_of_a_third_person(pair):
    here, there = pair
    here.start("Bob", "Rob").play(*for_each(2))
    await merge(there, "Bob", "Robert")
    await merge(there, "Rob", "Robert")
    await here.restore(await there.backup())
    assert [are_one(here, name, "Robert") for name in ("Bob", "Rob")].count(True) == 1
