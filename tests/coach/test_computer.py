from statistics import mean

import pytest

from tests.coach.cards import COACHED, card_on, played_card, race
from tests.notation import dice
from yahtzee_ui.coach import advise, computer_choice
from yahtzee_ui.game import LEVELS
from yahtzee_ui.rules import Card


@pytest.mark.parametrize("rules", [*COACHED, "yacht:order=down,rolls=4", "kniffel:bonus_at=105,rolls=1"])
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_fills_a_card_and_the_same_dice_fill_it_alike(level, rules):
    for seed in range(3):
        played = played_card(seed, rules=rules, level=level)
        assert not played.open_boxes
        assert played == played_card(seed, rules=rules, level=level)


def test_each_level_is_clearly_above_the_last():
    """The `computer` benchmark plays enough games to give the averages themselves."""
    easy, fair, best = (mean(played_card(seed, level=level).total for seed in range(80)) for level in LEVELS)
    assert 160 < easy < fair - 20 < best - 30


def test_easy_errs_as_a_person_does():
    def choices(faces, rolls_left):
        made = (
            computer_choice("easy", race(Card()), dice(faces), rolls_left, str(seed)) for seed in range(40)
        )
        return {choice.box or choice.keep for choice in made}

    assert choices("22255", 2) == {"full_house", (2, 2, 2)}
    assert choices("11256", 0) == {"chance"}


def test_best_plays_as_the_coach_does():
    faces = dice("66554")
    assert computer_choice("best", race(Card(), Card()), faces, 2, "") == advise(Card(), faces, 2)[0]
    assert computer_choice("best", race(card_on(100, "chance"), card_on(128)), faces, 1, "").keep == dice(
        "5566"
    )
