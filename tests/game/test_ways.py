"""On-screen dice, and a score without dice."""

import pytest

from tests.notation import dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import (
    Back,
    Key,
    Lock,
    NextGame,
    Redo,
    Remove,
    Rename,
    Reset,
    Retire,
    Skip,
    TapDie,
    Throw,
    Undo,
)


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
    assert (state.hand.dice, state.rolls_left) == (dice("12345"), 0)
    state = play(state, Lock("large_straight"))
    assert (state.hand.dice, state.rolls_left) == (dice("11224"), 2)


@pytest.mark.parametrize(
    "detour",
    [
        [NextGame(), Undo()],
        [Undo(), Redo()],
        [Skip(), Throw(), Undo()],
        [Reset(), Undo()],
        [Remove(1), Undo()],
        [Rename(1, "Z"), Undo()],
        [Retire(1), Retire(1, retired=False), Throw(), Lock("ones")],
    ],
)
def test_no_detour_grants_a_fresh_roll(detour):
    state = match(Throw(), Lock("chance"), throw("11224"), *detour, names="AB", way="screen")
    assert (state.seat, state.hand.dice) == (1, dice("11224"))


def test_a_score_is_written_without_dice():
    assert match(Lock("fours", 12)).card.total == 12


@pytest.mark.parametrize(
    ("box", "points"), [("fours", 13), ("full_house", 24), ("chance", 4), ("ones", True)]
)
def test_only_scores_that_the_box_can_hold(box, points):
    with pytest.raises(Refused, match="bad_score"):
        match(Lock(box, points))


def test_an_extra_yahtzee_and_its_joker_among_scores():
    state = match(Lock("five_kind", 50), Lock("fours", 8), "44444", Lock("large_straight"))
    assert state.card.total == 198


@pytest.mark.parametrize("keyed", ["2", "23456"])
def test_a_score_is_not_taken_once_a_die_is_keyed(keyed):
    with pytest.raises(Refused, match="wrong_way"):
        match(keyed, Lock("chance", 23))


def test_digits_are_dice_in_a_match_that_was_saved_as_scores_only():
    with pytest.raises(Refused, match="need_dice"):
        match(Lock("five_kind", 50), "23 chance", way="scores")


def test_a_roll_after_an_undo_cannot_be_taken_back_by_redo():
    with pytest.raises(Refused, match="nothing_to_redo"):
        match(Throw(), Lock("chance"), Undo(), Throw(), Redo(), way="screen")
