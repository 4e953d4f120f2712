from random import Random

import pytest

from tests.notation import card, dice, finished, random_key
from tests.rules.test_columns import plain_total
from yahtzee_ui import Card, Refused
from yahtzee_ui.rules import RULE_SETS, rule_set
from yahtzee_ui.store.format import decode, encode


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("yahtzee:extra=0,bonus_at=60", "yahtzee:bonus_at=60,extra=0"),
        ("yahtzee:bonus=35,full_house=25,rolls=3,joker=free", "yahtzee"),
        ("yahtzee:joker=forced", "yahtzee:joker=forced"),
        ("yahtzee:joker=forced,bonus_at=060", "yahtzee:bonus_at=60,joker=forced"),
        ("yacht:five_is_house=yes,full_house=25", "yacht:full_house=25"),
        ("kniffel:joker=forced,extra=50", "kniffel"),
        ("yatzy:three_kind=those,four_kind=sum", "yatzy:four_kind=sum"),
        ("maxi-yatzy:rolls=saved,bonus_at=84,bonus=100", "maxi-yatzy:bonus=100,bonus_at=84,rolls=saved"),
    ],
)
def test_the_canonical_key(written, canonical):
    assert (Card(written).rules, Card(written)) == (canonical, Card(canonical))


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("poker:bonus=1", "unknown_rules: poker"),
        ("yahtzee:bonsu=1", "unknown_house_rule: bonsu"),
        ("yahtzee:", "unknown_house_rule"),
        ("yahtzee:bonus=1,bonus=2", "house_rule_twice: bonus"),
        ("yacht:extra=100", "house_rule_elsewhere: extra"),
        ("maxi-yatzy:five_is_house=yes", "house_rule_elsewhere: five_is_house"),
        ("yahtzee:bonus_at=106", "bad_house_value: bonus_at=106 (1–105)"),
        ("maxi-yatzy:bonus_at=127", "bad_house_value: bonus_at=127 (1–126)"),
        ("yahtzee:bonus=-1", "bad_house_value: bonus=-1 (0–200)"),
        ("yahtzee:five_kind=0", "bad_house_value: five_kind=0 (1–200)"),
        ("yahtzee:rolls=saved", "bad_house_value: rolls=saved (1, 2, 3, 4, 5)"),
        ("yahtzee:joker", "bad_house_value: joker= (free, forced, none, highest)"),
        ("yahtzee:four_kind=all", "bad_house_value: four_kind=all (1–200, sum, those)"),
        ("yahtzee:full_house=sum", "bad_house_value: full_house=sum (1–200)"),
        ("yacht:three_kind=sum", "house_rule_elsewhere: three_kind"),
    ],
)
def test_a_bad_key_names_the_part_at_fault(key, message):
    with pytest.raises(Refused) as refusal:
        Card(key)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("rules", "turns", "total"),
    [
        ("yahtzee:bonus_at=60", "66666 sixes, 55555 fives, 44123 fours", 98),
        ("yahtzee:bonus_at=60,bonus=50", "66666 sixes, 55555 fives, 41235 fours", 59),
        ("yahtzee:full_house=40", "33355 full_house", 40),
        ("yatzy:full_house=40", "33355 full_house", 40),
        ("yahtzee:five_is_house=yes", "33333 full_house", 25),
        ("yatzy:five_is_house=yes", "33333 full_house", 15),
        ("yacht:five_is_house=no", "33333 full_house", 0),
        ("yahtzee:five_kind=75,extra=10", "11111 five_kind, 22222 twos", 95),
        ("yahtzee:extra=0,large_straight=45", "11111 five_kind, 22222 twos, 22222 large_straight", 105),
        ("yahtzee:joker=none", "11111 five_kind, 22134 twos, 22222 large_straight", 154),
        ("kniffel", "11111 five_kind, 55555 fives", 125),
        ("kniffel", "11111 five_kind, 12345 fives, 55555 large_straight", 95),
        ("kniffel", "12345 five_kind, 55555 fives", 25),
        ("yahtzee:four_kind=40", "44442 four_kind", 40),
        ("yahtzee:four_kind=40", "44422 four_kind", 0),
        ("yahtzee:three_kind=those", "55524 three_kind", 15),
        ("maxi-yatzy:three_kind=sum", "555241 three_kind", 22),
        ("kniffel:joker=highest", "11111 five_kind, 22222 large_straight", 140),
        ("kniffel:joker=highest", "11111 five_kind, 22222 sixes", 130),
        ("kniffel:joker=highest", "12345 five_kind, 22222 chance", 30),
        ("kniffel:joker=highest", "22222 sixes", 0),
        ("yahtzee:four_kind=those,joker=highest", "11111 five_kind, 22222 four_kind", 174),
        ("yahtzee:joker=forced,order=up", "12345 chance, 11111 five_kind, 22222 large_straight", 165),
        ("kniffel:extra=100", "11111 five_kind, 55555 fives", 175),
        ("maxi-yatzy", "444466 full_house, 444466 tower, 444466 two_pairs", 72),
        ("maxi-yatzy", "444466 three_pairs, 444466 villa", 0),
        ("maxi-yatzy", "222555 full_house, 222555 villa, 222555 three_kind", 55),
        ("maxi-yatzy:five_kind=50", "222225 five_kind, 222222 six_kind, 222222 twos", 162),
    ],
)
def test_what_each_rule_scores(rules, turns, total):
    assert card(*turns.split(", "), rules=rules).total == total


def test_an_extra_kniffel_is_placed_as_a_forced_joker():
    assert card("11111 five_kind", rules="kniffel").options(dice("55555")) == {"fives": 25}


def test_top_to_bottom_holds_for_dice_scores_and_extra_yahtzees():
    rules = "yahtzee:joker=forced,order=down"
    assert card("11123 ones", rules=rules).options(dice("66662")) == {"twos": 2}
    with pytest.raises(Refused, match="must_go_down"):
        Card(rules).write(4, "twos")
    nearly = card(*(f"66666 {box}" for box in list(RULE_SETS["yahtzee"].boxes)[:-1]), rules=rules)
    assert nearly.score(dice("22222"), "chance").total == nearly.total + 110


def test_bottom_to_top_holds_for_dice_and_scores():
    assert card("11123 chance", rules="yahtzee:order=up").options(dice("66662")) == {"five_kind": 0}
    with pytest.raises(Refused, match="must_go_up"):
        Card("yacht:order=up").write(4, "ones")


@pytest.mark.parametrize("seed", range(60))
def test_any_house_rules_give_a_game_that_ends_adds_up_and_is_saved(seed):
    random = Random(seed)
    rules = rule_set(random_key(random))
    assert rule_set(rules.key) == rules
    assert [name for name, _ in rules.house] == sorted(name for name, _ in rules.house)
    way = random.choice([{"way": "real"}, {"way": "screen"}, {"box_first": True}])
    match = finished(random, names=("Ann", "Bob"), rules=rules.key, length=1, **way)
    for seat, total in match.results.items():
        turns = match.game.turns_of(seat)
        assert sorted(turn.box for turn in turns) == sorted(rules.boxes)
        assert all(turn.points in rules.boxes[turn.box].holds for turn in turns)
        assert rules.saves_rolls or all(len(turn.rolls) <= rules.rolls for turn in turns)
        assert total == plain_total(rules, [turn.score for turn in turns])
    assert decode(encode(match)).games == match.games
    assert (len(match.results), decode(encode(match)).rules) == (2, rules.key)
