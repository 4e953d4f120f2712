"""On-screen dice, and entering scores alone."""

import pytest

from tests.notation import dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import Back, Key, Lock, NextGame, Retire, TapDie, Throw, Undo


def throw(faces):
    return Throw(dice(faces))


def test_held_dice_stay():
    state = match(throw("66123"), TapDie(0), TapDie(1), throw("11645"), way="screen")
    assert (state.hand.dice, state.hand.held) == (dice("66645"), (0, 1))


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([Throw()] * 4, "no_rolls_left"),
        ([Throw(), *map(TapDie, range(5)), Throw()], "all_held"),
        ([Key(6)], "wrong_way"),
        ([Throw(), Back()], "wrong_way"),
        ([Lock("chance", 30)], "wrong_way"),
        ([Lock("chance")], "need_roll"),
    ],
)
def test_screen_dice_cannot_be_cheated(steps, reason):
    with pytest.raises(Refused, match=reason):
        match(*steps, way="screen")


def test_the_server_rolls_every_face():
    assert {face for _ in range(100) for face in Throw().faces} == {1, 2, 3, 4, 5, 6}


def test_undo_keeps_the_rolls_of_both_turns():
    state = match(Throw(), Throw(), throw("12345"), Lock("chance"), throw("11224"), Undo(), way="screen")
    assert (state.hand.dice, state.hand.rolls_left) == (dice("12345"), 0)
    state = play(state, Lock("large_straight"))
    assert (state.hand.dice, state.hand.rolls_left) == (dice("11224"), 2)


@pytest.mark.parametrize(
    "detour",
    [[NextGame(), Undo(), Lock("chance")], [Retire(1), Retire(1, retired=False), Throw(), Lock("ones")]],
)
def test_no_detour_grants_a_fresh_roll(detour):
    state = match(Throw(), Lock("chance"), throw("11224"), *detour, names="AB", way="screen")
    assert (state.seat, state.hand.dice) == (1, dice("11224"))


def test_a_score_is_written_without_dice():
    assert match(Lock("fours", 12), way="scores").card.total == 12


@pytest.mark.parametrize(
    ("box", "points"), [("fours", 13), ("full_house", 24), ("chance", 4), ("ones", True)]
)
def test_only_scores_that_the_box_can_hold(box, points):
    with pytest.raises(Refused, match="bad_score"):
        match(Lock(box, points), way="scores")


def test_an_extra_yahtzee_and_its_joker_among_scores():
    state = match(Lock("five_kind", 50), Lock("fours", 8), Key(4), Lock("large_straight"), way="scores")
    assert state.card.total == 198


def test_no_extra_yahtzee_before_the_first():
    with pytest.raises(Refused, match="wrong_way"):
        match(Key(4), way="scores")
