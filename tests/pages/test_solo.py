from datetime import datetime, timedelta, timezone

import pytest

from tests.notation import GOOD_GAME
from yahtzee_ui.text import LANGUAGES

WEAK_GAME = [f"11246 {turn.split()[1]}" for turn in GOOD_GAME]  # 28 in all


@pytest.fixture
async def solo(player):
    return await player.open()


async def test_a_first_visit_is_an_empty_card_of_three_games(solo):
    shown = [solo.shows(name) for name in ("game", "total", "roll", "bonus-left", "best")]
    assert shown == [1, 0, 0, 63, ""]
    assert "Yahtzee scoreboard | Game 1 of 3 | No best yet | Total | 0" in solo.words()
    assert not solo.dialog


@pytest.mark.parametrize("wide", [False, True])
async def test_previews_come_with_the_fifth_die_and_a_lock_ignores_later_rolls(player, wide):
    await player.open(wide=wide)
    player.key("3335")
    assert player.box("full_house") == ("open", "")
    player.key("5")
    assert player.box("full_house") == ("preview", 25)
    player.tap(box="threes")
    player.key("33333")
    assert (player.box("threes"), player.shows("total"), player.shows("bonus-left")) == (("locked", 9), 9, 54)


async def test_keys_rebuild_nothing(solo):
    solo.play("66612 sixes")
    before = set(solo.user.client.elements)
    solo.play("33355 full_house")
    assert set(solo.user.client.elements) == before


async def test_a_fourth_roll_is_refused_with_a_message(solo):
    solo.key("111112222233333" + "4")
    assert (solo.shows("roll"), solo.dice) == (3, "33333")
    assert "Choose a box" in solo.alert
    solo.tap(box="threes")
    assert not solo.alert


async def test_a_zero_asks_first_unless_that_is_turned_off(solo):
    solo.key("12346")
    solo.tap(box="five_kind")
    solo.tap(action="cancel")
    assert solo.box("five_kind") == ("preview", 0)
    solo.setting("Ask before taking a 0")
    solo.tap(action="cancel")
    solo.tap(box="five_kind")
    assert solo.box("five_kind") == ("locked", 0)


async def test_a_question_about_dice_that_have_changed_goes_away(solo, another):
    solo.key("12346")
    solo.tap(box="five_kind")
    (await another(tab_of=solo).open()).tap(box="chance")
    assert not solo.dialog


async def test_the_joker_line_says_why(solo):
    solo.play("66666 five_kind")
    solo.key("44444")
    assert "Another Yahtzee +100 · no joker: Fours is open" in solo.words()
    assert solo.one(box="fours").props["data-extra"] == "+100"
    solo.tap(box="fours")
    solo.key("44444")
    assert "joker: Fours is filled" in solo.words()


async def test_the_result_comes_up_and_can_be_declined(solo):
    solo.play(*GOOD_GAME)
    assert "Game 1 finished | 313 | Review the game" in solo.words(solo.dialog)
    solo.tap(action="cancel")
    assert solo.shows("total") == 313
    solo.tap(action="next-game")
    solo.tap(action="accept")
    assert (solo.shows("game"), solo.shows("total"), solo.dialog) == (2, 0, None)


async def test_a_better_game_takes_the_record_at_once_and_an_undo_gives_it_back(solo):
    solo.play(*WEAK_GAME)
    solo.tap(action="accept")
    solo.play(*GOOD_GAME)
    today = LANGUAGES["en"].date(datetime.now(timezone(timedelta(hours=9))))
    assert solo.one(show="best").text == "Best 313"
    solo.trigger(solo.user.client.layout, "report", [540, True, False])
    assert solo.one(show="best").text == f"Best 313, {today}"
    solo.trigger(solo.user.client.layout, "report", [540, False, False])
    solo.tap(action="cancel")
    solo.tap(action="undo")
    assert solo.shows("best") == 28


