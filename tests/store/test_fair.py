"""Matches apart and today's dice: every way to a second throw, or to another's turn, is shut."""

import time
from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from tests.store.house import now
from yahtzee_ui.game import Aids, new_match
from yahtzee_ui.game import actions as do
from yahtzee_ui.rules import Reason, Refused
from yahtzee_ui.scoreboard import Device, daily, exports, history, members, people, seats
from yahtzee_ui.store import bin


def refusal(job, *args):
    with pytest.raises(Refused) as refused:
        job(*args)
    return refused.value.reason


def turn(device, at):
    at.act(device.id, do.Throw(), now())
    at.act(device.id, do.Lock(next(iter(at.match.card.options(at.match.faces)))), now())


def play_the_day(device):
    card = device.todays_card(now())
    while not card.match.over:
        turn(device, card)
    return card.match


def apart(device, *names, length=1):
    match = new_match(now(), names, "yahtzee", length, "screen")
    return device.start(replace(match, mode="apart"), None, now())


@pytest.fixture
def couple(house):
    """Mina's and Tom's devices, on one scoreboard that hers runs."""
    home = house.phone("mina").start("Mina", "Tom").device.scoreboard
    (mine,) = home.members.values()
    for name, role in (("Mina", "runs"), ("Tom", "member")):
        home.put_member(mine._replace(device=name.lower(), person=home.people().named(name).id, role=role))
    return Device(house.registry, "mina"), Device(house.registry, "tom")


CORRECT = do.Correct(game=0, seat=0, box="ones", to_seat=0, to_box="ones", points=5)
WAYS_ROUND = [
    *(do.Undo(), do.Redo(), CORRECT, do.Reset(), do.Rematch(), do.Skip(), do.NextGame(), do.GiveUp(1)),
    *(do.ChangeDice(False), do.SetAids(Aids("before")), do.SetAids(Aids(chances=True)), do.MoveUp(1)),
    *(do.Rename(0, "Ann"), do.Rename(1, "Ann"), do.Retire(1), do.Remove(1), do.AddPlayer("Ann")),
    *(do.SetSavedRolls(0, 2), do.Start(new_match(now()))),
]


async def test_whoever_began_a_match_apart_has_no_way_round(couple):
    mina, tom = couple
    at = apart(mina, "Mina", "Tom")
    turn(mina, at)
    before = at.match
    assert {refusal(at.act, "mina", action, now()) for action in WAYS_ROUND} == {Reason.NOT_FAIR}
    assert refusal(at.act, "mina", do.Throw(), now()) == Reason.NOT_YOUR_TURN
    for action in (CORRECT, do.Rename(1, "Ann")):
        assert refusal(history.amend, mina, before, action, now()) == Reason.NOT_FAIR
    assert refusal(seats.sit, at, "mina", 1) == refusal(seats.sit, at, "other", 1) == Reason.SEAT_TAKEN
    assert refusal(seats.keep_score, at, "mina") == refusal(seats.ask_for, at, "other", 1) == Reason.NOT_FAIR
    assert refusal(seats.free, at, "mina", 1) == refusal(seats.stop_sharing, at, "mina") == Reason.HOST_ONLY
    seats.take_over(at, "mina", now())
    await history.delete_all(mina)
    assert not at.is_host("mina") and not history.may_delete(mina, before.id, now())
    assert at.match == before and tom.waiting_apart() == [at] and not mina.waiting_apart()


async def test_a_throw_outlasts_a_restart_and_an_earlier_backup(house, couple):
    at = apart(couple[0], "Mina", "Tom")
    turn(couple[0], at)
    backup = await house.phone("mina").backup()
    at.act("tom", do.Throw(), now())
    house.restart()
    await house.phone("mina").restore(backup)
    again = house.phone("tom")
    assert again.match.hand == at.match.hand and again.match.apart and not again.bin


async def test_a_match_that_was_given_up_cannot_be_played_on_from_a_backup(house, couple):
    mina, _ = couple
    at = apart(mina, "Mina", "Tom")
    turn(mina, at)
    backup, ids = await house.phone("mina").backup(), [at.match.id]
    at.act("mina", do.GiveUp(0), now())
    await history.delete(mina, ids[0], now())
    mina.scoreboard.change(lambda stored: bin.empty(stored, ids))
    await house.phone("mina").restore(backup)
    await history.bring_back(mina, ids)
    seats.share(back := mina.find(ids[0]), "mina")
    assert refusal(back.act, "tom", do.Throw(), now()) == Reason.LAPSED


def test_a_week_of_waiting_lets_the_other_end_all_three_games(couple):
    at = apart(couple[0], "Mina", "Tom", length=3)
    turn(couple[0], at)
    assert refusal(at.act, "mina", do.GiveUp(1), now() + timedelta(days=6)) == Reason.NOT_FAIR
    at.act("mina", do.GiveUp(1), now() + timedelta(days=7))
    assert at.match.over and not at.is_open
    at.act("tom", do.Rematch(), now())
    assert at.match.apart and at.match.names == ("Tom", "Mina") and at.match.playing == [0, 1]


