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
