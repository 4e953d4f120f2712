"""The computer's seat, with its moves applied by hand."""

from dataclasses import replace

import pytest

from tests.notation import correct, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game import Hand, People
from yahtzee_ui.game.actions import AddPlayer, Key, Redo, Rematch, Rename, Retire, Undo
from yahtzee_ui.scoreboard.computer import next_moves
from yahtzee_ui.store.format import Unreadable, decode, encode
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.views.scene import Scene
from yahtzee_ui.views.status import status_view


def its_turns(state):
    while state.computer:
        state = play(state, *next_moves(state))
    return state


def test_it_rolls_on_screen_while_people_key_their_dice():
    state = match("12345 chance", against=["fair"])
    with pytest.raises(Refused, match="wrong_way"):
        play(state, Key(1))
    state = its_turns(state)
    assert (state.seat, state.on_screen, bool(state.game.turns[1].rolls)) == (0, False, True)


@pytest.mark.parametrize("_", range(10))
def test_undo_goes_back_to_the_person_and_the_computers_play_the_same_again(_):
    played = its_turns(match("12345 chance", against=["easy", "best"]))
    undone = play(played, Undo())
    assert (undone.seat, undone.game.turns, undone.news.change.box) == (0, (), "chance")
    assert play(undone, Redo()).game.turns == played.game.turns
    again = its_turns(play(decode(encode(undone)), "12345 large_straight"))
    assert again.game.turns[1:] == played.game.turns[1:]


def test_undo_in_the_middle_of_its_turn_keeps_its_roll():
    state = match("12345 chance", against=["easy"])
    rolled = play(state, *next_moves(state))
    assert play(rolled, Undo(), "12345 ones").hand == rolled.hand


def test_undo_after_it_has_opened_a_rematch_takes_the_rematch_back():
    before = match(against=["easy"])
    assert play(its_turns(play(before, Rematch())), Undo()).id == before.id


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Rename(1, "Bob"), "computers_own"),
        (correct("chance", 5, to_seat=1), "computers_own"),
        (Retire(0), "last_player"),
        (AddPlayer("", computer="easy"), "name_taken"),
    ],
)
def test_what_is_refused(action, reason):
    with pytest.raises(Refused, match=reason):
        match("12345 chance", action, against=["easy"])


def test_it_does_not_play_maxi_yatzy():
    with pytest.raises(Refused, match="no_computer"):
        match(rules="maxi-yatzy", against=["easy"])


def test_a_saved_match_that_it_could_not_play_is_not_read():
    state = match("12345 chance", against=["easy"])
    alone = state.with_seat(0, state.seats[0]._replace(retired=True))
    for impossible in (alone, replace(state, hand=Hand(keyed=((0, 1),)))):
        with pytest.raises(Unreadable):
            decode(encode(impossible))


def test_its_dice_are_shown_only_beside_its_own_score():
    def shown(state):
        return status_view(Scene(match=state, people=People("0" * 32), text=LANGUAGES["en"])).dice

    played = its_turns(match("12345 chance", against=["easy"]))
    assert shown(played) == played.last_turn.dice
    assert shown(play(played, Undo(), Redo())) == ()  # the line is about the person's box