def test_the_link_waits_for_a_friend_who_then_keeps_the_seat(house, couple, monkeypatch):
    at = apart(couple[0], "Mina", "Tom", "Sam")
    code, later = seats.share(at, "mina"), time.time() + 20 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert len(code) == 12 and house.registry.link(code, "seat") and at.lets_in("sam", code)
    assert refusal(seats.sit, at, "mina", 2) == Reason.NOT_FAIR
    seats.sit(at, "sam", 2)
    at.act("mina", do.GiveUp(0), now())
    turn(couple[1], at)
    at.act("sam", do.Throw(), now())
    assert refusal(seats.leave, at, "sam") == Reason.NOT_FAIR


def test_a_days_dice_are_the_same_for_all_and_differ_elsewhere(house, couple):
    mina, tom, other = (play_the_day(each).game.turns for each in (*couple, Device(house.registry, "other")))
    assert mina == tom != other
    assert len({each.dice for each in mina}) > 9


async def test_there_is_one_try_at_a_days_dice(house, couple):
    mina, _ = couple
    card = mina.todays_card(now())
    turn(mina, card)
    assert {refusal(card.act, "mina", action, now()) for action in WAYS_ROUND} == {Reason.NOT_FAIR}
    assert not history.may_delete(mina, card.match.id, now())
    played = play_the_day(mina)
    assert played.id == card.match.id
    assert refusal(history.amend, mina, played, CORRECT, now()) == Reason.NOT_FAIR
    for device in couple:
        assert not history.may_delete(device, played.id, now())
        with pytest.raises(Refused, match="stands_today"):
            await history.delete(device, played.id, now())
    await history.delete_all(mina)
    assert mina.scoreboard.read(bin.ids).count(played.id) == 0 and mina.todays_card(now()) is None
    assert history.may_delete(mina, played.id, now() + timedelta(days=1))
    assert mina.todays_card(now() + timedelta(days=1)).match.day > played.day


async def test_a_runners_backup_has_todays_dice_before_they_have_played_them(house, couple):
    played = play_the_day(couple[1]).id.encode()
    backup, secret = await house.phone("mina").backup(), daily.today(couple[0].scoreboard, now()).secret
    assert played in backup and secret.encode() not in backup


async def test_a_members_backup_has_todays_dice_once_they_have_played_them(house, couple):
    played, tom = play_the_day(couple[0]).id.encode(), couple[1]
    assert played not in await house.phone("tom").backup()
    assert exports.lacks_games(tom) and not tom.scoreboard.details.backed_up
    play_the_day(tom)
    assert played in await house.phone("tom").backup() and not exports.lacks_games(tom)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_person_has_one_result_a_day_which_is_the_one_begun_first(house, couple, order):
    mina, home = couple[0], couple[0].scoreboard
    link = house.registry.link(members.invitation(mina), "member")
    members.join(Device(house.registry, "other"), link, False)
    other = Device(house.registry, "other")
    early, late = [mina, other][::order]
    turn(early, early.todays_card(now()))
    play_the_day(late)
    first = play_the_day(early)
    await people.become(other, mina.people.owner)
    assert [each.id for each in daily.finished(home, daily.today(home, now()))] == [first.id]


async def test_a_device_that_has_looked_as_another_cannot_change_back_to_play(couple):
    mina, tom = couple
    play_the_day(mina)
    himself = tom.people.owner
    await people.become(tom, mina.people.owner)
    with pytest.raises(Refused, match="seen_todays_dice"):
        await people.become(tom, himself)


def test_a_friend_gets_their_seat_in_another_browser_if_a_member_says_yes(couple):
    at = apart(couple[0], "Mina", "Sam")
    seats.share(at, "mina")
    seats.sit(at, "chat", 1)
    seats.ask_for(at, "safari", 1)
    assert refusal(seats.ask_for, at, "mina", 1) == Reason.NOT_FAIR
    assert refusal(seats.answer, at, "tom", "safari", True) == Reason.HOST_ONLY
    seats.answer(at, "mina", "safari", True)
    assert (at.seat_of("safari"), at.seat_of("chat")) == (1, None)


def test_the_day_changes_at_one_moment_for_the_whole_scoreboard(couple):
    mina, tom = couple
    play_the_day(mina)
    home, card = mina.scoreboard, tom.todays_card(now())
    day = daily.today(home, now())
    for hours in (-11, 0, 13):
        ends = day.ends.astimezone(timezone(timedelta(hours=hours)))
        assert daily.today(home, ends - timedelta(seconds=1)) == day != daily.today(home, ends)
    assert refusal(card.act, "tom", do.Throw(), day.ends) == Reason.LAPSED
    assert not daily.hidden_from(home, tom.people.owner, day.ends)
    assert [daily.run_of_days(home, each.people.owner, day) for each in couple] == [1, 0]


async def test_days_in_a_row_survive_a_restore(house):
    ann = house.phone("ann")
    play_the_day(ann.device)
    await (new := house.phone("new")).restore(await ann.backup())
    runs = [
        daily.run_of_days(home := each.scoreboard, each.people.owner, daily.today(home, now()))
        for each in (ann.device, new.device)
    ]
    assert runs == [1, 1]
