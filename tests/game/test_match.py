import pytest

from tests.notation import GOOD_GAME, NOW, dice, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game import Hand
from yahtzee_ui.game.actions import AddPlayer, Lock, NextGame, Rematch, Rename, Retire, SetCoach, Undo
from yahtzee_ui.game.match import places


def for_each(players, turns=GOOD_GAME):
    return [turn for turn in turns for _ in range(players)]


def test_the_last_box_finishes_the_game():
    assert match(*GOOD_GAME[:-1]).game.end is None
    game = match(*GOOD_GAME).game
    assert (game.results, game.end.at) == ({0: 313}, NOW)
    with pytest.raises(Refused, match="game_over"):
        match(*GOOD_GAME, "1")


def test_undo_of_an_extra_yahtzee_takes_the_100_and_brings_the_dice_back():
    state = match("66666 five_kind", "12345", "44444 fours", Undo())
    assert (state.card.total, state.hand.dice, len(state.hand.rolls)) == (50, dice("44444"), 2)


def test_undo_goes_back_turn_after_turn_across_games():
    state = match(*GOOD_GAME, NextGame(), "12345 chance", Undo(), Undo())
    assert (len(state.games), state.game.end, state.hand.dice) == (1, None, dice("66543"))
    state = play(state, *[Undo()] * 12)
    assert state.card.total == 0
    with pytest.raises(Refused, match="nothing_to_undo"):
        play(state, Undo())


def test_nothing_carries_over_to_the_next_game():
    assert match(*GOOD_GAME, NextGame(), "44444 fours").card.total == 20


def test_next_game_stops_an_unfinished_one_and_scores_no_preview():
    state = match("12345 chance", "66666", NextGame())
    stopped = state.games[0]
    assert (stopped.end.stopped, stopped.totals(0).total, stopped.results) == (True, 15, {})
    assert (state.hand, state.card.total) == (Hand(), 0)


def test_stopping_the_last_game_ends_the_match():
    state = match(NextGame(), NextGame(), NextGame())
    assert state.over
    with pytest.raises(Refused, match="match_over"):
        play(state, NextGame())
    assert len(play(state, Undo()).games) == 1


def test_reset_on_the_third_roll_gives_three_rolls():
    state = match("12345 chance", "11111", "22222", "33333", Rematch())
    assert (state.hand.rolls_left, state.card.total) == (3, 0)


def test_turns_pass_round_the_table():
    state = match("11111 ones", "22222 twos", names="ABC")
    assert (state.seat, state.round) == (2, 1)
    assert play(state, "33333 ones").position == (0, 0, 2)
    assert play(state, Undo()).seat == 1


def test_ties_are_shared():
    assert places({0: 200, 1: 150, 2: 200}) == {0: 1, 2: 1, 1: 3}


def test_the_match_adds_up_finished_games_only():
    state = match(*for_each(2), NextGame(), "66666 five_kind", NextGame(), *for_each(2), names="AB")
    assert (state.over, state.results) == (True, {0: 626, 1: 626})


def test_the_rest_play_on_without_a_retired_player():
    state = match("12345 chance", "123", Retire(1), names="ABC")
    assert (state.seat, state.hand) == (2, Hand())
    state = play(state, "12345 chance", *for_each(2, GOOD_GAME[:-1]))
    assert set(state.game.results) == {0, 2}
    assert play(state, Rematch()).names == ("A", "C")


def test_retiring_the_only_player_with_a_box_left_finishes_the_game():
    assert match(*for_each(2)[:-1], Retire(1), names="AB").game.results == {0: 313}


def test_a_player_who_comes_back_catches_up():
    state = match(Retire(1), *GOOD_GAME[:2], Retire(1, retired=False), GOOD_GAME[2], names="AB")
    assert [play(state, *GOOD_GAME[:turns]).seat for turns in range(4)] == [1, 1, 1, 0]


def test_the_last_player_cannot_retire():
    with pytest.raises(Refused, match="last_player"):
        match(Retire(0), Retire(1), names="AB")


def test_a_player_can_join_during_the_first_round_only():
    state = match("12345 chance", AddPlayer("C"), "12345 chance", names="AB")
    assert state.seat == 2
    with pytest.raises(Refused, match="too_late_to_join"):
        play(state, "12345 chance", AddPlayer("D"))


def test_names_are_trimmed_and_normalised():
    assert match(Rename(0, "  \u1106\u1175\u11ab\u110c\u1175\u202e \n")).names == ("민지",)


@pytest.mark.parametrize(
    ("names", "reason"),
    [(["x" * 25], "name_too_long"), (["Ann", "ann "], "name_taken"), ([], "count"), ("ABCDEFGHI", "count")],
)
def test_bad_names_are_refused(names, reason):
    with pytest.raises(Refused, match=reason):
        match(names=names)


def test_a_game_is_coached_once_the_coach_has_seen_dice():
    assert not match(SetCoach(True), SetCoach(False), "12345 chance").game.coached
    assert match(SetCoach(True), "12345", SetCoach(False), Lock("chance")).game.coached
