"""Changing a turn that is already locked.

The corrected turn is judged against the card as it then stood. Other turns are never refused: they keep
their points, their extra bonuses are worked out again, and one whose points no longer follow is marked.
"""

from dataclasses import replace
from datetime import datetime

from ..rules import Card, Reason, Refused
from .actions import Correct
from .game import Game, Turn
from .hand import Roll
from .match import Change, Match
from .turns import pass_turn, set_dice_aside


def turn_to_correct(match: Match, game: int, seat: int, box: str) -> Turn | None:
    """Return the turn in this box, if it is locked. Raise `Refused` for one of the computer's."""
    turns = match.games[game].turns_of(seat) if game < len(match.games) else ()
    turn = next((turn for turn in turns if turn.box == box), None)
    if turn and match.seats[seat].computer:
        raise Refused(Reason.COMPUTERS_OWN)
    return turn


def corrected(match: Match, fix: Correct, now: datetime) -> tuple[Match, Change]:
    seats = range(len(match.seats))
    if fix.game not in range(len(match.games)) or fix.seat not in seats or fix.to_seat not in seats:
        raise Refused(Reason.NO_SUCH_TURN)
    if match.seats[fix.seat].computer or match.seats[fix.to_seat].computer:
        raise Refused(Reason.COMPUTERS_OWN)
    before = match.games[fix.game]
    if fix.box not in before.card(fix.seat).points:
        raise Refused(Reason.NO_SUCH_TURN)
    # A turn that crosses to an open box leaves one card a turn short, which only a game in play can mend.
    crosses = fix.to_seat != fix.seat and fix.to_box not in before.card(fix.to_seat).points
    if crosses and (before.end or fix.to_seat not in match.playing):
        raise Refused(Reason.NOT_IN_PLAY)

    game = _corrected_game(before, fix)
    after = replace(match, games=(*match.games[: fix.game], game, *match.games[fix.game + 1 :]))
    if crosses:
        after = pass_turn(replace(set_dice_aside(match), games=after.games), now)
        if after.seat == match.seat and not after.game.end:
            after = replace(after, hand=match.hand)
    totals = before.totals(fix.to_seat).total, game.totals(fix.to_seat).total
    name = match.names[fix.to_seat]
    return after, Change("correction", fix.seat if fix.seat == fix.to_seat else None, name, totals=totals)


def _corrected_game(game: Game, fix: Correct) -> Game:
    cards, turns = dict.fromkeys((fix.seat, fix.to_seat), Card(game.rules)), []
    for turn in game.turns:
        if (turn.seat, turn.box) == (fix.seat, fix.box):
            turn = _judged(turn, cards[fix.to_seat], fix)
        elif (turn.seat, turn.box) == (fix.to_seat, fix.to_box):
            turn = _checked(_swapped(turn, cards[fix.seat], fix), cards[fix.seat])
        elif turn.seat in cards:
            turn = _checked(turn, cards[turn.seat])
        if turn.seat in cards:
            cards[turn.seat] = cards[turn.seat].with_score(turn.score)
        turns.append(turn)
    end = game.end
    if end:
        totals = (cards[seat].totals if seat in cards else old for seat, old in enumerate(end.totals))
        end = end._replace(totals=tuple(totals))
    return replace(game, turns=tuple(turns), end=end)


def _judged(turn: Turn, card: Card, fix: Correct) -> Turn:
    rolls: tuple[Roll, ...] = ()
    if fix.dice is not None:
        after = card.score(fix.dice, fix.to_box)
        rolls = (
            turn.rolls
            if fix.dice == turn.dice
            else (*turn.rolls[:-1], Roll(tuple(fix.dice), (), turn.on_screen))
        )
    elif fix.points is not None:
        after = card.write(fix.points, fix.to_box)
    else:
        raise Refused(Reason.BAD_SCORE)
    return Turn(fix.to_seat, *after.scores[-1], rolls=rolls, corrected=True, saved_rolls=turn.saved_rolls)


def _swapped(turn: Turn, card: Card, fix: Correct) -> Turn:
    """Move the turn that held the wanted box to the one left free, since a full card has no other."""
    box = card.rule_set.boxes[fix.box]
    if turn.dice is None and turn.points not in box.holds:
        raise Refused(Reason.CANNOT_SWAP, turn.points)
    points = card.worth(turn.dice, box) if turn.dice else turn.points
    return replace(turn, seat=fix.seat, box=fix.box, points=points, corrected=True)


def _checked(turn: Turn, card: Card) -> Turn:
    dice = turn.dice or card.extra_behind(turn.points, turn.box)
    if dice is None:
        return replace(turn, extra_bonus=0, doubtful=False)
    follows = card.options(dice).get(turn.box) == turn.points
    return replace(turn, extra_bonus=card.extra_bonus(dice, turn.box), doubtful=not follows)
