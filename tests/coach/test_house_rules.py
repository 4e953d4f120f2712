from random import Random

import pytest

from tests.coach.cards import COACHED, card_on, random_card
from tests.coach.search import Search
from tests.notation import card, dice
from yahtzee_ui import Card, Refused, advise, expected_score, win_chances
from yahtzee_ui.coach.reach import reach
from yahtzee_ui.rules import FACES, RULE_SETS, BoxScore, Reason
from yahtzee_ui.rules.house_rules import switches, with_house_rules


def random_rules(random, base):
    offered = [each for each in switches(RULE_SETS[base]).items() if each[0] != "columns"]
    house = {name: random.choice(switch.values) for name, switch in offered if random.random() < 0.6}
    return with_house_rules(base, house).key


RULES = [
    *(random_rules(Random(seed), base) for seed, base in enumerate([*COACHED, "yahtzee", "kniffel"])),
    "kniffel:bonus_at=105,rolls=1",
    "yahtzee:bonus_at=5,five_is_house=yes,joker=forced,order=down,rolls=5",
    "yahtzee:bonus_at=9,extra=0,rolls=2",
    "yahtzee:bonus_at=9,joker=none,rolls=4",
    "kniffel:bonus_at=12,four_kind=40,joker=highest,three_kind=those",
    "yahtzee:bonus_at=9,joker=forced,order=up",
]


@pytest.mark.parametrize("rules", RULES)
def test_on_the_last_two_boxes_the_coach_agrees_with_a_plain_search(rules):
    random = Random(rules)
    for _ in range(3):
        played, search = random_card(random, rules, left=2), Search()
        assert expected_score(played) == pytest.approx(search.start(played), abs=0.002), played
        for faces in (random.choices(FACES, k=5), [random.choice(FACES)] * 5):
            rolls_left = random.randrange(played.rule_set.rolls)
            ours = {(each.box, each.keep): each.expected for each in advise(played, faces, rolls_left)}
            assert ours == pytest.approx(search.choices(played, faces, rolls_left), abs=0.002), played


@pytest.mark.parametrize("order", ["free", "up"])
@pytest.mark.parametrize(
    ("open_boxes", "written"),
    [
        (["sixes", "twos"], [BoxScore("five_kind", 50)]),
        (["sixes", "chance"], [BoxScore("five_kind", 0)]),
        (["sixes", "five_kind"], []),
    ],
)
def test_a_top_score_joker_counts_toward_the_upper_bonus(order, open_boxes, written):
    rules = f"kniffel:bonus_at=30,joker=highest,order={order},rolls=2"
    others = [BoxScore(key, 0) for key in RULE_SETS["kniffel"].boxes if key not in (*open_boxes, "five_kind")]
    played, search = Card(rules, (*others, *written)), Search()
    assert expected_score(played) == pytest.approx(search.start(played), abs=0.002)
    ours = {(each.box, each.keep): each.expected for each in advise(played, dice("22222"), 1)}
    assert ours == pytest.approx(search.choices(played, dice("22222"), 1), abs=0.002)


@pytest.mark.parametrize(
    "rules", ["kniffel:joker=highest", "yahtzee:order=up", "yahtzee:joker=highest,order=up"]
)
def test_the_lowest_and_highest_total_are_those_that_dice_can_make(rules):
    mixed = map(dice, ("11112", "66665", "12345", "23456", "66655", "12246"))
    rolls = [*mixed, *((face,) * 5 for face in FACES)]

    def totals(played):
        following = {played.score(roll, box) for roll in rolls for box in played.options(roll)}
        return set().union(*map(totals, following)) or {played.total}

    random = Random(3)
    cards = [random_card(random, rules, left=2) for _ in range(15)]
    for played in (*cards, card_on(100, "five_kind", "chance", rules=rules)):
        assert reach(played) == (min(found := totals(played)), max(found)), played


def test_going_down_a_hole_is_filled_first():
    holed = card("11123 ones", rules="yacht:order=down").with_score(BoxScore("fours", 12))
    assert [choice.box for choice in advise(holed, dice("66666"), 0)] == ["twos"]
    assert advise(holed, dice("26666"), 2)[0].keep == (2,)


@pytest.mark.parametrize(
    "ask", [expected_score, lambda card: advise(card, dice("12345"), 2), lambda card: win_chances([card])]
)
def test_maxi_yatzy_has_no_coach(ask):
    with pytest.raises(Refused, match="maxi-yatzy has no coach") as refusal:
        ask(Card("maxi-yatzy"))
    assert refusal.value.reason == Reason.NO_COACH
