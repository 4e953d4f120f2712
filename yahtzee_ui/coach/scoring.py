"""A rule set as arrays: the value of stopping on each roll, for many positions at once.

A position is a cell of the solved table, by its flat index. The row has one bit for each filled box and
one more for "the Yahtzee box holds 50". The column is the upper subtotal, capped where the bonus is paid,
and 0 once that is out of reach. All points come from `rules/`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules import FACES, Box, BoxScore, Card, RuleSet
from .keeps import DICE, ROLLS, ROW, Number, Rows, Values

_FIVE_ALIKE = np.array([ROW[(face,) * DICE] for face in FACES])


class _Best(NamedTuple):
    """The better of two groups of boxes, worked out once for each pair of scores that some roll has."""

    left: "_Best | None"  # None for a single box, whose rows are the outcomes themselves
    left_rows: Rows
    right: "_Best | None"
    right_rows: Rows

    def of(self, outcomes: NDArray[Number]) -> NDArray[Number]:
        left = (self.left.of(outcomes) if self.left else outcomes).take(self.left_rows, axis=0)
        right = (self.right.of(outcomes) if self.right else outcomes).take(self.right_rows, axis=0)
        np.maximum(left, right, out=left)
        return left


def _group(by_box: Rows) -> tuple[_Best | None, Rows]:
    """Return how to get the best of these boxes, and the row of the result that each roll reads."""
    if len(by_box) == 1:
        return None, by_box[0]
    half = len(by_box) // 2
    (left, left_rows), (right, right_rows) = _group(by_box[:half]), _group(by_box[half:])
    pairs: dict[tuple[int, int], int] = {}
    rows = [pairs.setdefault(pair, len(pairs)) for pair in zip(left_rows, right_rows, strict=True)]
    firsts, seconds = np.array(list(pairs)).T.copy()
    return _Best(left, firsts, right, seconds), np.array(rows)


class Scoring:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.boxes = list(rules.boxes.values())
        self.bit = {box.key: 1 << index for index, box in enumerate(self.boxes)}
        self.full = (1 << rules.rounds) - 1
        self.fifty = 1 << rules.rounds if rules.has_extras else 0
        self.shape = (self.full + self.fifty + 1, rules.bonus_at + 1)

        self.points = np.array([[box.score(roll) for roll in ROLLS] for box in self.boxes])
        self.most_upper = np.array([0])  # what the open upper boxes can still hold, by a row's lowest bits
        for box in rules.upper:  # each box doubles the rows: open, then filled
            self.most_upper = np.concatenate([self.most_upper + box.holds[-1], self.most_upper])

        # An outcome is a box with a score in it; a move is what that does to the position.
        outcomes = [(box, points) for box in self.boxes for points in box.holds]
        row = {(box.key, points): index for index, (box, points) in enumerate(outcomes)}
        by_box = np.array([[row[key, points] for points in self.points[i]] for i, key in enumerate(self.bit)])
        self._best, self._best_rows = _group(by_box)
        self._ordinary = len(outcomes)
        if self.fifty:  # five alike may earn more than they score, so they have outcomes of their own
            outcomes += [outcomes[index] for index in by_box[:, _FIVE_ALIKE].ravel()]
        if rules.joker == "highest":  # as an extra one they move the upper subtotal by other points
            outcomes += [(box, box.holds[-1]) for box in self.boxes for _ in FACES]
        self.outcomes = outcomes
        moves = sorted({self._move(*outcome) for outcome in outcomes})
        self._move_bits, upper = np.array(moves).T[:, :, None]
        # What each move adds to a position, by its column.
        self._steps = self._move_bits * self.shape[1] + np.minimum(upper, np.arange(self.shape[1])[::-1])
        self._move_of = np.array([moves.index(self._move(*outcome)) for outcome in outcomes])
        self._gain = np.array([[points] for _, points in outcomes], np.float32)
        self._allowed = self._allowed_boxes()
        self.extras = self._extras()

    def position(self, card: Card) -> int:
        row = sum(self._move(self.rules.boxes[box], points)[0] for box, points in card.points.items())
        upper = min(card.totals.upper, self.rules.bonus_at)
        hopeless = upper + self.most_upper[row % len(self.most_upper)] < self.rules.bonus_at
        return row * self.shape[1] + (0 if hopeless else upper)

    def turns_left(self, position: int) -> int:
        return (~(position // self.shape[1]) & self.full).bit_count()

    def values(self, table: Values, positions: Rows) -> Values:
        """Return the points still to come with each outcome, or -inf where its box may not be taken."""
        rows, uppers = np.divmod(positions, self.shape[1])
        after = self._steps.take(uppers, axis=1)
        after += positions
        ahead = table.take(after, mode="clip")  # a move to a filled box leads anywhere
        ahead[self._allowed.take(rows & self.full) & self._move_bits == 0] = -np.inf
        values: Values = ahead.take(self._move_of, axis=0)
        values += self._gain
        if self.fifty:
            values[self._ordinary :] += self.extras.take(rows, axis=0).T
        return values

    def stopping(self, values: NDArray[Number]) -> NDArray[Number]:
        """Turn the value of each outcome into that of each roll, locked in its best box."""
        assert self._best
        best = self._best.of(values)
        if len(best) < len(ROLLS):  # otherwise each roll already has a row of its own, in order
            best = best.take(self._best_rows, axis=0)
        if self.fifty:
            best[_FIVE_ALIKE] = values[self._ordinary :].reshape(-1, len(FACES), values.shape[1]).max(axis=0)
        return best

    def after(self, positions: Rows, outcomes: Rows) -> tuple[Rows, Rows]:
        """Return where each position gets to by its outcome, which must be allowed, and the points gained."""
        rows, uppers = np.divmod(positions, self.shape[1])
        gains = self._gain.take(outcomes)
        alike = np.flatnonzero(outcomes >= self._ordinary)
        gains[alike] += self.extras[rows[alike], outcomes[alike] - self._ordinary]
        rows, uppers = np.divmod(positions + self._steps[self._move_of.take(outcomes), uppers], self.shape[1])
        in_reach = uppers + self.most_upper.take(rows & len(self.most_upper) - 1) >= self.rules.bonus_at
        return rows * self.shape[1] + np.where(in_reach, uppers, 0), gains.astype(np.intp)

    def _move(self, box: Box, points: int) -> tuple[int, int]:
        """Return the bits that this score sets in a position's row, and what it adds to the column."""
        fifty = self.fifty if box.key == self.rules.yahtzee.key and points else 0
        return self.bit[box.key] | fifty, points if box.face else 0

    def _allowed_boxes(self) -> Rows:
        """Map the bits of the filled boxes to the bits of those that the rules' order allows next."""
        open_boxes = np.arange(self.full, -1, -1)
        if self.rules.order == "free":
            return open_boxes
        allowed = np.zeros_like(open_boxes)
        for bit in sorted(self.bit.values(), reverse=self.rules.order == "down"):
            allowed[open_boxes & bit != 0] = bit
        return allowed

    def _extras(self) -> Values:
        """Return, by row and outcome, what five alike gain as an extra Yahtzee, or -inf where barred."""
        if not self.fifty:
            return np.zeros((0, 0), np.float32)
        extras = np.zeros((self.shape[0], len(self.boxes), len(FACES)), np.float32)
        rows = np.arange(self.shape[0])
        taken = rows[rows & self.bit[self.rules.yahtzee.key] != 0]
        for index, upper in enumerate(self.rules.upper):
            dice = (upper.face,) * DICE
            for five in self.rules.yahtzee.holds:
                for filled in ((), (BoxScore(upper.key, 0),)):
                    card = Card(self.rules.key, (BoxScore(self.rules.yahtzee.key, five), *filled))
                    care = self.bit[self.rules.yahtzee.key] | self.bit[upper.key] | self.fifty
                    extras[taken[taken & care == self.position(card) // self.shape[1]], :, index] = [
                        card.worth(dice, box) - box.score(dice) + card.extra_bonus(dice, box.key)
                        for box in self.boxes
                    ]
        for row in taken[taken <= self.full].tolist() if self.rules.joker == "forced" else ():
            open_boxes = {i: box for i, box in enumerate(self.boxes) if not row >> i & 1}
            choices = tuple(open_boxes.values())
            for index, box in open_boxes.items():
                for face in FACES:
                    if self.rules.bar(box, choices, face):
                        extras[row :: self.fifty, index, face - 1] = -np.inf
        if self.rules.joker == "highest":
            plain, highest = np.zeros_like(extras), np.full_like(extras, -np.inf)
            plain[taken] = -np.inf
            raised = np.array([[box.holds[-1]] for box in self.boxes]) - self.points[:, _FIVE_ALIKE]
            highest[taken] = extras[taken] - raised
            extras = np.concatenate([plain, highest], axis=1)
        return extras.reshape(self.shape[0], -1)
