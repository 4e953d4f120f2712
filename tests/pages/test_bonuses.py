"""Bonuses that a box's score does not show: in a correction, and in what a player needs."""

import pytest

from tests.notation import GOOD_GAME
from yahtzee_ui.coach import with_upper_bonus
from yahtzee_ui.rules import BoxScore, Card


@pytest.mark.parametrize(("box", "points"), [("large_straight", 40), ("chance", 20), ("ones", 0)])
async def test_an_extra_yahtzee_keeps_its_bonus_when_its_score_is_confirmed(player, box, points):
    (await player.start("dice=real")).play("66666 five_kind", "44412 fours", f"44444 {box}")
    for taps in ([], [points]):
        player.tap(box=box)
        player.tap("Score")
        for score in taps:
            player.tap(score=score)
        player.tap(action="accept")
        assert player.shows("total") == 162 + points


async def test_a_correction_by_score_adds_an_extra_bonus_and_takes_it_away(player):
    (await player.start("dice=real")).score("five_kind 50", "chance 20")
    for total in (170, 70):
        player.tap(box="chance")
        player.tap("Score")
        player.tap(alike=4)
        player.tap(action="accept")
        assert player.shows("total") == total


@pytest.mark.parametrize(
    ("upper", "needed", "least"),
    [(59, 39, 4), (59, 40, 5), (59, 10, 4), (59, 3, 3), (57, 39, 39), (63, 9, 9)],
)
def test_an_upper_bonus_in_reach_lowers_what_the_boxes_must_score(upper, needed, least):
    others = (BoxScore(box, 0) for box in ("twos", "threes", "fours", "fives"))
    assert with_upper_bonus(Card("yahtzee", (*others, BoxScore("sixes", upper))), needed) == least


async def test_the_points_needed_are_those_that_the_boxes_must_score(player):
    await player.start("players=Ann,Bob&games=1&dice=real")
    player.coach("Chances of winning")
    ones, *others, chance = GOOD_GAME
    player.play_through(*(turn for turn in others for _ in "AB"), chance)
    player.play(chance, ones)
    assert "You need 4 to pass Ann" in (await player.settle()).words()
    player.tap(action="undo")
    player.tap(action="undo")
    assert "with the upper bonus" in (await player.settle()).words()
