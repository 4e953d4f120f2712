import pytest

from tests.coach.cards import card_on
from tests.notation import card, dice
from yahtzee_ui.coach import Choice, goal
from yahtzee_ui.rules import Card


def going_for(played, faces, keep, rolls_left):
    found = goal(played, dice(faces), Choice(None, dice(keep), 0), rolls_left)
    return found and (found.box, found.count, found.chance)


@pytest.mark.parametrize(
    ("faces", "keep", "rolls_left", "box", "count", "chance"),
    [
        ("23455", "2345", 1, "large_straight", None, 2 / 6),
        ("23455", "2345", 2, "large_straight", None, 1 - (4 / 6) ** 2),
        ("33335", "3333", 2, "five_kind", None, 11 / 36),
        ("66123", "66", 1, "sixes", 3, 1 - (5 / 6) ** 3),
        ("63353", "333", 2, "threes", 4, 1 - (5 / 6) ** 4),
        ("22331", "2233", 1, "full_house", None, 2 / 6),
    ],
)
def test_a_keep_names_its_box_and_the_odds(faces, keep, rolls_left, box, count, chance):
    assert going_for(Card("yahtzee"), faces, keep, rolls_left) == (box, count, pytest.approx(chance))


def test_only_a_box_that_may_be_taken_is_a_goal():
    assert going_for(card("66612 sixes"), "66614", "666", 1)[0] != "sixes"
    assert going_for(Card("yacht:order=down"), "12345", "2345", 1) is None
    assert going_for(Card("yacht:order=down"), "23456", "", 1)[:2] == ("ones", 3)


def test_a_joker_counts_toward_a_straight():
    assert going_for(card_on(0, "large_straight"), "44441", "4444", 1)[::2] == (
        "large_straight",
        pytest.approx(1 / 6),
    )


def test_a_long_shot_is_not_the_reason_for_a_keep():
    late = card_on(0, "one_pair", "five_kind", rules="yatzy")
    assert going_for(late, "66124", "66", 1) == ("one_pair", None, 1)
    three = card_on(0, "three_kind", "full_house", rules="yatzy")
    assert going_for(three, "62125", "226", 1) == ("three_kind", None, pytest.approx(1 / 3))
    assert going_for(card_on(0, "chance", "five_kind"), "66124", "66", 1) is None
    assert going_for(card_on(0, "five_kind"), "66124", "66", 1)[0] == "five_kind"


def test_there_is_no_goal_for_a_box_a_sum_or_a_fresh_start():
    assert goal(Card("yahtzee"), dice("23456"), Choice("large_straight", None, 0), 2) is None
    assert going_for(card_on(0, "chance"), "66512", "566", 2) is None
    assert going_for(Card("yahtzee"), "11246", "", 2) is None
