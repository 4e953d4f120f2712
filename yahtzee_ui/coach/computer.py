"""The computer's choices. Below its best it errs as people do, and never by picking at random."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ..rules import Card, Dice, check_dice
from .advice import Choice, advise, choices_in
from .race import Race
from .solutions import solution


class Habits(NamedTuple):
    foresight: float  # how much later turns and the upper bonus count beside points now: 0 is sheer greed
    chases: float  # the share of turns in which it goes for a Yahtzee from any pair
    settles: float  # the share of turns in which it stops as soon as some box pays `GOOD_ENOUGH`


# Easy's foresight is just below 0: where points are equal, it gives up on the big boxes first.
HABITS = {"easy": Habits(-0.05, 0.85, 0.5), "fair": Habits(0.35, 0.15, 0.08)}
GOOD_ENOUGH = 10  # points
IN_HAND = 3  # Points in hand seem this much better than as many that are still to be rolled.


def computer_choice(level: str, race: Race, dice: Iterable[int], rolls_left: int, seed: str) -> Choice:
    """Choose a move for the first card of a race. The same arguments always give the same move.

    The seed and the round set the mood of a turn, so one seed can serve a whole game.
    """
    card = race.cards[0]
    faces = check_dice(dice, card.rule_set.dice)
    if level == "best":
        return choices_in(race, faces, rolls_left)[0]
    habits, mood = HABITS[level], Random(f"{seed}/{len(card.scores)}")
    choices = advise(card, faces, rolls_left)
    settles, chases = mood.random() < habits.settles, mood.random() < habits.chases
    if settles and max(card.options(faces).values()) >= GOOD_ENOUGH:
        choices = [choice for choice in choices if choice.box]
    if chases and (keep := _most_alike(card, faces)):
        choices = [choice for choice in choices if choice.keep == keep] or choices
    return _most_tempting(card, faces, choices, rolls_left, habits.foresight)


def _most_alike(card: Card, dice: Dice) -> Dice:
    """Return the largest group of dice alike, even out of a straight, if some box has a use for it."""
    count, face = max((dice.count(face), face) for face in dice)
    useful = any(box.alike or box.face == face for box in card.open_boxes if not card.barred(None, box))
    return (face,) * count if useful and count > 1 else ()


def _most_tempting(
    card: Card, dice: Dice, choices: list[Choice], rolls_left: int, foresight: float
) -> Choice:
    so_far, options, worth = card.total - card.totals.bonus, card.options(dice), {}
    for choice in choices:
        if choice.box:
            gain = options[choice.box] + card.extra_bonus(dice, choice.box)
            worth[choice] = gain + foresight * (choice.expected - so_far - gain) + (IN_HAND if gain else 0)
    if keeps := {choice.keep: choice for choice in choices if choice.keep is not None}:
        values = solution(card.rules).short_sighted(card, list(keeps), rolls_left, foresight)
        worth |= zip(keeps.values(), values, strict=True)
    return max(worth, key=worth.__getitem__)
