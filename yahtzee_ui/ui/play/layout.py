"""The play screen, built once. Each part holds a view of the scene, to which its elements are bound."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from ...game import actions
from ...views.ahead import ahead_of_match, ahead_of_turn
from ...views.card import card_view
from ...views.cheer import cheer_view
from ...views.header import header_view, strip_view
from ...views.news import last_turns
from ...views.result import tally_line
from ...views.scene import Looking, Scene
from ...views.sheet import sheet_view, tabs_view
from ...views.status import status_view
from ...views.tray import picker_view, tray_view
from ..widgets.card import card, card_shape
from ..widgets.cheer import cheer
from ..widgets.elements import Button, Island, Part, Props, StampedButton, Tag, flag, hero, named, whole
from ..widgets.header import headline, strip
from ..widgets.lists import turn_list
from ..widgets.pictures import fan
from ..widgets.sheet import sheet, sheet_shape, tabs
from ..widgets.status import status
from ..widgets.tray import picker, tray
from .apart import draw_way_on, way_on
from .boxes import tap_box
from .coach import show_choices
from .menu import show_menu
from .offers import dice_offer, offers, offers_dice
from .players import away_button, away_view
from .result import show_result
from .saved_rolls import ask_saved_rolls
from .sharing import phone_offer
from .typo import ask_typo, tap_tray
from .viewer import Viewer


def layout(viewer: Viewer) -> Callable[[Scene, bool], None]:
    """Build the screen, and return the function that draws a scene on it, or only what a key changes."""
    text, act, on_box = viewer.text, viewer.act, partial(tap_box, viewer)
    parts: list[tuple[Part, Callable[[Scene], object], bool]] = []

    def part(
        view: Callable[[Scene], object],
        draw: Callable[[Part], object],
        shape: Callable[[Any], object] = lambda view: (),
        every_key: bool = False,
    ) -> None:
        parts.append((Part(draw, shape), view, every_key))

    def show(scene: Scene, only_keys: bool) -> None:
        if not only_keys:
            play.set_props(_play_props(scene))
            cheering.view = cheer_view(scene, cheering.view)
        for each, view, every_key in parts:
            if every_key or not only_keys:
                each.view = view(scene)

    with Tag("div", "screen"), Tag("main", "play") as play:
        with Island("top"):
            part(header_view, headline)
            undo = named(text("Undo"), "undo")
            StampedButton(partial(act, actions.Undo()), "icon-button icon undo", props=undo)
            switch = named(text("Switch between card and sheet"))
            Button(partial(_switch_view, viewer), "icon-button icon view", props=switch)
            Button(partial(show_menu, viewer), "icon-button icon menu", props=named(text("Menu"), "menu"))

        with Tag("div", "totals"):
            part(strip_view, partial(strip, on_chip=partial(_look_at, viewer)), len)
            part(lambda scene: scene.match.rules if scene.fresh else None, lambda _: offers(viewer), whole)

        # Until the browser has said how wide it is, both views are there and the stylesheet picks one.
        with Tag("div", "card-area"):
            part(
                lambda s: None if s.view == "sheet" else card_view(s),
                partial(card, on_box=on_box),
                card_shape,
            )
        with Tag("div", "sheet-area"):
            on_tab = partial(_look_at, viewer, seat=None)
            part(lambda s: (s.view != "card" and tabs_view(s)) or None, partial(tabs, on_tab=on_tab), len)
            part(
                lambda s: None if s.view == "card" else sheet_view(s),
                partial(sheet, on_box=on_box),
                sheet_shape,
            )

        with Tag("aside", "side"):
            part(partial(_side_view, viewer), partial(_side, viewer), whole)

        with Tag("div", "controls"):
            on_coach, on_mend = partial(show_choices, viewer), partial(ask_typo, viewer)
            with Tag("div", "above-tray"):
                part(
                    status_view,
                    partial(status, text=text, act=act, on_coach=on_coach, on_mend=on_mend),
                    every_key=True,
                )
                part(lambda scene: offers_dice(scene) or None, lambda _: dice_offer(viewer), every_key=True)
                part(partial(way_on, viewer), partial(draw_way_on, viewer), whole)
                part(away_view, lambda shown: away_button(viewer, shown.view), whole, every_key=True)
            with Tag("div", "tray-area"):
                on_wide, on_cancel = partial(_hurry_or_result, viewer), partial(viewer.attend_to, None)
                on_tap, on_rolls = partial(tap_tray, viewer), partial(ask_saved_rolls, viewer)
                part(
                    tray_view,
                    partial(tray, text=text, act=on_tap, on_wide=on_wide, on_rolls=on_rolls),
                    lambda view: (view.layout, len(view.dice), view.sets_saved_rolls),
                    every_key=True,
                )
                part(picker_view, partial(picker, text=text, act=act, on_cancel=on_cancel), whole)

        cheering = Part(cheer, whole)
        for ahead in (ahead_of_match, ahead_of_turn):
            part(ahead, lambda part: part.bind(Tag("div", "ahead"), props=dict))
    return show


def _play_props(scene: Scene) -> Props:
    return {
        "data-view": scene.view or "either",
        "data-colour": scene.colours[next(iter(scene.winners), scene.match.seat)],
        "data-mine": flag(scene.my_turn),
        "data-no-undo": flag(scene.match.mode),
        "data-watching": flag(scene.watching),
        "data-looking": flag(scene.looking),
        "data-coach": flag(scene.match.coaching),
    }


def _side_view(viewer: Viewer, scene: Scene) -> object:
    """An untouched card shows the invitation, which any change to the scoreboard may have replaced."""
    changes = viewer.frame.scoreboard.changes if scene.fresh else None
    return (scene.fresh, tally_line(scene), last_turns(scene), changes) if scene.wide else None


def _side(viewer: Viewer, part: Part) -> None:
    fresh, tally, turns, _ = part.view
    if fresh:
        with hero():
            fan((2, 3, 4, 5, 6))
            Tag("p", "headword", viewer.text("You roll. We do the sums."))
        if viewer.visitor.at_the_server:
            phone_offer(viewer)
        return
    if tally:
        Tag("p", "tally", tally)
    if turns:
        Tag("h2", text=viewer.text("Last turns"))
        turn_list(turns)


def _look_at(viewer: Viewer, game: int | None, seat: int | None) -> None:
    match = viewer.match
    if (game or 0) < len(match.games):
        # The sheet already shows every seat.
        in_play = game == match.game_index and (viewer.view == "sheet" or seat in (None, match.seat))
        viewer.attend_to(
            None if in_play else Looking(game, viewer.scene().shown[1] if seat is None else seat)
        )


def _hurry_or_result(viewer: Viewer) -> None:
    if viewer.match.game.end:
        show_result(viewer)
    else:
        viewer.hurry()


def _switch_view(viewer: Viewer) -> None:
    viewer.chosen_view = "card" if viewer.view == "sheet" else "sheet"
    viewer.visitor.choose(view=viewer.chosen_view)
    viewer.attend_to(None)
    ui.run_javascript("scoreboard.showCurrent()")
