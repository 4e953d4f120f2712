"""A tap on a box, and the questions that may follow it."""

from collections.abc import Callable
from functools import partial

from ...game import actions
from ...rules import Box, Reason, Refused
from ..components.elements import Button, Live, Tag, pressed
from ..place import Place


def tap_box(place: Place, game: int, seat: int, box: str, turn: str) -> None:
    match, text, scene = place.match, place.text, place.scene()
    lock = actions.Lock(box)
    place.table.check_turn(turn)
    if game < len(match.games) and box in match.games[game].card(seat).points:
        doubtful = any(turn.doubtful for turn in match.games[game].turns_of(seat) if turn.box == box)
        raise Refused(Reason.BOX_DOUBTFUL if doubtful else Reason.BOX_LOCKED)
    if not scene.in_play(game, seat):
        raise Refused(Reason.NOT_IN_PLAY)

    dice = match.hand.dice
    if scene.may_play and not match.game.end:
        if match.way == "scores" and not dice:
            return _ask_score(place, match.card.open_box(box))
        worthless = dice and match.card.options(dice).get(box) == 0
        if worthless and place.visitor.settings.ask_zero:
            title = text("Take 0 in {box}?", box=scene.box_name(box))
            body = (
                text("The Yahtzee bonus of {bonus} is still paid.", bonus=bonus)
                if dice and (bonus := match.card.extra_bonus(dice))
                else ""
            )
            return place.dialog.ask(
                title, body, text("Take 0"), partial(place.act, lock), place.while_this_turn()
            )
    return place.act(lock, turn)


def score_buttons(box: Box, on_score: Callable[[int], object], chosen: Live[int] | None = None) -> None:
    """Only the scores that the box can hold."""

    def score(points: int) -> None:
        button = Button(partial(on_score, points), "choice", str(points), {"data-score": points})
        if chosen:
            button.follow(chosen, lambda now: {"aria-pressed": pressed(now == points)})

    with Tag("div", "scores"):
        for points in box.holds:
            score(points)


def _ask_score(place: Place, box: Box) -> None:
    scene = place.scene()

    def draw() -> None:
        name = scene.box_name(box.key)
        place.dialog.heading(name if place.match.solo else f"{scene.name(place.match.seat)} · {name}")
        score_buttons(box, lambda points: place.act(actions.Lock(box.key, points)))
        place.dialog.buttons(cancel=place.text("Cancel"))

    place.dialog.show(draw, place.while_this_turn())
