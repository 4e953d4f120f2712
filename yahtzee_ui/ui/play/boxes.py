"""A tap on a box: lock it, ask for its score, or correct it."""

from functools import partial

from ...game import actions
from ...game.correction import turn_to_correct
from ...game.match import PRACTICE
from ...rules import FACES, Reason, Refused
from ...views.scene import Scene
from ..page.correction import Correction
from ..widgets.elements import Button, Tag
from .viewer import Viewer


def tap_box(viewer: Viewer, game: int, seat: int, box: str, stamp: str) -> None:
    match, scene, lock = viewer.match, viewer.scene(), actions.Lock(box)
    if match.computer and scene.in_play(game, seat):
        viewer.hurry()
        return
    viewer.taps.check(stamp)
    seat = _seat_meant(scene, game, seat, box)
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
        offer = partial(_offer_extra, viewer, game, seat, box)
        Correction(viewer.dialog, viewer.scene, game, turn, viewer.act).show(still_there, above=offer)
    elif not scene.in_play(game, seat):
        raise Refused(Reason.NOT_IN_PLAY)
    elif scene.may_play and match.takes_a_score:
        if reason := match.card.barred(None, match.card.open_box(box)):
            raise Refused(reason)
        viewer.attend_to(None, picking=box)
    elif scene.may_play and match.hand.dice and match.card.options(match.hand.dice).get(box) == 0:
        _lock_zero(viewer, lock, match.card.extra_bonus(match.hand.dice, box))
    else:
        _lock_or_explain(viewer, lock)


def _lock_or_explain(viewer: Viewer, lock: actions.Lock) -> None:
    """Lock the box. Someone who cannot score now may be wondering what it means, and is told that too."""
    try:
        viewer.act(lock)
    except Refused as refusal:
        if refusal.reason not in (Reason.NEED_ROLL, Reason.NOT_YOUR_TURN, Reason.WATCHING):
            raise
        viewer.frame.refuse(refusal)
        viewer.frame.warn(f"{viewer.text.explained(viewer.match.rule_set.boxes[lock.box])} {viewer.alert}")


def _seat_meant(scene: Scene, game: int, seat: int, box: str) -> int:
    """Return the seat that a tap meant. A guest who taps the box that they last filled means their own."""
    if scene.seat is None or scene.host or scene.view != "card" or scene.may_play:
        return seat
    is_last = any(turn.box == box for turn in scene.match.game.turns_of(scene.seat)[-1:])
    return scene.seat if is_last and scene.in_play(game, seat) and not scene.match.game.end else seat


def _offer_extra(viewer: Viewer, game: int, seat: int, box: str) -> None:
    """Offer to key another Yahtzee, which someone who taps their filled Yahtzee box may have thrown."""
    match, text, scene, rules = viewer.match, viewer.text, viewer.scene(), viewer.match.rule_set
    is_to_score = scene.in_play(game, seat) and scene.may_play and match.takes_a_score
    if not (is_to_score and match.card.takes_extras and rules.boxes[box].row == rules.yahtzee.key):
        return
    is_same_turn = viewer.while_this_turn()

    def key(face: int) -> None:
        if not is_same_turn():
            raise Refused(Reason.TOO_LATE)
        viewer.dialog.close()
        for _ in range(rules.dice):
            viewer.act(actions.Key(face))

    bonus = rules.extra if all(match.card.yahtzees) else 0
    with Tag("div", "another felt"):
        Tag(
            "h2",
            text=text.with_bonus(text("Another {box}", box=text.row(rules.key, rules.yahtzee.key)), bonus),
        )
        Tag("p", text=text("Tap its face, then the box for it."))
        with Tag("div", "fix-keys"):
            for face in FACES:
                props = {"data-alike": face, "data-pips": face, "aria-label": f"{rules.dice} × {face}"}
                Button(partial(key, face), "key", props=props)


def _lock_zero(viewer: Viewer, lock: actions.Lock, extra_bonus: int) -> None:
    text = viewer.text
    if not viewer.settings.ask_zero or viewer.match.mode == PRACTICE:
        return viewer.act(lock)
    viewer.taps.cut(text("This needs an answer first."))
    meaning = text.explained(viewer.match.rule_set.boxes[lock.box])
    paid = text("The extra bonus of {bonus} is still paid.", bonus=extra_bonus) if extra_bonus else ""
    return viewer.dialog.ask(
        text("Take 0 in {box}?", box=text.box(viewer.match.rules, lock.box)),
        f"{meaning} {paid}".strip(),
        text("Take 0"),
        partial(viewer.act, lock),
        viewer.while_this_turn(),
    )
