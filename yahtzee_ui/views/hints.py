"""What the coach knows about the turn in play, and everyone's chances."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from .. import coach
from ..coach import Choice, Decision, Goal
from ..game import Game, Match
from ..text.language import whole_percent

T = TypeVar("T")


class Think(Protocol):
    """A call gives what a slow job returns, or None until that is known."""

    def __call__(self, job: Callable[..., T], *args: Hashable) -> T | None: ...


@dataclass(frozen=True)
class Hints:
    """`box`, `dice` and `roll` are the marks. Each means "tap this", and only one kind shows at a time."""

    expected: tuple[int, ...]  # each seat's final total
    choices: tuple[Choice, ...] = ()  # best first; none without dice
    goal: Goal | None = None
    to_win: bool = False  # it plays for the best chance, not the best mean, in a game that is still open
    box: str | None = None
    dice: tuple[int, ...] = ()
    roll: bool = False
    verdict: Decision | None = None  # on the last choice, where the coach speaks afterwards


def hints_of(match: Match, think: Think) -> Hints | None:
    """Ask the coach about the turn. Return None while it is off, or has not yet solved the rule set."""
    if not match.coaching or match.game.end or not coach.is_solved(match.rules):
        return None
    expected = [round(coach.expected_score(match.game.card(seat))) for seat in range(len(match.seats))]
    card, hand = match.card, match.hand
    if match.aids.coach == "after":
        return Hints(tuple(expected), verdict=verdict_of(match, think))
    if match.computer:
        return Hints(tuple(expected))
    race = coach.race_at(match, [match.seat])
    racing = coach.plays_to_win(card) and len(race.seats) > 1
    hints = Hints(tuple(expected), to_win=racing and 0 < (_win_chances(match, think)[match.seat] or 0) < 1)
    if not hand.rolls or hand.keyed:
        return replace(hints, roll=match.on_screen)
    # The advice stays while dice go into the cup: that is when it is followed.
    question = race, hand.rolls[-1].dice, match.rolls_left
    choices = think(coach.choices_in, *question) if racing else coach.choices_in(*question)
    if not choices:
        return hints
    best = choices[0]
    expected[match.seat] = round(best.expected)
    hints = replace(hints, expected=tuple(expected), choices=tuple(choices))
    if best.keep is None:
        return replace(hints, dice=hand.cup) if hand.cup else replace(hints, box=best.box)
    dice = tuple(hand.taps_to_keep(best.keep, match.on_screen))
    goal = coach.goal(card, hand.rolls[-1].dice, best, match.rolls_left)
    return replace(hints, goal=goal, dice=dice, roll=match.on_screen and not dice)


def chances_of(
    match: Match, record: int | None, hints: Hints | None, think: Think
) -> dict[int, float | None]:
    """Return each seat's chance, as the turn began, of winning, or alone of beating `record`.

    Each is None while it is being worked out. Those of two players follow the dice once the coach has
    weighed them, so that the screen does not give two figures for one win.
    """
    if not match.aids.chances or not match.rule_set.has_coach or match.game.end:
        return {}
    if match.solo:
        return {} if record is None else {0: think(coach.chance_to_beat, match.card, record)}
    chances = _win_chances(match, think)
    if len(chances) == 2 and hints and hints.choices and (own := hints.choices[0].chance) is not None:
        return _rounded({seat: own if seat == match.seat else 1 - own for seat in chances})
    return chances


def whole_percents(chances: Mapping[int, float]) -> dict[int, int]:
    """Round each seat's chance so that they sum to 100. Only what is sure is 0 or 100."""
    shown = {seat: whole_percent(chance) for seat, chance in chances.items()}
    while over := sum(shown.values()) - 100:
        step = -1 if over > 0 else 1
        free = [seat for seat, percent in shown.items() if percent and 0 < percent + step < 100]
        shown[max(free, key=lambda seat: step * (100 * chances[seat] - shown[seat]))] += step
    return shown


def _win_chances(match: Match, think: Think) -> dict[int, float | None]:
    race = coach.race_at(match)
    if not (chances := think(coach.win_chances, race.cards, race.earlier)):
        return dict.fromkeys(race.seats)
    return _rounded(dict(zip(race.seats, chances, strict=True)))


def _rounded(chances: Mapping[int, float]) -> dict[int, float | None]:
    return {seat: percent / 100 for seat, percent in whole_percents(chances).items()}


def last_turn_of_a_person(match: Match) -> int | None:
    """Return the index of the last turn in this game that was not the computer's."""
    return max(
        (n for n, turn in enumerate(match.game.turns) if turn.seat in match.people_seats), default=None
    )


def verdict_of(match: Match, think: Think) -> Decision | None:
    """Judge the dice just kept, or before the next roll the box that a person took last."""
    rolls, game = match.hand.rolls, match.game
    if rolls and not match.computer:
        if (kept := rolls[-1].kept) is None:
            return None
        return think(
            coach.judge, coach.race_at(match, [match.seat]), rolls[-2].dice, match.rolls_left + 1, kept
        )
    if (index := last_turn_of_a_person(match)) is None:
        return None
    turn = game.turns[index]
    race = coach.race_at(match, [turn.seat], Game(game.rules, game.turns[:index]))
    # With real dice the box is judged first, since the rolls left are not known for sure.
    for could_roll in dict.fromkeys([turn.on_screen, True]):
        judged = think(coach.judge_turn, race, turn, could_roll)
        if not judged or judged[-1].is_mistake:
            break
    return judged[-1] if judged else None
