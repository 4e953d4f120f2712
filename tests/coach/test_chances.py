from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.coach.cards import COACHED, card_on, played_card, race, random_card
from tests.coach.search import Search
from tests.notation import GOOD_GAME, card, dice, finished
from yahtzee_ui import Card, Refused, advise, expected_score, win_chances
from yahtzee_ui.coach import chance_to_beat, course, plays_to_win, points_needed, solution, spreads
from yahtzee_ui.coach.reach import reach
from yahtzee_ui.coach.swings import Course, Swing
from yahtzee_ui.game import Turn
from yahtzee_ui.rules import FACES, BoxScore, Reason

YAHTZEE_IN_A_TURN = 2_783_176 / 6**10


def test_an_empty_card_has_the_known_spread():
    (odds,) = spreads.spreads([Card("yahtzee")])
    totals = np.arange(len(odds))
    assert odds @ totals == pytest.approx(254.59, abs=0.3)
    assert (odds @ (totals - 254.59) ** 2) ** 0.5 == pytest.approx(59.61, abs=1.5)
    assert chance_to_beat(Card("yahtzee"), 246) > 0.5 > chance_to_beat(Card("yahtzee"), 249)


@pytest.mark.parametrize("rules", [*COACHED, "yacht:order=down,rolls=4", "kniffel:bonus_at=105,rolls=1"])
def test_the_spread_has_the_mean_that_was_solved(rules):
    random = Random(1)
    for left in (0, 1, 2, 3, 3, 3, 6):
        played = random_card(random, rules, left)
        (odds,) = spreads.spreads([played])
        assert odds @ np.arange(len(odds)) == pytest.approx(
            expected_score(played), abs=0.002 + 0.3 * (left > 3)
        )


def test_thinning_stays_close_to_the_exact_odds():
    solved = solution("yahtzee")
    positions = [solved.scoring.position(played_card(seed, turns=9)) for seed in (1, 2)]
    thinned, whole = spreads.to_come(solved, positions), spreads.to_come(solved, positions, most=10**9)
    for odds, exact in zip(thinned, whole, strict=True):
        assert 0 < abs(np.pad(odds, (0, len(exact) - len(odds))).cumsum() - exact.cumsum()).max() < 0.01


def test_a_position_has_the_same_odds_whichever_others_are_asked_with_it():
    solved, cards = solution("yahtzee"), [played_card(seed, turns=6) for seed in range(3)]
    positions = set(map(solved.scoring.position, cards))
    together = dict(spreads.played_out(solved, positions))
    for position in positions:
        ((_, alone),) = spreads.played_out(solved, {position})
        assert alone.tolist() == together[position].tolist()
    assert sum(win_chances(cards)) == pytest.approx(1)


def test_a_tie_is_shared():
    assert win_chances([card_on(200), card_on(199), card_on(200)]) == [0.5, 0, 0.5]
    assert win_chances([Card("yacht")] * 8) == pytest.approx([1 / 8] * 8)
    assert win_chances([Card("yacht")]) == [1]
    chances = win_chances([card_on(150, "five_kind"), card_on(200), card_on(200)])
    assert chances[0] == pytest.approx(YAHTZEE_IN_A_TURN / 3)


def test_a_chance_is_0_or_1_only_once_nothing_can_change_it():
    assert win_chances([Card("yahtzee"), card_on(1576)]) == [0, 1]
    assert win_chances([Card("yahtzee"), card_on(4)]) == [1, 0]
    for total in (5, 1575):
        assert all(0 < chance < 1 for chance in win_chances([*[Card("yahtzee")] * 7, card_on(total)]))
    assert [chance_to_beat(Card("yahtzee"), total) for total in (-3, 4, 1575)] == [1, 1, 0]
    assert 0 < chance_to_beat(Card("yahtzee"), 1574) < chance_to_beat(Card("yahtzee"), 5) < 1


@pytest.mark.parametrize("rules", ["yahtzee", "kniffel", "yahtzee:joker=none", "yahtzee:order=down", "yatzy"])
def test_a_card_reaches_as_far_as_any_dice_take_it(rules):
    rolls = [
        *map(dice, ("11112", "66665", "12345", "23456", "66655", "12246")),
        *((face,) * 5 for face in FACES),
    ]

    def totals(played):
        following = {played.score(roll, box) for roll in rolls for box in played.options(roll)}
        return set().union(*map(totals, following)) or {played.total}

    random = Random(3)
    for _ in range(15):
        played = random_card(random, rules, left=2)
        (lowest, highest), found = reach(played), totals(played)
        assert (lowest, highest) == (min(found), max(found)), played


@pytest.mark.parametrize("cards", [[], [Card("yahtzee"), Card("yacht")], ["yahtzee"], None, Card("yahtzee")])
def test_bad_tables_are_refused(cards):
    with pytest.raises(Refused) as refusal:
        win_chances(cards)
    assert refusal.value.reason == Reason.BAD_RIVALS


@pytest.mark.parametrize("rivals", [[Card("yacht")], Card("yahtzee"), [3]])
def test_bad_rivals_are_refused(rivals):
    with pytest.raises(Refused) as refusal:
        advise(Card("yahtzee"), dice("12345"), 2, rivals)
    assert refusal.value.reason == Reason.BAD_RIVALS


