"""Cards to ask the coach about."""

from yahtzee_ui.rules import RULE_SETS, Card, Entry, rule_set

COACHED = [key for key, rules in RULE_SETS.items() if rules.has_coach]


def random_card(random, rules, left=None):
    """Any boxes are filled, as corrections can leave them even where the order is fixed."""
    boxes = list(rule_set(rules).boxes.values())
    filled = random.sample(boxes, len(boxes) - (random.randint(1, len(boxes)) if left is None else left))
    return Card(rules, tuple(Entry(box.key, random.choice(box.holds)) for box in filled))


def card_on(total, *open_boxes, rules="yahtzee"):
    """A card with this total, nothing in its upper boxes, and 0 for the Yahtzee unless that is open."""
    first, *others = (key for key in rule_set(rules).boxes if key not in open_boxes)
    return Card(rules, (Entry(first, 0, total), *(Entry(key, 0) for key in others)))
