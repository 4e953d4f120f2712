from random import Random

import pytest

from tests.coach.cards import COACHED
from tests.notation import correct, dice, finished, match, play
from yahtzee_ui import advise
from yahtzee_ui.coach import review
from yahtzee_ui.game.actions import Lock, TapDie, Throw


def graded(state):
    return review(state.game, 0, state.on_screen)


@pytest.mark.parametrize("rules", COACHED)
def test_mean_plus_luck_less_what_was_given_up_is_the_total(rules):
    for seed in range(10):
        state = finished(Random(seed), rules=rules, way="screen", length=1)
        result = graded(state)
        assert result.expected[0] + result.luck - result.given_up == pytest.approx(state.card.total, abs=0.01)
        assert result.expected[-1] == state.card.total


def test_best_play_gives_nothing_up():
    random, state = Random(1), match(way="screen")
    while not state.game.end:
        state = play(state, Throw(tuple(random.choices(range(1, 7), k=5))))
        best = advise(state.card, state.hand.dice, state.rolls_left)[0]
        if best.box:
            state = play(state, Lock(best.box))
            continue
        faces = state.hand.dice
        wanted = {
            place for place, face in enumerate(faces) if faces[:place].count(face) < best.keep.count(face)
        }
        state = play(state, *map(TapDie, wanted ^ set(state.hand.held)))
    assert graded(state).given_up == 0


def test_one_keyed_roll_is_graded_on_its_box_alone():
    assert graded(match("33356 threes")).given_up == 0
    assert graded(match(Throw(dice("33356")), Lock("threes"), way="screen")).given_up > 1
    assert graded(match("33356 sixes")).decisions[0].best.box == "threes"


def test_a_keep_is_graded_only_when_it_is_known():
    assert [each.chosen.keep for each in graded(match("33356", "33312 threes")).decisions] == [None]
    known = graded(match("33356", TapDie(0), "1 chance"))
    assert (known.decisions[0].chosen.keep, known.decisions[0].best.keep) == (dice("3356"), dice("333"))
    assert known.luck is None


def test_turns_without_dice_or_with_a_correction_are_not_graded():
    assert graded(match(Lock("ones", 3), way="scores")).ungraded == (1,)
    fixed = graded(match("33356 threes", "11123 ones", correct("ones", "11112")))
    assert (fixed.ungraded, len(fixed.decisions)) == ((2,), 1)
