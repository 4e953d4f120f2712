"""Many games of Yahtzee, rolled die by die and played by the peer's table. It uses nothing of the coach."""

from itertools import combinations_with_replacement, product

import numpy as np

from tests.coach.peer import Peer

KEEPS = [keep for size in range(6) for keep in combinations_with_replacement(range(1, 7), size)]
ROLLS = KEEPS[-252:]
INDEX = {keep: index for index, keep in enumerate(KEEPS)}
# PARTS[roll]: its 32 keeps, all five first. AFTER[keep, throw]: the roll, for each of the 7776 throws.
PARTS = np.array(
    [
        [
            INDEX[tuple(face for face, kept in zip(roll, mask, strict=True) if kept)]
            for mask in product((1, 0), repeat=5)
        ]
        for roll in ROLLS
    ]
)
AFTER = np.array(
    [
        np.repeat(
            [INDEX[tuple(sorted(keep + new))] - 210 for new in product(range(1, 7), repeat=5 - len(keep))],
            6 ** len(keep),
        )
        for keep in KEEPS
    ],
    np.uint8,
)
ODDS = np.array([np.bincount(rolls, minlength=252) / 7776 for rolls in AFTER], np.float32)
ALIKE = np.array([roll[0] if roll[0] == roll[4] else 0 for roll in ROLLS])
JOKERS = np.array([0] * 8 + [25, 30, 40, 0, 0])
YAHTZEE = 11
REACHABLE = np.zeros((64, 64), bool)  # by filled upper boxes and their subtotal
for filled in range(64):
    subtotals = product(*(range(0, 6 * face, face) for face in range(1, 7) if filled >> face - 1 & 1))
    REACHABLE[filled, [min(sum(points), 63) for points in subtotals]] = True


class Simulation:
    def __init__(self):
        self.peer = peer = Peer("yahtzee")
        self.points = np.array(
            [[peer.variant.score(box, list(roll)) for roll in ROLLS] for box in peer.variant.categories]
        )
        armed, filled, upper = np.indices((2, 8192, 64))
        armed &= filled >> YAHTZEE
        upper *= REACHABLE[filled % 64, upper]  # the peer refuses to value a state that cannot occur
        arrays = filled.astype(np.uint32), upper.astype(np.uint16), armed.astype(bool)
        self.table = np.nan_to_num(peer.solver.state_values(*map(np.ravel, arrays))).reshape(2, 8192, 64)

    def totals(self, card, games, random):
        boxes = [self.peer.variant.categories.index(self.peer.names.get(box, box)) for box in card.points]
        start = bool(card.points.get("five_kind")), sum(1 << box for box in boxes), min(card.totals.upper, 63)
        states = np.full(games, np.ravel_multi_index(start, self.table.shape))
        totals = np.full(games, card.total)
        for _ in card.open_boxes:
            for some in np.array_split(states.argsort(), games // 1000):  # sorted, so that many share a state
                states[some], gains = self._turn(states[some], random)
                totals[some] += gains
        return totals

    def _turn(self, states, random):
        distinct, column = np.unique(states, return_inverse=True)
        one_left = ODDS @ self._stopping(distinct)
        two_left = ODDS @ one_left[PARTS].max(axis=1)
        rolls = AFTER[0, random.integers(7776, size=len(states))]
        games = np.arange(len(states))
        for values in (two_left, one_left):
            keeps = PARTS[rolls, values[PARTS[rolls], column[:, None]].argmax(axis=1)]
            rolls = AFTER[keeps, random.integers(7776, size=len(states))]
        after, gains, values = self._locking(states, np.arange(13)[:, None], rolls)
        boxes = values.argmax(axis=0)
        return after[boxes, games], gains[boxes, games]

    def _stopping(self, states):
        best = np.full((252, len(states)), -np.inf, np.float32)
        for box in range(13):  # rolls with the same points in it, and no five alike, are worked out once
            _, rolls, same = np.unique(self.points[box] * 7 + ALIKE, return_index=True, return_inverse=True)
            np.maximum(best, self._locking(states, box, rolls[:, None])[2].astype(np.float32)[same], out=best)
        return best

    def _locking(self, states, box, roll):
        """The next state, the points gained, and those with all that is still to come."""
        armed, filled, upper = np.unravel_index(states, self.table.shape)
        extra = (ALIKE[roll] > 0) & (filled >> YAHTZEE & 1 > 0)
        joker = extra & (filled << 1 >> ALIKE[roll] & 1 > 0)
        points = np.maximum(self.points[box, roll], JOKERS[box] * joker)
        new_upper = np.minimum(upper + points * (box < 6), 63)
        gain = points + 100 * extra * armed + 35 * ((upper < 63) & (new_upper == 63))
        after = ((armed | (box == YAHTZEE) & (points > 0)) * 8192 + (filled | 1 << box)) * 64 + new_upper
        return after, gain, np.where(filled >> box & 1, -np.inf, gain + self.table.take(after))
