import pytest

from tests.notation import dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import Back, Key, Lock, TapDie


def shows(state):
    return "".join(map(str, state.faces)), len(state.hand.rolls)


def test_the_fifth_key_counts_a_roll():
    assert shows(match("3335")) == ("33350", 0)
    assert shows(match("33355")) == ("33355", 1)


@pytest.mark.parametrize("steps", [["3335"], ["33355", TapDie(0)], ["33355", "1"]])
def test_a_box_needs_all_five_dice(steps):
    with pytest.raises(Refused, match="need_dice"):
        match(*steps, Lock("chance"))


@pytest.mark.parametrize("face", [0, 7, -1, "3", 2.0, None, True])
def test_only_one_to_six(face):
    with pytest.raises(Refused, match="bad_dice"):
        match(Key(face))


def test_tapped_dice_are_thrown_again():
    state = match("33355", TapDie(4), TapDie(3))
    assert shows(state) == ("33300", 1)
    state = play(state, "31")
    assert shows(state) == ("33331", 2)
    assert state.hand.rolls[-1].kept == dice("333")


def test_a_second_tap_takes_a_die_back():
    assert match("33355", TapDie(4), TapDie(4)).hand == match("33355").hand


def test_taking_back_the_last_empty_die_completes_the_roll():
    assert shows(match("33355", TapDie(3), TapDie(4), "1", TapDie(4))) == ("33315", 2)


def test_a_kept_die_may_be_thrown_later():
    assert shows(match("33355", TapDie(4), "1", TapDie(0), "6")) == ("63351", 3)


def test_five_new_faces_say_nothing_of_what_was_kept():
    state = match("33355", "33312")
    assert shows(state) == ("33312", 2)
    assert state.hand.rolls[-1].kept is None


@pytest.mark.parametrize("fourth", [Key(1), TapDie(0)])
def test_no_fourth_roll(fourth):
    with pytest.raises(Refused, match="no_rolls_left"):
        match("11111", "22222", "33333", fourth)


def test_backspace_retraces_every_key():
    state = match("33355", TapDie(3), TapDie(4), "12", "6")
    seen = []
    for _ in range(6):
        state = play(state, Back())
        seen.append(shows(state))
    assert seen == [("33312", 2), ("33310", 1), ("33300", 1), ("33355", 1), ("33350", 0), ("33300", 0)]


def test_the_bonus_is_paid_once_however_often_the_yahtzee_was_entered():
    assert match("66666 five_kind", "44444", "44444", "44444 fours").card.total == 170


def test_a_slip_that_was_taken_back_earns_no_bonus():
    assert match("66666 five_kind", "44444", Back(), "1 fours").card.total == 66
