"""What the play screen adds for a match apart: the turns that were missed, a nudge, and giving up."""

from functools import partial

from ...game import actions
from ...game.fair import is_overdue
from ...scoreboard import OpenMatch
from ...views.news import last_turns
from ...views.scene import Scene
from ..page.frame import Frame
from ..widgets.elements import Button, Part, link, menu_item
from ..widgets.fields import copy_button
from ..widgets.lists import turn_list
from .sharing import show_share
from .viewer import Viewer


def greet(viewer: Viewer) -> None:
    """Offer the link while a friend has no seat, or list missed turns if there are several."""
    match, at = viewer.match, viewer.open_match
    if not match.apart or viewer.seat is None or match.game.end or match.hand.rolls:
        return
    seats = [turn.seat for turn in reversed(match.game.turns)]
    missed = [*seats, viewer.seat].index(viewer.seat)
    if missed > 1:
        with viewer.dialog.opened(viewer.text("Since your last turn")):
            turn_list(last_turns(viewer.scene())[:missed])
            viewer.dialog.buttons()
    elif not match.begun and at.home.member(viewer.visitor.id) and set(match.people_seats) - at.taken_seats:
        show_share(viewer)


def way_on(viewer: Viewer, scene: Scene) -> str | None:
    """While others play, return the id of the next match that waits, or else "invite" or "nudge"."""
    match = scene.match
    if not match.apart or scene.seat is None or scene.my_turn or match.computer:
        return None
    if waiting := [each for each in viewer.frame.turns if each != match.id]:
        return waiting[0]
    return None if match.game.end else "nudge" if match.seat in (scene.guests or ()) else "invite"


def draw_way_on(viewer: Viewer, part: Part) -> None:
    text, classes = viewer.text, "button small way-on"
    if part.view == "nudge":
        nudge(viewer.frame, viewer.open_match, classes)
    elif part.view == "invite":
        Button(partial(show_share, viewer), classes, text("Send the link"))
    else:
        link(f"/match/{part.view}", text("Next match"), f"{classes} primary", {"data-action": "next-match"})


def nudge(frame: Frame, open_match: OpenMatch, classes: str) -> None:
    """Draw a button that sends a reminder. The address in it lets in only those who have a seat."""
    text, match = frame.text, open_match.match
    line = text("It’s your turn in our game of {game}", game=text.rules(match.rule_set.base))
    words = f"🎲 {line}\n{frame.url_of(f'/match/{match.id}')}"
    copy_button(text, words, text("Nudge"), classes, share=True).set_props({"data-action": "nudge"})


def menu_items(viewer: Viewer) -> None:
    text, match, seat = viewer.text, viewer.match, viewer.seat
    if match.over or seat is None or seat not in match.playing:
        return
    body = text("The match ends here, and the unfinished game does not count.")
    goes_on = len(set(match.playing) & set(match.people_seats)) > 2

    def offer(label: str, whose: int, hook: str) -> None:
        give_up, said = partial(viewer.act, actions.GiveUp(whose)), text("The others play on.")
        ask = partial(viewer.dialog.ask, label, said if goes_on else body, label, give_up)
        menu_item(label, "leave", lambda: ask(viewer.while_same(), danger=True), hook)

    if match.seat != seat and is_overdue(match, viewer.visitor.now()):
        without = text("Go on without {name}", name=viewer.scene().name(match.seat))
        offer(without if goes_on else text("End the match"), match.seat, "end-match")
    offer(text("Give up"), seat, "give-up")
