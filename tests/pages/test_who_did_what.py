"""What the phones at a shared match are told of what others did."""

from dataclasses import replace

import pytest

from tests.notation import GOOD_GAME, for_each, match
from tests.pages.test_history import listed
from yahtzee_ui.game import People
from yahtzee_ui.game.actions import NextGame
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.views.result import top_ten_line
from yahtzee_ui.views.scene import Scene


@pytest.fixture
async def ann(player, another):
    """A guest, who opens the game that Mum hosts on `player`."""
    await player.start("players=Ann,Mum&games=1")
    guest = await another().sit(await player.share(), 0)
    player.menu("Play in this match")
    player.click(player.one(text="Mum", within=player.dialog).parent_slot.parent)
    player.tap(action="cancel")
    await player.settle()
    return guest


def finish(ann, mum):
    for turn in GOOD_GAME:
        ann.play(turn)
        mum.play(turn)


async def test_a_redo_does_not_read_as_a_score_for_another(player, ann):
    ann.play("66612 sixes")
    player.tap(action="undo")
    player.tap(action="redo")
    assert "Mum put back Ann’s 18" in ann.words() and "Mum scored" not in ann.words() + player.words()


async def test_others_are_told_who_took_back_a_rematch(player, ann):
    finish(ann, player)
    player.tap("Rematch", within=player.dialog)
    player.tap(action="undo")
    assert "Mum: Took back the rematch" in ann.words() and "Mum:" not in player.words()


async def test_a_guest_whose_match_the_host_deletes_is_led_to_their_own_copy(player, ann):
    finish(ann, player)
    (match_id,) = listed(await player.open("/history"))
    ann.stay()
    (await player.open(f"/history/{match_id}")).tap(action="delete")
    await player.settle()
    answer = await ann.user.http_client.get(f"/match/{match_id}")
    assert answer.headers["location"] == f"/history/{match_id}"


async def test_a_game_that_nobody_won_shows_no_tally_of_nothing(player):
    (await player.start("players=Ann,Mum&games=1")).play(*for_each(2)[:2])
    player.menu("Players")
    player.click(player.all(text="Retire")[1])
    player.tap(action="cancel")
    player.play_through(*GOOD_GAME[1:])
    assert "nobody wins" in (await player.settle()).words() and "Level" not in player.words()


def test_the_badge_under_the_winner_is_about_the_winner():
    played = match(*for_each(2)[:-1], "11246 " + GOOD_GAME[-1].split()[1], names="AB", length=1)
    scene = Scene(match=played, people=People("0" * 32), text=LANGUAGES["en"])
    assert top_ten_line(scene, {0: 3, 1: 1}) == "No. 3 in A’s top ten"
    turns = for_each(2)
    played = match(*turns, NextGame(), *turns, NextGame(), *turns, names="AB", length=3)
    assert top_ten_line(replace(scene, match=played), {0: 3}) == "313 · No. 3 in A’s top ten"
