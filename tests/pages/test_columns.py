"""Triple Yahtzee on the play screen and in the history."""

TRIPLE = "rules=triple-yahtzee&games=1&dice=real"


async def test_a_box_shows_its_plain_points_and_the_card_shows_how_they_add_up(player):
    (await player.start(TRIPLE)).key("33333")
    assert player.box("five_kind.3") == ("preview", 50)
    assert player.one(box="five_kind.3").props["aria-label"] == "Yahtzee ×3, would score 50"
    player.lock("five_kind.3")
    player.score("five_kind 50", "five_kind.2 50", "fours.2 20")
    assert "50×1 + 70×2 + 50×3 + 100 = 440" in player.words()
    assert [player.shows(hook) for hook in ("total", "bonus-left", "bonus-left.2")] == [440, 63, 43]
    await player.open(wide=True)
    assert "50 | 70 | 50 | 50 | 140 | 150 | 100 | 440" in player.words()


async def test_a_turn_moves_to_another_column_and_back_by_undo(player):
    (await player.start(TRIPLE)).play("33355 full_house")
    player.tap(box="full_house")
    player.choose("Box", "full_house.3")
    player.tap(action="accept")
    assert (player.box("full_house.3"), player.shows("total")) == (("locked", 25), 75)
    player.tap(action="undo")
    assert player.shows("total") == 25


async def test_the_rules_page_explains_the_columns(player):
    words = (await player.open("/rules/yacht:columns=2")).words()
    assert all(said in words for said in ("You fill 2 columns", "After 24 rounds", "no coach or computer"))
