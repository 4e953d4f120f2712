from tests.notation import GOOD_GAME, match
from yahtzee_ui.game.actions import NextGame
from yahtzee_ui.stats import scores_of, stats_of

NO_BONUS = ("11234 ones", *GOOD_GAME[1:])  # 277


def duel(names, first, second):
    return match(*(turn for pair in zip(first, second, strict=True) for turn in pair), names=names)


def test_one_players_figures():
    matches = [
        duel("AB", GOOD_GAME, NO_BONUS),
        duel("BA", GOOD_GAME, GOOD_GAME),
        duel("AC", NO_BONUS, GOOD_GAME),
        duel("BC", GOOD_GAME, GOOD_GAME),
        match(*NO_BONUS, NextGame(), "66666 five_kind", NextGame(), names="A"),
    ]
    stats = stats_of("A", [score for each in matches for score in scores_of(each)])
    assert (len(stats.scores), stats.wins, stats.contests) == (4, 2, 3)
    assert (stats.average, stats.bonus_rate, stats.yahtzees) == (295, 0.5, 4)
    assert stats.box_averages["ones"] == 2.5
    assert stats.rivals == [("B", 1, 1, 0), ("C", 0, 0, 1)]
    assert [score.total for score in stats.top_ten] == [313, 313, 277, 277]


def test_no_figures_without_a_finished_game():
    assert stats_of("A", scores_of(match("66666 five_kind", NextGame(), names="A"))) is None
