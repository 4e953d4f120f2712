import pytest

from tests.notation import GOOD_GAME, card, dice
from yahtzee_ui import Refused

FOURS = dice("44444")
FIFTY, ZERO = "66666 five_kind", "12346 five_kind"


def test_the_bonus_is_paid_in_any_box_even_for_no_points():
    assert card(FIFTY, "44444 fours").total == 170
    assert card(FIFTY, "44444 ones").total == 150


def test_the_bonus_does_not_count_toward_the_63():
    assert card(FIFTY, "44444 fours").totals == (20, 0, 50, 100, 170)


def test_no_joker_while_the_upper_box_is_open():
    assert card(FIFTY).options(FOURS)["large_straight"] == 0


def test_joker_values_once_the_upper_box_is_filled():
    options = card(FIFTY, "44123 fours").options(FOURS)
    assert [options[box] for box in ("full_house", "small_straight", "large_straight")] == [25, 30, 40]


def test_a_zero_in_the_yahtzee_box_gives_the_joker_but_no_bonus():
    assert card(ZERO, "12356 fours", "44444 large_straight").total == 40


def test_no_joker_before_the_yahtzee_box_is_filled():
    assert card("44123 fours").options(FOURS)["full_house"] == 0


def test_forced_first_into_its_own_upper_box():
    forced = card(FIFTY, rules="yahtzee:joker=forced")
    assert forced.options(FOURS) == {"fours": 20}
    with pytest.raises(Refused, match="must_take_upper"):
        forced.score(FOURS, "chance")


def test_forced_then_into_a_lower_box():
    forced = card(FIFTY, "44123 fours", rules="yahtzee:joker=forced")
    assert len(forced.options(FOURS)) == 6
    with pytest.raises(Refused, match="must_take_lower"):
        forced.score(FOURS, "ones")


def test_forced_last_into_an_upper_box_for_nothing():
    forced = card(*GOOD_GAME[2:], rules="yahtzee:joker=forced")
    assert forced.options(FOURS) == {"ones": 0, "twos": 0}


@pytest.mark.parametrize("rules", ["yacht", "yatzy"])
def test_other_rule_sets_have_neither_bonus_nor_joker(rules):
    assert card(FIFTY, "12356 fours", "44444 large_straight", rules=rules).total == 50


@pytest.mark.parametrize(
    ("rules", "first", "points", "box", "total"),
    [
        ("yahtzee", FIFTY, 20, "fours", 170),
        ("yahtzee", FIFTY, 16, "fours", 66),
        ("yahtzee", FIFTY, 30, "chance", 180),
        ("yahtzee", FIFTY, 25, "chance", 75),
        ("yahtzee", ZERO, 20, "fours", 20),
        ("yahtzee", "12345 ones", 20, "fours", 21),
        ("kniffel", FIFTY, 25, "fives", 125),
        ("yatzy", FIFTY, 20, "fours", 70),
    ],
)
def test_a_score_that_only_five_alike_make_is_paid_as_they_are(rules, first, points, box, total):
    assert card(first, rules=rules).write(points, box).total == total


@pytest.mark.parametrize(("joker", "reason"), [("forced", "must_take_upper"), ("highest", "bad_score")])
def test_such_a_score_is_refused_where_those_dice_could_not_write_it(joker, reason):
    with pytest.raises(Refused, match=reason):
        card(FIFTY, rules=f"yahtzee:joker={joker}").write(5, "chance")
