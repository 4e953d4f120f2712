"""Box first, corrections, undo and redo."""

from random import Random

import pytest

from tests.notation import GOOD_GAME, backup_of, finished, for_each
from tests.pages.test_history import restore


def offered(player):
    return [each.props["data-score"] for each in player.with_prop("data-score")]


async def test_a_box_tapped_without_dice_offers_its_scores_and_a_zero_does_not_ask(player):
    (await player.open()).tap(box="fours")
    assert offered(player) == [0, 4, 8, 12, 16, 20]
    player.tap(box="full_house")
    player.tap(score=0)
    assert (player.box("full_house"), player.dialog, offered(player)) == (("locked", 0), None, [])


async def test_the_picker_is_cancelled_and_is_not_for_half_a_roll_or_screen_dice(player):
    (await player.open()).tap(box="fours")
    player.tap(action="cancel")
    player.key("2")
    player.tap(box="fours")
    assert (offered(player), "all the dice" in player.alert) == ([], True)
    (await player.start("dice=screen")).tap(box="fours")
    assert (offered(player), "Roll the dice" in player.alert) == ([], True)


async def test_the_picker_pays_and_offers_an_extra_yahtzee(player):
    (await player.start("dice=real")).tap(box="chance")
    assert not player.with_prop("data-alike")
    player.score("five_kind 50", "fours 20")
    assert player.shows("total") == 170
    player.tap(box="large_straight")
    assert [each.text for each in player.with_prop("data-alike")] == ["0", "0", "0", "40", "0", "0"]
    player.tap(alike=4)
    assert player.shows("total") == 310


async def test_an_extra_kniffel_that_is_corrected_by_score_without_a_change_keeps_its_bonus(player):
    (await player.start("rules=kniffel:joker=highest")).play("11111 five_kind", "22222 large_straight")
    player.tap(box="large_straight")
    player.tap("Score")
    player.tap(action="accept")
    assert player.shows("total") == 140


async def test_a_score_alone_is_given_no_dice_until_they_are_keyed(player):
    (await player.open()).score("fours 8")
    player.tap(box="fours")
    player.tap("Dice")
    player.tap(action="accept")
    assert ("all the dice first" in player.alert, player.shows("total")) == (True, 8)
    for face in "44441":
        player.tap(**{"new-face": face})
    player.tap(action="accept")
    assert player.shows("total") == 16


async def test_a_mistyped_die_is_mended_without_a_roll_and_the_dice_are_cleared(player):
    (await player.open()).key("33354")
    assert not player.all(action="mend")
    player.tap(die=4)
    player.key("5")
    player.tap(action="mend")
    player.tap(action="uncount")
    assert (player.dice, player.shows("roll")) == ("33355", 1)
    player.key("1234622223")
    player.tap(action="mend")
    player.tap(**{"new-face": 3})
    player.tap(action="accept")
    assert (player.dice, player.shows("roll")) == ("32223", 3)
    player.tap(action="clear")
    assert (player.dice, player.shows("roll"), player.all(action="clear")) == ("-----", 0, [])


async def test_the_settings_change_the_dice_between_turns(player):
    (await player.start("games=1")).play(GOOD_GAME[0])
    player.setting("Roll on screen")
    player.tap(action="roll")
    player.setting("Use real dice")
    assert ("Finish this turn" in player.alert, player.all(action="clear")) == (True, [])
    player.tap(action="cancel")
    player.lock("chance")
    player.setting("Use real dice")
    player.play_through(*GOOD_GAME[1:-1])
    assert "real and on-screen dice" in (await player.open("/history")).words()


async def test_spending_a_saved_roll_says_how_many_are_left(player):
    (await player.start("rules=maxi-yatzy:rolls=saved")).play("111234 ones")
    assert "in Ones · +2 saved" in player.words()
    player.key("222345" * 4)
    assert "1 left" in player.one(show="roll").text
    player.lock("twos")
    assert "in Twos · saved rolls: 1 left" in player.words()


async def test_a_tap_on_a_locked_score_corrects_it(player):
    (await player.open()).play(*GOOD_GAME[:6])
    player.tap(box="threes")
    player.tap(**{"new-face": 1})
    assert "Total 98 → 60" in player.words()
    assert player.shows("total") == 98
    player.tap(action="accept")
    assert "Corrected Threes. Total 98 → 60" in player.words()
    player.tap(action="undo")
    assert "Took back the correction. Total 60 → 98" in player.words()


async def test_a_correction_says_whose_box_it_is_and_changes_score_box_and_player(player):
    (await player.start("players=Ann,Bob")).play("44412 fours")
    player.tap_labelled("Ann")
    player.tap_labelled("Fours")
    assert "Correct Ann’s Fours" in player.words(player.dialog)
    player.tap("Score")
    player.choose("Box", "fives")
    player.tap(score=20)
    player.tap("Bob", within=player.dialog)
    assert "Ann | 0 | Bob | 20" in player.words()


async def test_a_joker_that_no_longer_follows_is_marked_until_it_is_corrected(player):
    (await player.open()).play("66666 five_kind", "44123 fours", "44444 large_straight")
    player.tap(box="fours")
    player.choose("Box", "chance")
    assert "Check these too: Large straight" in player.words()
    player.tap(action="accept")
    assert "data-doubtful" in player.one(box="large_straight").props
    player.tap(box="large_straight")
    player.tap(action="accept")
    assert (player.box("large_straight"), player.with_prop("data-doubtful")) == (("locked", 0), [])


