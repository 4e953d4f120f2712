"""The menu."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from ...game import actions
from ...text import LANGUAGES
from ..components.elements import Button, Tag, link, pressed
from ..components.fields import switch
from ..place import Place
from .correction import choose_box
from .players import ask_name, show_players
from .result import ask_next_game, ask_reset
from .sharing import show_device_link, show_share


def show_menu(place: Place) -> None:
    def draw() -> None:
        place.dialog.heading(place.text("Menu"))
        with Tag("div", "menu-items"):
            _this_match(place)
        with Tag("div", "menu-items"):
            _elsewhere(place)
        _settings(place)
        place.dialog.buttons()

    place.dialog.show(draw, lambda: (place.match.id, bool(place.match.game.end), place.scene().seat))


def _item(label: str, icon: str, on_tap: Callable[[], object], hook: str | None = None) -> None:
    Button(on_tap, f"item icon {icon}", label, {"data-action": hook})


def _page(label: str, icon: str, href: str) -> None:
    link(href, label, f"item icon {icon}")


def _this_match(place: Place) -> None:
    text, match, seat = place.text, place.match, place.scene().seat
    if place.host:
        if not match.game.end:  # otherwise the tray shows the way on
            _item(text("Next game"), "next", partial(ask_next_game, place), "next-game")
        _item(text("Reset"), "reset", partial(ask_reset, place), "reset")
    if place.host or seat is not None:
        _item(text("Correct a box"), "pencil", partial(choose_box, place))
        if place.host and not match.solo:
            _item(text("Players"), "person", partial(show_players, place))
        else:
            _item(text("Name"), "person", partial(ask_name, place, seat or 0))
    if place.host:
        _page(text("New match"), "plus", "/new")
    elif seat is None and place.table.sharing:
        _page(text("Take a seat"), "person", f"/table/{place.table.sharing.code}")
    _item(text("Share"), "share", partial(show_share, place), "share")
    if not place.host:
        _item(text("Leave the table"), "leave", partial(_leave, place))


def _elsewhere(place: Place) -> None:
    text = place.text
    _page(text("History"), "history", "/history")
    _page(text("Rules"), "book", f"/rules/{place.match.rules}")
    if place.host:
        away = place.frame.home
        _page(
            text("Join a table") if away == "/" else text("Back to the table"),
            "enter",
            "/join" if away == "/" else away,
        )
        _item(text("Another device"), "phone", partial(show_device_link, place))


def _settings(place: Place) -> None:
    text, visitor = place.text, place.visitor

    def set_coach(on: bool) -> None:
        place.dialog.close()
        place.act(actions.SetCoach(on))

    def speak(language: str) -> None:
        visitor.choose(language=language)
        ui.navigate.reload()

    with Tag("div", "settings"):
        if place.host:
            switch(text("Coach: show the best move"), place.match.coach, set_coach)
        switch(
            text("Ask before taking a 0"), visitor.settings.ask_zero, lambda on: visitor.choose(ask_zero=on)
        )
        with Tag("div", "choices", look={"role": "group", "aria-label": text("Language")}):
            for language, other in LANGUAGES.items():
                look = {"lang": language, "aria-pressed": pressed(other is text)}
                Button(partial(speak, language), "choice", other.language_name, look)


def _leave(place: Place) -> None:
    def leave() -> None:
        place.visitor.choose(visiting=None)
        place.leaving = True
        if (seat := place.table.seat_of(place.visitor.owner)) is not None:
            place.table.free(place.visitor.owner, seat)
        ui.navigate.to("/")

    text = place.text
    if place.scene().watching:
        leave()
    else:
        place.dialog.ask(
            text("Leave the table?"),
            text("Your seat becomes free, and you return to your own scoreboard."),
            text("Leave the table"),
            leave,
        )
