import pytest


def chosen(player):
    """The dice and the length."""
    pressed = [each for each in player.with_prop("aria-pressed") if each.props["aria-pressed"] == "true"]
    return [each.text for each in pressed[-3:-1]]


@pytest.mark.parametrize(
    ("query", "taps", "expected"),
    [
        ("", [], ["Real dice", "Three games"]),
        ("add", [], ["Real dice", "One game"]),
        ("", ["Add a player"], ["Real dice", "One game"]),
        ("add", ["Computer"], ["On screen", "One game"]),
        ("", ["Computer", "Add a player"], ["Real dice", "One game"]),
        ("", ["Real dice", "Three games", "Computer"], ["Real dice", "Three games"]),
        ("games=3&dice=real", ["Computer"], ["Real dice", "Three games"]),
        ("players=Ann,Bob", ["Add a player"], ["Real dice", "Three games"]),
        ("players=Ann&computer=fair", [], ["Real dice", "Three games"]),
    ],
)
async def test_dice_and_length_follow_the_line_up_until_they_are_chosen(player, query, taps, expected):
    await player.open(f"/new?{query}")
    for words in taps:
        player.tap(words, tag="button")
    assert chosen(player) == expected


async def test_removing_the_computer_gives_the_solo_card_back(player):
    await player.open("/new?rules=maxi-yatzy")
    player.tap("Computer")
    assert "computer" in player.alert
    player.tap_labelled("Remove: Computer")
    assert (chosen(player), player.alert) == (["Real dice", "Three games"], "")


async def test_each_level_is_seated_once(player):
    await player.open("/new")
    for _ in range(3):
        player.tap("Computer", tag="button")
    assert not player.all(text="Computer", tag="button")
    player.tap(action="accept")
    assert "Easy bot | 0 | Fair bot | 0 | Best bot | 0" in (await player.settle()).words()


async def add_in_the_menu(player, **which):
    player.menu("Players")
    player.tap(action="add-player")
    player.tap(**which)
    player.tap(action="cancel")
    await player.settle()


async def test_company_from_the_menu_makes_a_first_card_one_game(player):
    await add_in_the_menu(await player.open(), action="accept")
    assert player.one(show="game").text == "Yahtzee"
    player.tap(action="undo")
    assert player.one(show="game").text == "Game 1 of 3"
    await add_in_the_menu(player, computer="easy")
    assert (player.one(show="game").text, len(player.all(action="roll"))) == ("Yahtzee", 1)


async def test_a_match_that_was_set_up_keeps_its_length_and_dice(player):
    await add_in_the_menu(await player.start("players=Ann&games=3"), computer="easy")
    assert (player.one(show="game").text, player.all(action="roll")) == ("Game 1/3", [])
