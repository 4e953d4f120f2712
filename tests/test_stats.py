from collections import Counter
from contextlib import closing
from datetime import timedelta
from itertools import accumulate, groupby
from operator import itemgetter
from random import Random
from statistics import fmean

import pytest

from tests.notation import GOOD_GAME, NOW, match
from tests.store.ledgers import keep
from yahtzee_ui.game import Seat
from yahtzee_ui.game.actions import NextGame, Retire
from yahtzee_ui.game.match import computer_seat
from yahtzee_ui.game.outcomes import games_won
from yahtzee_ui.game.results import Result
from yahtzee_ui.stats import statistics
from yahtzee_ui.stats.rivalry import rivalry
from yahtzee_ui.stats.standings import Filter
from yahtzee_ui.store import recovery
from yahtzee_ui.store.database import ScoreboardRows, connect
from yahtzee_ui.store.folder import Folder

NO_BONUS = ("11234 ones", *GOOD_GAME[1:])  # 277


def duel(names, first, second):
    return match(*(turn for pair in zip(first, second, strict=True) for turn in pair), names=names, length=1)


@pytest.fixture
def stored(tmp_path):
    recovery.prepare(Folder(tmp_path), print)
    with closing(connect(Folder(tmp_path).ledger)) as db:
        yield ScoreboardRows(db, "home")


def test_one_persons_figures(stored):
    people = keep(
        stored,
        duel("AB", GOOD_GAME, NO_BONUS),
        duel("Ba", GOOD_GAME, GOOD_GAME),
        duel("AC", NO_BONUS, GOOD_GAME),
        duel("BC", GOOD_GAME, GOOD_GAME),
        match(*NO_BONUS, NextGame(), "66666 five_kind", NextGame(), names="A"),
    )
    stats = statistics.stats(stored, people, people.named("A"), Filter("yahtzee"))
    assert (stats.games, stats.wins, stats.contests) == (4, 2, 3)
    assert (stats.average, stats.upper_bonus_rate, stats.yahtzees) == (295, 0.5, 4)
    assert stats.box_averages["ones"] == 2.5
    assert [(rival.name, *rest) for rival, *rest in stats.rivals] == [("B", 1, 1, 0), ("C", 0, 0, 1)]
    assert [score.total for score in stats.top_ten] == [313, 313, 277, 277]
    assert statistics.tally(stored, people, [Seat(name, people.named(name).id) for name in "AB"]) == (2, 1)


def test_the_tally_counts_games_and_loses_none_to_a_player_who_retires(stored):
    def game(*cards):
        return [turn for turns in zip(*cards, strict=True) for turn in turns]

    def tally(names):
        return statistics.tally(stored, people, [Seat(name, people.named(name).id) for name in names])

    first, second = game(GOOD_GAME, NO_BONUS, NO_BONUS), game(NO_BONUS, NO_BONUS, GOOD_GAME)
    played = match(
        *first, NextGame(), *second, NextGame(), Retire(2), *game(GOOD_GAME, NO_BONUS), names="ABC"
    )
    people = keep(stored, played)
    assert tally("ABC") == games_won(played) == (2, 0, 1)
    assert (tally("BA"), tally("AC")) == ((0, 1), (0, 0))
    assert [
        statistics.stats(stored, people, people.named(name), Filter("yahtzee")).wins for name in "ABC"
    ] == [
        2,
        0,
        1,
    ]


def test_the_tally_of_two_people_leaves_out_the_computer_as_their_standings_do(stored):
    worst = (*NO_BONUS[:-1], "11234 chance")
    played = match(
        *(turn for turns in zip(NO_BONUS, worst, GOOD_GAME, strict=True) for turn in turns),
        names="ABC",
        length=1,
    )
    played = played.with_seat(2, computer_seat("best", "yahtzee"))
    people = keep(stored, played)
    seats = [*(Seat(name, people.named(name).id) for name in "AB"), played.seats[2]]
    wins = [statistics.stats(stored, people, people.named(name), Filter("yahtzee")).wins for name in "AB"]
    assert statistics.tally(stored, people, seats) == (*wins, 0) == (1, 0, 0)
    assert statistics.tally(stored, people, seats[:2]) == (1, 0)


def test_no_figures_without_a_finished_game(stored):
    people = keep(stored, match("66666 five_kind", NextGame(), names="A"))
    assert statistics.stats(stored, people, people.named("A"), Filter("yahtzee")) is None


