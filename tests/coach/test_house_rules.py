from random import Random

import pytest

from tests.coach.cards import COACHED, random_card
from tests.coach.search import Search
from tests.notation import card, dice
from yahtzee_ui import Card, Refused, advise, expected_score, win_chances
from yahtzee_ui.rules import FACES, RULE_SETS, Entry, Reason
from yahtzee_ui.rules.house_rules import switches, with_house_rules


def random_rules(random, base):
    offered = switches(RULE_SETS[base]).items()
    house = {name: random.choice(switch.values) for name, switch in offered if random.random() < 0.6}
    return with_house_rules(base, house).key


RULES = [
    *(random_rules(Random(seed), base) for seed, base in enumerate([*COACHED, "yahtzee", "kniffel"])),
    "kniffel:bonus_at=105,rolls=1",
    "yahtzee:bonus_at=5,five_is_house=yes,joker=forced,order=down,rolls=5",
    "yahtzee:bonus_at=9,extra=0,rolls=2",
    "yahtzee:bonus_at=9,joker=none,rolls=4",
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


def test_going_down_a_hole_is_filled_first():
    holed = card("11123 ones", rules="yacht:order=down").with_entry(Entry("fours", 12))
    assert [choice.box for choice in advise(holed, dice("66666"), 0)] == ["twos"]
    assert advise(holed, dice("26666"), 2)[0].keep == (2,)


@pytest.mark.parametrize(
    "ask", [expected_score, lambda card: advise(card, dice("12345"), 2), lambda card: win_chances([card])]
)
def test_maxi_yatzy_has_no_coach(ask):
    with pytest.raises(Refused, match="maxi-yatzy has no coach") as refusal:
        ask(Card("maxi-yatzy"))
    assert refusal.value.reason == Reason.NO_COACH
