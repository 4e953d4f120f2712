import pytest

from tests.notation import GOOD_GAME
from yahtzee_ui.rules import RULE_SETS


def typed_names(player):
    return [field.props["defaultValue"] for field in player.all(tag="input")]


def tap_labelled(player, start):
    (element,) = [
        each for each in player.with_prop("aria-label") if each.props["aria-label"].startswith(start)
    ]
    player.trigger(element, "click", {})


async def test_opening_the_form_changes_nothing(player):
    (await player.open()).play("33355 full_house")
    await player.open("/new?players=A,B&rules=yacht&games=1&dice=screen")
    assert (await player.open()).shows("total") == 25


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("rules=poker", "no rule set called “poker”"),
        ("games=2", "1 or 3 games"),
        ("dice=loaded", "not a way"),
        ("players=Ann,ann", "Two players are called"),
        ("players=" + "x" * 25, "up to 24"),
        ("players=a,b,c,d,e,f,g,h,i", "1 to 8"),
    ],
)
async def test_a_bad_value_in_the_url_gets_a_message(player, query, message):
    assert message in (await player.open(f"/new?{query}")).alert


async def test_players_are_added_renamed_reordered_and_removed(player):
    await player.open("/new?players=A,B,C")
    player.type("Bea", 1)
    tap_labelled(player, "Move up: Player 2")
    tap_labelled(player, "Remove: Player 3")
    player.tap("Add a player")
    assert typed_names(player) == ["Bea", "A", ""]
    player.tap(action="accept")
    assert "Bea | 0 | A | 0 | Player 3 | 0" in (await player.settle()).words()


async def test_the_form_remembers_choices_and_names(player):
    await player.start("players=Ann,Bob")
    await player.start("players=Cat&rules=yatzy&games=1&dice=scores")
    await player.open("/new")
    pressed = [each.text for each in player.with_prop("aria-pressed") if each.props["aria-pressed"] == "true"]
    assert pressed == ["Yatzy", "One game", "Scores only"]
    player.tap("Bob")
    assert typed_names(player) == ["Cat", "Bob"]


async def test_replacing_a_match_in_progress_asks_first(player):
    (await player.open()).play("33355 full_house")
    await player.open("/new?players=A,B")
    player.tap(action="accept")
    player.tap(action="cancel", within=player.dialog)
    assert (await player.open()).shows("total") == 25


async def test_a_line_says_who_scored_what_where(player):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    assert "Ann scored 25 in Full house · Bob’s turn" in player.words()
    assert player.shows("player") == "Bob"
    player.tap(action="undo")
    assert "Ann: Took back 25 in Full house" in player.words()


async def test_another_players_card_cannot_be_scored(player):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    player.key("66666")
    tap_labelled(player, "Ann")
    assert not player.with_prop("data-box")
    player.tap("Sixes")
    assert "not in play" in player.alert
    tap_labelled(player, "Bob")
    assert (player.box("sixes"), player.shows("total")) == (("preview", 30), 0)


async def test_a_player_is_added_and_one_retired(player):
    await player.start("players=Ann,Bob")
    player.menu("Players")
    player.tap("Add a player")
    player.type("bob")
    player.tap(action="accept")
    assert "Two players" in player.alert
    player.type("Cat")
    player.tap(action="accept")
    player.trigger(player.all(text="Retire")[1], "click", {})
    player.tap(action="cancel")
    player.play("33355 full_house")
    assert player.shows("player") == "Cat"


async def test_a_tie_is_shared_and_a_rematch_is_one_tap(player):
    await player.start("players=Ann,Bob&games=1")
    player.play(*(turn for turn in GOOD_GAME for _ in "AB"))
    assert "Ann, Bob share the win!" in player.words()
    player.tap("Rematch")
    assert (player.shows("player"), player.shows("total")) == ("Ann", 0)


async def test_a_barred_box_says_why(player):
    (await player.start("rules=yahtzee-forced")).play("66666 five_kind")
    player.key("44444")
    player.tap(box="chance")
    assert player.box("chance") == ("barred", "")
    assert "upper box of its face" in player.alert


async def test_only_the_scores_that_a_box_can_hold_are_offered(player):
    (await player.start("dice=scores")).tap(box="fours")
    assert [each.text for each in player.with_prop("data-score")] == ["0", "4", "8", "12", "16", "20"]


async def test_a_correction_shows_the_totals_and_asks(player):
    (await player.open()).play(*GOOD_GAME[:6])
    player.tap(box="threes")
    assert not player.dialog
    player.menu("Correct a box")
    player.tap(correct="threes")
    player.tap(**{"new-face": 1})
    assert "Total 98 → 60" in player.words()
    assert player.shows("total") == 98
    player.tap(action="accept")
    assert player.shows("total") == 60
    assert "Corrected. Total 98 → 60" in player.words()


async def test_a_joker_that_no_longer_follows_is_marked_until_it_is_corrected(player):
    (await player.open()).play("66666 five_kind", "44123 fours", "44444 large_straight")
    player.menu("Correct a box")
    player.tap(correct="fours")
    player.trigger(player.one(tag="select"), "change", "chance")
    assert "Check this joker too: Large straight" in player.words()
    player.tap(action="accept")
    assert "data-doubtful" in player.one(box="large_straight").props
    player.menu("Correct a box")
    player.tap(correct="large_straight")
    player.tap(action="accept")
    assert (player.box("large_straight"), player.with_prop("data-doubtful")) == (("locked", 0), [])


async def test_a_score_is_corrected_among_scores(player):
    (await player.start("dice=scores")).tap(box="fours")
    player.tap(score=8)
    player.menu("Correct a box")
    player.tap(correct="fours")
    player.tap(score=16)
    player.tap(action="accept")
    assert player.box("fours") == ("locked", 16)


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_each_rules_page_shows_every_box_with_dice(another, language):
    reader = another(language=language)
    for key, rules in RULE_SETS.items():
        await reader.open(f"/rules/{key}")
        assert len(reader.with_prop("data-pips")) == 5 * rules.rounds
        assert "{" not in reader.words()


async def test_a_retirement_that_would_end_the_game_asks_first(player):
    await player.start("players=Ann,Bob")
    player.play(*[turn for turn in GOOD_GAME for _ in "AB"][:-1])
    player.menu("Players")
    player.trigger(player.all(text="Retire")[1], "click", {})
    assert "this ends the game" in player.words(player.dialog)
    player.tap(action="accept")
    assert "Ann wins!" in player.words(player.dialog)
