import pytest

from tests.notation import GOOD_GAME
from yahtzee_ui.scoreboard import computer


@pytest.mark.parametrize(
    ("rules", "turns", "line"),
    [
        ("yahtzee", ["chance 20"], "63 more for +35"),
        ("yahtzee", ["sixes 24", "fives 15"], "24 more · 6 ahead"),
        ("yahtzee", ["twos 2"], "61 more · 4 behind"),
        ("yahtzee", ["fours 12"], "51 more · on pace"),
        ("yahtzee", ["sixes 0", "fives 10", "fours 12"], "Upper bonus out of reach"),
        ("yahtzee", ["sixes 18", "fives 15", "fours 0"], "30 more · 12 behind"),
        ("yahtzee", ["sixes 30", "fives 20", "fours 12"], "1 more · 17 ahead"),
        ("yahtzee", ["sixes 30", "fives 25", "fours 8"], "Upper bonus +35"),
        ("yahtzee:bonus_at=42", ["sixes 18"], "24 more · 6 ahead"),
    ],
)
async def test_the_upper_bonus_line_says_the_pace(player, rules, turns, line):
    (await player.start(f"rules={rules}")).score(*turns)
    assert player.one(show="bonus-left").text == line


async def test_an_untouched_card_offers_used_house_rules_by_name(player):
    (await player.start("rules=yahtzee:bonus_at=60")).play(GOOD_GAME[0])
    await player.start("rules=yahtzee")
    assert "Yahtzee (bonus at 60)" in player.words()
    player.choose("Game", "yahtzee:bonus_at=60")
    assert player.shows("bonus-left") == 60


@pytest.mark.parametrize(
    ("language", "words", "game"), [("de", "Kniffel spielen", "Kniffel"), ("sv", "Spela Yatzy", "Yatzy")]
)
async def test_a_first_visit_suggests_the_local_game(player, language, words, game):
    player.user.http_client.headers["accept-language"] = language
    (await player.open()).tap(words)
    assert not player.all(text=words)
    assert [each.text for each in player.with_prop("selected")] == [game]


@pytest.mark.parametrize("query", ["games=1", "games=3", "games=1&players=A,B", "games=3&players=A,B"])
async def test_the_header_names_the_game_and_marks_house_rules(player, query):
    await player.start(f"rules=yatzy:bonus=40&{query}")
    header = player.words(player.one(tag="h1").parent_slot.parent).split(" | ")
    assert (header.count("Yatzy"), header.count("house rules")) == (1, 1)


def choices(player, within=None):
    """How many things can be tapped, besides boxes, dice and keys."""
    controls = [
        each for each in player.all(within) if each.tag in ("button", "select") or each.props.get("href")
    ]
    return sum(
        not {"data-box", "data-die", "data-key"} & set(c.props) and not c.props.get("disabled")
        for c in controls
    )


@pytest.mark.parametrize("language", ["en", "de"])
async def test_a_first_score_is_among_few_choices(another, language):
    player = await another(language=language).open()
    assert choices(player) <= 7
    player.key("44412")
    assert choices(player) <= 7


@pytest.mark.parametrize("company", ["players=Ann,Bob", "players=Ann&computer=easy"])
async def test_a_rematch_is_among_few_choices(player, company, monkeypatch):
    monkeypatch.setattr(computer, "PAUSES", dict.fromkeys(computer.PAUSES, 0))
    await player.start(f"{company}&games=1")
    for turn in GOOD_GAME:
        player.play(*[turn] * (1 if "computer" in company else 2))
        await player.settle()
    assert 3 <= choices(player, player.dialog) <= 4


async def test_an_extra_bonus_is_said_apart_from_its_score(player):
    (await player.open()).score("five_kind 50", "sixes 30")
    assert "Scored 30 in Sixes · bonus +100" in player.words()


async def test_only_an_untouched_card_offers_dice(player):
    (await player.open()).key("3")
    assert not player.all(text="No dice? Roll here")
    player.tap(key="back")
    player.tap("No dice? Roll here")
    player.tap(action="roll")
    assert (player.dice.isdigit(), player.all(text="No dice? Roll here")) == (True, [])


async def test_the_count_of_real_rolls_is_quiet_until_the_second(player):
    await player.open()
    said = []
    for faces in ("", "12345", "12346"):
        player.key(faces)
        said.append((player.shows("roll"), player.one(show="roll").text))
    assert said == [(0, ""), (1, ""), (2, "Roll\n2 of 3")]


async def test_the_result_mentions_a_score_among_the_ten_best(player):
    await player.start("games=1")
    said = []
    for chance in (25, 10, 20, 30):
        player.play_through(*GOOD_GAME[:-1])
        player.score(f"chance {chance}")
        words = (await player.settle()).words(player.dialog).split(" | ")
        said.append([each for each in words if "top ten" in each or "record" in each])
        player.tap("Play again")
    assert said == [[], [], ["No. 2 in your top ten"], ["New best record!"]]


async def test_the_coach_is_one_choice_of_three(player):
    await player.open()
    for mode in ("Best move", "Afterwards", "Off"):
        player.coach(mode)
        player.menu("Rules and coach")
        modes = player.one(text="Off").parent_slot.children
        assert [each.text for each in modes if each.props["aria-pressed"] == "true"] == [mode]
        player.tap(action="cancel")


async def test_in_the_last_game_the_menu_offers_to_end_the_match(player):
    (await player.start("games=1")).score("chance 20")
    player.menu("End the match")
    assert "End the match early?" in player.words(player.dialog)
