"""On-screen dice, a score without dice, and a change from one kind of dice to the other."""

import pytest

from tests.notation import dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import (
    Back,
    ChangeDice,
    Clear,
    Key,
    Lock,
    Mend,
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
from yahtzee_ui.store.format import decode, encode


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
        ([Throw(), Clear()], "wrong_way"),
        ([Throw(), Mend(dice("66666"))], "wrong_way"),
        ([Throw(), ChangeDice(on_screen=False)], "turn_begun"),
        ([Lock("chance", 30)], "wrong_way"),
        ([Lock("chance", dice=dice("66666"))], "wrong_way"),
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
        [Skip(), ChangeDice(on_screen=False), Lock("ones", 3)],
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


def test_a_roll_after_an_undo_cannot_be_taken_back_by_redo():
    with pytest.raises(Refused, match="nothing_to_redo"):
        match(Throw(), Lock("chance"), Undo(), Throw(), Redo(), way="screen")


MIXED = "11123 ones", ChangeDice(on_screen=True), throw("22245"), Lock("twos")


def test_each_turn_keeps_its_kind_of_dice_when_the_match_is_saved():
    state = decode(encode(match(*MIXED, ChangeDice(on_screen=False), Lock("threes", 9))))
    assert [turn.on_screen for turn in state.game.turns] == [False, True, False]
    assert [state.way_of(state.game.turns[part]) for part in (slice(1), slice(1, 2), slice(3))] == [
        "real",
        "screen",
        "mixed",
    ]


def test_an_undone_turn_comes_back_with_its_own_kind_of_dice():
    state = decode(encode(match(*MIXED, Undo(), Undo())))
    assert (state.on_screen, state.hand.dice) == (False, dice("11123"))
    state = play(state, TapDie(4), "1 ones")
    assert (state.on_screen, state.hand.dice) == (True, dice("22245"))


def test_a_change_of_dice_outlasts_undo_and_does_not_end_redo():
    assert match(Skip(), Undo(), ChangeDice(on_screen=True), Redo(), Undo(), names="AB").on_screen


def test_a_half_keyed_roll_does_not_stand_in_the_way_of_on_screen_dice():
    assert match("12", ChangeDice(on_screen=True), throw("66666")).hand.dice == dice("66666")


@pytest.mark.parametrize("keyed", [["12"], ["12345", TapDie(0)], ["12345"] * 3])
def test_real_dice_are_cleared_at_once(keyed):
    state = match(*keyed, Clear())
    assert (state.faces, state.rolls_left) == (dice("00000"), 3)


def test_a_die_is_mended_after_the_last_roll_and_in_the_rolls_that_kept_it():
    state = match("35123", *map(TapDie, (1, 2, 3)), "342", TapDie(3), "3", Mend(dice("33333")))
    assert [roll.dice for roll in state.hand.rolls] == [dice("35123"), dice("33323"), dice("33333")]


def test_a_typo_that_was_mended_as_a_rethrow_gives_its_roll_back():
    typed = match("111234", TapDie(3), "1", rules="maxi-yatzy:rolls=saved")
    assert play(typed, Mend(typed.hand.dice, gives_roll_back=True), Lock("ones")).game.saved_rolls(0) == 2
