"""Cards of several columns, against a plain scorer, and the totals that a card can end on."""

from collections import defaultdict
from itertools import combinations_with_replacement
from random import Random

import pytest

from tests.notation import card, correct, dice, match, random_key
from tests.rules.test_every_roll import PERFECT_YAHTZEE, UPPER, expected
from yahtzee_ui import Card, Refused
from yahtzee_ui.rules import FACES, BoxScore, rule_set

TRIPLE = "triple-yahtzee"
JOKERS = {"full_house": 25, "small_straight": 30, "large_straight": 40}


def in_each(turn):
    return [turn, f"{turn}.2", f"{turn}.3"]


def plain_total(rules, scores):
    total = sum(bonus for *_, bonus in scores)
    for n in range(1, rules.columns + 1):
        column = {
            key.split(".")[0]: points for key, points, _ in scores if f"{key}.1".split(".")[1] == str(n)
        }
        upper = sum(column.get(box, 0) for box in UPPER)
        weight = n if rules.base == TRIPLE else 1
        total += weight * (sum(column.values()) + rules.bonus * (upper >= rules.bonus_at))
    return total


def plain_options(rules, filled, roll):
    """The points and the extra bonus in each box that may be taken."""
    usual = expected(rules.base.removeprefix("triple-"), roll)
    ends, own = ["", ".2", ".3", ".4", ".5", ".6"][: rules.columns], UPPER[roll[0] - 1]
    rows = [box.key for box in rules.upper + rules.lower][:: -1 if rules.order == "up" else 1]
    columns = [[(row, row + end) for row in rows if row + end not in filled] for end in ends]
    boxes = [box for column in columns for box in (column if rules.order == "free" else column[:1])]
    fifties = [filled.get("five_kind" + end) for end in ends]
    if len(set(roll)) > 1 or None in fifties or not rules.extra:
        return {key: (usual[row], 0) for row, key in boxes}
    if rules.joker == "forced" and rules.order == "free":
        boxes = [b for b in boxes if b[0] == own] or [b for b in boxes if b[0] not in UPPER] or boxes
    if all(own + end in filled for end in ends):
        usual = usual | JOKERS
    bonus = rules.extra * all(fifties)
    return {key: (usual[row], bonus * (rules.base != "kniffel" or row == own)) for row, key in boxes}


def random_roll(random, count=5):
    return (random.choice(FACES),) * count if random.random() < 0.5 else tuple(random.choices(FACES, k=count))


@pytest.mark.parametrize(
    "key",
    [
        TRIPLE,
        f"{TRIPLE}:columns=4,joker=forced",
        f"{TRIPLE}:bonus_at=30,order=up",
        "yahtzee:columns=2,order=down",
        "kniffel:columns=6",
        "yacht:columns=2",
        "yatzy:bonus_at=30,columns=5",
    ],
)
def test_random_games_agree_with_a_plain_scorer(key):
    rules, paid = rule_set(key), 0
    for random in map(Random, range(15)):
        played, scores = Card(key), []
        for _ in range(rules.rounds):
            roll = random_roll(random)
            options = plain_options(rules, {box: points for box, points, _ in scores}, roll)
            assert played.options(roll) == {box: points for box, (points, _) in options.items()}
            fifties = [box for box in options if options[box][0] == 50]
            box = random.choice(fifties or [*options])
            played, scores = played.score(roll, box), [*scores, (box, *options[box])]
            assert played.total == plain_total(rules, scores) == sum(played.totals[:4])
        assert not played.open_boxes
        paid += played.totals.extra
    assert bool(paid) == bool(rules.extra)


FIFTIES = in_each("66666 five_kind")


