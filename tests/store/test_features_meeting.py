"""What deleting, joining and changing people must leave alone: nights, today's dice and removals."""

import pytest

from tests.notation import GOOD_GAME, for_each
from tests.store.house import now
from tests.store.test_fair import couple, play_the_day, turn  # noqa: F401
from tests.store.test_merges import after_the_next_long_read
from yahtzee_ui.game import actions
from yahtzee_ui.game.night import ranking
from yahtzee_ui.game.results import result_of
from yahtzee_ui.rules import Refused
from yahtzee_ui.scoreboard import Device, history, members, nights, people, results, seats
from yahtzee_ui.store import bin
from yahtzee_ui.text import LANGUAGES


def night_of(device, names=("Ann", "Bob", "Cat", "Dan")):
    """Start a night of two rounds, and return a function that gives its organiser."""
    night = nights.start(device, LANGUAGES["en"], now(), "Cup", names, "yahtzee", 2)
    return lambda: nights.organiser_of(device, LANGUAGES["en"], now(), night)


async def test_delete_all_spares_a_table_in_play_and_another_s_try_at_todays_dice(house, couple):  # noqa: F811
    mina, tom = couple
    ((table,),) = night_of(mina)().tables
    house.phone("mina").show(table).play("12346 chance")
    turn(tom, card := tom.todays_card(now()))
    await history.delete_all(mina)
    assert (table.is_closed, card.is_closed) == (False, False)


async def test_people_at_a_night_s_table_are_neither_merged_nor_forgotten(house):
    device = house.phone("mina").device
    night_of(device)
    ann, bob = device.people.named("Ann"), device.people.named("Bob")
    await people.forget(device, [ann])
    assert device.people.named("Ann")
    with pytest.raises(Refused):
        await people.merge(device, ann, bob)


async def test_someone_who_is_left_out_of_the_statistics_keeps_their_place_in_a_night(house):
    device = house.phone("mina").device
    organiser = night_of(device)
    people.make_nobody(device, device.people.named("Ann"))
    organiser().next_round(1)
    played = [[table.match for table in each] for each in organiser().tables]
    places = ranking(organiser().night, played, device.people)
    assert [(each.person.name, each.rounds) for each in places] == [
        (name, (0, 0)) for name in ("Ann", "Bob", "Cat", "Dan")
    ]


def test_a_removed_device_does_not_follow_its_person_s_games_back_in(house):
    mina, tom = house.phone("mina").start("Mina", "Tom"), house.phone("tom").start("Tom")
    tablet, own = house.phone("tablet"), tom.device.scoreboard
    members.join(tablet.device, house.registry.link(members.own_link(tom.device), "self"), False)
    house.phone("tablet").join(mina, bring=False)
    members.remove(mina.device, "tablet")
    tom.join(mina, bring=True)
    assert not own.devices and not mina.device.scoreboard.member("tablet")


def test_bringing_games_along_gives_no_second_try_at_the_same_dice(house):
    mina, tom = house.phone("mina").start("Mina", "Tom"), house.phone("tom")
    alone = play_the_day(tom.device)
    tom.join(mina, bring=True)
    assert play_the_day(Device(house.registry, "tom")).game.turns != alone.game.turns


def test_a_night_that_nobody_has_played_yet_is_not_tidied_away(house):
    organiser = night_of(house.phone("mina").device)
    house.ledger.write(lambda db: bin.tidy(db, now().timestamp() + 31 * 86400, 100))
    assert organiser().tables[0][0]


def test_neither_a_guest_s_rename_nor_a_reset_takes_points_out_of_a_night(house):
    ((table,),) = night_of(house.phone("mina").device)().tables
    seats.keep_score(table, "guest")
    house.phone("mina").show(table).play(*for_each(4))
    for device, action in (("guest", actions.Rename(0, "Zed")), ("mina", actions.Reset())):
        with pytest.raises(Refused):
            table.act(device, action, now())


async def test_a_device_that_is_removed_while_its_backup_is_read_changes_nobody(house, monkeypatch):
    here, other, there = map(house.phone, ("here", "other", "there"))
    await there.restore(await here.start("Bob").play(*GOOD_GAME).backup())
    people.edit(there.device, there.device.people.named("Bob").id, "Changed", 0)
    saved = await there.backup()
    other.join(here, bring=False)
    members.let_run(here.device, "other", True)
    after_the_next_long_read(here, monkeypatch, lambda: members.remove(here.device, "other"))
    with pytest.raises(Refused):
        await other.restore(saved)
    assert list(here.games) == ["Bob"]


async def test_the_only_runner_cannot_remove_itself(house):
    ann = house.phone("ann").start("Ann")
    house.phone("bob").join(ann, bring=False)
    members.remove(ann.device, "ann")
    assert any(each.runs for each in ann.device.scoreboard.devices)


async def test_a_guest_gets_a_nights_table_that_ends_with_typed_totals(house):
    organiser = night_of((boss := house.phone("boss")).device)
    ((table,),) = organiser().tables
    seats.sit(table, "guest", 0)
    boss.show(table).play(*for_each(len(table.match.seats))[:8])
    totals = dict.fromkeys(table.match.seats, 200)
    organiser().enter_totals(table.match, totals)
    assert house.phone("guest").history == [table.match.id]


def test_nobody_scores_at_two_tables_in_one_round(house):
    organiser = night_of(device := house.phone("boss").device, list("ABCDEFGH"))
    first, second = (table.match for table in organiser().tables[0])
    mover, *others = second.seats

    def add_to_the_first():
        seen = organiser().tables[0][0].match
        result = result_of(seen)
        results.correct(device, seen, result._replace(scores=(*result.scores, (mover, 300))), now())

    def type_the_second(seats):
        organiser().enter_totals(organiser().tables[0][1].match, dict.fromkeys(seats, 200))

    with pytest.raises(Refused, match="at_another_table"):
        organiser().tables[0][0].act("boss", actions.AddPlayer(mover.name), now())
    organiser().enter_totals(first, dict.fromkeys(first.seats, 100))
    with pytest.raises(Refused, match="at_another_table"):
        add_to_the_first()
    type_the_second(others)
    add_to_the_first()
    with pytest.raises(Refused, match="at_another_table"):
        type_the_second(second.seats)
