"""Cards to ask the coach about."""

from random import Random

from yahtzee_ui.coach import advise, computer_choice
from yahtzee_ui.coach.race import race_of
from yahtzee_ui.rules import FACES, RULE_SETS, BoxScore, Card, rule_set

COACHED = [key for key, rules in RULE_SETS.items() if rules.has_coach]


def race(*cards):
    return race_of(dict(enumerate(cards)))


def random_card(random, rules, left=None):
    """Any boxes are filled, as corrections can leave them even where the order is fixed."""
    boxes = list(rule_set(rules).boxes.values())
    filled = random.sample(boxes, len(boxes) - (random.randint(1, len(boxes)) if left is None else left))
    return Card(rules, tuple(BoxScore(box.key, random.choice(box.holds)) for box in filled))


def card_on(total, *open_boxes, rules="yahtzee"):
    """A card with this total, nothing in its upper boxes, and 0 for the Yahtzee unless that is open."""
    first, *others = (key for key in rule_set(rules).boxes if key not in open_boxes)
    return Card(rules, (BoxScore(first, 0, total), *(BoxScore(key, 0) for key in others)))


def played_turn(card, seed, choose=lambda *position: advise(*position)[0]):
    """The next card. The dice of each roll follow from the seed and the round, whatever was kept before."""
    random, keep = Random(f"{seed}/{len(card.scores)}"), ()
    for rolls_left in reversed(range(card.rule_set.rolls)):
        dice = (*keep, *random.choices(FACES, k=5))[:5]
        choice = choose(card, dice, rolls_left)
        if choice.box:
            return card.score(dice, choice.box)
        keep = choice.keep
    raise AssertionError("no box was chosen on the last roll")


def played_card(seed, turns=None, rules="yahtzee", level="best"):
    def choose(card, *roll):
        return computer_choice(level, race(card), *roll, str(seed))

    card = Card(rules)
    for _ in card.open_boxes[:turns]:
        card = played_turn(card, seed, choose)
    return card