@pytest.mark.parametrize(
    ("turns", "total"),
    [
        (["33333 five_kind.3"], 150),
        ([f"{str(face) * 3}{str(face % 6 + 1) * 2} {box}.2" for face, box in enumerate(UPPER, 1)], 196),
        ([*FIFTIES[:2], "44444 fours.3"], 210),
        ([*FIFTIES, *in_each("44412 fours"), "44444 large_straight.3"], 592),
        ([*FIFTIES, "44412 fours", "44412 fours.3", "44444 large_straight.3"], 448),
        ([*FIFTIES[:2], "12345 five_kind.3", "44444 fours"], 170),
        ([turn for each in PERFECT_YAHTZEE for turn in in_each(each)], 5850),
    ],
)
def test_totals_in_triple_yahtzee(turns, total):
    assert card(*turns, rules=TRIPLE).total == total


def test_a_score_without_dice_is_extra_only_after_every_yahtzee_box():
    assert card(*FIFTIES[:2], rules=TRIPLE).write(20, "fours.2").total == 190
    assert card(*FIFTIES, rules=TRIPLE).write(20, "fours.2").total == 440


def test_a_turn_is_corrected_to_another_column():
    state = match("33355 full_house", correct("full_house", "33355", to_box="full_house.3"), rules=TRIPLE)
    assert (state.card.points, state.card.total) == ({"full_house.3": 25}, 75)


@pytest.mark.parametrize("key", ["yahtzee:columns=7", f"{TRIPLE}:columns=1", "maxi-yatzy:columns=2"])
def test_other_columns_are_refused(key):
    with pytest.raises(Refused, match="columns"):
        rule_set(key)


@pytest.mark.parametrize("box", ["ones.1", "ones.4", "ones."])
def test_a_box_outside_the_columns_is_refused(box):
    with pytest.raises(Refused, match="unknown_box"):
        Card(TRIPLE).score(dice("11111"), box)


@pytest.mark.parametrize(
    ("key", "possible", "impossible"),
    [
        ("yahtzee", [5, 6, 375, 1575], [-1, 1, 2, 4, 1574, 1576, 10**30]),
        ("yacht", [5, 324, 325], [4, 326]),
        (TRIPLE, [30, 31, 5850], [29, 5849, 5851]),
        (f"{TRIPLE}:order=down", [30, 2550], [2551, 5850]),
    ],
)
def test_the_totals_that_a_card_can_end_on(key, possible, impossible):
    assert [total for total in possible + impossible if rule_set(key).can_end_on(total)] == possible


@pytest.mark.parametrize("order", ["down", "up"])
@pytest.mark.parametrize("rules", ["yahtzee:joker=free", "kniffel:joker=forced"])
def test_a_fixed_order_ends_on_just_the_totals_that_trying_every_roll_finds(rules, order):
    empty, rolls = Card(f"{rules},order={order}"), list(combinations_with_replacement(FACES, 5))
    cards = {empty: {0: {0}}}  # By the Yahtzee box's score and the upper subtotal: the other points.
    for box in list(empty.open_boxes)[:: 1 if order == "down" else -1]:
        after = defaultdict(lambda: defaultdict(set))
        for played, sums in cards.items():
            for score in {played.score(roll, box.key).scores[-1] for roll in rolls}:
                to_upper, to_rest = (score.points, 0) if box.face else (0, score.points)
                filled = played.with_score(score if box.key == "five_kind" else BoxScore(box.key, 0))
                for upper, rests in sums.items():
                    after[filled][upper + to_upper].update(map((to_rest + score.bonus).__add__, rests))
        cards = after
    ends = (each for sums in cards.values() for each in sums.items())
    totals = {upper + 35 * (upper >= 63) + rest for upper, rests in ends for rest in rests}
    assert set(filter(empty.rule_set.can_end_on, range(2000))) == totals


@pytest.mark.parametrize("seed", range(40))
def test_no_played_total_is_called_impossible(seed):
    random = Random(seed)
    key = random_key(random)
    for pick in (min, max):
        played = Card(key)
        while played.open_boxes:
            roll = random_roll(random, played.rule_set.dice)
            options = played.options(roll)
            played = played.score(roll, pick(options, key=options.get))
        assert played.rule_set.can_end_on(played.total)
