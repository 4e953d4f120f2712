"""Players who come, go, change seats or miss a turn."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import assert_never

from ..rules import Card, Reason, Refused
from . import actions
from .game import Game
from .match import Change, Match, Seat, computer_seat
from .names import MOST_PLAYERS, other_name
from .turns import hand_to, line, need_open_game, pass_dice_on, pass_turn, reopened


def changed_line_up(match: Match, action: actions.LineUpAction, now: datetime) -> tuple[Match, Change]:
    index = getattr(action, "seat", match.seat)
    if index not in range(len(match.seats)):
        raise Refused(Reason.NO_SUCH_SEAT)
    if match.game.is_result and not isinstance(action, actions.Rename):
        raise Refused(Reason.MATCH_OVER)
    seat, order = match.seats[index], list(range(len(match.seats)))
    match action:
        case actions.Rename(_, name, person):
            if seat.computer:
                raise Refused(Reason.COMPUTERS_OWN)
            name = other_name(name, match.names[:index] + match.names[index + 1 :])
            renamed = match.with_seat(index, seat._replace(name=name, person=person))
            return renamed, Change("rename", index, name)
        case actions.AddPlayer(name, catch_up, level):
            newcomer = computer_seat(level, match.rules) if level else Seat(name)
            after = _joined(match, newcomer._replace(name=other_name(newcomer.name, match.names)), catch_up)
            return after, Change("add", name=after.names[-1])
        case actions.Remove():
            if match.has_played(index):
                raise Refused(Reason.HAS_PLAYED)
            del order[index]
            return _reordered(_retired(match, index, now), order), Change("remove", name=seat.name)
        case actions.Retire(retired=True):
            return _retired(match, index, now), Change("retire", name=seat.name)
        case actions.Retire():
            return _brought_back(match, index, now), Change("bring_back", name=seat.name)
        case actions.MoveUp():
            order.insert(max(index - 1, 0), order.pop(index))
            return _moved(match, order, now), Change("order")
        case actions.Skip():
            return _skipped(match), Change("skip", index, seat.name)
        case _:
            assert_never(action)


def without_waiting(match: Match) -> Match:
    """Return the match for the history, without those who joined after its last game."""
    order = [index for index, seat in enumerate(match.seats) if seat.first_game < len(match.games)]
    return _reordered(match, order) if match.game.end and match.seat in order else match


def _joined(match: Match, newcomer: Seat, catch_up: bool) -> Match:
    if len(match.seats) == MOST_PLAYERS:
        raise Refused(Reason.PLAYER_COUNT, MOST_PLAYERS)
    if match.is_first_card:  # its three games are for playing alone, and nobody has chosen its dice
        way = "screen" if newcomer.computer and match.takes_a_score else match.way
        match = replace(match, length=1, way=way)
    waits = match.game.end is not None or not catch_up
    nothing = Card(match.rules).totals
    games = tuple(
        replace(game, end=game.end and game.end._replace(totals=(*game.end.totals, nothing)))
        for game in match.games
    )
    return replace(
        match, seats=(*match.seats, newcomer._replace(first_game=match.game_index + waits)), games=games
    )


def _retired(match: Match, index: int, now: datetime) -> Match:
    after = match.with_seat(index, match.seats[index]._replace(retired=True))
    if not set(after.playing) & set(after.people_seats):
        raise Refused(Reason.LAST_PLAYER)
    if index != match.seat:
        return after
    return replace(after, seat=after.playing[0]) if match.game.end else pass_turn(pass_dice_on(after), now)


def _brought_back(match: Match, index: int, now: datetime) -> Match:
    """Bring a retired player back. A game that finished while their card was half full opens again."""
    after = match.with_seat(index, match.seats[index]._replace(retired=False))
    game = match.game
    if game.finished and game.turns_of(index) and not game.is_full(index):
        return pass_turn(reopened(after), now)
    return after


def _moved(match: Match, order: Sequence[int], now: datetime) -> Match:
    """Reorder the seats. Whose turn it is follows at once, unless a turn has begun."""
    after = _reordered(match, order)
    return after if match.game.end or match.hand.rolls or match.hand.keyed else pass_turn(after, now)


def _skipped(match: Match) -> Match:
    need_open_game(match)
    seats = line(match)
    if len(seats) < 2:
        raise Refused(Reason.NOBODY_ELSE)
    return hand_to(pass_dice_on(match), seats[(seats.index(match.seat) + 1) % len(seats)])


def _reordered(match: Match, order: Sequence[int]) -> Match:
    """Put the seats in `order`, which lists their old indexes. Turns, totals and dice move with them."""

    def moved(game: Game) -> Game:
        turns = tuple(replace(turn, seat=order.index(turn.seat)) for turn in game.turns)
        end = game.end and game.end._replace(totals=tuple(game.totals(seat) for seat in order))
        return replace(game, turns=turns, end=end)

    return replace(
        match,
        seats=tuple(match.seats[seat] for seat in order),
        seat=order.index(match.seat),
        games=tuple(map(moved, match.games)),
        waiting=tuple(w._replace(seat=order.index(w.seat)) for w in match.waiting if w.seat in order),
    )
