from functools import cache
from random import Random

import pytest

from tests.coach.cards import COACHED, random_card
from tests.coach.peer import RECORDED, Peer, recorded
from tests.notation import GOOD_GAME, card, dice
from yahtzee_ui import Card, Refused, advise, expected_score
from yahtzee_ui.coach import solution
from yahtzee_ui.coach.keeps import ROLLS


@pytest.mark.parametrize(
    ("rules", "mean"),
    [
        ("yahtzee", 254.5896),
        ("yahtzee:joker=forced", 254.5877),
        ("yacht", 191.7744),
        ("yatzy", 248.4400),
        ("yahtzee:joker=none", 253.9702),
        ("yahtzee:extra=0,joker=none", 245.8708),
        ("yatzy:five_is_house=yes", 248.4681),
        ("yatzy:order=down", 122.5586),
        ("yatzy:five_is_house=yes,order=down", 122.6064),
    ],
)
def test_the_known_means(rules, mean):
    assert expected_score(Card(rules)) == pytest.approx(mean, abs=0.0002)


@pytest.mark.parametrize("rules", RECORDED)
def test_every_choice_agrees_with_the_peer(rules):
    """Its other variants are left to their means and the `peer` benchmark."""
    assert Peer(rules).widest_gap(recorded(rules)) < 0.002


@pytest.mark.parametrize("rules", COACHED)
def test_the_arrays_score_every_roll_as_the_card_does(rules):
    solved, random, expected = solution(rules), Random(2), cache(expected_score)
    for _ in range(25):
        played = random_card(random, rules)
        to_come = solved.scoring.stopping(solved.values(played))[:, 0]
        by_card = [max(expected(played.score(roll, box)) for box in played.options(roll)) for roll in ROLLS]
        assert to_come + played.total - played.totals.bonus == pytest.approx(by_card, abs=0.001)


def test_advice_is_every_choice_best_first():
    choices = advise(Card("yahtzee"), dice("53363"), 2)
    assert (choices[0].box, choices[0].keep) == (None, (3, 3, 3))
    assert len(choices) == 13 + 15
    assert choices[0].expected > choices[-1].expected
    assert all(choice.box for choice in advise(Card("yahtzee"), dice("53363"), 0))


def test_a_full_card_is_worth_its_total():
    assert expected_score(card(*GOOD_GAME)) == 313
    assert advise(card(*GOOD_GAME), dice("12345"), 2) == []


@pytest.mark.parametrize(("faces", "rolls_left"), [("1234", 1), ("12345", 3), ("12345", -1), ("12345", 1.0)])
def test_bad_questions_are_refused(faces, rolls_left):
    with pytest.raises(Refused):
        advise(Card("yahtzee"), dice(faces), rolls_left)
