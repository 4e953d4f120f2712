"""Two who sit in one match never become one person."""

import asyncio
import contextlib

import pytest

from tests.notation import GOOD_GAME, for_each
from tests.store.house import now
from yahtzee_ui import Refused
from yahtzee_ui.scoreboard import history, members, people, restoring
from yahtzee_ui.store import entries, matches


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


@pytest.mark.parametrize("their_match", ["just set up", "left after one turn", "finished", "in the bin"])
async def test_neither_by_hand_nor_by_a_backup(pair, their_match):
    here, there = pair
    here.start("Bob", "Rob")
    if their_match == "left after one turn":
        here.play(GOOD_GAME[0]).device.scoreboard.write(
            lambda rows: matches.keep_open(rows, here.match.id, 0)
        )
    elif their_match != "just set up":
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


async def test_nor_by_two_merges_at_once(pair):
    here = pair[0].start("Bob", "Rob").play(*for_each(2))
    await asyncio.gather(merge(here, "Bob", "Robert"), merge(here, "Rob", "Robert"), return_exceptions=True)
    assert [are_one(here, name, "Robert") for name in ("Bob", "Rob")].count(True) == 1


def after_the_next_long_read(phone, monkeypatch, change):
    ledger = phone.registry.ledger

    async def ask(job):
        monkeypatch.undo()
        answer = await ledger.ask(job)
        change()
        return answer

    monkeypatch.setattr(ledger, "ask", ask)


@pytest.mark.parametrize("by_a_backup", [False, True])
async def test_nor_if_their_match_begins_while_the_history_is_read(pair, monkeypatch, by_a_backup):
    here, there = pair
    await merge(there, "Bob", "Rob")
    theirs = await there.backup()
    after_the_next_long_read(here, monkeypatch, lambda: here.start("Bob", "Rob"))
    with contextlib.suppress(Refused):
        await (here.restore(theirs) if by_a_backup else merge(here, "Bob", "Rob"))
    assert here.match.names == ("Bob", "Rob") and not are_one(here, "Bob", "Rob")


async def test_someone_whose_game_ends_while_the_history_is_read_is_not_forgotten(pair, monkeypatch):
    here = pair[0]
    ann = people.find_or_add(here.device, "Ann")
    after_the_next_long_read(here, monkeypatch, lambda: here.start("Ann").play(*GOOD_GAME))
    await people.forget(here.device, [ann])
    assert here.device.people.get(ann.id) and here.games["Ann"] == (1, 313)


@pytest.mark.parametrize("is_brought_along", [False, True])
async def test_a_match_of_two_who_were_merged_here_comes_in_with_two_people(pair, is_brought_along):
    here, there = pair
    there.start("Bob", "Rob").play(*for_each(2))
    await merge(here, "Bob", "Rob")
    if is_brought_along:
        there.join(here, bring=True)
    else:
        await here.restore(await there.backup())
    assert here.games == {"Rob": (3, 313), "Rob (2)": (1, 313), "Robert": (1, 313)}


def played_elsewhere(house, phone):
    """Return a match from another scoreboard, in which this one counts a seat as Bob's and one as Rob's."""
    host = house.phone("host").start("Bob", "Rob", "Cat")
    phone.sit(host, 2)
    host.play(*for_each(3))
    for seat, name in enumerate(("Bob", "Rob")):
        history.say_who_sat(
            phone.device, phone.past(host.match.id), seat, phone.device.people.named(name), now()
        )
    return phone.past(host.match.id)


async def test_nobody_gets_two_seats_of_a_match_from_elsewhere(house, pair):
    here = pair[0]
    match = played_elsewhere(house, here)
    with pytest.raises(Refused, match="name_taken"):
        history.say_who_sat(here.device, match, 1, people.find_or_add(here.device, "bob"), now())
    assert here.games["Bob"] == here.games["Rob"] == (2, 313)


async def test_a_match_from_elsewhere_is_brought_along_with_two_people_too(house, pair):
    here, there = pair
    match = played_elsewhere(house, there)
    await merge(here, "Bob", "Rob")
    there.join(here, bring=True)
    assert (here.games["Rob"], here.games["Rob (2)"]) == ((3, 313), (1, 313))
    assert here.read(entries.get, match.id).home == house.phone("host").device.scoreboard.id


async def test_a_nameless_owner_does_not_become_their_own_rival(house):
    bob, ann = house.phone("bob").start("Ann", "Bob").play(*for_each(2)), house.phone("ann")
    await people.become(ann.start("Ann").play(*GOOD_GAME).device, ann.device.people.named("Ann"))
    await people.become(bob.device, bob.device.people.named("Bob"))
    people.edit(bob.device, bob.device.people.owner.id, "", 0)
    members.join(ann.device, house.registry.link(members.own_link(bob.device), "self"), bring=True)
    assert len({bob.device.people.at(seat).id for seat in bob.past(bob.match.id).seats}) == 2


async def test_two_whose_match_a_restore_brings_during_the_read_are_not_merged(house, monkeypatch):
    here, there = house.phone("here"), house.phone("there")
    for name in ("Bob", "Rob"):
        here.start(name).play(*GOOD_GAME)
    await there.restore(await here.backup())
    met = there.start("Bob", "Rob").play(*for_each(2)).match.id
    for _ in range(3):
        there.start("Bob").play(*GOOD_GAME)
    saved, ledger, jobs = await there.backup(), here.registry.ledger, []
    monkeypatch.setattr(restoring, "BATCH", 1)

    async def slow_ask(job):
        del ledger.ask
        answer = await ledger.ask(job)
        jobs.append(asyncio.create_task(here.restore(saved)))
        while not here.read(entries.exists, met):
            await asyncio.sleep(0)
        return answer

    ledger.ask = slow_ask
    with contextlib.suppress(Refused):
        await merge(here, "Bob", "Rob")
    await asyncio.gather(*jobs)
    assert len({here.device.people.at(seat).id for seat in here.past(met).seats}) == 2


async def test_removing_someone_who_was_merged_meanwhile_loses_no_game(house):
    here = house.phone("here").start("Anna").play(*GOOD_GAME)
    offered = people.find_or_add(here.device, "Ann")  # She has no game, so her dialog offers Remove.
    here.start("Ann").play(*GOOD_GAME)
    await merge(here, "Ann", "Anna")
    await people.forget(here.device, [offered])
    assert here.games == {"Anna": (2, 313)}


async def test_a_guest_keeps_a_seat_that_gets_another_person_as_it_is_brought_along(house, pair):
    here, there = pair
    house.phone("guest").sit(there.start("Bob", "Rob"), 1)
    match_id = there.play(GOOD_GAME[0]).match.id
    await merge(here, "Bob", "Rob")
    there.join(here, bring=True)
    assert history.at_home(there.device, match_id).seat_of("guest") == 1
