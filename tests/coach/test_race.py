from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.coach.cards import card_on
from tests.notation import dice, finished, match, play, play_out
from yahtzee_ui import Refused, advise, win_chances
from yahtzee_ui.coach import Race, carried_into, choices_in, computer_choice, course, judge, points_needed
from yahtzee_ui.game.actions import AddPlayer, NextGame, Retire
from yahtzee_ui.game.match import ranks
from yahtzee_ui.views.hints import whole_percents

BEN, ANNA = card_on(242, "chance"), card_on(271)
LEADING = Race((1, 0), (BEN, ANNA), (510, 500))


def test_a_lead_from_earlier_games_counts():
    assert points_needed(LEADING) == (20, 0)
    best = choices_in(LEADING, dice("55544"), 2)[0]
    assert (best.box, best.chance) == ("chance", 1)
    assert computer_choice("best", LEADING, dice("55544"), 2, "") == best
    assert not judge(LEADING, dice("55544"), 2, "chance").is_mistake
    assert advise(BEN, dice("55544"), 2, [ANNA])[0].keep == ()


@pytest.mark.parametrize("lead", [-300, -3, 0, 10, 300])
def test_earlier_points_are_worth_as_much_as_points_on_the_card(lead):
    ben, anna = card_on(400, "chance", "full_house"), card_on(420, "fours")
    ahead, earlier = card_on(400 + lead, "chance", "full_house"), (400 + lead, 400)
    assert win_chances([ben, anna], earlier) == pytest.approx(win_chances([ahead, anna]))
    found, wanted = advise(ben, dice("55544"), 1, [anna], earlier), advise(ahead, dice("55544"), 1, [anna])
    assert [each.chance for each in found] == pytest.approx([each.chance for each in wanted])


def test_someone_who_sits_the_game_out_can_still_win():
    assert win_chances([BEN], (0, 271)) == pytest.approx(win_chances([BEN, ANNA]))
    assert advise(BEN, dice("66665"), 0, earlier=(0, 271))[0].chance == 0.5


@pytest.mark.parametrize("earlier", [(1,), (1, -1), (1, 2.5), (1, 10**9), "ab", 7])
def test_bad_earlier_points_are_refused(earlier):
    with pytest.raises(Refused, match="bad_rivals"):
        win_chances([BEN, ANNA], earlier)


def changing(random):
    """A match with a stopped game, a leaver or a latecomer."""
    state = match(names=("A", "B", "C"), rules="yacht:rolls=1")
    for _ in range(2):
        state = play(play_out(state, random, box_first=True) if random.random() < 0.8 else state, NextGame())
        changes = [Retire(random.choice(state.playing)), AddPlayer(f"D{len(state.games)}")]
        state = play(state, random.choice(changes))
    return play_out(state, random, box_first=True)


@pytest.mark.parametrize("seed", range(8))
def test_the_chart_ends_with_the_winner_whom_the_result_names(seed):
    random = Random(seed)
    state = changing(random) if seed % 4 else finished(random, names=("A", "B"), rules="yacht:rolls=1")
    for index, game in enumerate(state.games):
        if results := state.results if index == 2 else game.results:
            end = course(game, game.results, carried=carried_into(state, index)).chances[-1]
            winners = [seat for seat, rank in ranks(results).items() if rank == 1]
            assert {seat: n for seat, n in end.items() if n} == dict.fromkeys(winners, 1 / len(winners))


@given(st.lists(st.sampled_from([0, 1e-9, 0.004, 0.125, 1 / 3, 1]), min_size=1, max_size=8).filter(any))
def test_shown_chances_sum_to_100(weights):
    chances = {seat: weight / sum(weights) for seat, weight in enumerate(weights)}
    shown = whole_percents(chances)
    assert sum(shown.values()) == 100
    assert [percent == 0 for percent in shown.values()] == [weight == 0 for weight in weights]
