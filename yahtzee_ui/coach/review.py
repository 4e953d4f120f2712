"""Grading one player's game."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ..rules import Card, rule_set
from .advice import expected_score
from .decisions import Decision, judge_turn

if TYPE_CHECKING:  # the Python API starts sooner without `game/`
    from ..game import Game


@dataclass(frozen=True)
class Review:
    """Where luck is known, `expected[0] + luck - given_up - spent` is the total."""

    expected: tuple[float, ...]  # the expected total before the first turn and after each
    decisions: tuple[Decision, ...]
    ungraded: tuple[int, ...]  # rounds without dice, or touched by a correction
    stopped_early: tuple[int, ...]  # rounds of real dice in which a roll left, if any was, was worth using
    luck: float | None  # what the rolls gave; known only where every roll is

    @property
    def given_up(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def spent(self) -> float:
        """The points of the mean that went on playing to win."""
        return sum(decision.spent for decision in self.decisions)


def review(game: "Game", seat: int, on_screen: bool) -> Review:
    """The last three turns are judged by chance of winning, against the rivals' cards as they stood."""
    cards = {each: Card(game.rules) for each in (seat, *(turn.seat for turn in game.turns))}
    expected = [expected_score(cards[seat])]
    decisions: list[Decision] = []
    ungraded, stopped_early = [], []
    luck = 0.0
    for index, turn in enumerate(game.turns):
        card = cards[turn.seat]
        cards[turn.seat] = card.with_entry(turn.entry)
        if turn.seat != seat:
            continue
        line_ups = [[cards[each] for each in seats] for seats in _line_ups(game, index)]
        judged, rivals = min(
            ((judge_turn(card, turn, on_screen, rivals), rivals) for rivals in line_ups),
            key=lambda pair: sum(decision.cost + decision.chance_cost for decision in pair[0]),
        )
        if not judged:
            ungraded.append(len(expected))
        elif not on_screen and not judge_turn(card, turn, True, rivals)[-1].best.box:
            stopped_early.append(len(expected))
        before = expected[-1]
        for decision in judged:
            luck += decision.most - before
            before = decision.chosen.expected
        decisions += judged
        expected.append(expected_score(cards[seat]))
    known = luck if on_screen and not ungraded else None
    return Review(tuple(expected), tuple(decisions), tuple(ungraded), tuple(stopped_early), known)


def _line_ups(game: "Game", index: int) -> list[tuple[int, ...]]:
    """The rivals that a turn may have had. A game does not say just when someone joined or retired."""
    earlier, later = ({turn.seat for turn in turns} for turns in (game.turns[:index], game.turns[index:]))
    stayed = {seat for seat in earlier if seat in later or game.is_full(seat)}
    guesses = (stayed, earlier, stayed | later, earlier | later)
    return list(dict.fromkeys(tuple(sorted(seats - {game.turns[index].seat})) for seats in guesses))


@lru_cache(256)
def given_up(game: "Game", seat: int, on_screen: bool) -> float | None:
    """The points that the review finds given up, or None if it can grade nothing."""
    if not rule_set(game.rules).has_coach or not any(turn.rolls for turn in game.turns_of(seat)):
        return None
    graded = review(game, seat, on_screen)
    return graded.given_up if graded.decisions else None
