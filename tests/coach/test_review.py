from random import Random

import pytest

from tests.coach.cards import COACHED, card_on, race
from tests.notation import correct, dice, finished, match, play
from yahtzee_ui import advise
from yahtzee_ui.coach import judge, plays_to_win, review, reviewable
from yahtzee_ui.game.actions import AddPlayer, Lock, Retire, TapDie, Throw


def graded(state):
    return review(state.game, 0)


@pytest.mark.parametrize("rules", COACHED)
def test_mean_plus_luck_less_what_was_given_up_is_the_total(rules):
    for seed in range(10):
        state = finished(Random(seed), rules=rules, way="screen", length=1)
        result = graded(state)
        assert result.expected[0] + result.luck - result.given_up == pytest.approx(state.card.total, abs=0.01)
        assert result.expected[-1] == state.card.total


def coached(seed, names, to_win, change=None):
    """A game on screen in which everyone does as advised. `change` is made in the last round."""
    random, state = Random(seed), match(way="screen", names=names)
    while not state.game.end:
        if change and state.round == 13:
            state, change = play(state, change), None
        state = play(state, Throw(tuple(random.choices(range(1, 7), k=5))))
        others = [state.game.card(seat) for seat in state.playing if seat != state.seat]
        rivals = others if to_win and plays_to_win(state.card) else ()
        best = advise(state.card, state.hand.dice, state.rolls_left, rivals)[0]
        if best.box:
            state = play(state, Lock(best.box))
            continue
        faces = state.hand.dice
        wanted = {
            place for place, face in enumerate(faces) if faces[:place].count(face) < best.keep.count(face)
        }
        state = play(state, *map(TapDie, wanted ^ set(state.hand.held)))
    return state


def test_best_play_gives_nothing_up():
    result = graded(coached(1, ("",), to_win=False))
    assert (result.given_up, result.spent) == (0, 0)
    assert not any(each.by_chance for each in result.decisions)


def test_playing_to_win_is_never_blamed():
    spent = 0
    for seed in range(4):
        game = coached(seed, ("A", "B", "C"), to_win=True).game
        for seat, total in game.results.items():
            result = review(game, seat)
            assert {(each.cost, each.chance_cost) for each in result.decisions} == {(0, 0)}
            assert {each.round for each in result.decisions if each.by_chance} == {11, 12, 13}
            assert result.expected[0] + result.luck - result.spent == pytest.approx(total, abs=0.01)
            spent += result.spent
    assert spent > 1


@pytest.mark.parametrize("change", [AddPlayer("D"), Retire(2)], ids=repr)
def test_following_the_coach_is_not_blamed_when_the_line_up_changes(change):
    for seed in range(3):
        game = coached(seed, ("A", "B", "C"), to_win=True, change=change).game
        assert review(game, 0).given_up == 0


def test_the_figures_add_up_among_rivals_too():
    for seed in range(5):
        state = finished(Random(seed), names=("A", "B"), way="screen", length=1)
        result = graded(state)
        total = result.expected[0] + result.luck - result.given_up - result.spent
        assert total == pytest.approx(state.game.results[0], abs=0.01)


def test_playing_safe_when_only_a_gamble_can_win_costs_the_chance():
    behind = race(card_on(100, "chance"), card_on(127))
    safe = judge(behind, dice("66554"), 1, "chance")
    assert (safe.by_chance, safe.cost, safe.spent) == (True, 0, 0)
    assert safe.chance_cost == pytest.approx(1 / 6 + 1 / 12)
    gamble = judge(behind, dice("66554"), 1, dice("6655"))
    assert (gamble.chance_cost, gamble.cost, gamble.spent) == (0, 0, pytest.approx(0.5, abs=0.001))
    assert judge(behind, dice("66554"), 1, dice("11")) is None


def test_real_dice_that_stopped_early_are_named():
    assert graded(match("33356 threes", "11123", "11124", "11125 ones", "22213 twos")).stopped_early == (1, 3)
    assert graded(match(Throw(dice("33356")), Lock("threes"), way="screen")).stopped_early == ()


@pytest.mark.parametrize(
    ("choices", "seats"), [({}, [0]), ({"box_first": True}, []), ({"rules": "maxi-yatzy"}, [])]
)
def test_a_review_is_offered_only_where_something_can_be_graded(choices, seats):
    assert reviewable(finished(Random(1), length=1, **choices), 0) == seats


def test_one_keyed_roll_is_graded_on_its_box_alone():
    assert graded(match("33356 threes")).given_up == 0
    assert graded(match(Throw(dice("33356")), Lock("threes"), way="screen")).given_up > 1
    assert graded(match("33356 sixes")).decisions[0].best.box == "threes"


def test_a_keep_is_graded_only_when_it_is_known():
    assert [each.chosen.keep for each in graded(match("33356", "33312 threes")).decisions] == [None]
    known = graded(match("33356", TapDie(0), "1 chance"))
    assert (known.decisions[0].chosen.keep, known.decisions[0].best.keep) == (dice("3356"), dice("333"))
    assert known.luck is None


def test_turns_without_dice_or_with_a_correction_are_not_graded():
    assert graded(match(Lock("ones", 3))).ungraded == (1,)
    fixed = graded(match("33356 threes", "11123 ones", correct("ones", "11112")))
    assert (fixed.ungraded, len(fixed.decisions)) == ((2,), 1)
