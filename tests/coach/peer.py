"""The PyPI package yatzy-solver, as an independent answer.

It is slow to solve, so the tests read a record of its answers. `python -m tests.coach.peer` writes that anew.
"""

import gzip
import json
from functools import cached_property
from pathlib import Path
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
RECORDED = ("yahtzee", "yahtzee:joker=forced", "yatzy")
RECORD = Path(__file__).with_name("peer-answers.json.gz")


class Peer:
    def __init__(self, rules):
        self.rules = rules
        self.variant = yatzy_solver.Variant(VARIANTS[rules])
        five = "yatzy" if rules.startswith("yatzy") else "five_of_a_kind"
        self.names = {"three_kind": "three_of_a_kind", "four_kind": "four_of_a_kind", "five_kind": five}

    @cached_property
    def solver(self):
        return yatzy_solver.Solver.build(self.variant)

    def positions(self):
        random = Random(1)
        for _ in range(500):
            card, rolls_left = random_card(random, self.rules), random.randrange(3)
            if card.rule_set.order == "down":  # the peer knows no holes
                card, turns = Card(self.rules), len(card.scores)
                for box in card.open_boxes[:turns]:
                    card = card.write(random.choice(box.holds), box.key)
            dice = random.choices(FACES, k=5) if random.random() < 0.7 else [random.choice(FACES)] * 5
            yield card, dice, rolls_left

    def answers(self):
        """For each of 500 positions, the final total after each choice."""
        return [self.values(*position) for position in self.positions()]

    def widest_gap(self, answers=None):
        """In points, between the coach and the peer's answers, over every choice."""
        gaps = []
        for position, theirs in zip(self.positions(), answers or self.answers(), strict=True):
            ours = {self.name(choice): choice.expected for choice in advise(*position)}
            assert ours.keys() == theirs.keys(), position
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


def recorded(rules):
    return json.loads(gzip.decompress(RECORD.read_bytes()))[rules]


if __name__ == "__main__":
    answers = {
        rules: [{name: round(total, 4) for name, total in each.items()} for each in Peer(rules).answers()]
        for rules in RECORDED
    }
    RECORD.write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))
