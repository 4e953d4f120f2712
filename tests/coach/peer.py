"""The PyPI package yatzy-solver, as an independent answer."""

import yatzy_solver

VARIANTS = {"yahtzee": "american", "yahtzee-forced": "american+forced-joker", "yatzy": "yatzy-scandinavian"}


class Peer:
    def __init__(self, rules):
        self.variant = yatzy_solver.Variant(VARIANTS[rules])
        self.solver = yatzy_solver.Solver.build(self.variant)
        five = "yatzy" if rules == "yatzy" else "five_of_a_kind"
        self.names = {"three_kind": "three_of_a_kind", "four_kind": "four_of_a_kind", "five_kind": five}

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
