import pytest

from tests.notation import GOOD_GAME, dice, for_each, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game import Hand
from yahtzee_ui.game.actions import (
    AddPlayer,
    Lock,
    MoveUp,
    NextGame,
    Redo,
    Rematch,
    Remove,
    Reset,
    Retire,
    Skip,
    Undo,
)


def order_of_play(state, turns):
    names = ""
    for _ in range(turns):
        names += state.names[state.seat]
        state = play(state, Lock(state.card.open_boxes[0].key, 0))
    return names


def test_the_rest_play_on_without_a_retired_player():
    state = match("12345 chance", "123", Retire(1), names="ABC")
    assert (state.seat, state.hand) == (2, Hand())
    assert set(play(state, "12345 chance", *for_each(2, GOOD_GAME[:-1])).game.results) == {0, 2}


def test_reset_keeps_everyone_and_a_rematch_passes_the_first_turn_on():
    state = match("12345 chance", Retire(1), names="ABCD")
    assert order_of_play(play(state, Reset()), 4) == "ABCD"
    assert order_of_play(play(state, Rematch()), 4) == "CDAC"


def test_bringing_back_the_last_to_play_reopens_the_game():
    state = match(*for_each(2)[:-1], Retire(1), names="AB")
    assert state.game.results == {0: 313}
    assert play(state, Retire(1, retired=False), "66666 chance").game.results == {0: 313, 1: 419}


def test_a_player_who_comes_back_catches_up():
    assert order_of_play(match(Retire(1), *GOOD_GAME[:2], Retire(1, retired=False), names="AB"), 5) == "ABBBA"


@pytest.mark.parametrize("leave", [Retire(1), Remove(1)])
def test_the_last_player_cannot_leave(leave):
    with pytest.raises(Refused, match="last_player"):
        match(Retire(0), leave, names="AB")


def test_a_latecomer_catches_up():
    assert order_of_play(match(*for_each(2, GOOD_GAME[:2]), AddPlayer("C"), names="AB"), 6) == "ACCBCA"


def test_a_latecomer_who_waits_is_ranked_in_the_games_that_they_finished():
    state = match(*for_each(2)[:4], AddPlayer("C", catch_up=False), *for_each(2)[4:], names="AB")
    assert state.game.results == {0: 313, 1: 313}
    assert play(state, NextGame(), *for_each(3)).results == {0: 626, 1: 626, 2: 313}


def test_someone_who_joins_after_a_game_leaves_it_ended():
    state = match(*GOOD_GAME, AddPlayer("B"), names="A")
    assert (state.game.results, order_of_play(play(state, NextGame()), 2)) == ({0: 313}, "AB")


def test_only_someone_without_a_turn_can_be_removed():
    state = match("12345 chance", Skip(), "66666 five_kind", Remove(1), names="ABC")
    assert (state.names, [state.game.card(seat).total for seat in (0, 1)]) == (("A", "C"), [15, 50])
    with pytest.raises(Refused, match="has_played"):
        play(state, Remove(1))


@pytest.mark.parametrize(("turns", "order"), [(0, "BACAB"), (1, "CBABC"), (2, "ACBCA")])
def test_a_skipped_player_is_next_in_line(turns, order):
    assert order_of_play(match(*["12345 chance"] * turns, Skip(), names="ABC"), 5) == order


def test_nobody_is_skipped_when_no_one_else_has_a_turn():
    with pytest.raises(Refused, match="nobody_else"):
        match(*for_each(2)[:-1], Skip(), names="AB")


def test_cards_and_dice_move_with_their_players():
    state = match("66666 five_kind", "12", MoveUp(1), MoveUp(2), names="ABC")
    assert (state.names, state.game.card(2).total) == (("B", "C", "A"), 50)
    assert (state.seat, state.faces) == (0, dice("12000"))
    assert order_of_play(match(MoveUp(1), names="ABC"), 3) == "BAC"


@pytest.mark.parametrize(("turns", "order"), [(["12345 chance"], "BC"), ([], "CB")])
def test_whoever_sat_after_a_retired_opener_opens_the_rematch(turns, order):
    assert order_of_play(match(*turns, Retire(0), Rematch(), names="ABC"), 2) == order


@pytest.mark.parametrize("skip", [[Skip()], [Skip(), Undo(), Redo()]])
def test_real_dice_do_not_stay_with_a_skipped_player(skip):
    state = match("33355 full_house", Undo(), *skip, "33355 full_house", names="AB")
    assert (state.seat, state.hand, state.game.card(1).total) == (0, Hand(), 25)
