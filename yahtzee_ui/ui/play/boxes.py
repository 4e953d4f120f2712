"""A tap on a box: lock it, ask for its score, or correct it."""

from functools import partial

from ...game import actions
from ...game.correction import turn_to_correct
from ...game.match import PRACTICE
from ...rules import Reason, Refused
from ..page.correction import Correction
from .viewer import Viewer


def tap_box(viewer: Viewer, game: int, seat: int, box: str, stamp: str) -> None:
    match, scene, lock = viewer.match, viewer.scene(), actions.Lock(box)
    if match.computer and scene.in_play(game, seat):
        viewer.hurry()
        return
    viewer.taps.check(stamp)
    if turn := turn_to_correct(match, game, seat, box):
        viewer.open_match.check(
            viewer.visitor.id,
            actions.Correct(game=game, seat=seat, box=box, to_seat=seat, to_box=box),
            viewer.visitor.now(),
        )
        viewer.attend_to(viewer.looking)
        viewer.taps.cut(viewer.text("That box was locked already."))
        still_there = viewer.while_same(
            lambda now: (now.seats, game < len(now.games) and turn in now.games[game].turns)
        )
        Correction(viewer.dialog, viewer.scene, game, turn, viewer.act).show(still_there)
    elif not scene.in_play(game, seat):
        raise Refused(Reason.NOT_IN_PLAY)
    elif scene.may_play and match.takes_a_score:
        if reason := match.card.barred(None, match.card.open_box(box)):
            raise Refused(reason)
        viewer.attend_to(None, picking=box)
    elif scene.may_play and match.hand.dice and match.card.options(match.hand.dice).get(box) == 0:
        _lock_zero(viewer, lock, match.card.extra_bonus(match.hand.dice, box))
    else:
        viewer.act(lock)


def _lock_zero(viewer: Viewer, lock: actions.Lock, extra_bonus: int) -> None:
    text = viewer.text
    if not viewer.settings.ask_zero or viewer.match.mode == PRACTICE:
        return viewer.act(lock)
    viewer.taps.cut(text("This needs an answer first."))
    return viewer.dialog.ask(
        text("Take 0 in {box}?", box=text.box(viewer.match.rules, lock.box)),
        text("The extra bonus of {bonus} is still paid.", bonus=extra_bonus) if extra_bonus else "",
        text("Take 0"),
        partial(viewer.act, lock),
        viewer.while_this_turn(),
    )
