import pytest

from tests.notation import GOOD_GAME, NOW, for_each, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game import Aids, Hand
from yahtzee_ui.game.actions import Lock, NextGame, Rename, Reset, SetAids, Undo
from yahtzee_ui.game.match import ranks


def test_the_last_box_finishes_the_game():
    assert match(*GOOD_GAME[:-1]).game.end is None
    game = match(*GOOD_GAME).game
    assert (game.results, game.end.at) == ({0: 313}, NOW)
    with pytest.raises(Refused, match="game_over"):
        match(*GOOD_GAME, "1")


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


def test_reset_on_the_third_roll_gives_three_rolls():
    state = match("12345 chance", "11111", "22222", "33333", Reset())
    assert (state.rolls_left, state.card.total) == (3, 0)


@pytest.mark.parametrize(
    ("steps", "complete"),
    [
        ([], False),
        (GOOD_GAME[:1], False),
        (GOOD_GAME, True),
        ([*GOOD_GAME, NextGame(), "123"], True),
        ([*GOOD_GAME, NextGame(), GOOD_GAME[0]], False),
    ],
)
def test_a_match_is_complete_between_games(steps, complete):
    assert match(*steps).complete == complete


def test_turns_pass_round_the_table():
    state = match("11111 ones", "22222 twos", names="ABC")
    assert (state.seat, state.round) == (2, 1)
    assert play(state, "33333 ones").position == (0, 0, 2)
    assert play(state, Undo()).seat == 1


def test_ties_are_shared():
    assert ranks({0: 200, 1: 150, 2: 200}) == {0: 1, 2: 1, 1: 3}


def test_the_match_adds_up_finished_games_only():
    state = match(*for_each(2), NextGame(), "66666 five_kind", NextGame(), *for_each(2), names="AB")
    assert (state.over, state.results) == (True, {0: 626, 1: 626})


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
    assert not match(SetAids(Aids("before")), SetAids(Aids()), "12345 chance").game.coached
    assert match(SetAids(Aids("before")), "12345", SetAids(Aids()), Lock("chance")).game.coached
