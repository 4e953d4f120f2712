"""Judging one decision, or one turn. Only what is known is judged."""

from dataclasses import dataclass, replace
from itertools import pairwise

from ..game import Turn
from ..rules import Dice
from .advice import Choice, choices_in
from .race import Race

WORTH_A_MENTION, CHANCE_WORTH_A_MENTION = 0.05, 0.005  # anything less would be shown as 0


@dataclass(frozen=True)
class Decision:
    round: int
    dice: Dice
    chosen: Choice
    best: Choice
    most: float  # the best mean on offer; above `best.expected` only where `best` plays to win
    rolls_left: int = 0
    on_screen: bool = False  # if so, the rolls that were left are known for sure

    @property
    def by_chance(self) -> bool:
        """Say whether the decision was judged by the chance of winning."""
        return self.best.chance is not None

    @property
    def chance_cost(self) -> float:
        """Return the chance of winning given up, from 0 to 1. It may be all that a mistake cost."""
        return (self.best.chance or 0.0) - (self.chosen.chance or 0.0)

    @property
    def cost(self) -> float:
        """Return the points given up, compared with the best choice."""
        return max(self.best.expected - self.chosen.expected, 0.0)

    @property
    def costs_chance(self) -> bool:
        return self.chance_cost >= CHANCE_WORTH_A_MENTION

    @property
    def is_mistake(self) -> bool:
        return self.cost >= WORTH_A_MENTION or self.costs_chance

    @property
    def spent(self) -> float:
        """Return the expected points that were traded for a better chance, which is no mistake."""
        return self.most - max(self.best.expected, self.chosen.expected) if self.by_chance else 0.0


def judge(race: Race, dice: Dice, rolls_left: int, move: str | Dice) -> Decision | None:
    """Grade the box that the race's first card locked, or the dice kept. An illegal move gives None."""
    card, choices = race.cards[0], choices_in(race, dice, rolls_left)
    made = (move, None) if isinstance(move, str) else (None, tuple(sorted(move)))
    chosen = next((choice for choice in choices if (choice.box, choice.keep) == made), None)
    if chosen is None:
        return None
    most = max(choice.expected for choice in choices)
    return Decision(len(card.scores) + 1, dice, chosen, choices[0], most, rolls_left)


def is_known(turn: Turn) -> bool:
    """Say whether a turn has dice, and no correction has touched it."""
    return bool(turn.rolls) and not turn.corrected and not turn.doubtful


def judge_turn(race: Race, turn: Turn, could_roll: bool = False) -> tuple[Decision, ...]:
    """Return the known decisions of a turn played on the race's first card.

    Real dice may have been thrown more often than they were keyed, so only `could_roll` blames stopping.
    """
    card = race.cards[0]
    if not turn.dice or not is_known(turn) or turn.box not in card.options(turn.dice):
        return ()
    rolls = card.rule_set.rolls
    # A restored file may claim a keep that the roll before did not offer, or a roll too many.
    keeps = [
        judge(race, roll.dice, rolls - number, following.kept)
        for number, (roll, following) in enumerate(pairwise(turn.rolls[:rolls]), 1)
        if following.kept is not None
    ]
    left = max(rolls - len(turn.rolls), 0) if turn.on_screen or could_roll else 0
    box = judge(race, turn.dice, left, turn.box)
    return tuple(filter(None, [*keeps, box and replace(box, on_screen=turn.on_screen)]))