async def test_the_record_survives_reset_but_is_kept_per_rule_set(solo):
    solo.play(*GOOD_GAME)
    solo.tap(action="cancel")
    solo.menu("Reset")
    assert solo.shows("total") == 313
    solo.tap(action="accept")
    assert (solo.shows("total"), solo.shows("best")) == (0, 313)
    await solo.start("rules=yacht")
    assert solo.shows("best") == ""


async def test_a_stopped_game_keeps_its_column_and_sets_no_record(solo):
    solo.play("66666 five_kind")
    solo.menu("Next game")
    solo.tap(action="accept")
    assert "Game 1 | 50 | stopped" in solo.words()
    assert (solo.shows("game"), solo.shows("best")) == (2, "")


async def test_a_name_is_set_refused_and_cleared(solo):
    for typed, shown in [(" <b>민지</b> ", "<b>민지</b>"), ("", "Player 1")]:
        solo.menu("Players")
        solo.tap_labelled("Rename")
        solo.type("x" * 25)
        solo.tap(action="accept")
        assert "up to 24" in solo.alert
        solo.type(typed)
        solo.tap(action="accept")
        assert solo.shows("player") == shown


async def test_tabs_stay_in_step_and_browsers_apart(solo, another):
    tab, stranger = await another(tab_of=solo).open(), await another().open()
    solo.play("33355 full_house")
    tab.key("12")
    assert (solo.dice, tab.shows("total")) == ("12---", 25)
    assert (stranger.dice, stranger.shows("total")) == ("-----", 0)


@pytest.mark.parametrize("tap", [{"key": 1}, {"box": "chance"}, {"action": "undo"}, {"die": 0}])
async def test_a_tap_that_was_made_before_another_tab_played_is_dropped(solo, another, tap):
    earlier, tab = solo.stamp, await another(tab_of=solo).open()
    tab.play("33355 full_house")
    tab.key("66666")
    solo.tap(stamp=earlier, **tap)
    assert (solo.dice, solo.shows("total")) == ("66666", 25)
    assert "not counted" in solo.alert


def blind(player, *turns):
    """Taps that are all made before the screen has answered the first."""
    stamp = player.stamp
    for turn in turns:
        faces, box = turn.split()
        for face in faces:
            player.tap(key=face, stamp=stamp)
        player.tap(box=box, stamp=stamp)


async def test_taps_that_do_not_wait_for_the_screen_go_on_into_the_next_turn(solo):
    blind(solo, *GOOD_GAME[:6])
    assert (solo.shows("total"), solo.alert) == (98, "")


@pytest.mark.parametrize(
    ("slip", "dice", "said"),
    [
        ("1234 chance", "1234-", "all the dice"),
        ("12346 five_kind", "12346", "needs an answer"),
        ("12346 sixes", "12346", "locked already"),
    ],
)
async def test_taps_that_follow_one_that_did_not_lock_are_dropped_with_it(solo, slip, dice, said):
    blind(solo, "66612 sixes", slip, "55512 fives")
    assert (solo.shows("total"), solo.dice) == (18, dice)
    assert said in solo.alert
    assert "Later taps were not counted" in solo.alert


async def test_a_hosts_taps_do_not_run_on_into_a_guests_turn(player, another):
    await player.start("players=Ann,Bob")
    await another().sit(await player.share(), 1)
    blind(player, "66612 sixes", "55512 fives")
    assert (player.shows("player"), player.dice, "not counted" in player.alert) == ("Bob", "-----", True)


async def test_the_language_follows_the_browser_until_it_is_chosen(another):
    korean = await another(language="fr,ko-KR;q=0.9,en;q=0.8").open()
    assert "풀 하우스" in korean.words()
    korean.menu("설정")
    korean.tap("English")
    await korean.settle()
    assert "Full house" in korean.words()


async def test_every_visit_renews_a_long_lived_cookie_of_its_own(solo):
    cookie = (await solo.user.http_client.get("/")).headers["set-cookie"]
    assert cookie.startswith("yahtzee_")
    assert f"Max-Age={400 * 86400}" in cookie


async def test_large_text_has_its_hook(solo):
    solo.menu("Settings")
    assert solo.one(action="large-text").text == "Large text"
