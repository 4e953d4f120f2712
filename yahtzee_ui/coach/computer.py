"""The computer's choices. Below its best it errs as people do, and never by picking at random."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple

from ..rules import Card, Dice, check_dice
from .advice import Choice, advise
from .chances import plays_to_win
from .solutions import solution

Level = Literal["easy", "fair", "best"]
LEVELS: tuple[Level, ...] = ("easy", "fair", "best")


class Habits(NamedTuple):
    foresight: float  # how much later turns and the upper bonus count beside points now: 0 is sheer greed
    chases: float  # the share of turns in which it goes for a Yahtzee from any pair
    settles: float  # the share of turns in which it does not count on a roll after the next


HABITS = {"easy": Habits(0.1, 0.3, 0.5), "fair": Habits(0.55, 0.15, 0.5)}


def computer_choice(
    level: str, card: Card, dice: Iterable[int], rolls_left: int, rivals: Sequence[Card], seed: str
) -> Choice:
    """One of the choices of `advise`, for a card with an open box. The same arguments give the same one.

    The seed and the round set the mood of a turn, so one seed can serve a whole game.
    """
    if level == "best":
        return advise(card, dice, rolls_left, rivals if plays_to_win(card) else ())[0]
    habits, mood = HABITS[level], Random(f"{seed}/{len(card.entries)}")
    faces = check_dice(dice, card.rule_set.dice)
    choices = advise(card, faces, rolls_left)
    if mood.random() < habits.chases and (chase := _chase(card, faces, choices)):
        return chase
    rolls_seen = min(rolls_left, 1) if mood.random() < habits.settles else rolls_left
    return _most_tempting(card, faces, choices, rolls_seen, habits.foresight)


def _chase(card: Card, dice: Dice, choices: list[Choice]) -> Choice | None:
    """Keep the most dice alike, even out of a full house or a straight, while the Yahtzee box can be had."""
    count, face = max((dice.count(face), face) for face in dice)
    yahtzee = card.rule_set.yahtzee
    if count < 2 or yahtzee not in card.open_boxes or card.barred(None, yahtzee):
        return None
    return next((choice for choice in choices if choice.keep == (face,) * count), None)


def _most_tempting(
    card: Card, dice: Dice, choices: list[Choice], rolls_left: int, foresight: float
) -> Choice:
    so_far, options, worth = card.total - card.totals.bonus, card.options(dice), {}
    for choice in choices:
        if choice.box:
            gain = options[choice.box] + card.extra_bonus(dice, choice.box)
            # The margin keeps a box ahead of a rethrow that is better only by floating-point noise.
            worth[choice] = gain + foresight * (choice.expected - so_far - gain) + 1e-3
    if keeps := {choice.keep: choice for choice in choices if choice.keep is not None}:
        values = solution(card.rules).short_sighted(card, list(keeps), rolls_left, foresight)
        worth |= zip(keeps.values(), values, strict=True)
    return max(worth, key=worth.__getitem__)
