"""A match that is played on one scoreboard, and that its guests list on their own."""

import pytest

from tests.notation import GOOD_GAME, correct, for_each
from tests.store.house import now
from tests.store.test_merges import are_one, merge
from yahtzee_ui.files.importing import cells
from yahtzee_ui.game import actions
from yahtzee_ui.scoreboard import exports, history, importing, people
from yahtzee_ui.stats import statistics
from yahtzee_ui.text import LANGUAGES


def at_anns(house, *guests, length=1):
    """Ann hosts a game, and each guest plays it from a phone with a scoreboard of its own."""
    host = house.phone("ann").start("Ann", *guests, length=length)
    for seat, name in enumerate(guests, 1):
        house.phone(name).sit(host, seat)
    return host.play(*for_each(len(guests) + 1)), *map(house.phone, guests)


async def erase(phone, match_id):
    await history.delete(phone.device, match_id, now())
    await history.delete_for_good(phone.device, phone.bin)


async def test_two_guests_of_one_match_both_keep_it_when_one_joins_the_other(house):
    _, bob, cat = at_anns(house, "Bob", "Cat")
    assert bob.games == {"Bob": (1, 313)}
    assert bob.join(cat, bring=True) == []
    assert cat.games == {"Bob": (1, 313), "Cat": (1, 313)}


async def test_a_host_keeps_a_match_that_the_guest_they_join_had_binned(house):
    ann, bob = at_anns(house, "Bob")
    await history.delete(bob.device, ann.match.id, now())
    await history.bring_back(bob.device, ann.join(bob, bring=True))
    assert bob.games == {"Ann": (1, 313), "Bob": (1, 313)}
    history.at_home(ann.device, ann.match.id)


async def test_another_member_who_names_a_seat_leaves_the_best_record(house):
    ann, bob = at_anns(house, "Bob")
    (eve := house.phone("eve")).join(bob, bring=False)
    assert bob.read(statistics.best, "yahtzee").total == 313
    history.say_who_sat(eve.device, eve.past(ann.match.id), 0, people.find_or_add(eve.device, "Ann"), now())
    assert bob.read(statistics.best, "yahtzee")


async def test_naming_a_seat_of_a_guests_entry_does_not_undo_a_merge(house):
    ann, bob = at_anns(house, "Bob")
    for name in ("Annie", "Anna"):
        bob.start(name).play(*GOOD_GAME)
    offered = bob.device.people.named("Annie")  # The dialog's button holds this.
    await merge(bob, "Annie", "Anna")
    history.say_who_sat(bob.device, bob.past(ann.match.id), 0, offered, now())
    assert are_one(bob, "Annie", "Anna")


async def test_a_match_that_a_guest_kept_is_restored_with_two_people(house):
    host = house.phone("host")
    for name in ("Bob", "Rob"):
        host.start(name).play(*GOOD_GAME)
    house.phone("cat").sit(host.start("Bob", "Rob", "Cat"), 2)
    saved = await host.play(*for_each(3)).backup()
    await erase(host, host.match.id)
    await merge(host, "Bob", "Rob")
    await history.bring_back(host.device, (await host.restore(saved)).left_out)
    assert host.games["Rob"] == (3, 313)


async def test_a_restored_guests_match_sets_the_record_once_the_seat_is_claimed(house):
    ann, bob = at_anns(house, "Bob")
    history.say_who_sat(bob.device, bob.past(ann.match.id), 1, people.find_or_add(bob.device, "Dan"), now())
    await (new := house.phone("new")).restore(await bob.backup())
    for phone in (bob, new):
        history.say_who_sat(phone.device, phone.past(ann.match.id), 1, phone.device.people.owner, now())
    assert bob.read(statistics.best, "yahtzee")
    assert new.read(statistics.best, "yahtzee")


async def test_a_hosts_import_takes_no_game_from_a_guest(house):
    ann, bob = at_anns(house, "Bob", length=3)
    sheet = "".join([piece async for piece in exports.spreadsheet_of(ann.device, LANGUAGES["en"])])
    ann.play(actions.NextGame(), *for_each(2), actions.NextGame(), *for_each(2))
    await erase(ann, ann.match.id)
    assert bob.games == {"Bob": (3, 313)}
    sheets = cells.sheets_in(sheet.encode())
    plan = await importing.plan(ann.device, sheets, {("deleted",): "yes"}, "yahtzee", now())
    await importing.import_all(ann.device, plan, now(), lambda share: None)
    assert bob.games == {"Bob": (3, 313)}


async def test_the_hosts_note_stays_at_home(house):
    ann, bob = at_anns(house, "Bob")
    history.describe(ann.device, ann.match, now().date(), "Bob cheats", now())
    for phone, has_it in ((ann, True), (bob, False)):
        sheet = "".join([piece async for piece in exports.spreadsheet_of(phone.device, LANGUAGES["en"])])
        places = phone.past(ann.match.id).note, (await phone.backup()).decode(), sheet
        assert ["cheats" in each for each in places] == [has_it] * 3


def test_a_nameless_guest_whose_scoreboard_knows_their_name_stays_one_person(house):
    house.phone("Bob").start("Bob", "Dan").play(*for_each(2))
    assert at_anns(house, "Bob")[1].games == {"Bob": (2, 313), "Dan": (1, 313)}


