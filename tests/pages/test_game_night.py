import pytest

from tests.notation import GOOD_GAME, for_each
from yahtzee_ui.rules import RULE_SETS


def typed_names(player):
    return [field.props["defaultValue"] for field in player.all(tag="input")]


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
    player.tap_labelled("Move up: Player 2")
    player.tap_labelled("Remove: Player 3")
    player.tap("Add a player")
    assert typed_names(player) == ["Bea", "A", ""]
    player.tap(action="accept")
    assert "Bea | 0 | A | 0 | Player 3 | 0" in (await player.settle()).words()


async def test_the_form_remembers_choices_and_names(player):
    await player.start("players=Ann,Bob")
    await player.start("players=Cat&rules=yatzy&games=1")
    await player.open("/new")
    pressed = [each.text for each in player.with_prop("aria-pressed") if each.props["aria-pressed"] == "true"]
    assert pressed == ["Real dice", "One game", "Yatzy"]
    player.tap("Bob")
    assert typed_names(player) == ["Cat", "Bob"]


async def test_a_line_says_who_scored_what_where(player):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    assert "Ann took 25 in Full house · Bob’s turn" in player.words()
    assert player.shows("player") == "Bob"
    player.tap(action="undo")
    assert "Took back Ann’s 25 in Full house" in player.words()


async def test_another_players_card_cannot_be_scored(player):
    (await player.start("players=Ann,Bob")).play("33355 full_house")
    player.key("66666")
    player.tap_labelled("Ann")
    assert not player.with_prop("data-box")
    player.tap_labelled("Sixes")
    assert "not in play" in player.alert
    player.tap_labelled("Bob")
    assert (player.box("sixes"), player.shows("total")) == (("preview", 30), 0)


async def test_a_player_is_added_and_one_removed(player):
    await player.start("players=Ann,Bob")
    player.menu("Players")
    player.tap(action="add-player")
    player.type("bob")
    player.tap(action="accept")
    assert "Two players" in player.alert
    player.type("Cat")
    player.tap(action="accept")
    player.click(player.all(text="Remove")[1])
    player.tap(action="cancel")
    player.play("33355 full_house")
    assert player.shows("player") == "Cat"


async def test_a_tie_is_shared_and_a_rematch_is_one_tap(player):
    await player.start("players=Ann,Bob&games=1")
    player.play_through(*(turn for turn in GOOD_GAME for _ in "AB"))
    assert "Ann, Bob share the win!" in player.words()
    assert "record" not in player.words(player.dialog)  # A first game has beaten nothing.
    player.tap("Rematch")
    assert (player.shows("player"), player.shows("total")) == ("Bob", 0)


async def test_a_barred_box_says_why(player):
    (await player.start("rules=yahtzee:joker=forced")).play("66666 five_kind")
    player.key("44444")
    player.tap(box="chance")
    assert player.box("chance") == ("barred", "")
    assert "upper box of their face" in player.alert


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_each_rules_page_shows_every_box_with_dice(another, language):
    reader = another(language=language)
    for key, rules in RULE_SETS.items():
        await reader.open(f"/rules/{key}")
        assert len(reader.with_prop("data-pips")) == rules.dice * rules.rounds // rules.columns
        assert "{" not in reader.words()


async def test_a_retirement_that_ends_the_game_can_be_taken_back(player):
    await player.start("players=Ann,Bob")
    player.play_through(*for_each(2)[:-1])
    player.menu("Players")
    player.click(player.all(text="Retire")[1])
    assert "Only Ann finished" in player.words(player.dialog)
    player.menu("Players")
    player.tap("Bring back")
    player.tap(action="cancel")
    player.score("chance 29")
    assert "Bob wins! | 318 | 1 | Bob | 318 | 2 | Ann | 313" in player.words(player.dialog)


async def test_when_one_of_two_retires_the_result_and_the_standings_agree_that_nobody_won(player):
    (await player.start("players=Dee,Eve&games=1")).play_through(*for_each(2)[:-1])
    player.menu("Players")
    player.click(player.all(text="Retire")[1])
    assert "so nobody wins" in (await player.settle()).words(player.dialog)
    assert ("wins!" in player.words(), "winner" in player.words()) == (False, False)
    assert '"Dee",1,1,' not in (await player.user.http_client.get("/history/standings.csv")).text
    (past,) = [each for each in (await player.open("/history")).all(tag="a") if "match" in each.classes]
    assert "so nobody wins" in (await player.open(past.props["href"])).words()


