"""Grading one player's game."""

from dataclasses import dataclass
from functools import lru_cache

from ..game import Game, Match
from ..rules import Card
from .advice import expected_score
from .decisions import Decision, is_known, judge_turn
from .race import Carried, race_of


@dataclass(frozen=True)
class Review:
    """A game's grades. Where luck is known, `expected[0] + luck - given_up - spent` is the total."""

    expected: tuple[float, ...]  # the expected total before the first turn and after each
    decisions: tuple[Decision, ...]
    ungraded: tuple[int, ...]  # rounds without dice, or touched by a correction
    stopped_early: tuple[int, ...]  # rounds of real dice where any roll that was left was worth using
    luck: float | None  # what the rolls gave; known only where every roll is

    @property
    def given_up(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def spent(self) -> float:
        """Return the expected points that were traded for a better chance of winning."""
        return sum(decision.spent for decision in self.decisions)


def reviewable(match: Match, game: int) -> list[int]:
    """Return the people whose finished card in this game has a turn that can be graded."""
    played = match.games[game]
    seats = [seat for seat in match.people_seats if seat in played.results and match.rule_set.has_coach]
    return [seat for seat in seats if any(map(is_known, played.turns_of(seat)))]


@lru_cache(256)
def review(game: Game, seat: int, carried: Carried = ()) -> Review:
    """Grade a seat's game. The last three turns go by the chance of beating the cards as they stood."""
    cards = {each: Card(game.rules) for each in (seat, *(turn.seat for turn in game.turns))}
    expected = [expected_score(cards[seat])]
    decisions: list[Decision] = []
    ungraded, stopped_early = [], []
    luck = 0.0
    for index, turn in enumerate(game.turns):
        card = cards[turn.seat]
        cards[turn.seat] = card.with_score(turn.score)
        if turn.seat != seat:
            continue
        # Of the rivals that they may have had, those count against whom their play looks best.
        line_ups = ({each: cards[each] for each in seats} for seats in _line_ups(game, index))
        races = [race_of({seat: card} | rivals, carried) for rivals in line_ups]
        judged, race = min(
            ((judge_turn(race, turn), race) for race in races),
            key=lambda pair: sum(decision.cost + decision.chance_cost for decision in pair[0]),
        )
        if not judged:
            ungraded.append(len(expected))
        elif not turn.on_screen and not judge_turn(race, turn, could_roll=True)[-1].best.box:
            stopped_early.append(len(expected))
        before = expected[-1]
        for decision in judged:
            luck += decision.most - before
            before = decision.chosen.expected
        decisions += judged
        expected.append(expected_score(cards[seat]))
    known = luck if not ungraded and all(turn.on_screen for turn in game.turns_of(seat)) else None
    return Review(tuple(expected), tuple(decisions), tuple(ungraded), tuple(stopped_early), known)


def _line_ups(game: Game, index: int) -> list[tuple[int, ...]]:
    """Return the rivals that a turn may have had. A game does not say just when someone joined or retired."""
    earlier, later = ({turn.seat for turn in turns} for turns in (game.turns[:index], game.turns[index:]))
    stayed = {seat for seat in earlier if seat in later or game.is_full(seat)}
    guesses = (stayed, earlier, stayed | later, earlier | later)
    return list(dict.fromkeys(tuple(sorted(seats - {game.turns[index].seat})) for seats in guesses))
