"""The settings, behind the menu."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from ...game import actions
from ...text import LANGUAGES
from ...views.sheet import sheet_view
from ..server.home_screen import is_apple
from ..widgets.elements import Tag, menu_item, menu_link
from ..widgets.fields import choice, switch
from ..widgets.sheet import still_sheet
from .viewer import Viewer


def show_settings(viewer: Viewer) -> None:
    text, visitor, dialog = viewer.text, viewer.visitor, viewer.dialog

    def reload_with(**changes: object) -> None:
        visitor.choose(**changes)
        ui.navigate.reload()

    with dialog.opened(text("Settings")):
        match, settings = viewer.match, viewer.settings
        with Tag("div", "switches"):
            switch(text("Ask before taking a 0"), settings.ask_zero, lambda on: viewer.choose(ask_zero=on))
            if viewer.host and any(seat.computer for seat in match.seats):
                quick = settings.quick_computer
                switch(text("Quick computer turns"), quick, lambda on: viewer.choose(quick_computer=on))
            switch(text("Sound and vibration"), settings.sound, lambda on: viewer.choose(sound=on))
            large = switch(text("Large text"), settings.large_text, lambda on: reload_with(large_text=on))
            large.set_props({"data-action": "large-text"})
        with Tag("div", "choices languages", props={"role": "group", "aria-label": text("Language")}):
            for language, other in LANGUAGES.items():
                speak = partial(reload_with, language=language)
                choice(speak, other.language_name, other is text, {"lang": language})
        with Tag("div", "menu-items"):
            if viewer.host:
                on_screen = match.way == "screen"
                label = text("Use real dice") if on_screen else text("Roll on screen")
                menu_item(label, "dice-kind", partial(_change_dice, viewer, not on_screen), "change-dice")
            menu_item(text("Print"), "print", partial(_print, viewer))
            if not viewer.is_stranger:
                menu_link(text("Join with a code"), "enter", "/join")
            if viewer.host and visitor.request.url.scheme == "https":
                menu_item(text("Add to home screen"), "plus install", partial(_say_how_to_install, viewer))
        dialog.buttons()


def _change_dice(viewer: Viewer, on_screen: bool) -> None:
    viewer.act(actions.ChangeDice(on_screen))
    viewer.dialog.close()


def _print(viewer: Viewer) -> None:
    """Print the whole sheet of the game that is on the screen, even if only one card shows."""
    view = sheet_view(replace(viewer.scene(), live=False, picking=None, landed=False))
    viewer.dialog.close()
    with viewer.printout.clear():
        Tag("h1", text=f"{view.title} · {viewer.text.date(viewer.match.played)}")
        still_sheet(view)
    ui.run_javascript("setTimeout(() => print(), 100)")


def _say_how_to_install(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog
    with dialog.opened(text("Add to home screen")):
        if is_apple(viewer.visitor.request):
            Tag("p", text=text("In Safari, tap Share (the square with an arrow), then “Add to Home Screen”."))
        else:
            Tag("p", text=text("Open your browser’s menu, and choose “Install” or “Add to Home screen”."))
        Tag("p", "note", text("The icon opens this scoreboard, and fills the whole screen."))
        dialog.buttons()