async def test_a_latecomer_waits_and_the_result_says_what_they_missed(player):
    (await player.start("players=Ann,Bob")).play(*for_each(2)[:4])
    player.menu("Players")
    player.tap(action="add-player")
    player.type("Cat")
    player.tap("Wait for the next game")
    player.tap(action="accept")
    player.tap(action="cancel")
    player.play_through(*for_each(2)[4:])
    player.tap(action="accept")
    player.play_through(*for_each(3))
    assert "Bob | Match 626 | 313 | 1 | Cat | Match 313 · missed game 1 | 313" in player.words(player.dialog)


async def test_the_last_games_chips_and_the_result_show_the_matchs_totals(player):
    await player.start("players=Ann,Bob")
    for _ in range(2):
        assert "Match 313" not in player.words()
        player.play_through(*for_each(2)[:-1], "11234 chance")
        player.tap(action="accept")
    player.play("66666 five_kind")
    assert "Ann | 50 | Match 676 | Bob | 0 | Match 600" in player.words()
    player.tap(action="undo")
    assert "Yahtzee!" not in player.words()
    player.tap(action="clear")
    player.play_through(*for_each(2)[:-1], "66665 chance")
    assert player.words(player.dialog).startswith(
        "Match over · 3 games added up | Ann wins! | 939 | New best record! Bob 318"
        " | 1 | Ann | Game 3: 313 | 939 | 2 | Bob | Game 3: 318 | 918"
    )


async def test_skipping_and_reordering_are_said_and_can_be_undone(player):
    (await player.start("players=Ann,Bob,Cat")).menu("Players")
    player.tap(action="skip")
    assert (player.shows("player"), player.dialog) == ("Bob", None)
    player.tap(action="undo")
    assert "Took back skipping Ann" in player.words()
    player.menu("Players")
    player.tap_labelled("Move up: Cat")
    assert "Ann | 0 | Cat | 0 | Bob | 0" in player.words()


async def test_a_typed_name_survives_add_a_player(player):
    (await player.open()).menu("Players")
    player.tap_labelled("Rename")
    player.type("Ann")
    player.tap("Add a player")
    player.type("Bob")
    player.tap(action="accept")
    assert "Ann | 0 | Bob | 0" in player.words()


async def test_an_untouched_card_offers_players_and_the_choice_of_game(player):
    (await player.open()).key("33")
    player.choose("Game", "yacht")
    assert (player.dice, len(player.with_prop("data-box"))) == ("33---", 12)
    assert player.all(text="Add players")
    player.play("355 chance")
    assert not player.all(text="Add players")
    assert typed_names(await player.open("/new?add")) == ["", ""]


async def test_shuffling_keeps_the_typed_names(player):
    await player.open("/new?players=A,B,C,D,E,F,G,H")
    orders = set()
    for _ in range(5):
        player.tap_labelled("Shuffle")
        orders.add("".join(typed_names(player)))
    assert len(orders) > 1
    assert {"".join(sorted(order)) for order in orders} == {"ABCDEFGH"}


async def test_a_game_that_is_won_counts_everywhere_though_the_match_goes_no_further(player):
    await player.start("players=Mina,Tom&games=3")
    for tally in ("0,1", "0,2"):
        for box in RULE_SETS["yahtzee"].boxes:
            player.score(f"{box} 0", f"{box} {20 if box == 'chance' else 0}")
        assert (await player.settle()).shows("tally") == tally
        player.tap(action="accept")
    await player.start("players=Ann")
    words = (await player.open("/history")).words()
    assert ("sum of 2 games, 2–0" in words, "unfinished" in words) == (True, False)
    standings = await player.user.http_client.get("/history/standings.csv")
    assert '"Tom",2,2,' in standings.text


async def test_the_result_has_the_winners_score_the_tally_and_text_for_a_chat(player):
    await player.start("players=Ann,Bob&games=1")
    for winner in ("Ann", "Bob", "Ann"):
        player.play_through(*for_each(2)[:-2])
        for _ in "AB":
            player.score("chance 21" if player.shows("player") == winner else "chance 20")
        words = (await player.settle()).words(player.dialog)
        message = player.one(text="Share the result").props["data-copy"]
        lit = [chip.props["title"] for chip in player.with_prop("data-lit")]
        assert (f"{winner} wins! | 310 |" in words, lit) == (True, [winner])
        assert f"{winner} | 310 | winner" in player.words()
        player.tap("Rematch")
    assert "Ann leads 2–1 in games" in words
    assert message.splitlines()[1:] == [
        "🏆 Ann wins! (by 1 point)",
        "1. Ann 310",
        "2. Bob 309",
        "Ann leads 2–1 in games",
    ]
