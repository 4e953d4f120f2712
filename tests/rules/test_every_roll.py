"""Every roll in every box, against a second statement of the rules that works on sorted text."""

import re
from functools import cache
from itertools import product

import pytest

from tests.notation import card
from yahtzee_ui import Card
from yahtzee_ui.rules import RULE_SETS, rule_set

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


KEYS = [*(key for key, rules in RULE_SETS.items() if rules.columns == 1), "yahtzee:joker=forced"]


def rolls(rules):
    return product(range(1, 7), repeat=6 if rules == "maxi-yatzy" else 5)


def maxi_yatzy(text):
    def best(*patterns):
        """The sorted faces are searched from each position, and the groups of the pattern are added up."""
        found = [re.match(pattern, text[start:]) for pattern in patterns for start in range(6)]
        return max((sum(map(int, "".join(each.groups()[::2]))) for each in found if each), default=0)

    def group(size, number):
        return rf"(?P<all{number}>(?P<one{number}>.)(?P=one{number}){{{size - 1}}})"

    def groups(*sizes):
        return "".join(
            (rf".*(?!(?P=one{number - 1}))" if number else "") + group(size, number)
            for number, size in enumerate(sizes)
        )

    return {
        "one_pair": best(groups(2)),
        "two_pairs": best(groups(2, 2)),
        "three_pairs": best(groups(2, 2, 2)),
        "three_kind": best(groups(3)),
        "four_kind": best(groups(4)),
        "five_kind": best(groups(5)),
        "small_straight": 15 * bool(re.search("1+2+3+4+5", text)),
        "large_straight": 20 * bool(re.search("2+3+4+5+6", text)),
        "full_straight": 21 * (text == "123456"),
        "full_house": best(groups(3, 2), groups(2, 3)),
        "villa": best(groups(3, 3)),
        "tower": best(groups(4, 2), groups(2, 4)),
        "six_kind": 100 * (text[0] == text[-1]),
    }


def expected(rules, roll):
    return scores_of(rules, "".join(map(str, sorted(roll))))


@cache
def scores_of(rules, text):
    distinct = "".join(sorted(set(text)))
    pips = sum(map(int, text))
    three, four, five = (re.search(rf"(.)\1{{{more}}}", text) for more in (2, 3, 4))
    house = bool(re.fullmatch(r"(.)\1(.)\2\2|(.)\3\3(.)\4", text)) and not five
    small = bool(re.search("1234|2345|3456", distinct))
    large = text in ("12345", "23456")
    scores = {name: text.count(str(face)) * face for face, name in enumerate(UPPER, 1)}
    scores |= {"five_kind": 50 if five else 0, "chance": pips}
    if rules == "maxi-yatzy":
        return scores | maxi_yatzy(text)
    if rules == "yatzy":
        pairs = sorted({int(face) for face in re.findall(r"(.)\1", text)})
        return scores | {
            "one_pair": pairs[-1] * 2 if pairs else 0,
            "two_pairs": sum(pairs) * 2 if len(pairs) == 2 else 0,
            "three_kind": int(three[1]) * 3 if three else 0,
            "four_kind": int(four[1]) * 4 if four else 0,
            "full_house": pips * house,
            "small_straight": 15 * (text == "12345"),
            "large_straight": 20 * (text == "23456"),
        }
    scores["four_kind"] = pips if four else 0
    if rules == "yacht":
        return scores | {
            "full_house": pips if house or five else 0,
            "small_straight": 15 * small,
            "large_straight": 30 * large,
        }
    return scores | {
        "three_kind": pips if three else 0,
        "full_house": 25 * house,
        "small_straight": 30 * small,
        "large_straight": 40 * large,
    }


@pytest.mark.parametrize("rules", KEYS)
def test_every_roll_in_every_box(rules):
    empty = Card(rules)
    for roll in rolls(rules):
        assert empty.options(roll) == expected(rules, roll), roll


@pytest.mark.parametrize("rules", KEYS)
def test_each_box_states_exactly_the_scores_it_can_hold(rules):
    scored = [expected(rules, roll) for roll in rolls(rules)]
    for key, box in rule_set(rules).boxes.items():
        assert set(box.holds) == {0} | {scores[key] for scores in scored}, key
        assert expected(rules, box.example)[key] > 0, key


BEST_UPPER = [f"{str(face) * 5} {name}" for face, name in enumerate(UPPER, 1)]


def sixes_in(boxes):
    return [f"66666 {box}" for box in boxes.split()]


PERFECT_YAHTZEE = [
    "66666 five_kind",
    *BEST_UPPER,
    *sixes_in("three_kind four_kind full_house small_straight large_straight chance"),
]
STRAIGHTS = ["12345 small_straight", "23456 large_straight"]
PERFECT = {
    "yahtzee": (PERFECT_YAHTZEE, 13, 1575),
    "yahtzee:joker=forced": (PERFECT_YAHTZEE, 13, 1575),
    "kniffel": (PERFECT_YAHTZEE, 13, 675),
    "maxi-yatzy": (
        [
            *(turn[0] + turn for turn in BEST_UPPER),
            *(f"123456 {size}_straight" for size in ("small", "large", "full")),
            *("6" + turn for turn in sixes_in("one_pair three_kind four_kind five_kind chance six_kind")),
            *("665544 two_pairs", "665544 three_pairs", "666555 full_house", "666555 villa", "666655 tower"),
        ],
        20,
        599,
    ),
    "yacht": ([*BEST_UPPER, *STRAIGHTS, *sixes_in("chance four_kind full_house five_kind")], 12, 325),
    "yatzy": (
        [
            *BEST_UPPER,
            *STRAIGHTS,
            *sixes_in("one_pair three_kind four_kind chance five_kind"),
            "66655 two_pairs",
            "66655 full_house",
        ],
        15,
        374,
    ),
}


@pytest.mark.parametrize("rules", KEYS)
def test_highest_total(rules):
    turns, rounds, total = PERFECT[rules]
    perfect = card(*turns, rules=rules)
    assert (len(turns), perfect.total) == (rounds, total)
    assert [perfect.rule_set.can_end_on(total + more) for more in (0, 1)] == [True, False]
    assert perfect.options(next(rolls(rules))) == {}
