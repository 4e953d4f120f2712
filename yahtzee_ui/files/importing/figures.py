"""Numbers that were worked out from games, such as sums and averages, and have no label that says so."""

from collections.abc import Iterable, Sequence
from operator import add, sub
from statistics import fmean

from ...game import name_key
from ...game.names import MOST_PLAYERS

_MOST_WINS = 50  # A row of smaller numbers is likelier a count of wins than a game.


class Tally:
    """The totals of a block's rows so far, column by column. A blank counts as 0."""

    def __init__(self, columns: int) -> None:
        self._sums, self._counts, self._bests = [0.0] * columns, [0] * columns, [0.0] * columns
        # How many rows there were when the sums had each hash. The sums themselves could fill the memory.
        self._rows_at: dict[int, int] = {}

    def add(self, row: list[float]) -> None:
        self._rows_at.setdefault(hash(tuple(self._sums)), len(self._rows_at))
        self._sums = list(map(add, self._sums, row))
        self._counts = list(map(add, self._counts, map(bool, row)))
        self._bests = list(map(max, self._bests, row))

    def is_sum_of_all(self, row: list[float]) -> bool:
        return row == self._sums and max(self._counts, default=0) > 1

    def may_be_figures(self, row: list[float], is_like_a_game: bool) -> bool:
        """Say whether the row could follow from those above.

        One that `is_like_a_game`, as a dated one is, has to be the exact sum of several of the last rows.
        """
        if sum(map(bool, row)) < 2:
            return False
        # If it is the sum of the last few rows, taking it off gives the sums as they were before those.
        rows, sums_before = len(self._rows_at), tuple(map(sub, self._sums, row))
        rows_summed = rows - self._rows_at.get(hash(sums_before), rows)
        if is_like_a_game:
            return rows_summed > 1
        filled = [at for at, number in enumerate(row) if number]
        are_means = all(abs(row[at] * self._counts[at] - self._sums[at]) < self._counts[at] for at in filled)
        are_bests = all(row[at] == self._bests[at] for at in filled)
        return rows_summed > 0 or (rows > 1 and (are_means or are_bests or max(row) < _MOST_WINS))


def figures_among(games: Iterable[Sequence[tuple[str, int]]]) -> set[str]:
    """Return the keys of the names, such as "Both", whose every total follows from its game's others."""
    fit, misfit = set[str](), set[str]()
    for scores in games:
        whole, before = sum(total for _, total in scores), list[int]()
        for name, total in scores[: 3 * MOST_PLAYERS]:
            figures: list[float] = [whole - total] if len(scores) > 2 else []
            if len(before) > 1:
                figures += sum(before), max(before), min(before), max(before) - min(before), fmean(before)
            if any(abs(total - figure) < 1 for figure in figures):
                fit.add(name_key(name))
                continue
            if before != [total]:  # A tie between the first two could be a game's, or a sum of one.
                misfit.add(name_key(name))
            before.append(total)
    return fit - misfit
