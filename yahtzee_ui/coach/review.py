"""Grading one player's finished game. Only what is known is judged."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..game import Game, Turn, Way
from ..rules import Card, Dice
from .advice import Choice, advise, expected_score


@dataclass(frozen=True)
class Decision:
    round: int
    roll: int
    dice: Dice
    chosen: Choice
    best: Choice

    @property
    def cost(self) -> float:
        return max(self.best.expected - self.chosen.expected, 0.0)


@dataclass(frozen=True)
class Review:
    expected: tuple[float, ...]  # the expected total before the first turn and after each
    decisions: tuple[Decision, ...]
    ungraded: tuple[int, ...]  # rounds without dice, or touched by a correction
    luck: float | None  # what the rolls gave; known only where every roll is

    @property
    def given_up(self) -> float:
        return sum(decision.cost for decision in self.decisions)


def review(game: Game, seat: int, way: Way) -> Review:
    card = Card(game.rules)
    expected = [expected_score(card)]
    decisions: list[Decision] = []
    ungraded = []
    luck = 0.0
    for round_, turn in enumerate(game.turns_of(seat), 1):
        if turn.dice is None or turn.corrected or turn.doubtful or turn.box not in card.options(turn.dice):
            ungraded.append(round_)
        else:
            before = expected[-1]
            for decision in _decisions(card, turn, round_, all_seen=way == "screen"):
                luck += decision.best.expected - before
                before = decision.chosen.expected
                decisions.append(decision)
        card = card.with_entry(turn.entry)
        expected.append(expected_score(card))
    whole = way == "screen" and not ungraded
    return Review(tuple(expected), tuple(decisions), tuple(ungraded), luck if whole else None)


def _decisions(card: Card, turn: Turn, round_: int, all_seen: bool) -> Iterator[Decision]:
    for number, (dice, _) in enumerate(turn.rolls, 1):
        last = number == len(turn.rolls)
        box, keep = (turn.box, None) if last else (None, turn.rolls[number].kept)
        if box is None and keep is None:
            continue
        # Real dice may have been thrown more often than they were keyed, so stopping is never blamed.
        rolls_left = 0 if last and not all_seen else card.rule_set.rolls - number
        choices = advise(card, dice, rolls_left)
        # A restored file may claim a keep that the roll before did not offer.
        if chosen := next((choice for choice in choices if (choice.box, choice.keep) == (box, keep)), None):
            yield Decision(round_, number, dice, chosen, choices[0])
