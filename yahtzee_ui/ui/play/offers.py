"""An untouched solo card offers more players, another game, and dice on the screen."""

from dataclasses import replace
from functools import partial

from ...game import actions, new_match
from ...store import entries
from ...views.scene import Scene
from ..widgets.elements import Button, link, named
from ..widgets.fields import select
from .sharing import JOIN, show_lasting_link
from .viewer import Viewer


def offers(viewer: Viewer) -> None:
    text, rules = viewer.text, viewer.match.rules
    played = viewer.frame.scoreboard.read(entries.rule_sets_begun)
    link("/new?add", text("Add players"), "button offer")
    local = text.rule_sets[0]
    if not played and rules == "yahtzee" and local != rules:  # the other games are offered after it
        suggestion = text("Play {game}", game=text.rules(local))
        Button(partial(_change_game, viewer, local), "button offer suggested", suggestion)
    else:
        names = {key: text.rules(key) for key in [*text.rule_sets, rules, *played]}
        select(text("Game"), names, rules, partial(_change_game, viewer)).classes("offer")
    if viewer.visitor.at_the_server:
        label = named(text(JOIN))
        Button(partial(show_lasting_link, viewer), "icon-button icon share phones", props=label)


def offers_dice(scene: Scene) -> bool:
    return (
        scene.fresh and scene.match.takes_a_score and not (scene.picking or scene.alert or scene.match.redo)
    )


def dice_offer(viewer: Viewer) -> None:
    roll_here = partial(viewer.act, actions.ChangeDice(on_screen=True))
    Button(roll_here, "text-link no-dice", viewer.text("No dice? Roll here"))


def _change_game(viewer: Viewer, rules: str) -> None:
    """Put another game on the untouched card. The dice in hand stay, if that game can use them."""
    match = viewer.match
    if viewer.scene().fresh:
        other = new_match(viewer.visitor.now(), rules=rules, length=match.length, way=match.way)
        fits = other.rule_set.dice == match.rule_set.dice and len(match.hand.rolls) < other.rolls_left
        viewer.act(actions.Start(replace(other, seats=match.seats, hand=match.hand if fits else other.hand)))
