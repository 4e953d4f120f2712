"""The match that an import stores: a result, or games with their cards."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from ...game import Game, Match, Seat, Turn
from ...game.game import End
from ...rules import Card, Totals
from .changes import Found


def match_of(games: Sequence[Found], now: datetime) -> Match:
    """Only our own export gives a match several games. One that it lacks counts as stopped at once."""
    last, by_number = games[-1].result, {int(each.key[-1]): each for each in games}
    match = last.as_match(games[0].key[:-2], now)
    if not any(each.game.cards for each in games) and set(by_number) == {1}:
        return match
    seats: dict[str, Seat] = {}
    for number, each in sorted(by_number.items(), reverse=True):
        present = {seat.person: seat._replace(first_game=number - 1) for seat, _ in each.result.scores}
        seats = present | seats | present
    played, empty = [], Card(last.rules)
    for number in range(1, 4 if max(by_number) > 1 else 2):
        if not (found := by_number.get(number)):
            played.append(Game(last.rules, end=End(last.at, (empty.totals,) * len(seats), stopped=True)))
            continue
        totals = {seat.person: total for seat, total in found.result.scores}
        of = dict(zip(totals, found.game.cards, strict=False))
        cards = [of.get(person, empty) for person in seats]
        rounds = zip_longest(*(card.scores for card in cards))
        turns = tuple(Turn(seat, *score) for round_ in rounds for seat, score in enumerate(round_) if score)
        ends = [card.totals for card in cards] if of else [Totals(0, 0, 0, 0, totals[each]) for each in seats]
        played.append(Game(last.rules, turns, End(found.result.at, tuple(ends), found.game.stopped)))
    final = played[max(by_number) - 1]
    can_leave = bool(final.finished and final.turns)
    has_left = [can_leave and not final.is_full(seat) for seat in range(len(seats))]
    line_up = tuple(seat._replace(retired=left) for seat, left in zip(seats.values(), has_left, strict=True))
    return replace(match, seats=line_up, games=tuple(played), length=len(played), seat=has_left.index(False))
