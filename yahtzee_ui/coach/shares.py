"""From the odds of each card's final total to its share of the win."""

from collections.abc import Sequence

import numpy as np

from .keeps import Values

SLIM = 1e-9  # the least chance of a card that can win, so that its rival's does not round to 1


def shifted(spreads: Sequence[Values], leads: Sequence[int]) -> list[Values]:
    """Add each lead to the odds of its totals. A lead without a spread is a total that is sure."""
    odds = [*spreads, *[np.ones(1)] * (len(leads) - len(spreads))]
    return [np.pad(each, (lead, 0)) for each, lead in zip(odds, leads, strict=True)]


def shares(spreads: Sequence[Values]) -> list[float]:
    """Return each card's chance of the highest total. Cards that tie share the win."""
    found = []
    for index, odds in enumerate(spreads):
        by_total = winning([*spreads[:index], *spreads[index + 1 :]])
        chance = float((odds * by_total.take(np.arange(len(odds)), mode="clip")).sum())
        found.append(chance and max(chance, SLIM))
    return [chance / sum(found) for chance in found]


def winning(rivals: Sequence[Values]) -> Values:
    """Return each final total's share of the win against the rivals. The last stands for all higher."""
    size = max(map(len, rivals), default=0) + 1
    # Column k holds the odds that k rivals are level with that total, and none is above it.
    level = np.zeros((size, len(rivals) + 1))
    level[:, 0] = 1
    for odds in rivals:
        at, below = np.zeros((size, 1)), np.ones((size, 1))
        at[: len(odds), 0] = odds
        below[: len(odds), 0] = np.concatenate([[0], odds.cumsum()[:-1]])
        level = level * below + np.roll(level, 1, axis=1) * at
    share: Values = (level / np.arange(1, len(rivals) + 2)).sum(axis=1)
    return np.minimum(share, 1)
