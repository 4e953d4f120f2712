"""The play screen: built once, then bound to the views of each new scene."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..game import Hand, actions
from ..store.settings import View
from ..views.card import CardView, card_view
from ..views.header import Chip, header_view, strip_view
from ..views.scene import Scene
from ..views.status import StatusView, status_view
from ..views.tray import TrayView, tray_view
from .components.card import OnBox, card
from .components.elements import Button, Island, Live, Tag, TurnButton, flag
from .components.header import headline, strip
from .components.pad import Pad
from .components.pictures import confetti
from .components.region import Region
from .components.status import status
from .components.tray import OnAction, tray


@dataclass(frozen=True)
class Taps:
    act: OnAction
    box: OnBox
    look: Callable[[int | None, int | None], object]  # game and seat
    switch_view: Callable[[], object]
    menu: Callable[[], object]
    result: Callable[[], object]
    coach: Callable[[], object]


class Screen:
    def __init__(self, scene: Scene, taps: Taps) -> None:
        text = scene.text
        self._above: object = None
        self._root = Live[dict[str, object]]({})
        self._header = Live(header_view(scene))
        self._status = Live(status_view(scene))
        with Tag("div", "play").follow(self._root, lambda look: look):
            with Island("top"):
                headline(self._header)
                undo = {"data-action": "undo", "aria-label": text("Undo"), "title": text("Undo")}
                TurnButton(lambda turn: taps.act(actions.Undo(), turn), "icon-button icon undo", undo)
                view = {
                    "aria-label": text("Switch between card and sheet"),
                    "title": text("Switch between card and sheet"),
                }
                Button(taps.switch_view, "icon-button icon view", look=view)
                menu = {"data-action": "menu", "aria-label": text("Menu"), "title": text("Menu")}
                Button(taps.menu, "icon-button icon menu", look=menu)
            self._strip = Region[tuple[Chip, ...]]("strip", lambda live: strip(live, taps.look))
            self._card = Region[CardView]("card", lambda live: card(live, taps.box))
            self._pad = Pad(taps.box, taps.look)
            status(self._status, taps.coach)
            self._tray = Region[TrayView]("tray", lambda live: tray(live, text, taps.act, taps.result))
            Tag("p", "shortcuts note", text("Keys: 1–6 · Backspace · arrows and Enter · Ctrl/⌘+Z"))
            self._party = Island("party")

    def show(self, scene: Scene, turn: int, said: StatusView, view: View | None) -> None:
        """Until the browser has said how wide it is, `view` is None and the stylesheet picks one."""
        match = scene.match
        self._root.value = {
            "data-turn": str(turn),
            "data-view": view or "either",
            "data-mine": flag(scene.my_turn),
            "data-watching": flag(scene.watching),
            "data-looking": flag(scene.looking),
            "data-coach": flag(scene.hints),
        }
        self._status.value = said
        hand = tray_view(scene)
        self._tray.show(hand.layout, hand)

        # Most keys change nothing above the tray.
        above = replace(scene, match=replace(match, hand=Hand(), revision=0)), match.hand.dice, view
        if above == self._above:
            return
        self._above = above
        self._header.value = header_view(scene)
        chips = strip_view(scene)
        self._strip.show(len(chips), chips)
        if view == "sheet":
            self._card.empty()
        else:
            self._card.show(match.rules, card_view(scene, *scene.shown))
        if view == "card":
            self._pad.empty()
        else:
            self._pad.show(scene)

    def celebrate(self) -> None:
        with self._party.clear():
            confetti()
