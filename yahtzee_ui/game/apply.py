"""What each action does to a match."""

from dataclasses import replace
from datetime import datetime
from typing import assert_never

from ..rules import DICE, Reason, Refused, check_dice
from . import actions
from .correction import corrected
from .hand import PLACES, Hand, Roll
from .match import End, Game, Match, Seat, Turn, Waiting, new_match
from .names import clean_names


def apply(match: Match, action: actions.Action, now: datetime) -> Match:
    """The match after `action`, or `Refused`."""
    after = _applied(match, action, now)
    if after.coach and not after.game.coached and not after.game.end and after.hand.rolls:
        after = _with_game(after, replace(after.game, coached=True))
    return replace(after, revision=max(match.revision, after.revision) + 1)


def _applied(match: Match, action: actions.Action, now: datetime) -> Match:
    match action:
        case actions.Key() | actions.Back() | actions.TapDie() | actions.Throw():
            _need_open_game(match)
            return replace(match, hand=_hand_after(match, action))
        case actions.Lock(box, points):
            return _lock(match, box, points, now)
        case actions.Undo():
            return _undo(match, now)
        case actions.Correct():
            return replace(corrected(match, action), played=now)
        case actions.NextGame():
            return _next_game(match, now)
        case actions.Rematch():
            names = [match.names[seat] for seat in match.playing]
            return replace(new_match(now, names, match.rules, match.length, match.way), coach=match.coach)
        case actions.Start(other):
            return replace(other, coach=match.coach)
        case actions.Rename(seat, name):
            return _with_seat(match, seat, _seat(match, seat)._replace(name=name))
        case actions.AddPlayer(name):
            if not match.in_first_round:
                raise Refused(Reason.TOO_LATE_TO_JOIN)
            return _with_seat(match, len(match.seats), Seat(name))
        case actions.Retire(seat, retired):
            return _retire(match, seat, retired, now)
        case actions.SetCoach(on):
            return replace(match, coach=on)
        case _:
            assert_never(action)


def _hand_after(match: Match, action: actions.DiceAction) -> Hand:
    match match.way, action:
        case "real", actions.Key(face):
            return match.hand.key(face)
        case "real", actions.Back():
            return match.hand.back()
        case "real", actions.TapDie(place):
            return match.hand.lift(place)
        case "screen", actions.TapDie(place):
            return match.hand.hold(place)
        case "screen", actions.Throw(faces):
            return match.hand.throw(faces)
        case "scores", actions.Key(face) if match.card.takes_extras:
            return Hand((Roll(check_dice((face,) * DICE)),))
        case "scores", actions.Back():
            return Hand()
    raise Refused(Reason.WRONG_WAY)


def _lock(match: Match, box: str, points: int | None, now: datetime) -> Match:
    _need_open_game(match)
    match.card.open_box(box)
    if points is not None:
        if match.way != "scores" or match.hand.rolls:
            raise Refused(Reason.WRONG_WAY)
        card = match.card.write(points, box)
    elif dice := match.hand.dice:
        card = match.card.score(dice, box)
    else:
        raise Refused(Reason.NEED_ROLL if match.way == "screen" else Reason.NEED_DICE)
    turn = Turn(match.seat, *card.entries[-1], rolls=match.hand.rolls, corrected=match.hand.corrected)
    game = replace(match.game, turns=(*match.game.turns, turn), coached=match.game.coached or match.coach)
    return _pass_turn(replace(_with_game(match, game), hand=Hand(), played=now), now)


def _undo(match: Match, now: datetime) -> Match:
    turn = match.last_turn
    if turn is None and len(match.games) == 1 and not match.game.end:
        raise Refused(Reason.NOTHING_TO_UNDO)
    match = _set_dice_aside(match)
    last = max((index for index, game in enumerate(match.games) if game.turns), default=0)
    game = replace(match.games[last], turns=match.games[last].turns[:-1], end=None)
    match = replace(match, games=(*match.games[:last], game), played=now)
    if turn is None:  # only empty games were stopped
        return _pass_turn(match, now)
    match = _with_seat(match, turn.seat, Seat(match.names[turn.seat]))
    thrown = turn.rolls[-1].thrown if turn.rolls and match.way == "screen" else ()
    held = tuple(place for place in PLACES if thrown and place not in thrown)
    return replace(match, seat=turn.seat, hand=Hand(turn.rolls, held=held, corrected=turn.corrected))


def _next_game(match: Match, now: datetime) -> Match:
    if match.over:
        raise Refused(Reason.MATCH_OVER)
    if not match.game.end:
        match = _ended(_set_dice_aside(match), now, stopped=True)
    if match.over:
        return match
    return _pass_turn(replace(match, games=(*match.games, Game(match.rules))), now)


def _retire(match: Match, seat: int, retired: bool, now: datetime) -> Match:
    after = _with_seat(match, seat, _seat(match, seat)._replace(retired=retired))
    if not after.playing:
        raise Refused(Reason.LAST_PLAYER)
    if retired and seat == match.seat and not match.game.end:
        return _pass_turn(_set_dice_aside(after), now)
    return after


def _pass_turn(match: Match, now: datetime) -> Match:
    """Hand the dice to the first player who is furthest behind, or finish the game."""
    seat = min(match.playing, key=lambda seat: len(match.game.turns_of(seat)))
    match = replace(match, seat=seat)
    if match.game.is_full(seat):
        return _ended(match, now, stopped=False)
    hand = next((waiting.hand for waiting in match.waiting if waiting[:3] == match.position), Hand())
    return replace(match, hand=hand, waiting=tuple(w for w in match.waiting if w[:3] != match.position))


def _set_dice_aside(match: Match) -> Match:
    aside = (Waiting(*match.position, match.hand),) if match.way == "screen" and match.hand.rolls else ()
    return replace(match, hand=Hand(), waiting=match.waiting + aside)


def _ended(match: Match, now: datetime, stopped: bool) -> Match:
    totals = tuple(match.game.card(seat).totals for seat in range(len(match.seats)))
    return _with_game(match, replace(match.game, end=End(now, totals, stopped)))


def _with_game(match: Match, game: Game) -> Match:
    return replace(match, games=(*match.games[:-1], game))


def _with_seat(match: Match, index: int, seat: Seat) -> Match:
    seats = (*match.seats[:index], seat, *match.seats[index + 1 :])
    names = clean_names([seat.name for seat in seats])
    return replace(match, seats=tuple(map(Seat, names, (seat.retired for seat in seats))))


def _seat(match: Match, index: int) -> Seat:
    if index not in range(len(match.seats)):
        raise Refused(Reason.NO_SUCH_SEAT)
    return match.seats[index]


def _need_open_game(match: Match) -> None:
    if match.game.end:
        raise Refused(Reason.MATCH_OVER if match.over else Reason.GAME_OVER)
