"""The number of dice and of rolls belongs to the rule set."""

import pytest

from tests.notation import correct, dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import Key, Lock, SetSavedRolls, TapDie, Throw, Undo
from yahtzee_ui.store.format import decode, encode

SAVING = "maxi-yatzy:rolls=saved"


@pytest.mark.parametrize("rolls", [1, 5])
def test_a_turn_has_the_rolls_of_its_rules(rolls):
    state = match(*["12345"] * rolls, rules=f"yacht:rolls={rolls}")
    with pytest.raises(Refused, match="no_rolls_left"):
        play(state, Key(1))


def test_six_dice_are_keyed_rethrown_rolled_and_corrected():
    assert match("12345", rules="maxi-yatzy").hand.dice is None
    state = match("123455", TapDie(5), "6 full_straight", rules="maxi-yatzy")
    assert state.game.totals(0).total == 21
    assert play(state, correct("full_straight", "123455")).game.totals(0).total == 0
    rolled = match(Throw(dice("111111")), TapDie(5), Throw(dice("222222")), rules="maxi-yatzy", way="screen")
    assert rolled.hand.dice == dice("222221")


def test_unused_rolls_carry_over_for_each_player_and_follow_an_undo():
    state = match("123456 chance", "111111", "222222 twos", rules=SAVING, names=("Ann", "Bob"))
    assert (state.rolls_left, state.game.saved_rolls(1)) == (5, 1)
    state = play(state, *["111111"] * 5)
    with pytest.raises(Refused, match="no_rolls_left"):
        play(state, Key(1))
    state = play(state, Lock("ones"))
    assert state.game.saved_rolls(0) == 0
    assert decode(encode(play(state, Undo()))).game.saved_rolls(0) == 2


def test_the_count_can_be_set_where_rolls_were_not_keyed():
    state = match(Lock("ones", 3), Lock("twos", 4), rules=SAVING)
    assert state.rolls_left == 3
    state = play(state, SetSavedRolls(0, 4))
    assert (state.rolls_left, play(state, Undo()).rolls_left) == (7, 3)
    assert play(state, Lock("threes", 3), correct("threes", 6)).rolls_left == 7
    with pytest.raises(Refused, match="bad_saved_rolls: 4"):
        play(state, SetSavedRolls(0, 5))
    with pytest.raises(Refused, match="wrong_way"):
        match(Throw(), Lock("ones"), SetSavedRolls(0, 1), rules=SAVING, way="screen")


def test_a_turn_that_was_another_players_takes_only_its_own_saving_along():
    state = match("123456 ones", Lock("ones", 3), "123456 twos", rules=SAVING, names=("Ann", "Bob"))
    moved = play(state, correct("twos", "123456", to_seat=1)).game
    assert (state.game.saved_rolls(0), moved.saved_rolls(0), moved.saved_rolls(1)) == (4, 2, 2)