async def test_a_finished_match_is_corrected_from_the_history_and_keeps_its_date(player):
    played = finished(Random(1), days_ago=9, names=["Ann"], length=1)
    total = played.results[0] - played.card.points["chance"] + 30
    await restore(player, backup_of(played))
    (await player.open(f"/history/{played.id}")).tap_labelled("Chance")
    player.tap("Score")
    player.tap(score=30)
    player.tap(action="accept")
    assert f"| {total} |" in (await player.settle()).words()
    assert f"February 2026 | 20 | Ann | {total}" in (await player.open("/history")).words()
    assert f"Best {total}, 20 Feb 2026" in (await player.open()).words()


async def test_redo_is_offered_after_an_undo_and_survives_a_refresh(player):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    player.key("66")
    assert not player.all(action="redo")
    player.tap(action="undo")
    (await player.open()).tap(action="redo")
    assert (player.shows("player"), player.dice, player.all(action="redo")) == ("Bob", "66---", [])


async def test_the_next_game_from_the_result_brings_back_its_undone_turns(player):
    (await player.open()).play_through(*GOOD_GAME)
    player.tap(action="accept")
    player.play("33355 full_house")
    for action in ("undo", "undo", "undo", "redo", "accept"):
        player.tap(action=action)
    assert "undone in this game are back" in player.words()
    assert (player.shows("game"), player.shows("total")) == (2, 25)


@pytest.mark.parametrize("restarts", [False, True])
async def test_game_twos_turns_outlast_another_last_score_in_game_one(player, restart, restarts):
    (await player.open()).play_through(*GOOD_GAME)
    player.tap(action="accept")
    player.play("33355 full_house", "66666 five_kind")
    for _ in range(4):
        player.tap(action="undo")
    player.tap(action="clear")
    player.score("chance 6")
    if restarts:
        restart()
        (await player.open()).tap(action="next-game")
    player.tap(action="accept")
    assert (player.shows("game"), player.shows("total"), player.shows("best")) == (2, 75, 295)


async def test_an_earlier_game_is_reached_from_a_phones_card(player):
    (await player.start("players=Ann,Bob")).play_through(*for_each(2))
    player.tap(action="accept")
    player.menu("Game 1")
    assert ("Looking at Game 1" in player.words(), len(player.all(text="313")) >= 2) == (True, True)
    player.tap_labelled("Ann, 0")
    assert player.with_prop("data-view")[0].props["data-view"] == "card"
    player.play(GOOD_GAME[0])


async def test_a_guest_mends_and_clears_only_their_own_dice(player, another):
    await player.start("players=Ann,Bob")
    bob = await another().sit(await player.share(), 1)
    player.key("33355")
    assert not bob.all(action="clear")
    player.lock("full_house")
    bob.key("12345")
    bob.tap(die=0)
    bob.tap(action="mend")
    bob.tap(**{"new-face": 6})
    bob.tap(action="accept")
    assert (player.dice, player.shows("roll")) == ("62345", 1)
    bob.tap(action="clear")
    assert player.dice == "-----"


async def test_a_reset_is_undone_unless_its_match_has_been_deleted(player, another):
    (await player.open()).play("33355 full_house")
    for total in (25, 0):
        player.menu("Reset")
        player.tap(action="accept")
        if not total:
            (tab := await another(tab_of=player).open("/history/clear")).tap("Delete all")
            tab.tap(action="accept")
            await tab.settle()
        player.tap(action="undo")
        assert player.shows("total") == total


async def test_a_change_in_the_history_leaves_undo_to_this_match(player, another):
    (await player.open()).play("33355 full_house")
    player.menu("Reset")
    player.tap(action="accept")
    player.play("11123 ones")
    player.tap(box="ones")
    player.tap(**{"new-face": 6})
    player.tap(action="accept")
    await restore(another(tab_of=player), backup_of())
    player.tap(action="undo")
    assert player.box("ones") == ("locked", 3)


async def test_a_guests_undo_keeps_the_dice_that_another_is_keying(player, another):
    await player.start("players=Ann,Bob")
    ann = await another().sit(await player.share(), 0)
    ann.play("33355 threes")
    player.key("664")
    ann.tap(action="undo")
    ann.tap(box="full_house")
    assert (player.shows("player"), player.dice) == ("Bob", "664--")


async def test_after_a_game_the_lit_total_is_the_card_in_sight_and_a_corrected_one_stays(player):
    def lit():
        return [chip.props["title"] for chip in player.with_prop("data-lit")]

    await player.start("players=Ann,Bob&games=1")
    player.play_through(*for_each(2)[:-1], "66665 chance")
    player.tap(action="cancel")
    player.tap_labelled("Ann")
    assert (lit(), "play on" in player.words()) == (["Ann"], False)
    assert "Bob | 318 | winner" in player.words()
    player.tap_labelled("Chance")
    player.tap(**{"new-face": 1})
    player.tap(action="accept")
    assert (lit(), "Corrected" in player.words()) == (["Ann"], True)
