"""What the coach knows about the turn in play."""

from dataclasses import dataclass

from .. import coach
from ..coach import Choice
from ..game import Hand, Match


@dataclass(frozen=True)
class Hints:
    expected: tuple[int, ...]  # each seat's final total
    choices: tuple[Choice, ...] = ()  # best first; none without dice
    keep: frozenset[int] = frozenset()  # indexes of the dice to keep

    @property
    def box(self) -> str | None:
        """The best box for stopping now."""
        return next((choice.box for choice in self.choices if choice.box), None)


def hints_of(match: Match) -> Hints | None:
    """None while the coach is off, or has not yet solved the rule set."""
    if not match.coaching or match.game.end or not coach.is_solved(match.rules):
        return None
    expected = [round(coach.expected_score(match.game.card(seat))) for seat in range(len(match.seats))]
    hand = match.hand
    if not hand.rolls or hand.keyed:
        return Hints(tuple(expected))
    # The advice stays while dice go into the cup: that is when it is followed.
    choices = coach.advise(match.card, hand.rolls[-1].dice, match.rolls_left)
    expected[match.seat] = round(choices[0].expected)
    return Hints(tuple(expected), tuple(choices), _indexes_of(choices[0], hand))


def _indexes_of(choice: Choice, hand: Hand) -> frozenset[int]:
    """Of two dice with one face, mark the one that the player is already keeping."""
    wanted = list(choice.keep or ())
    indexes = set()
    for index in sorted(
        range(len(hand.rolls[-1].dice)), key=lambda index: (index in hand.cup, index not in hand.held)
    ):
        if (face := hand.rolls[-1].dice[index]) in wanted:
            wanted.remove(face)
            indexes.add(index)
    return frozenset(indexes)
