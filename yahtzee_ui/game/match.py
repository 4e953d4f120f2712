"""The facts of a match: who plays, and what each turn was."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple

from ..rules import Card, Dice, Entry, Reason, Refused, RuleSet, Totals, rule_set
from .hand import Hand, Roll
from .names import MOST_PLAYERS, clean_names

Way = Literal["real", "screen", "scores"]  # how turns are entered

WAYS: tuple[Way, ...] = ("real", "screen", "scores")
LENGTHS = (1, 3)


class Seat(NamedTuple):
    name: str  # empty for someone who plays alone and gave none
    retired: bool = False


@dataclass(frozen=True)
class Turn:
    seat: int
    box: str
    points: int
    bonus: int = 0
    rolls: tuple[Roll, ...] = ()  # empty if only the score was entered
    corrected: bool = False
    doubtful: bool = False  # after a correction, its points no longer follow from its dice

    @property
    def dice(self) -> Dice | None:
        return self.rolls[-1].dice if self.rolls else None

    @property
    def entry(self) -> Entry:
        return Entry(self.box, self.points, self.bonus)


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
        return self._turns_by_seat[seat]

    def card(self, seat: int) -> Card:
        if seat not in self._cards:
            self._cards[seat] = Card(self.rules, tuple(turn.entry for turn in self.turns_of(seat)))
        return self._cards[seat]

    def totals(self, seat: int) -> Totals:
        return self.end.totals[seat] if self.end else self.card(seat).totals

    def is_full(self, seat: int) -> bool:
        return len(self.turns_of(seat)) == rule_set(self.rules).rounds

    @property
    def finished(self) -> bool:
        return self.end is not None and not self.end.stopped

    @property
    def results(self) -> dict[int, int]:
        """The totals that count, by seat: those of full cards in a finished game."""
        if self.end is None or self.end.stopped:
            return {}
        return {seat: totals.total for seat, totals in enumerate(self.end.totals) if self.is_full(seat)}


class Waiting(NamedTuple):
    """On-screen dice whose turn was interrupted. They come back with it, so nobody rolls afresh."""

    game: int
    seat: int
    round: int
    hand: Hand


@dataclass(frozen=True)
class Match:
    id: str
    rules: str
    way: Way
    length: int
    seats: tuple[Seat, ...]
    played: datetime  # when a box last changed
    games: tuple[Game, ...]  # those begun so far; the last is in play
    seat: int = 0  # whose turn it is
    hand: Hand = field(default_factory=Hand)
    waiting: tuple[Waiting, ...] = ()
    coach: bool = False
    revision: int = 0  # rises with every action, so that the newer of two copies is known

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def playing(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if not seat.retired]

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def game_index(self) -> int:
        return len(self.games) - 1

    @property
    def card(self) -> Card:
        """The card in play."""
        return self.game.card(self.seat)

    @property
    def round(self) -> int:
        return min(len(self.game.turns_of(self.seat)) + 1, self.rule_set.rounds)

    @property
    def position(self) -> tuple[int, int, int]:
        """The game, seat and round of the turn in play."""
        return self.game_index, self.seat, self.round

    @property
    def last_turn(self) -> Turn | None:
        return next((game.turns[-1] for game in reversed(self.games) if game.turns), None)

    @property
    def over(self) -> bool:
        return len(self.games) == self.length and self.game.end is not None

    @property
    def in_progress(self) -> bool:
        return not self.over and (self.last_turn is not None or self.hand != Hand())

    @property
    def in_first_round(self) -> bool:
        game = self.games[0]
        return game.end is None and not all(game.turns_of(seat) for seat in self.playing)

    @property
    def results(self) -> dict[int, int]:
        """Each seat's sum of finished games. A seat that finished none is left out."""
        sums: dict[int, int] = {}
        for game in self.games:
            for seat, total in game.results.items():
                sums[seat] = sums.get(seat, 0) + total
        return sums


def new_match(
    now: datetime, names: Sequence[str] = ("",), rules: str = "yahtzee", length: int = 3, way: str = "real"
) -> Match:
    """An empty match, or `Refused` if any choice is not on offer."""
    rule_set(rules)
    if length not in LENGTHS:
        raise Refused(Reason.BAD_LENGTH, length)
    if way not in WAYS:
        raise Refused(Reason.BAD_WAY, way)
    seats = tuple(map(Seat, clean_names(names)))
    return Match(uuid.uuid4().hex, rules, way, length, seats, now, (Game(rules),))


def places(results: dict[int, int]) -> dict[int, int]:
    """Each seat's place, best first. Ties share a place."""
    order = sorted(results, key=lambda seat: (-results[seat], seat))
    return {seat: 1 + sum(total > results[seat] for total in results.values()) for seat in order}