@pytest.mark.parametrize("for_good", [False, True])
async def test_a_guests_deletion_holds_only_until_they_finish_another_game(house, for_good):
    ann, bob = at_anns(house, "Bob", length=3)
    await (erase(bob, ann.match.id) if for_good else history.delete(bob.device, ann.match.id, now()))
    house.registry.enter_for_guests(ann.state.open_match)
    assert bob.history == []
    ann.play(actions.NextGame(), *for_each(2))
    assert (bob.games, bob.bin) == ({"Bob": (2, 313)}, [])


@pytest.mark.parametrize("how", ["restore", "join"])
async def test_a_host_keeps_their_games_where_a_guests_backup_came_first(house, how):
    ann, bob = at_anns(house, "Bob")
    await (new_bob := house.phone("new bob")).restore(await bob.backup())
    if how == "restore":
        await new_bob.restore(await ann.backup())
    else:
        ann.join(new_bob, bring=True)
    assert new_bob.games == {"Ann": (1, 313), "Bob": (1, 313)}


async def test_a_guests_later_backup_takes_no_game_from_the_host(house):
    ann, bob = at_anns(house, "Bob", length=3)
    earlier = await ann.backup()
    ann.play(actions.NextGame(), *for_each(2))
    await (new := house.phone("new")).restore(earlier)
    assert new.games["Ann"] == (1, 313)
    await new.restore(await bob.backup())
    assert "Ann" in new.games


@pytest.mark.parametrize("order", [1, -1])
async def test_a_guest_who_sat_as_player_2_keeps_the_game_through_a_join(house, order):
    house.phone("bob").start("Bob").play(*GOOD_GAME)
    await people.become((bob := house.phone("bob")).device, bob.device.people.named("Bob"))
    ann = house.phone("ann").start("Ann", "Player 2")
    house.phone("bob").sit(ann, 1)
    ann.play(*for_each(2))
    assert bob.games["Bob"] == (2, 313)
    stays, joiner = (ann, bob)[::order]
    joiner.join(stays, bring=True)
    assert stays.games["Bob"] == (2, 313)


def test_a_guests_record_survives_joining_a_fellow_guest(house):
    host = house.phone("ann").start("Ann", "Bob", "Cat")
    house.phone("bob").sit(host, 1), house.phone("cat").sit(host, 2)
    host.play(*for_each(3)[:-1], "11112 chance")
    bob, cat = house.phone("bob"), house.phone("cat")
    assert bob.read(statistics.best, "yahtzee").total == 313
    bob.join(cat, bring=True)
    assert cat.read(statistics.best, "yahtzee").total == 313


async def test_a_correction_arrives_after_a_guests_and_a_hosts_backup(house):
    ann, bob = at_anns(house, "Bob")
    await (new := house.phone("new")).restore(await bob.backup())
    await new.restore(await ann.backup())
    history.amend(ann.device, ann.match, correct("ones", 4, seat=1), now())
    await new.restore(await ann.backup())
    assert (new.games["Bob"], new.bin) == ((1, 314), [])


async def test_a_guests_record_outlasts_the_hosts_backup_and_next_change(house):
    ann, bob = at_anns(house, "Bob", length=3)
    await bob.restore(await ann.backup())
    assert bob.read(statistics.best, "yahtzee").total == 313
    ann.play(actions.NextGame())
    assert bob.read(statistics.best, "yahtzee")


async def test_a_guests_later_backup_keeps_the_hosts_note(house):
    ann, bob = at_anns(house, "Bob", length=3)
    history.describe(ann.device, ann.match, now().date(), "Midsummer", now())
    earlier = await ann.backup()
    ann.play(actions.NextGame(), *for_each(2))
    await (new := house.phone("new")).restore(earlier)
    await new.restore(await bob.backup())
    assert (new.past(ann.match.id).note, new.bin) == ("Midsummer", [])


async def test_the_same_match_with_a_note_is_known_to_its_guest(house):
    ann, bob = at_anns(house, "Bob")
    history.describe(ann.device, ann.match, now().date(), "Midsummer", now())
    restored = await bob.restore(await ann.backup())
    assert (dict(restored.outcomes), bob.bin) == ({"known": 1}, [])


def test_a_third_phone_keeps_its_seat_when_the_host_joins_a_guest(house):
    ann = house.phone("ann").start("Ann", "Bob", "Player 3", length=3)
    house.phone("bob").sit(ann, 1), house.phone("cat").sit(ann, 2)
    match_id, bob = ann.play(*for_each(3)).match.id, house.phone("bob")
    history.say_who_sat(bob.device, bob.past(match_id), 2, people.find_or_add(bob.device, "Cat"), now())
    ann.join(bob, bring=True)
    assert history.at_home(ann.device, match_id).seat_of("cat") == 2


def test_the_hosts_open_match_takes_in_a_seat_that_a_joining_guest_knows(house):
    ann = house.phone("ann").start("Ann", "Bob", "Player 3", length=3)
    bob = house.phone("bob").sit(ann, 1)
    match_id = ann.play(*for_each(3)).match.id
    history.say_who_sat(bob.device, bob.past(match_id), 2, people.find_or_add(bob.device, "Cat"), now())
    bob.join(ann, bring=True)
    assert house.phone("ann").play(actions.NextGame()).games["Cat"] == (1, 313)
