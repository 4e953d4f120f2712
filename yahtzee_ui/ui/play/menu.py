"""The play screen's menu, and the questions that its items ask."""

from functools import partial

from ...game import Hand, actions
from ...game.match import PRACTICE
from ...scoreboard import seats
from ...views.scene import Looking
from ..page.membership import switcher
from ..widgets.elements import Tag, link, menu_item, menu_link
from .apart import menu_items
from .players import show_players
from .rules import show_rules
from .settings import show_settings
from .sharing import connect_choices
from .viewer import Viewer


def show_menu(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog

    def draw() -> None:
        dialog.heading(text("Menu"))
        switcher(viewer.frame)
        with Tag("div", "menu-items"):
            _this_match(viewer)
        with Tag("div", "menu-items"):
            if not viewer.is_stranger:
                _other_pages(viewer)
            menu_item(text("Rules and coach"), "book", partial(show_rules, viewer))
            menu_item(text("Settings"), "settings", partial(show_settings, viewer))
        connect_choices(viewer)
        with dialog.buttons():
            if viewer.scene().fresh:  # Someone who has come to join a match sees this card first.
                link("/join", text("Join with a code"))

    def shows() -> object:
        match = viewer.match
        return match.id, match.game_index, bool(match.game.end), viewer.seat, _is_untouched(viewer)

    dialog.show(draw, shows)


def _is_untouched(viewer: Viewer) -> bool:
    """Say whether there is nothing yet to stop or to clear."""
    match = viewer.match
    return not (match.game_index or match.game.turns or match.game.end) and match.hand == Hand()


def _other_pages(viewer: Viewer) -> None:
    text, frame, match = viewer.text, viewer.frame, viewer.match
    if any(each is not viewer.open_match for each in frame.device.open_matches()):
        menu_link(text("Open matches"), "view", "/matches")
    menu_link(text("New match"), "plus", "/new")
    has_company = len(match.people_seats) > 1 and match.begun and not match.game.end
    if not (has_company and seats.is_in_play(viewer.open_match, frame.now())):
        menu_link(text("Today’s dice"), "dice-kind", "/daily")
    menu_link(text("History"), "history", "/history")
    if frame.scoreboard.is_shared:
        menu_link(text("Members"), "person", "/scoreboard")


def _this_match(viewer: Viewer) -> None:
    text = viewer.text
    if viewer.match.mode == PRACTICE:
        menu_link(text("Back to the match"), "previous", "/")
    if viewer.match.mode and not viewer.match.apart:
        return
    if viewer.open_match.has_place(viewer.visitor.id):
        menu_item(text("Players"), "person", partial(show_players, viewer), "players")
    elif not seats.are_closed(viewer.open_match, viewer.visitor.id):
        menu_link(text("Take a seat"), "person", viewer.frame.path.partition("?")[0])
    if viewer.view == "card" and not viewer.match.solo:  # A solo card has a chip for each game.
        for game in range(viewer.match.game_index):
            menu_item(text.game(game), "history", partial(_look_back, viewer, game))
    if not viewer.host:
        open_match, device = viewer.open_match, viewer.visitor.id
        if viewer.match.apart:
            menu_items(viewer)
        elif seats.may_take_over(open_match, device, viewer.visitor.now()):
            take_over = partial(seats.take_over, open_match, device, viewer.visitor.now())
            menu_item(text("Keep the score on this device"), "pencil", take_over)
        if seats.may_leave(open_match, device):
            menu_item(text("Leave the table"), "leave", partial(_leave, viewer))
        return
    if _is_untouched(viewer):
        return
    if not viewer.match.game.end:  # otherwise the tray shows the way on
        last = len(viewer.match.games) == viewer.match.length
        label = text("End the match") if last else text("Next game")
        menu_item(label, "next", partial(_ask_next_game, viewer), "next-game")
    if seats.may(viewer.open_match, viewer.visitor.id, actions.Reset(), viewer.visitor.now()):
        menu_item(text("Reset"), "reset", partial(_ask_reset, viewer), "reset")


def _look_back(viewer: Viewer, game: int) -> None:
    viewer.dialog.close()
    viewer.attend_to(Looking(game, viewer.match.seat))


def _leave(viewer: Viewer) -> None:
    text = viewer.text

    def leave() -> None:
        viewer.frame.shut("/")
        seats.leave(viewer.open_match, viewer.visitor.id)
        viewer.visitor.state.forget()

    if viewer.seat is None:
        leave()
    else:
        body = text("Your seat becomes free, and you return to your own scoreboard.")
        if viewer.is_stranger:
            body = text("Your seat becomes free.")
        viewer.dialog.ask(text("Leave the table?"), body, text("Leave the table"), leave)


def _ask_next_game(viewer: Viewer) -> None:
    text, match = viewer.text, viewer.match
    title = text("Stop this game early?")
    body = text("It stays on the sheet, marked as stopped, and does not count. The next game begins.")
    if len(match.games) == match.length:
        title = text("End the match early?")
        body = text("This game stays on the sheet, marked as stopped, and does not count.")
    viewer.dialog.ask(
        title,
        body,
        text("Stop"),
        partial(viewer.act, actions.NextGame()),
        viewer.while_same(lambda match: (match.game_index, match.game.end)),
        danger=True,
    )


def _ask_reset(viewer: Viewer) -> None:
    text = viewer.text
    viewer.dialog.ask(
        text("Start again from an empty card?"),
        text("Nothing is lost: what you have played stays in the history, and so does your best record."),
        text("Reset"),
        partial(viewer.act, actions.Reset()),
        viewer.while_same(),
        danger=True,
    )
