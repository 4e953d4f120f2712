"""A plain search over `Card.options`, which shares nothing with the coach."""

from functools import cache
from itertools import combinations

from yahtzee_ui.rules import FACES


@cache
def keeps_of(dice):
    return {keep for size in range(len(dice)) for keep in combinations(dice, size)}


@cache
def with_one_more(keep):
    return [tuple(sorted((*keep, face))) for face in FACES]


class Search:
    """Plays for the highest mean of `worth(final total)`."""

    def __init__(self, worth=float):
        self.worth, self.known = worth, {}
        self.start, self.turn = cache(self.start), cache(self.turn)

    def start(self, card):
        if not card.open_boxes:
            return self.worth(card.total)
        upper = card.totals.upper if any(box.face for box in card.open_boxes) else None
        key = card.total, upper, frozenset(card.points), card.points.get("five_kind")
        if key not in self.known:
            self.known[key] = self.turn(card)((), card.rule_set.rolls)
        return self.known[key]

    def turn(self, card):
        @cache
        def stopping(dice):
            return max(self.start(card.score(dice, box)) for box in card.options(dice))

        @cache
        def keeping(keep, rolls_left):
            if len(keep) < 5:
                return sum(keeping(more, rolls_left) for more in with_one_more(keep)) / 6
            again = [keeping(part, rolls_left - 1) for part in keeps_of(keep)] if rolls_left > 1 else []
            return max([stopping(keep), *again])

        return keeping

    def choices(self, card, dice, rolls_left):
        """The value of each (box, keep)."""
        keeping, keeps = self.turn(card), keeps_of(tuple(sorted(dice))) if rolls_left else ()
        boxes = {(box, None): self.start(card.score(dice, box)) for box in card.options(dice)}
        return boxes | {(None, keep): keeping(keep, rolls_left) for keep in keeps}
