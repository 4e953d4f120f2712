import csv

from tests.notation import GOOD_GAME
from yahtzee_ui.rules import RULE_SETS, Card

HOUSE = "yahtzee:bonus_at=60,extra=0"


def type_in(player, label, value):
    (field,) = [each for each in player.all(tag="input") if each.props["aria-label"] == label]
    player.trigger(field, "input", value)


def chosen_rules(player):
    return player.words(player.one(tag="summary"))


async def test_the_form_sets_house_rules_says_them_and_remembers_them(player):
    await player.open("/new?games=1")
    player.trigger(player.one(tag="details"), "toggle", None)
    type_in(player, "Upper bonus at", "600")
    player.tap(action="accept")
    assert "Upper bonus at: type a number from 1 to 105." in player.alert
    type_in(player, "Upper bonus at", " 60")
    assert player.alert == ""
    player.choose("Joker", "forced")
    assert "bonus at 60, forced joker" in player.words()
    player.tap(action="accept")
    await player.settle()
    assert player.shows("bonus-left") == 60
    player.play(GOOD_GAME[0])

    (await player.start("rules=yahtzee")).play(GOOD_GAME[0])
    await player.open("/new")
    assert chosen_rules(player) == "Yahtzee"
    player.tap("Yahtzee (bonus at 60, forced joker)")
    assert chosen_rules(player) == "Yahtzee | bonus at 60, forced joker"
    player.trigger(player.one(tag="details"), "toggle", None)
    player.tap("Back to the standard rules")
    assert chosen_rules(player) == "Yahtzee"


async def test_three_and_four_alike_pay_by_their_dice_or_fixed_points(player):
    await player.open("/new?games=1")
    player.trigger(player.one(tag="details"), "toggle", None)
    player.choose("3 of a kind", "those")
    player.choose("4 of a kind", "")
    type_in(player, "4 of a kind: Fixed points", "40")
    player.choose("Order of the boxes", "up")
    assert "4 of a kind 40 points, bottom to top, 3 of a kind counts only those alike" in player.words()
    player.choose("Order of the boxes", "free")
    player.tap(action="accept")
    (await player.settle()).key("44442")
    assert (player.box("three_kind")[1], player.box("four_kind")[1]) == (12, 40)


async def test_a_bad_key_in_a_link_names_the_part_at_fault(player):
    await player.open("/new?rules=yacht:bonus=35,joker=none")
    assert player.alert == "The house rule “joker” does not apply to this game."
    page = await player.user.http_client.get("/rules/yahtzee:bonus=999")
    assert (page.status_code, "bonus=999 (0–200)" in page.text) == (404, True)


async def test_the_rules_page_the_picker_and_refusals_follow_the_rules(player):
    await player.open("/rules/kniffel:full_house=30,rolls=4,bonus_at=60")
    for words in (
        "up to 4 times",
        "Reach 60",
        "another: 30 points",
        "50 only in the upper box",
        "Full house 30,",
    ):
        assert words in player.words()
    await player.open("/rules/kniffel:joker=highest,order=up")
    for words in (
        "bottom to top.",
        "50 in whichever box",
        "the most that their box can hold",
        "older edition",
    ):
        assert words in player.words()
    await player.start("rules=yahtzee:order=down")
    player.tap(box="twos")
    assert (player.box("twos")[0], "top to bottom" in player.alert) == ("barred", True)
    await player.start("rules=yahtzee:full_house=30")
    player.tap(box="full_house")
    assert [each.props["data-score"] for each in player.with_prop("data-score")] == [0, 30]


async def test_records_and_statistics_are_kept_apart(player):
    await player.start(f"rules={HOUSE}&games=1")
    player.play_through(*GOOD_GAME)
    await player.start("rules=yahtzee")
    assert player.shows("best") == ""
    await player.start("rules=yahtzee:extra=0,bonus_at=60")
    assert player.shows("best") == 313
    await player.open("/history/stats")
    assert "Yahtzee (bonus at 60, no extra bonus)" in player.words()
    assert "313" in player.words()
    assert "313" not in (await player.open("/history/stats?rules=yahtzee")).words()
    assert "313" in (await player.open("/history/standings?rules=all")).words()


async def test_maxi_yatzy_at_a_shared_table_reaches_the_history_and_the_csv(player, another):
    await player.start("players=Ann,Bob&rules=maxi-yatzy:rolls=saved&games=1")
    guest = await another().sit(await player.share(), 1)
    player.menu("Rules and coach")
    assert "This game has no coach" in player.words(player.dialog)
    player.tap(action="cancel")
    for box in RULE_SETS["maxi-yatzy"].boxes:
        player.play(f"444466 {box}")
        guest.play(f"222555 {box}")
        if box == "ones":
            assert player.one(show="roll").text == "0 of 5\n+2 saved"
            player.click(player.one(show="roll").parent_slot.parent)
            player.choose("Ann", 1)
            assert guest.one(show="roll").text == "0 of 4\n+1 saved"
    assert "Review the game" not in player.words(player.dialog)
    file = await guest.user.http_client.get("/history/games.csv")
    rows = csv.DictReader(file.content.decode("utf-8-sig").splitlines())
    assert [(row["rules"], row["villa"], row["tower"]) for row in rows] == [
        ("maxi-yatzy:rolls=saved", "0", "28"),
        ("maxi-yatzy:rolls=saved", "21", "0"),
    ]


async def test_maxi_yatzy_is_played_to_its_end_with_dice_on_screen(player):
    await player.start("rules=maxi-yatzy:rolls=saved&games=1&dice=screen")
    card, left = Card("maxi-yatzy"), 0
    for turn, box in enumerate(RULE_SETS["maxi-yatzy"].boxes):
        rolls, left = 1 + turn % 2 * 3, left + 3  # every second turn spends a saved roll
        for _ in range(rolls):
            player.tap(action="roll")
        assert f"{rolls} of {left}" in player.one(show="roll").text
        left -= rolls
        card = card.score([player.one(die=place).props["data-face"] for place in range(6)], box)
        player.lock(box)
        assert player.shows("total") == card.total
    assert str(card.total) in player.words(player.dialog)
    assert str(card.total) in (await player.open("/history")).words()
