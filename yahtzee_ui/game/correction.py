"""Changing a turn that is already locked.

The corrected turn is judged against the card as it then stood. Other turns are never refused: they keep
their points, their bonuses are worked out again, and one whose points no longer follow is marked.
"""

from dataclasses import replace

from ..rules import Card, Reason, Refused
from .actions import Correct
from .hand import Roll
from .match import Match, Turn


def corrected(match: Match, fix: Correct) -> Match:
    if fix.game not in range(len(match.games)) or fix.seat not in range(len(match.seats)):
        raise Refused(Reason.NO_SUCH_TURN)
    game = match.games[fix.game]
    if fix.box not in game.card(fix.seat).points:
        raise Refused(Reason.NO_SUCH_TURN)
    if fix.dice is None and match.way != "scores":
        raise Refused(Reason.NEED_DICE)

    card, turns = Card(match.rules), []
    for turn in game.turns:
        if turn.seat == fix.seat:
            if turn.box == fix.box:
                turn = _judged(turn, card, fix)
            else:
                turn = _checked(_swapped(turn, card, fix.box) if turn.box == fix.to_box else turn, card)
            card = card.with_entry(turn.entry)
        turns.append(turn)

    end = game.end
    if end:
        end = end._replace(totals=(*end.totals[: fix.seat], card.totals, *end.totals[fix.seat + 1 :]))
    games = list(match.games)
    games[fix.game] = replace(game, turns=tuple(turns), end=end)
    return replace(match, games=tuple(games))


def _judged(turn: Turn, card: Card, fix: Correct) -> Turn:
    rolls: tuple[Roll, ...] = ()
    if fix.dice is not None:
        after = card.score(fix.dice, fix.to_box)
        rolls = turn.rolls if fix.dice == turn.dice else (*turn.rolls[:-1], Roll(tuple(fix.dice)))
    elif fix.points is not None:
        after = card.write(fix.points, fix.to_box)
    else:
        raise Refused(Reason.BAD_SCORE)
    return Turn(turn.seat, *after.entries[-1], rolls=rolls, corrected=True)


def _swapped(turn: Turn, card: Card, box: str) -> Turn:
    """The turn that held the wanted box takes the one left free: a full card has no other."""
    if turn.dice is None:
        raise Refused(Reason.BOX_LOCKED)
    return replace(turn, box=box, points=card.worth(turn.dice, card.rule_set.boxes[box]), corrected=True)


def _checked(turn: Turn, card: Card) -> Turn:
    if turn.dice is None:
        return turn
    follows = card.options(turn.dice).get(turn.box) == turn.points
    return replace(turn, bonus=card.extra_bonus(turn.dice), doubtful=not follows)
