from datetime import timedelta

import pytest

from tests.notation import GOOD_GAME, NOW, correct, dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game import apply
from yahtzee_ui.game.actions import Lock, NextGame, Throw, Undo
from yahtzee_ui.store.format import decode, encode


def test_63_becoming_60_costs_38():
    state = match(*GOOD_GAME, NextGame(), correct("threes", "33112"))
    assert state.games[0].results == {0: 313 - 38}


def test_a_turn_moves_to_an_open_box():
    assert match("33355 chance", correct("chance", "33355", to_box="full_house")).card.points == {
        "full_house": 25
    }


def test_two_turns_swap_boxes_on_a_full_card():
    state = match(*GOOD_GAME, correct("three_kind", "55524", to_box="four_kind"))
    assert (state.card.points["four_kind"], state.card.points["three_kind"]) == (0, 25)
    assert play(state, correct("four_kind", "55524", to_box="three_kind")).game.results == {0: 313}


def test_the_turn_is_judged_against_the_card_as_it_then_stood():
    state = match("12345 full_house", "66666 five_kind", "44123 fours", correct("full_house", "44444"))
    assert state.card.total == 58


def test_later_bonuses_are_worked_out_again():
    state = match("66666 five_kind", "44444 fours", correct("five_kind", "66661"))
    assert state.card.total == 20
    assert play(state, correct("five_kind", "66666")).card.total == 170


def test_a_joker_that_no_longer_follows_keeps_its_points_and_is_marked():
    state = match(
        "66666 five_kind", "44123 fours", "44444 large_straight", correct("fours", "44123", to_box="chance")
    )
    joker = state.game.turns[-1]
    assert (joker.points, joker.doubtful) == (40, True)
    joker = play(state, correct("large_straight", "44444")).game.turns[-1]
    assert (joker.points, joker.doubtful) == (0, False)


def test_a_later_forced_joker_never_blocks_a_correction():
    turns = "66666 five_kind", "44123 fours", "44444 chance"
    state = match(*turns, correct("fours", "44123", to_box="ones"), rules="yahtzee:joker=forced")
    assert state.game.turns[-1].doubtful


def test_a_score_is_corrected():
    state = match(Lock("fours", 8), correct("fours", 15, to_box="fives"))
    assert state.card.points == {"fives": 15}


def test_other_players_and_the_dice_in_hand_are_left_alone():
    state = match("11111 ones", "11123 ones", "665", correct("ones", "11234"), names="AB")
    assert [state.game.card(seat).total for seat in (0, 1)] == [2, 3]
    assert state.faces == dice("66500")


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (correct("twos", "22222"), "no_such_turn"),
        (correct("ones", "11111", game=1), "no_such_turn"),
        (correct("ones", "1111"), "bad_dice"),
        (correct("ones", "11111", to_box="total"), "unknown_box"),
        (correct("ones", 6), "bad_score"),
        (correct("ones", "11111", to_seat=1), "no_such_turn"),
    ],
)
def test_bad_corrections_are_refused(bad, reason):
    with pytest.raises(Refused, match=reason):
        match("11123 ones", bad)


def test_dice_are_corrected_to_a_score_and_a_score_to_dice():
    state = match("11123 ones", Lock("twos", 4), correct("ones", 5), correct("twos", "22221"))
    assert [(turn.points, turn.dice) for turn in state.game.turns] == [(5, None), (8, dice("22221"))]


def test_a_turn_moves_to_another_player_and_the_dice_go_to_whoever_is_then_behind():
    state = match("33355 full_house", correct("full_house", "33355", to_seat=1), names="ABC")
    assert ([state.game.card(seat).total for seat in range(3)], state.seat) == ([0, 25, 0], 0)


def test_moving_a_turn_keeps_the_dice_of_whoever_is_still_to_play():
    state = match("44412 fours", "66543 chance", "333", correct("fours", "44412", to_seat=1), names="AB")
    assert (state.seat, state.faces) == (0, dice("33300"))


def test_two_players_swap_a_box_in_a_finished_game():
    turns = [turn for turn in GOOD_GAME[:-1] for _ in "AB"]
    state = match(*turns, "66666 chance", "11234 chance", names="AB")
    state = play(state, correct("chance", "66665", to_seat=1))
    assert state.game.results == {0: 300, 1: 318}


def test_a_score_is_not_swapped_into_a_box_that_cannot_hold_it():
    with pytest.raises(Refused, match="cannot_swap"):
        match(Lock("fours", 8), Lock("fives", 15), correct("fours", 10, to_box="fives"))


def test_a_correction_keeps_the_date():
    state = match(*GOOD_GAME, length=1)
    later = apply(state, correct("ones", "11111"), NOW + timedelta(days=3))
    assert (later.played, later.game.end.at, later.game.results) == (NOW, NOW, {0: 315})


def test_corrected_dice_stay_marked_through_an_undo_in_a_match_from_the_history():
    state = decode(
        encode(match(Throw(dice("12346")), Lock("chance"), correct("chance", "66666"), way="screen"))
    )
    assert play(state, Undo(), Lock("five_kind")).last_turn.corrected


def test_the_extra_bonus_of_a_score_alone_follows_the_yahtzee_box():
    state = match(Lock("five_kind", 50), Lock("sixes", 30), correct("five_kind", 0))
    assert state.card.total == 30
    assert play(state, correct("five_kind", 50)).card.total == 180
