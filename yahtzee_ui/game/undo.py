"""Undo and redo.

A locked box and Next game are taken back from the facts of the match, so that works however far back they
lie, and in a match from the history too. Any other change leaves a `Step` with the match as it was before.
So does stopping a game, since the facts do not say whose turn it was.
The computer's turns go together with the change before them, or it would only play them again.
"""

from dataclasses import replace
from datetime import datetime

from ..rules import Reason, Refused
from . import actions
from .game import Game, Turn
from .hand import Hand
from .match import Change, Match, Step
from .turns import hand_to, pass_dice_on, pass_turn, reopened, set_dice_aside

MOST_STEPS = 40  # in each direction; they are saved with every tap


def noted(before: Match, after: Match, change: Change) -> Match:
    """Return `after` with what Undo needs to take `change` back."""
    steps = before.undo
    if after.id != before.id:  # Undo reaches back one match
        steps = tuple(step for step in steps if step.match.id == before.id)
    if change.kind != "box" and not (change.kind == "next_game" and before.game.end):
        steps = (*steps, _step(change, before, after))[-MOST_STEPS:]
    return replace(after, undo=steps)


def last_change(match: Match) -> Change | None:
    """Return the change that Undo would take back."""
    match = _before_the_computer(match)
    if step := _last_step(match):
        return step.change
    game = match.game
    if game.end.stopped if game.end else not game.turns and len(match.games) > 1:
        return Change("next_game")
    return box_change(match, game.turns[-1]) if game.turns else None


def box_change(match: Match, turn: Turn) -> Change:
    return Change("box", turn.seat, match.names[turn.seat], turn.box, turn.points, turn.extra_bonus)


def undone(match: Match, now: datetime) -> tuple[Match, Change]:
    change = last_change(match)
    if not change:
        raise Refused(Reason.NOTHING_TO_UNDO)
    before = _before_the_computer(match)
    if step := _last_step(before):
        after = replace(_returned(before, step.match), undo=match.undo[:-1])
    elif change.kind == "box":
        after = _unlocked(set_dice_aside(before), now)
    else:
        after = _in_last_game(set_dice_aside(before), now)
    return replace(after, redo=(*match.redo, _step(change, match, after))[-MOST_STEPS:]), change


def redone(match: Match) -> tuple[Match, Change]:
    if not match.redo:
        raise Refused(Reason.NOTHING_TO_REDO)
    step = match.redo[-1]
    passes_on = step.change.kind in ("skip", "retire") and step.match.seat != match.seat
    after = noted(match, _returned(pass_dice_on(match) if passes_on else match, step.match), step.change)
    return replace(after, redo=match.redo[:-1]), step.change


def repeats_redo(match: Match, after: Match, change: Change) -> bool:
    """Say whether `change` is the one that Redo would put back, so that the rest of Redo holds."""

    def facts(state: Match) -> object:
        people = state.people_seats
        return state.seats, [[turn for turn in game.turns if turn.seat in people] for game in state.games]

    return any(step.change == change and facts(step.match) == facts(after) for step in match.redo[-1:])


def _before_the_computer(match: Match) -> Match:
    while (turns := match.game.turns) and match.seats[turns[-1].seat].computer and not _last_step(match):
        if match.game.end and match.game.end.stopped:
            break
        match = _unlocked(set_dice_aside(match), match.played)
    return match


def furthest_after(before: Match, after: Match, action: actions.Action) -> Match | None:
    """Return what to keep of the games that Undo goes back through, until play comes to them again."""
    kept = before.furthest if before.id == after.id else None
    is_furthest = not (before.redo and kept)  # After the Undo of a Reset or a rematch, nothing is kept yet.
    if isinstance(action, actions.Undo) and before.id == after.id and is_furthest and before.game_index:
        later = kept.games[len(before.games) :] if kept and kept.seats == before.seats else ()
        return replace(_bare(before), games=before.games + later) if later else _bare(before)
    is_ahead = kept and (
        len(kept.games) > len(after.games) or isinstance(action, actions.Undo | actions.Redo)
    )
    return kept if is_ahead else None


def undone_game(match: Match) -> Game:
    """Return the next game, with any turns that it had before Undo went back through it."""
    if not (furthest := match.furthest) or len(furthest.games) <= len(match.games):
        return Game(match.rules)
    game = furthest.games[len(match.games)]
    seats = [match.seat_from(furthest, seat) for seat in range(len(furthest.seats))]
    turns = (replace(turn, seat=seat) for turn in game.turns if (seat := seats[turn.seat]) is not None)
    return replace(game, turns=tuple(turns), end=None)


def _bare(match: Match) -> Match:
    return replace(match, undo=(), redo=(), news=None, unseen=(), furthest=None)


def _step(change: Change, match: Match, beyond: Match) -> Step:
    return Step(change, _bare(match), _progress(beyond))


def _last_step(match: Match) -> Step | None:
    """Return the newest step, unless a box or Next game has come after it."""
    return match.undo[-1] if match.undo and match.undo[-1].progress == _progress(match) else None


def _progress(match: Match) -> int:
    """Measure how far a match has come. Each locked box and each Next game adds one."""
    stopped = bool(match.game.end and match.game.end.stopped)
    return sum(len(game.turns) + 1 for game in match.games) + stopped


def _unlocked(match: Match, now: datetime) -> Match:
    *turns, turn = match.game.turns
    thrown = turn.rolls[-1].thrown if turn.on_screen else ()
    held = tuple(index for index in range(match.rule_set.dice) if thrown and index not in thrown)
    match = match.with_game(replace(match.game, turns=tuple(turns), end=None))
    match = replace(match, seat=turn.seat, hand=Hand(turn.rolls, held=held, corrected=turn.corrected))
    return match if turn.seat in match.playing else pass_turn(set_dice_aside(match), now)


def _in_last_game(match: Match, now: datetime) -> Match:
    if not match.game.end:
        match = replace(match, games=match.games[:-1])
    if not match.playing:
        raise Refused(Reason.NOTHING_TO_UNDO)
    return replace(match, seat=match.playing[0]) if match.game.finished else pass_turn(reopened(match), now)


def _returned(match: Match, to: Match) -> Match:
    """Return the match `to` with the dice as they are now, since going back must not undo a roll."""
    to = replace(to, aids=match.aids, way=match.way)
    if to.id != match.id:
        return to
    waiting = {each.position: each for each in set_dice_aside(to).waiting}
    if (seat := to.seat_from(match, match.seat)) is not None:  # its dice may have been taken back since
        waiting.pop((match.game_index, seat, match.round), None)
    for each in set_dice_aside(match).waiting:
        if (seat := to.seat_from(match, each.seat)) is not None:
            waiting[each.game, seat, each.round] = each._replace(seat=seat)
    games = (
        replace(game, coached=any(other.coached for other in (game, *match.games[index : index + 1])))
        for index, game in enumerate(to.games)
    )
    to = replace(to, games=tuple(games), hand=Hand(), waiting=tuple(waiting.values()))
    return to if to.game.end else hand_to(to, to.seat)