@pytest.mark.parametrize("seed", range(12))
def test_a_rivalry_agrees_with_counting_game_by_game(stored, seed):
    """Ann also played as Annie. Totals and times often tie, and Cat sometimes joins in."""
    random, played = Random(seed), []
    for number in range(random.choice([1, 3, 40])):
        names = [random.choice(["Ann", "Annie"]), "Bob", "Cat"]
        seated = random.sample(names, random.choice([2, 3])) if number else names
        scores = tuple((Seat(name), random.choice([200, 201, 250])) for name in seated)
        at = NOW - timedelta(days=20 * random.randrange(9))
        played.append(Result(at, "yahtzee", scores).as_match(f"{number:032x}"))
    people = keep(stored, *played)
    if annie := people.named("Annie"):
        people = people.merged(annie, people.named("Ann") or annie)
    pair = people.called("Ann") or annie, people.named("Bob")

    for alone in (False, True):
        met = []
        for each in sorted(played, key=lambda each: (each.played, each.id)):
            totals = {each.names[seat][:3]: total for seat, total in each.results.items()}
            if {"Ann", "Bob"} <= totals.keys() and not (alone and "Cat" in totals):
                met.append((each, totals["Ann"], totals["Bob"]))
        found = rivalry(stored, people, pair, Filter(), alone, NOW.tzinfo)
        if not met:
            assert found is None
            continue
        outcomes = [(ann > bob) - (ann < bob) for _, ann, bob in met]
        runs = [sum(run) for _, run in groupby(outcomes)]
        assert (found.ties, found.last, found.streak) == (outcomes.count(0), outcomes[-10:], runs[-1])
        assert [lead for _, lead in found.lead] == list(accumulate(outcomes))
        narrowest = min((each for each in reversed(met) if each[1] != each[2]), key=gap, default=None)
        months = Counter()
        for (each, *_), outcome in zip(met, outcomes, strict=True):
            months[each.played.year, each.played.month] += outcome
        for own, sign, side in zip((1, 2), (1, -1), found.sides, strict=True):
            best = max(met, key=itemgetter(own))
            wins = [each for each, outcome in zip(met, outcomes, strict=True) if outcome == sign]
            widest = max(wins, key=gap, default=None)
            assert side.wins == len(wins) + found.ties
            assert side.average == pytest.approx(fmean(each[own] for each in met))
            assert side.best == (best[own], best[0].id, 0)
            assert side.biggest_win == (widest and (gap(widest), widest[0].id, 0))
            assert side.closest == ((gap(narrowest), narrowest[0].id, 0) if narrowest in wins else None)
            assert side.longest_streak == max(0, *(run * sign for run in runs))
            assert side.months == sum(lead * sign > 0 for lead in months.values())


def test_each_side_of_a_rivalry_has_its_own_bonuses_yahtzees_and_best_game(stored):
    no_yahtzee = [turn.replace(turn[:5], "12346") if "five_kind" in turn else turn for turn in NO_BONUS]
    games = [zip(ann, no_yahtzee, strict=True) for ann in (NO_BONUS, GOOD_GAME)]
    first, second = ([turn for pair in game for turn in pair] for game in games)
    played = match(*first, NextGame(), *second, names="AB")
    people = keep(stored, played)
    found = rivalry(stored, people, (people.named("A"), people.named("B")), Filter(), False, NOW.tzinfo)
    assert [(side.upper_bonus_rate, side.yahtzees, side.best) for side in found.sides] == [
        (0.5, 2, (313, played.id, 1)),
        (0, 0, (227, played.id, 0)),
    ]


def test_someone_with_two_seats_in_a_game_counts_once_in_a_rivalry(stored):
    scores = (Seat("Ann"), 200), (Seat("Annie"), 260), (Seat("Bob"), 250)
    people = keep(stored, Result(NOW, "yahtzee", scores).as_match("1" * 32))
    people = people.merged(people.named("Annie"), people.named("Ann"))
    found = rivalry(stored, people, (people.named("Ann"), people.named("Bob")), Filter(), False, NOW.tzinfo)
    assert [(side.wins, side.average) for side in found.sides] == [(1, 260), (0, 250)]


def gap(game):
    return abs(game[1] - game[2])
