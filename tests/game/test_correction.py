import pytest

from tests.notation import GOOD_GAME, dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import Correct, Lock, NextGame, Throw, Undo


def fix(box, faces, to_box=None):
    return Correct(0, 0, box, to_box or box, dice(faces))


def test_63_becoming_60_costs_38():
    state = match(*GOOD_GAME, NextGame(), fix("threes", "33112"))
    assert state.games[0].results == {0: 313 - 38}


def test_a_turn_moves_to_an_open_box():
    assert match("33355 chance", fix("chance", "33355", "full_house")).card.points == {"full_house": 25}


def test_two_turns_swap_boxes_on_a_full_card():
    state = match(*GOOD_GAME, fix("three_kind", "55524", "four_kind"))
    assert (state.card.points["four_kind"], state.card.points["three_kind"]) == (0, 25)
    assert play(state, fix("four_kind", "55524", "three_kind")).game.results == {0: 313}


def test_the_turn_is_judged_against_the_card_as_it_then_stood():
    state = match("12345 full_house", "66666 five_kind", "44123 fours", fix("full_house", "44444"))
    assert state.card.total == 58


def test_later_bonuses_are_worked_out_again():
    state = match("66666 five_kind", "44444 fours", fix("five_kind", "66661"))
    assert state.card.total == 20
    assert play(state, fix("five_kind", "66666")).card.total == 170


def test_a_joker_that_no_longer_follows_keeps_its_points_and_is_marked():
    state = match("66666 five_kind", "44123 fours", "44444 large_straight", fix("fours", "44123", "chance"))
    joker = state.game.turns[-1]
    assert (joker.points, joker.doubtful) == (40, True)
    joker = play(state, fix("large_straight", "44444")).game.turns[-1]
    assert (joker.points, joker.doubtful) == (0, False)


def test_a_later_forced_joker_never_blocks_a_correction():
    turns = "66666 five_kind", "44123 fours", "44444 chance"
    state = match(*turns, fix("fours", "44123", "ones"), rules="yahtzee-forced")
    assert state.game.turns[-1].doubtful


def test_a_score_is_corrected():
    state = match(Lock("fours", 8), Correct(0, 0, "fours", "fives", points=15), way="scores")
    assert state.card.points == {"fives": 15}


def test_other_players_and_the_dice_in_hand_are_left_alone():
    state = match("11111 ones", "11123 ones", "665", fix("ones", "11234"), names="AB")
    assert [state.game.card(seat).total for seat in (0, 1)] == [2, 3]
    assert state.hand.faces == dice("66500")


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (fix("twos", "22222"), "no_such_turn"),
        (Correct(1, 0, "ones", "ones", dice("11111")), "no_such_turn"),
        (fix("ones", "1111"), "bad_dice"),
        (fix("ones", "11111", "total"), "unknown_box"),
        (Correct(0, 0, "ones", "ones", points=5), "need_dice"),
    ],
)
def test_bad_corrections_are_refused(bad, reason):
    with pytest.raises(Refused, match=reason):
        match("11123 ones", bad)


def test_corrected_dice_stay_marked_through_an_undo():
    steps = Throw(dice("12346")), Lock("chance"), fix("chance", "66666"), Undo(), Lock("five_kind")
    assert match(*steps, way="screen").last_turn.corrected
