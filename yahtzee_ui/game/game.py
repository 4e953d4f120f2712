"""The facts of one game: what each turn was, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ..rules import BoxScore, Card, Dice, Totals, rule_set
from .hand import Roll
from .names import MOST_PLAYERS


@dataclass(frozen=True)
class Turn:
    seat: int
    box: str
    points: int
    extra_bonus: int = 0
    rolls: tuple[Roll, ...] = ()  # empty if only the score was entered
    corrected: bool = False
    doubtful: bool = False  # after a correction, its points no longer follow from its dice
    saved_rolls: int = 0  # what it added to its player's saved rolls, or took from them

    @property
    def dice(self) -> Dice | None:
        return self.rolls[-1].dice if self.rolls else None

    @property
    def on_screen(self) -> bool:
        return bool(self.rolls) and self.rolls[0].on_screen

    @property
    def score(self) -> BoxScore:
        return BoxScore(self.box, self.points, self.extra_bonus)


class End(NamedTuple):
    at: datetime  # with the offset of the player's own clock
    totals: tuple[Totals, ...]  # by seat; kept so that a later change of the rules cannot alter them
    stopped: bool = False


@dataclass(frozen=True)
class Game:
    rules: str
    turns: tuple[Turn, ...] = ()
    end: End | None = None
    coached: bool = False

    @cached_property
    def _turns_by_seat(self) -> list[list[Turn]]:
        by_seat: list[list[Turn]] = [[] for _ in range(MOST_PLAYERS)]
        for turn in self.turns:
            by_seat[turn.seat].append(turn)
        return by_seat

    @cached_property
    def _cards(self) -> dict[int, Card]:
        return {}

    def turns_of(self, seat: int) -> Sequence[Turn]:
        return self._turns_by_seat[seat] if self.turns else []

    def card(self, seat: int) -> Card:
        if seat not in self._cards:
            self._cards[seat] = Card(self.rules, tuple(turn.score for turn in self.turns_of(seat)))
        return self._cards[seat]

    def totals(self, seat: int) -> Totals:
        return self.end.totals[seat] if self.end else self.card(seat).totals

    def column_totals(self, seat: int) -> tuple[Totals, ...]:
        """Return each column's totals. A card of one column keeps those that were saved at the end."""
        columns = self.card(seat).column_totals
        return columns if len(columns) > 1 else (self.totals(seat),)

    def saved_rolls(self, seat: int) -> int:
        """Count a seat's saved rolls. The count is kept within what is possible, even after a correction."""
        rules, saved = rule_set(self.rules), 0
        for number, turn in enumerate(self.turns_of(seat) if rules.saves_rolls else (), 1):
            saved = min(max(saved + turn.saved_rolls, 0), (rules.rolls - 1) * number)
        return saved

    def most_saved_rolls(self, seat: int) -> int:
        return (rule_set(self.rules).rolls - 1) * len(self.turns_of(seat))

    def is_full(self, seat: int) -> bool:
        return len(self.turns_of(seat)) == rule_set(self.rules).rounds

    @property
    def finished(self) -> bool:
        return self.end is not None and not self.end.stopped

    @property
    def is_result(self) -> bool:
        """Say whether the game was played elsewhere, so that only its totals are known."""
        return self.finished and not self.turns

    @property
    def results(self) -> dict[int, int]:
        """Return the totals that count, by seat: those of full cards in a finished game."""
        if self.end is None or self.end.stopped:
            return {}
        ended = enumerate(self.end.totals)
        return {seat: totals.total for seat, totals in ended if self.is_result or self.is_full(seat)}
