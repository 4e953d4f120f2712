"""Looking a roll up in what is sent ahead gives just what the card itself offers."""

import json
from itertools import combinations_with_replacement
from random import Random

import pytest

from tests.notation import random_key
from yahtzee_ui.rules import FACES, RULE_SETS, BoxScore, Card
from yahtzee_ui.views.ahead import card_scores, usual_scores

KEYS = [*RULE_SETS, *(random_key(Random(seed)) for seed in range(15))]


def look_up(usual, own, roll):
    """As `ahead.js` does."""
    name = "".join(map(str, sorted(roll)))
    if name in own["rolls"]:
        return own["rolls"][name]
    return {box: usual["rolls"][name][usual["boxes"].index(box.split(".")[0])] for box in own["boxes"]}


def random_cards(key, random):
    """An empty card, and some where the box for all alike is open, or holds 0, or holds its points."""
    empty = Card(key)
    yield empty
    row = empty.rule_set.rows[empty.rule_set.yahtzee.key]
    others = [box for box in empty.open_boxes if box not in row]
    for first in ([], *([BoxScore(box.key, box.holds[which]) for box in row] for which in (0, -1, -1))):
        filled = random.sample(others, random.randint(0, len(others)))
        yield Card(key, (*first, *(BoxScore(box.key, random.choice(box.holds)) for box in filled)))


@pytest.mark.parametrize("key", KEYS)
def test_the_lookup_equals_the_cards_options_for_every_roll(key):
    usual = json.loads(usual_scores(key))
    for card in random_cards(key, Random(key)):
        own = json.loads(card_scores(card))
        for roll in combinations_with_replacement(FACES, card.rule_set.dice):
            assert look_up(usual, own, roll) == card.options(roll), (card, roll)
