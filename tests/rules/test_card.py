import subprocess
import sys

import pytest

from tests.notation import GOOD_GAME, card, dice
from yahtzee_ui import Card, Refused


@pytest.mark.parametrize(
    ("rules", "faces", "box", "points"),
    [
        ("yahtzee", "55524", "three_kind", 21),
        ("yatzy", "55524", "three_kind", 15),
        ("yahtzee", "34466", "small_straight", 0),
        ("yahtzee", "23345", "small_straight", 30),
        ("yahtzee", "13456", "small_straight", 30),
        ("yahtzee", "12345", "small_straight", 30),
        ("yahtzee", "23453", "small_straight", 30),
        ("yacht", "23453", "small_straight", 15),
        ("yatzy", "23453", "small_straight", 0),
        ("yahtzee", "33333", "threes", 15),
        ("yahtzee", "33333", "four_kind", 15),
        ("yahtzee", "33333", "full_house", 0),
        ("yahtzee", "33333", "five_kind", 50),
        ("yacht", "33333", "full_house", 15),
    ],
)
def test_what_other_scoreboards_get_wrong(rules, faces, box, points):
    assert Card(rules).score(dice(faces), box).total == points


def test_the_bonus_arrives_at_63():
    assert card("11234 ones", *GOOD_GAME[1:6]).totals[:2] == (62, 0)
    assert card(*GOOD_GAME[:6]).totals[:2] == (63, 35)
    assert card(*GOOD_GAME[:6], rules="yatzy").total == 113


def test_scoring_leaves_the_old_card_as_it_was():
    empty = Card("yahtzee")
    empty.score(dice("33355"), "full_house")
    assert empty == Card("yahtzee")


@pytest.mark.parametrize(
    "bad",
    [
        (),
        (1, 2, 3, 4),
        (1,) * 6,
        (0, 1, 2, 3, 4),
        (7,) * 5,
        (1.0,) * 5,
        (True,) * 5,
        "12345",
        None,
        ([],) * 5,
    ],
)
def test_bad_dice_are_refused(bad):
    with pytest.raises(Refused, match="bad_dice"):
        Card("yahtzee").score(bad, "chance")


@pytest.mark.parametrize("box", ["total", "bonus", "one_pair", "", None, []])
def test_only_boxes_of_the_rule_set_can_be_chosen(box):
    with pytest.raises(Refused, match="unknown_box"):
        Card("yahtzee").score(dice("12345"), box)


def test_a_box_locks_once():
    with pytest.raises(Refused, match="box_locked"):
        card("12345 chance", "66666 chance")


def test_an_unknown_rule_set_is_refused():
    with pytest.raises(Refused, match="unknown_rules"):
        Card("poker")


def test_importing_the_package_loads_neither_nicegui_nor_numpy():
    code = "import sys, yahtzee_ui; print({'nicegui', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
