"""The PyPI package yatzy-solver, as an independent answer."""

from random import Random

import yatzy_solver

from tests.coach.cards import random_card
from yahtzee_ui import Card, advise
from yahtzee_ui.rules import FACES

VARIANTS = {
    "yahtzee": "american",
    "yahtzee:joker=forced": "american+forced-joker",
    "yahtzee:joker=none": "american+no-joker",
    "yahtzee:extra=0,joker=none": "american+no-bonus",
    "yatzy": "yatzy-scandinavian",
    "yatzy:five_is_house=yes": "yatzy-scandinavian+fh5",
    "yatzy:order=down": "yatzy-scandinavian+forced",
    "yatzy:five_is_house=yes,order=down": "yatzy-scandinavian+fh5+forced",
}


class Peer:
    def __init__(self, rules):
        self.rules = rules
        self.variant = yatzy_solver.Variant(VARIANTS[rules])
        self.solver = yatzy_solver.Solver.build(self.variant)
        five = "yatzy" if rules.startswith("yatzy") else "five_of_a_kind"
        self.names = {"three_kind": "three_of_a_kind", "four_kind": "four_of_a_kind", "five_kind": five}

    def widest_gap(self):
        """In points, between the coach and the peer, over every choice in 500 positions."""
        random, gaps = Random(1), []
        for _ in range(500):
            card, rolls_left = random_card(random, self.rules), random.randrange(3)
            if card.rule_set.order == "down":  # the peer knows no holes
                card, turns = Card(self.rules), len(card.scores)
                for box in card.open_boxes[:turns]:
                    card = card.write(random.choice(box.holds), box.key)
            dice = random.choices(FACES, k=5) if random.random() < 0.7 else [random.choice(FACES)] * 5
            ours = {self.name(choice): choice.expected for choice in advise(card, dice, rolls_left)}
            theirs = self.values(card, dice, rolls_left)
            assert ours.keys() == theirs.keys(), (card, dice)
            gaps += [abs(ours[name] - theirs[name]) for name in ours]
        return max(gaps)

    def values(self, card, dice, rolls_left):
        """The final total after each choice, by the peer's name for it."""
        filled = sorted((self.names.get(box, box) for box in card.points), key=self.variant.categories.index)
        parts = [
            f"dice {' '.join(map(str, sorted(dice)))}",
            f"rolls {rolls_left}",
            f"upper {min(card.totals.upper, 63)}",
            f"filled {','.join(filled) or '-'}",
        ]
        if card.takes_extras:
            parts.append(f"five_of_a_kind {card.points['five_kind']}")
        return {name: card.total + value for name, value in self.solver.option_values(" | ".join(parts))}

    def name(self, choice):
        if choice.box:
            return f"score {self.names.get(choice.box, choice.box)}"
        return f"keep {' '.join(map(str, choice.keep)) or '-'}"
