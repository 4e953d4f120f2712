"""One solved rule set: read from the cache folder, or solved and kept there."""

import contextlib
import hashlib
import os
import zipfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
import platformdirs

from ..rules import Card, Dice, RuleSet
from .keeps import ROW, Values, means, with_a_rethrow
from .scoring import Scoring
from .solver import solve

LAYOUT = 1  # raise when the table's meaning changes, so that cached ones are solved again


class Solution:
    def __init__(self, rules: RuleSet, report: Callable[[float], None]) -> None:
        self.scoring = Scoring(rules)
        path = platformdirs.user_cache_path("yahtzee-ui", appauthor=False) / f"{rules.key}.npz"
        fingerprint = _fingerprint(self.scoring)
        table = _read(path, fingerprint)
        if table is None:
            table = solve(self.scoring, report)
            _write(path, fingerprint, table)
        self.table = table
        self._keeps = lru_cache(256)(self._work_out_keeps)

    def expected(self, card: Card) -> float:
        """The final total, from the start of a turn."""
        return _banked(card) + float(self.table[self.scoring.position(card)])

    def keeping(self, card: Card, keeps: list[Dice], rolls_left: int) -> list[float]:
        """The final total after each of these keeps."""
        levels = self._keeps(*self.scoring.position(card))[rolls_left - 1]
        return [_banked(card) + float(levels[len(keep)][ROW[keep], 0]) for keep in keeps]

    def _work_out_keeps(self, row: int, upper: int) -> list[list[Values]]:
        rolls = self.scoring.stopping(self.table, np.array([row]), np.array([upper]))
        by_rolls_left = [means(rolls)]
        for _ in range(self.scoring.rules.rolls - 2):
            rolls = with_a_rethrow(rolls.copy())
            by_rolls_left.append(means(rolls))
        return by_rolls_left


def _banked(card: Card) -> int:
    """The table holds the upper bonus, so it must not be counted twice."""
    return card.total - card.totals.bonus


def _fingerprint(scoring: Scoring) -> str:
    rules = scoring.rules
    digest = hashlib.sha256(repr((LAYOUT, list(rules.boxes), rules.bonus, rules.bonus_at)).encode())
    digest.update(scoring.points.tobytes())
    digest.update(scoring.extras.tobytes())
    return digest.hexdigest()


def _read(path: Path, fingerprint: str) -> Values | None:
    try:
        with zipfile.ZipFile(path) as cached, cached.open(f"{fingerprint}.npy") as member:
            table: Values = np.lib.format.read_array(member)
            member.read()  # the checksum is tested at the end of the member
            return table
    except Exception:  # missing, outdated or damaged in any way: the remedy is the same
        return None


def _write(path: Path, fingerprint: str, table: Values) -> None:
    partial = path.with_suffix(f".{os.getpid()}.tmp")
    with contextlib.suppress(OSError):  # without a cache, the next start solves again
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with zipfile.ZipFile(partial, "w") as cached, cached.open(f"{fingerprint}.npy", "w") as member:
                np.lib.format.write_array(member, table)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
