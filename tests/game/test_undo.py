import pytest

from tests.notation import GOOD_GAME, correct, dice, for_each, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game.actions import (
    AddPlayer,
    ChangeDice,
    Clear,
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
from yahtzee_ui.store.format import decode, encode


def facts(state):
    return state.id, state.seats, state.games, state.seat, state.hand


def test_undo_of_an_extra_yahtzee_takes_the_100_and_brings_the_dice_back():
    state = match("66666 five_kind", "12345", "44444 fours", Undo())
    assert (state.card.total, state.hand.dice, len(state.hand.rolls)) == (50, dice("44444"), 2)


@pytest.mark.parametrize(
    "change",
    [
        correct("chance", "66666"),
        NextGame(),
        Reset(),
        Rematch(),
        Retire(0),
        Retire(1),
        Skip(),
        AddPlayer("D"),
        Remove(2),
        MoveUp(1),
    ],
    ids=str,
)
def test_undo_takes_back_one_change_and_redo_puts_it_back(change):
    before = match("12345 chance", "66", names="ABC")
    after = play(before, change)
    assert facts(after) != facts(before)
    assert facts(play(after, Undo())) == facts(before)
    assert facts(play(after, Undo(), Redo())) == facts(after)


@pytest.mark.parametrize("saved", [False, True], ids=["on the table", "from the history"])
def test_undo_after_next_game_keeps_the_last_box(saved):
    state = match("66613 sixes", "23456 large_straight", NextGame())
    state = play(decode(encode(state)) if saved else state, Undo())
    assert (len(state.games), state.game.end, state.card.total) == (1, None, 58)


def test_undo_goes_back_change_after_change_across_games():
    state = match(*GOOD_GAME, correct("ones", "11111"), NextGame(), "12345 chance", Undo(), Undo())
    assert state.game.results == {0: 315}
    assert play(state, Undo()).game.results == {0: 313}
    state = play(state, *[Undo()] * 14)
    assert state.card.total == 0
    with pytest.raises(Refused, match="nothing_to_undo"):
        play(state, Undo())
    assert play(state, *[Redo()] * 16).results == {0: 315}


def test_redo_brings_back_the_dice_that_the_next_player_had_keyed():
    state = match("33355 full_house", "661", Undo(), Redo(), names="AB")
    assert (state.seat, state.faces) == (1, dice("66100"))


def test_locking_again_after_an_undo_keeps_the_next_players_dice():
    state = match("33355 threes", "661", Undo(), Lock("full_house"), names="AB")
    assert (state.game.card(0).total, state.faces) == (25, dice("66100"))


def test_a_new_change_ends_redo():
    with pytest.raises(Refused, match="nothing_to_redo"):
        match("33355 threes", Undo(), Lock("chance"), Redo())


def test_undoing_a_retired_players_box_does_not_bring_them_back():
    state = play(decode(encode(match("12345 chance", Retire(0), names="AB"))), Undo())
    assert (state.playing, state.seat, state.game.turns) == ([1], 1, ())


def test_undo_reaches_back_one_match():
    state = match(*for_each(2), Rematch(), "12345 chance", Reset(), Undo(), Undo(), names="AB", length=1)
    with pytest.raises(Refused, match="nothing_to_undo"):
        play(state, Undo())


@pytest.mark.parametrize("again", [Redo(), Lock("chance")], ids=str)
@pytest.mark.parametrize(("length", "way_on"), [(3, NextGame()), (1, Rematch())], ids=str)
def test_making_the_undone_change_again_keeps_the_rest_of_redo(again, length, way_on):
    played = match(*GOOD_GAME, way_on, *GOOD_GAME[:2], length=length)
    state = play(played, *[Undo()] * 4, again, way_on)
    assert facts(play(state, *[Redo()] * len(state.redo))) == facts(played)


@pytest.mark.parametrize("slip", [[], [Reset(), Undo()], [Rematch(), Undo()]])
def test_later_games_keep_their_turns_when_an_earlier_one_ends_otherwise(slip):
    played = match(*GOOD_GAME, NextGame(), *GOOD_GAME, NextGame(), GOOD_GAME[0], *slip)
    state = play(played, *[Undo()] * 17, Clear(), Lock("chance", 6), NextGame(), NextGame())
    assert [game.totals(0).total for game in state.games] == [295, 313, 3]


@pytest.mark.parametrize("length", [1, 3])
def test_a_skip_holds_when_stopping_the_game_is_undone(length):
    assert match(Skip(), NextGame(), Undo(), names="AB", length=length).seat == 1


@pytest.mark.parametrize("afresh", [Reset(), Rematch()])
def test_the_chosen_dice_stay_through_undo_and_redo_of_a_new_card(afresh):
    undone = play(match("12345 chance"), afresh, Undo(), ChangeDice(on_screen=True))
    assert play(undone, afresh).on_screen
    assert play(undone, Redo()).on_screen
    assert not play(undone, Redo(), ChangeDice(on_screen=False), Undo()).on_screen