@pytest.mark.parametrize(
    ("rules", "boxes"),
    [
        ("yahtzee", ("ones", "full_house", "five_kind")),
        ("kniffel", ("sixes", "large_straight")),
        ("yacht:order=down,rolls=4", ("twos", "chance")),
    ],
)
def test_the_last_turns_agree_with_a_plain_search_for_the_win(rules, boxes):
    full = played_card(5, rules=rules)
    played = Card(rules, tuple(entry for entry in full.scores if entry.box not in boxes))
    target = round(expected_score(played)) + 3
    search = Search(lambda total: (total > target) + (total == target) / 2)
    for faces, rolls_left in (("26636", 2), ("66666", 1), ("12234", 0)):
        choices = advise(played, dice(faces), rolls_left, [card_on(target, rules=rules)])
        ours = {(each.box, each.keep): each.chance for each in choices}
        assert ours == pytest.approx(search.choices(played, dice(faces), rolls_left), abs=1e-9)
        assert list(ours.values()) == sorted(ours.values(), reverse=True)


def test_a_rival_still_to_play_is_counted_exactly():
    (choice,) = advise(card_on(100, "chance"), dice("66666"), 0, [card_on(100, "five_kind")])
    assert choice.chance == pytest.approx(1 - YAHTZEE_IN_A_TURN)


def test_far_behind_the_coach_gambles_and_in_a_decided_game_it_plays_for_the_mean():
    played, faces = card_on(100, "chance"), dice("66554")
    assert advise(played, faces, 1)[0].box == "chance"
    assert advise(played, faces, 1, [card_on(128)])[0].keep == dice("5566")
    for total, chance in ((50, 1), (200, 0)):
        by_mean = [replace(choice, chance=chance) for choice in advise(played, faces, 1)]
        assert advise(played, faces, 1, [card_on(total)]) == by_mean


def test_earlier_choices_are_ranked_by_the_mean_and_carry_a_chance():
    played, rival, faces = played_card(1, turns=7), played_card(2, turns=7), dice("33356")
    choices = advise(played, faces, 2, [rival])
    assert [replace(choice, chance=None) for choice in choices] == advise(played, faces, 2)
    for choice in choices:
        if choice.box:
            assert choice.chance == pytest.approx(
                win_chances([played.score(faces, choice.box), rival])[0], abs=0.01
            )
    keep = next(choice for choice in choices if choice.keep == dice("3336"))
    after = [advise(played, (*keep.keep, face), 1, [rival])[0].chance for face in FACES]
    assert keep.chance == pytest.approx(sum(after) / 6)


def test_an_early_choice_is_hopeless_only_if_the_card_is():
    played, faces = card_on(0, "ones", "twos", "five_kind", "chance"), dice("12346")
    assert all(0 < choice.chance < 1e-6 for choice in advise(played, faces, 2, [card_on(390)]))
    assert {choice.chance for choice in advise(played, faces, 2, [card_on(396)])} == {0}
    assert {choice.chance for choice in advise(played, faces, 2, [card_on(4)])} == {1}


def test_the_last_three_turns_are_played_to_win():
    assert [turns for turns in range(14) if plays_to_win(card(*GOOD_GAME[:turns]))] == [10, 11, 12]


def test_points_needed_pass_the_leader():
    played = card_on(100, "chance")
    assert points_needed(race(played, card_on(90), card_on(127))) == (28, 2)
    assert points_needed(race(played, card_on(100))) == (1, 1)
    assert points_needed(race(played, card_on(90, "chance"))) == (14, 1)
    assert points_needed(race(played, card_on(99))) is points_needed(race(played)) is None


def test_the_course_is_the_chances_after_each_turn():
    game = finished(Random(2), names=("A", "B", "C"), rules="yacht", length=1).game
    cards, found = {0: Card("yacht"), 2: Card("yacht")}, course(game, [0, 2])
    chances = [win_chances(cards.values())]
    for turn in game.turns:
        if turn.seat in cards:
            cards[turn.seat] = cards[turn.seat].with_score(BoxScore(turn.box, turn.points))
            chances.append(win_chances(cards.values()))
    assert [[step[0], step[2]] for step in found.chances] == chances
    swing = found.swing
    winner = np.argmax(chances[-1])
    assert abs(swing.after - swing.before) == pytest.approx(np.diff(chances, axis=0)[:, winner].max())
    assert swing.turn == game.turns_of(swing.turn.seat)[swing.round - 1]
    assert found.chances[swing.step][swing.turn.seat] == swing.after


def test_a_losers_lucky_turn_is_not_what_swung_the_game():
    lucky, decisive = (
        Swing(1, 1, Turn(0, "five_kind", 50), 0.1, 0.9),
        Swing(2, 1, Turn(1, "sixes", 30), 0.1, 0.7),
    )
    chances = ({0: 0.1, 1: 0.9}, {0: 0.9, 1: 0.1}, {0: 0.3, 1: 0.7}, {0: 0, 1: 1})
    assert Course(chances, (lucky, decisive)).swing == decisive


def test_a_solo_course_is_that_of_a_record():
    game = finished(Random(2), rules="yacht", length=1).game
    assert course(game, [0]).swing is None
    chances = course(game, [0], record=200).chances
    assert (chances[0], chances[-1]) == ({0: chance_to_beat(Card("yacht"), 200)}, {0: 0})
