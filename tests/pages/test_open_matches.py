"""A device has many matches open, each at an address of its own."""

import sqlite3
import time

import pytest

from tests.notation import GOOD_GAME
from tests.pages.family import (
    accept,
    finish,
    open_matches,
    path_of,
    status,
)
from tests.pages.test_history import listed
from tests.pages.test_people import totals
from tests.store.ledgers import sql
from yahtzee_ui.scoreboard import computer
from yahtzee_ui.store import matches


async def test_starting_a_match_asks_nothing_and_ends_no_other(player):
    (await player.start("players=Ann")).play("33355 full_house")
    first = player.address
    player.tap(action="menu")
    assert not player.all(text="Open matches")
    (await player.open("/new?players=A,B")).tap(action="accept")
    second = (await player.settle()).address
    player.tap(action="menu")
    assert player.one(text="Open matches").props["href"] == "/matches"
    assert await open_matches(player) == {first: True, second: True}
    assert (await player.open(first)).shows("total") == 25


async def test_a_hosts_solo_game_leaves_their_partner_in_the_shared_one(player, another):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    shared, bob = player.address, await another().sit(await player.share(), 1)
    (await player.start("players=Ann")).play("11123 ones")
    solo = player.address
    assert await open_matches(player) == {solo: True, shared: False}
    bob.play("66666 five_kind")
    assert [row.props.get("data-turn") for row in player.with_prop("data-match")] == ["yours"] * 2
    assert await open_matches(bob) == {shared: False}


async def test_the_home_address_shows_the_match_last_open_and_each_tab_keeps_its_own(player, another):
    (await player.start("players=Ann")).play("33355 full_house")
    (tab := await another(tab_of=player).start("players=Bob")).play("11123 ones")
    assert (await another(tab_of=player).open()).shows("player") == "Bob"
    assert (await player.open(player.address)).shows("player") == "Ann"
    assert (await another(tab_of=player).open()).shows("player") == "Ann"
    assert (await tab.open(tab.address)).shows("player") == "Bob"


@pytest.mark.parametrize("turns", [0, 1, 13])
async def test_after_an_untouched_or_finished_match_home_shows_one_that_waits(runner, member, turns):
    (await member.start("players=Tom&games=1")).play(*GOOD_GAME[:turns])
    (await runner.start("players=Mina,Tom")).play("33355 full_house")
    assert ("Mina | 25" in (await member.open()).words()) == (turns != 1)


@pytest.mark.parametrize(
    ("players", "turns", "shown"), [("", 0, "Ann"), ("Bob", 0, "Bob"), ("Bob", 13, "Ann")]
)
async def test_home_goes_back_to_a_solo_match_unless_another_was_just_set_up(player, players, turns, shown):
    (await player.start("players=Ann")).play("33355 full_house")
    (await player.start(f"players={players}&games=1")).play(*GOOD_GAME[:turns])
    assert (await player.open()).shows("player") == shown


async def test_a_match_opens_only_for_members_and_those_seated(runner, member, another):
    match = (await runner.start("players=Mina,Bob")).address
    bob = await another().sit(path := await runner.share(), 1)
    watcher = await another().open(f"{path}?watch")
    assert [await status(each, match) for each in (member, bob, watcher, another())] == [200, 200, 404, 404]
    assert (await member.open(f"{match}?watch")).shows("player") == "Mina"


async def test_an_untouched_card_is_not_kept_and_a_match_left_for_long_is_only_history(
    player, folder, monkeypatch
):
    await player.start("rules=yacht")
    assert (await open_matches(player), sql(folder, "SELECT id FROM matches")) == ({}, [])
    (await player.start("players=Ann")).play("66666 five_kind")
    match, later = player.address, time.time() + 4 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert await open_matches(player) == {}
    (await player.open(match)).play("11123 ones")
    assert await open_matches(player) == {match: True}


async def test_undo_and_redo_outlast_a_restart_in_each_match(player, restart):
    addresses = []
    for name in ("Ann", "Bob", "Cat"):
        (await player.start(f"players={name}")).play("33355 full_house")
        player.tap(box="full_house")
        player.tap(**{"new-face": 1})
        player.tap(action="accept")
        player.play("66666 five_kind")
        player.tap(action="undo")
        addresses.append(player.address)
    restart()
    for address in addresses:
        await player.open(address)
        totals_shown = []
        for action in ("redo", "undo", "undo"):
            player.tap(action=action)
            totals_shown.append(player.shows("total"))
        assert totals_shown == [50, 0, 25]


async def test_a_reset_is_undone_after_a_restart(player, restart):
    (await player.start("players=Ann")).play("33355 full_house")
    player.menu("Reset")
    player.tap(action="accept")
    restart()
    (await player.open()).tap(action="undo")
    assert (player.shows("total"), len(await open_matches(player))) == (25, 1)


async def test_redo_reaches_past_a_reset_after_a_restart(player, restart):
    (await player.start("players=Ann")).play("33355 full_house")
    player.menu("Reset")
    player.tap(action="accept")
    player.play("11123 ones")
    player.tap(action="undo")
    player.tap(action="undo")
    restart()
    (await player.open()).tap(action="redo")
    player.tap(action="redo")
    assert player.shows("total") == 3


