"""What must hold where two features meet, such as a night and a leaver, or Undo and a new name."""

from dataclasses import replace

import pytest

from tests.notation import GOOD_GAME, correct, for_each
from tests.store.house import now
from tests.store.test_fair import couple, play_the_day, turn  # noqa: F401
from tests.store.test_merges import after_the_next_long_read
from yahtzee_ui.game import Seat, actions
from yahtzee_ui.game.line_up import without_waiting
from yahtzee_ui.game.night import ranking
from yahtzee_ui.game.results import Result, result_of
from yahtzee_ui.rules import Refused
from yahtzee_ui.scoreboard import Device, history, members, nights, people, results, seats
from yahtzee_ui.store import bin
from yahtzee_ui.store.format import Unreadable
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


def test_retyped_totals_give_a_guest_nobody_elses_score(house):
    organiser = night_of(house.phone("boss").device)
    ((table,),) = organiser().tables
    a, b, c, d = table.match.seats
    seats.sit(table, "guest", 2)
    organiser().enter_totals(table.match, {a: 200, b: 210, c: 250})  # 250 is in the wrong row
    organiser().enter_totals(organiser().tables[0][0].match, {a: 200, b: 210, d: 250})
    assert house.phone("guest").games == {}


def test_a_leaver_who_returns_from_the_next_round_stays_out_of_this_one(house):
    organiser = night_of((boss := house.phone("boss")).device)
    ((table,),) = organiser().tables
    leaver = table.match.seats[3]
    organiser().let_leave(leaver.person)
    boss.show(table).play(*for_each(3)[:30])
    organiser().add(leaver.name, None)  # "From the next round"
    assert 3 not in table.match.playing


def test_a_player_added_to_typed_totals_gets_no_game_of_0(house):
    organiser = night_of((boss := house.phone("boss")).device)
    ((table,),) = organiser().tables
    organiser().enter_totals(table.match, dict.fromkeys(table.match.seats, 200))
    with pytest.raises(Refused, match="match_over"):
        boss.show(organiser().tables[0][0]).play(actions.AddPlayer("Eve"))
    assert "Eve" not in boss.games


def test_a_past_match_can_be_corrected_after_a_latecomer_moved_up(house):
    ann = (
        house.phone("ann").start("Ann", "Bob").play(*for_each(2), actions.AddPlayer("Cat"), actions.MoveUp(2))
    )
    old = ann.match.id
    ann.play(actions.Rematch())
    seen = without_waiting(ann.past(old))  # as `past_scene` gives it to the page
    history.amend(ann.device, seen, correct("ones", 4, seat=1), now())
    history.say_who_sat(ann.device, seen, 1, people.find_or_add(ann.device, "Dan"), now())
    assert (ann.games["Ann"], ann.games["Dan"], "Bob" in ann.games) == ((1, 313), (1, 314), False)


def test_player_2_in_a_result_is_nobody(house):
    ann = house.phone("ann")
    results.add(ann.device, Result(now(), "yahtzee", ((Seat("Ann"), 200), (Seat("Player 2"), 180))), now())
    assert list(ann.games) == ["Ann"]


def test_next_game_after_undo_gives_a_renamed_and_moved_player_their_own_turns(house):
    ann = house.phone("ann").start("Ann", "Player 2", length=3).play(*for_each(2), actions.NextGame())
    ann.play(actions.Rename(1, "Bob"), actions.MoveUp(1), "11123 ones", "11112 ones")
    while ann.match.game_index:
        ann.play(actions.Undo())
    game = ann.play(actions.NextGame()).match.game
    assert [dict(game.card(seat).points) for seat in (0, 1)] == [{"ones": 4}, {"ones": 3}]


def test_a_fault_that_would_make_a_match_unreadable_saves_nothing(house, monkeypatch):
    ann = house.phone("ann").start("Ann", "Bob").play("11123 ones")
    before = ann.past(ann.match.id)
    doubled = before.with_game(replace(before.game, turns=before.game.turns * 2))
    faulty = replace(doubled, revision=before.revision + 1)
    monkeypatch.setattr("yahtzee_ui.scoreboard.open_match.apply", lambda *args, **named: faulty)
    with pytest.raises(Unreadable):
        ann.play(actions.Skip())
    monkeypatch.setattr("yahtzee_ui.scoreboard.history.apply", lambda *args, **named: faulty)
    with pytest.raises(Unreadable):
        history.amend(ann.device, before, correct("ones", 4), now())
    assert ann.past(before.id) == before


async def test_a_full_night_stays_readable_after_a_merge_and_a_latecomer(house):
    device = house.phone("boss").device
    organiser = night_of(device, [f"Name {n}" for n in range(64)])
    one, other = (device.people.at(table.match.seats[0]) for table in organiser().tables[0][:2])
    await people.merge(device, one, other)
    with pytest.raises(Refused, match="night_size"):
        organiser().add("Late", None)
    organiser().let_leave(other.id)
    organiser().add("Late", None)
    assert "Late" in organiser().night.names.values()


async def test_a_further_table_of_a_night_is_an_ordinary_match_after_a_join(house):
    ann, bob = house.phone("ann"), house.phone("bob")
    organiser = night_of(ann.device)
    ann.show(organiser().tables[0][0]).play(*for_each(4))
    await bob.restore(await ann.backup())
    nights.organiser_of(bob.device, LANGUAGES["en"], now(), organiser().night.id).next_round(1)
    organiser().next_round(1)
    further = ann.show(organiser().tables[1][0]).play("11123 ones").match.id
    ann.join(bob, bring=True)
    history.at_home(ann.device, further).act("ann", actions.Retire(3), now())
    assert further in [each.match.id for each in ann.device.open_matches()]
