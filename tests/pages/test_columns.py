"""Triple Yahtzee on the play screen and in the history."""

from random import Random

import pytest

from tests.notation import NOW, backup_of, finished
from tests.pages.test_history import backup_file, listed, restore
from yahtzee_ui import Refused
from yahtzee_ui.game.match import Seat
from yahtzee_ui.game.results import Result
from yahtzee_ui.rules import rule_set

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


async def test_a_guest_and_a_latecomer_play_in_any_column(player, another):
    (await player.start(f"players=Ann,Bob&{TRIPLE}")).score("fours.2 12")
    guest = await another().sit(await player.share(), 1)
    guest.score("sixes.3 18")
    player.menu("Players")
    player.tap("Add a player")
    player.type("Cat")
    player.tap(action="accept")
    player.score("ones 1", "chance.2 20")
    totals = [chip.props["data-value"] for chip in guest.all(tag="b") if "data-value" in chip.props]
    assert totals == [25, 54, 40]


@pytest.mark.parametrize("rules", ["triple-yahtzee", "yatzy:columns=6"])
async def test_a_game_goes_through_a_backup_to_the_history_and_statistics(player, another, rules):
    played = finished(Random(1), names=("Ann", "Bob"), rules=rules, length=1)
    await restore(player, backup_of(played))
    await restore(other := another(), await backup_file(player))
    (match,) = listed(await other.open("/history"))
    assert f"| {played.results[0]} |" in (await other.open(f"/history/{match}")).words()
    points = played.game.card(0).points
    averages = " | ".join(f"{points[box]}.0" for box in ("chance", "chance.2", "chance.3"))
    assert f"Chance | {averages}" in (await other.open("/history/stats?player=Ann")).words()
    assert "Upper bonus rate" in (await other.open("/history/rivals?a=Ann&b=Bob")).words()


async def test_statistics_count_each_columns_yahtzee_and_upper_bonus(player):
    await player.start(TRIPLE)
    boxes = rule_set("triple-yahtzee").boxes.values()
    player.score(*(f"{box.key} {box.holds[-1] * (box.column == 1)}" for box in boxes))
    assert "Upper bonus rate | 33% | Yahtzees | 1" in (await player.open("/history/stats")).words()


def test_a_result_needs_a_total_that_its_card_can_end_on():
    assert Result(NOW, "triple-yahtzee", ((Seat("Ann"), 5850),)).checked(NOW).scores[0][1] == 5850
    for total in (1, 2):
        with pytest.raises(Refused, match="impossible_total"):
            Result(NOW, "yahtzee", ((Seat("Ann"), total),)).checked(NOW)


async def test_the_rules_page_explains_the_columns(player):
    words = (await player.open("/rules/yacht:columns=2")).words()
    assert all(said in words for said in ("You fill 2 columns", "After 24 rounds", "no coach or computer"))


async def test_a_yahtzee_is_cheered_with_what_it_adds_to_the_total(player):
    (await player.start(TRIPLE)).play("44444 fours.2")
    assert player.all(text="+40") and player.shows("total") == 40


async def test_a_yahtzee_that_is_scratched_is_not_cheered(player):
    (await player.open()).play("66666 ones")
    assert player.shows("roll") == 0 and "Yahtzee!" not in player.words()
