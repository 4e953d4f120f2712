"""The match that an import stores: a result, or games with their cards."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from ...game import Game, Match, Seat, Turn
from ...game.game import End
from ...rules import Card, Totals
from .plan import SheetGame


def match_of(games: Sequence[SheetGame], now: datetime) -> Match:
    """Build one match of these games. Only our own export gives a match several."""
    last, by_number = games[-1].result, {int(each.key.split()[1]): each for each in games}
    match = last.as_match(games[0].match_id, now)
    if set(by_number) == {1} and not any(each.cards for each in games):
        return match
    seats: dict[str, Seat] = {}
    for number, each in sorted(by_number.items(), reverse=True):
        present = {seat.person: seat._replace(first_game=number - 1) for seat, _ in each.result.scores}
        # An earlier game's players go first, in its order, and their seats begin with that game.
        seats = present | seats | present
    # A game that the export lacks counts as stopped at once.
    missing = Game(last.rules, end=End(last.at, (Card(last.rules).totals,) * len(seats), stopped=True))
    numbers = (1, 2, 3) if max(by_number) > 1 else (1,)
    played = [_game_of(by_number[n], last.rules, list(seats)) if n in by_number else missing for n in numbers]
    final = played[max(by_number) - 1]
    has_left = [bool(final.finished and final.turns) and not final.is_full(at) for at in range(len(seats))]
    line_up = tuple(seat._replace(retired=left) for seat, left in zip(seats.values(), has_left, strict=True))
    return replace(match, seats=line_up, games=tuple(played), length=len(played), seat=has_left.index(False))


def _game_of(game: SheetGame, rules: str, persons: list[str]) -> Game:
    """Build a game for the match's seats. A sheet has no order of turns, so they go round box by box."""
    totals = {seat.person: total for seat, total in game.result.scores}
    card_of = dict(zip(totals, game.cards, strict=False))
    cards = [card_of.get(person, Card(rules)) for person in persons]
    rounds = zip_longest(*(card.scores for card in cards))
    turns = tuple(Turn(seat, *score) for round_ in rounds for seat, score in enumerate(round_) if score)
    ends = [card.totals for card in cards] if card_of else [Totals(0, 0, 0, 0, totals[p]) for p in persons]
    return Game(rules, turns, End(game.result.at, tuple(ends), game.stopped))
