"""The menu, and the settings behind it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from ...game import actions
from ...rules import Reason, Refused
from ...text import C_, LANGUAGES, N_
from ...views.sheet import sheet_view
from ..components.elements import Button, Tag, link, pressed
from ..components.fields import switch
from ..components.sheet import still_sheet
from ..home_screen import is_apple
from ..membership import other_tables, scoreboard_label, switcher
from .players import show_players
from .result import ask_next_game, ask_reset
from .sharing import show_share
from .viewer import Viewer

COACH_MODES = {"off": C_("coach", "Off"), "before": N_("Best move"), "after": N_("Afterwards")}


def show_menu(viewer: Viewer) -> None:
    text, dialog, has_scoreboard = viewer.text, viewer.dialog, not viewer.is_stranger

    def draw() -> None:
        dialog.heading(text("Menu"))
        switcher(viewer.frame)
        other_tables(viewer.frame, besides=viewer.table)
        with Tag("div", "menu-items"):
            _this_match(viewer)
        with Tag("div", "menu-items"):
            if viewer.host:
                _page(text("New match"), "plus", "/new")
                if away := viewer.visitor.table_url:
                    _page(text("Back to the table"), "enter", away)
                else:
                    _page(text("Join with a code"), "enter", "/join")
            elif has_scoreboard:
                _page(text("My scoreboard"), "view", "/")
            if has_scoreboard:
                _page(text("History"), "history", "/history")
            _item(text("Print"), "print", partial(_print, viewer))
            if has_scoreboard:
                _page(scoreboard_label(viewer.frame), "phone", "/scoreboard")
        with Tag("div", "menu-items"):
            _item(text("Settings and rules"), "settings", partial(show_settings, viewer))
        dialog.buttons()

    dialog.show(draw, lambda: (viewer.match.id, bool(viewer.match.game.end), viewer.seat))


def show_settings(viewer: Viewer) -> None:
    text, visitor, dialog = viewer.text, viewer.visitor, viewer.dialog

    def set_aids(**changes: Any) -> None:
        dialog.close()
        viewer.act(actions.SetAids(viewer.match.aids._replace(**changes)))

    def reload_with(**changes: object) -> None:
        visitor.choose(**changes)
        ui.navigate.reload()

    def draw() -> None:
        dialog.heading(text("Settings and rules"))
        match, settings = viewer.match, viewer.settings
        with Tag("div", "switches"):
            if not match.rule_set.has_coach:
                Tag("p", "note", text.refusal(Refused(Reason.NO_COACH)))
            elif viewer.host:
                Tag("h3", text=text("Coach"))
                with Tag("div", "choices coach-modes", props={"role": "group", "aria-label": text("Coach")}):
                    for mode, name in COACH_MODES.items():
                        chosen = {"aria-pressed": pressed(mode == match.aids.coach)}
                        Button(partial(set_aids, coach=mode), "choice", text(name), chosen)
                if not match.solo or viewer.scene().best:
                    label = text("Chance of a new record") if match.solo else text("Chances of winning")
                    switch(label, match.aids.chances, lambda on: set_aids(chances=on))
            switch(text("Ask before taking a 0"), settings.ask_zero, lambda on: viewer.choose(ask_zero=on))
            if viewer.host and any(seat.computer for seat in match.seats):
                quick = settings.quick_computer
                switch(text("Quick computer turns"), quick, lambda on: viewer.choose(quick_computer=on))
            switch(text("Sound and vibration"), settings.sound, lambda on: viewer.choose(sound=on))
            switch(text("Large text"), settings.large_text, lambda on: reload_with(large_text=on))
        with Tag("div", "choices languages", props={"role": "group", "aria-label": text("Language")}):
            for language, other in LANGUAGES.items():
                props = {"lang": language, "aria-pressed": pressed(other is text)}
                Button(partial(reload_with, language=language), "choice", other.language_name, props)
        with Tag("div", "menu-items"):
            _page(text("Rules"), "book", f"/rules/{match.rules}")
            if viewer.host and visitor.request.url.scheme == "https":
                _item(text("Add to home screen"), "plus install", partial(_say_how_to_install, viewer))
        dialog.buttons()

    dialog.show(draw)


def _item(label: str, icon: str, on_tap: Callable[[], object], hook: str | None = None) -> None:
    Button(on_tap, f"item icon {icon}", label, {"data-action": hook})


def _page(label: str, icon: str, href: str) -> None:
    link(href, label, f"item icon {icon}")


def _this_match(viewer: Viewer) -> None:
    text = viewer.text
    if viewer.host or viewer.seat is not None:
        _item(text("Players"), "person", partial(show_players, viewer), "players")
    else:
        _page(text("Take a seat"), "person", viewer.visitor.request.url.path)
    _item(text("Share"), "share", partial(show_share, viewer), "share")
    if not viewer.host:
        _item(text("Leave the table"), "leave", partial(_leave, viewer))
        return
    on_screen = viewer.match.way == "screen"
    label = text("Use real dice") if on_screen else text("Roll on screen")
    _item(label, "dice-kind", partial(_change_dice, viewer, not on_screen), "change-dice")
    if not viewer.match.game.end:  # otherwise the tray shows the way on
        last = len(viewer.match.games) == viewer.match.length
        label = text("End the match") if last else text("Next game")
        _item(label, "next", partial(ask_next_game, viewer), "next-game")
    _item(text("Reset"), "reset", partial(ask_reset, viewer), "reset")


def _change_dice(viewer: Viewer, on_screen: bool) -> None:
    viewer.act(actions.ChangeDice(on_screen))
    viewer.dialog.close()


def _print(viewer: Viewer) -> None:
    """The whole sheet of the game on the screen, whichever view shows it."""
    view = sheet_view(replace(viewer.scene(), live=False, picking=None, landed=False))
    viewer.dialog.close()
    with viewer.printout.clear():
        Tag("h1", text=f"{view.title} · {viewer.text.date(viewer.match.played)}")
        still_sheet(view)
    ui.run_javascript("setTimeout(() => print(), 100)")


def _say_how_to_install(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog

    def draw() -> None:
        dialog.heading(text("Add to home screen"))
        if is_apple(viewer.visitor.request):
            Tag("p", text=text("In Safari, tap Share (the square with an arrow), then “Add to Home Screen”."))
        else:
            Tag("p", text=text("Open your browser’s menu, and choose “Install” or “Add to Home screen”."))
        Tag("p", "note", text("The icon opens this scoreboard, and fills the whole screen."))
        dialog.buttons()

    dialog.show(draw)


def _leave(viewer: Viewer) -> None:
    text = viewer.text

    def leave() -> None:
        viewer.visitor.choose(visiting=None)
        viewer.leaving = True
        viewer.table.leave(viewer.visitor.id)
        ui.navigate.to("/")

    if viewer.seat is None:
        leave()
    else:
        body = text("Your seat becomes free, and you return to your own scoreboard.")
        if viewer.is_stranger:
            body = text("Your seat becomes free.")
        viewer.dialog.ask(text("Leave the table?"), body, text("Leave the table"), leave)
