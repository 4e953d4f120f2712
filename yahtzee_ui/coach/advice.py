"""What best play does, and what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from ..rules import BoxScore, Card, Dice, Reason, Refused, check_dice
from .chances import check_cards, check_earlier, plays_to_win
from .race import Race
from .solutions import solution

SAME_CHANCE = 1e-11  # chances this close differ only by floating-point noise


@dataclass(frozen=True)
class Choice:
    """A choice either locks `box`, or keeps the dice in `keep` and throws the rest. The other is None."""

    box: str | None
    keep: Dice | None
    expected: float  # the mean final total, with play for the best mean from then on
    chance: float | None = None  # of winning; None without rivals
    points: int | None = None  # what is written in `box`


def expected_score(card: Card) -> float:
    """Return the mean final total of this card under best play, from the start of a turn."""
    return solution(card.rules).expected(card)


def advise(
    card: Card, dice: Iterable[int], rolls_left: int, rivals: Iterable[Card] = (), earlier: Iterable[int] = ()
) -> list[Choice]:
    """Return every choice with these dice and so many rolls left, best first. A full card has none.

    With `rivals`, who are at the start of a turn and play for the best mean, each choice has its chance of
    winning. In the card's last three turns that is exact, and best means the best chance.
    `earlier` holds the points from earlier games: the card's, its rivals', then those of anyone sitting out.
    """
    _, *others = check_cards([card, *rivals] if isinstance(rivals, Iterable) else ())
    leads = check_earlier(earlier, 1 + len(others))
    faces = check_dice(dice, card.rule_set.dice)
    if rolls_left not in range(card.rule_set.rolls) or isinstance(rolls_left, float):
        raise Refused(Reason.BAD_ROLLS_LEFT)
    choices = _by_mean(card, faces, rolls_left)
    if not choices or len(leads) < 2:
        return choices
    from .contest import contest

    turn = contest(card, tuple(others), leads)
    gains = {box: points + card.extra_bonus(faces, box) for box, points in card.options(faces).items()}

    def chance(choice: Choice) -> float:
        if choice.box:
            return turn.locking(choice.box, gains[choice.box])
        return turn.keeping(choice.keep or (), rolls_left)

    choices = [replace(choice, chance=chance(choice)) for choice in choices]
    return _by_chance(choices) if plays_to_win(card) else choices


def choices_in(race: Race, dice: Dice, rolls_left: int) -> list[Choice]:
    """Rank the choices of a race's first card by their mean, or in its last turns by their chance."""
    card, *rivals = race.cards
    if not plays_to_win(card):
        return advise(card, dice, rolls_left)
    choices = advise(card, dice, rolls_left, rivals, race.earlier)
    if len(card.open_boxes) == 1 and choices[-1].chance != 1:  # a last box that wins is simply taken
        choices.sort(key=lambda choice: not (choice.box and choice.chance == 1))
    return choices


def _by_mean(card: Card, dice: Dice, rolls_left: int) -> list[Choice]:
    solved = solution(card.rules)
    choices = []
    for box, points in card.options(dice).items():
        after = card.with_score(BoxScore(box, points, card.extra_bonus(dice, box)))
        choices.append(Choice(box, None, solved.expected(after), points=points))
    if choices and rolls_left:
        keeps = sorted({keep for size in range(len(dice)) for keep in combinations(sorted(dice), size)})
        values = solved.keeping(card, keeps, rolls_left)
        choices += [Choice(None, keep, value) for keep, value in zip(keeps, values, strict=True)]
    # The margin keeps a box ahead of a rethrow that is better only by floating-point noise.
    return sorted(choices, key=lambda choice: -choice.expected + (1e-4 if choice.keep is not None else 0))


def _by_chance(choices: list[Choice]) -> list[Choice]:
    """Sort by chance. Choices that differ only by rounding get the same chance, and keep their order."""
    ranked: list[Choice] = []
    while choices:
        top = max(choice.chance or 0.0 for choice in choices)
        same = 1.0 if top > 1 - SAME_CHANCE else top
        ranked += [
            replace(each, chance=same) for each in choices if (each.chance or 0.0) >= top - SAME_CHANCE
        ]
        choices = [each for each in choices if (each.chance or 0.0) < top - SAME_CHANCE]
    return ranked