async def test_keys_cost_no_write_and_outlast_a_restart(player, restart, monkeypatch):
    (await player.open()).play("33355 full_house")
    monkeypatch.setattr(matches, "put", None)
    player.key("664")
    restart()
    assert (await player.open()).dice == "664--"
    monkeypatch.undo()


def fill_the_disk(patch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    patch.setattr(matches, "put", full)


async def test_a_box_that_cannot_be_saved_is_locked_on_no_screen(player, another, monkeypatch):
    bob = await another().sit(await (await player.start("players=Ann,Bob")).share(), 1)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        player.play("33355 full_house")
    assert ("not saved" in player.alert, "Ann | 0" in bob.words()) == (True, True)
    player.tap(box="full_house")
    assert "Ann | 25" in bob.words()


async def test_the_computer_waits_while_its_move_cannot_be_saved(player, monkeypatch):
    monkeypatch.setattr(computer, "PAUSES", dict.fromkeys(computer.PAUSES, 0))
    (await player.start("players=Ann&computer=easy&rules=yacht")).score("ones 0")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        await player.settle()
    player.tap(action="hurry")
    assert "Easy bot took" in (await player.settle()).words()


# Seats belong to people


async def test_a_member_plays_their_seat_from_any_of_their_devices(runner, member, another, invitation):
    tablet = await accept(another(), invitation, "Tom")
    match = (await runner.start("players=Mina,Tom&games=1")).address
    phones = [await each.open(match) for each in (member, tablet)]
    for round_, turn in enumerate(GOOD_GAME):
        runner.play(turn)
        phones[round_ % 2].play(turn)
    assert await totals(member) == {"Mina": [313, 313], "Tom": [313, 313]}
    assert len(listed(await member.open("/history"))) == 2


async def test_a_phone_without_its_cookie_comes_back_to_its_match(member, another, invitation):
    (await member.open()).play(*GOOD_GAME[:3])
    (await accept(another(), invitation, "Tom")).play(GOOD_GAME[3])
    assert member.shows("total") == 30


async def test_everyone_plays_on_when_another_device_keeps_the_score(runner, member, another):
    (await member.start("players=Tom,Bob")).play(GOOD_GAME[0])
    match, bob = member.address, await another().sit(await member.share(), 1)
    (await runner.open(match)).tap("Keep the score on this device")
    await runner.settle()
    bob.play(GOOD_GAME[0])
    (await member.settle()).play(GOOD_GAME[1])
    assert all("Tom | 9 | Bob | 3" in each.words() for each in (runner, member, bob))
    assert list(await open_matches(runner)) == [match]


# Whoever acts for another is named


@pytest.fixture
async def table(player, another):
    """Mum hosts. Ann, who is to play, and Bob have phones of their own."""
    path = await (await player.start("players=Ann,Bob,Mum")).share()
    player.menu("Play in this match")
    player.click(player.one(text="Mum", within=player.dialog).parent_slot.parent)
    player.tap(action="cancel")
    return (
        player,
        await another().sit(path, 0),
        await another().sit(path, 1),
        await another().open(f"{path}?watch"),
    )


async def test_a_box_for_another_is_told_on_every_phone(table):
    table[0].score("threes 0")
    assert all("Mum scored 0 in Threes for Ann" in each.words() for each in table)
    table[0].tap(action="undo")
    assert all("Mum took back Ann’s 0 in Threes" in each.words() for each in table)


@pytest.mark.parametrize("has_two_scoreboards", [False, True])
async def test_it_is_told_to_a_phone_that_comes_back_until_it_has_played(
    table, another, restart, has_two_scoreboards
):
    mum, ann, bob, _ = table
    match = mum.address
    if has_two_scoreboards:
        club = await path_of(await finish(another(), "Zed"), "invite-url")
        await accept(await accept(ann, club), await path_of(another(tab_of=mum), "invite-url"), "Ann")
    ann.user.client.delete()
    mum.score("threes 0")
    bob.score("ones 1")
    mum.score("ones 2")
    restart()
    assert "Mum scored 0 in Threes for Ann" in (await ann.open(match)).words()
    ann.score("ones 3")
    assert "Mum scored" not in ann.words()


async def test_a_correction_names_who_made_it_and_the_box(table):
    mum, ann, *_ = table
    ann.score("threes 9")
    mum.tap_labelled("Ann")
    mum.tap_labelled("Threes")
    mum.tap(score=6)
    mum.tap(action="accept")
    assert all("Mum corrected Ann’s Threes. Total 9 → 6" in each.words() for each in table)


async def test_a_blank_card_that_was_shared_in_passing_does_not_come_before_a_joined_match(player, another):
    table, guest = await (await player.start("players=Ann,Bob")).share(), await another().open()
    await guest.share()
    await guest.sit(table, 1)
    assert (await guest.open("/")).shows("player") == "Ann"


async def test_a_change_that_concerns_no_player_is_not_called_a_correction(player):
    (await player.start("players=Ann,Bob")).play("12346 chance")
    player.menu("Reset")
    player.tap(action="accept")
    assert "Every box is cleared" in player.words()
