"""The end of a game, and the ways on from it."""

from functools import partial

from ...game import actions
from ...views.result import result_view
from ..components.elements import Tag, link
from ..components.pictures import confetti
from ..components.rankings import ranking
from ..place import Place


def show_result(place: Place, celebrate: bool = False) -> None:
    text, dialog = place.text, place.dialog
    same_game = place.while_same(lambda match: match.game_index)

    def draw() -> None:
        match, scene = place.match, place.scene()
        view = result_view(scene)
        dialog.heading(view.title)
        if view.total is not None:
            Tag("p", "big-total", str(view.total))
        if view.record:
            Tag("p", "record", view.record)
            if celebrate:
                confetti()
        with Tag("div", "rankings"):
            for each in view.rankings:
                ranking(each)
        if match.game.finished and not scene.watching:
            link(f"/history/{match.id}/review/{match.game_index + 1}", text("Review the game"), "text-link")
        if not place.host:
            Tag("p", "note", text("The host starts the next game."))
            dialog.buttons()
        elif match.over:
            again = text("New card") if match.solo else text("Rematch")
            dialog.buttons(again, partial(place.act, actions.Rematch()), text("Not yet"))
        else:
            dialog.buttons(text("Next game"), partial(place.act, actions.NextGame()), text("Not yet"))

    dialog.show(draw, lambda: same_game() and place.match.game.end)


def ask_next_game(place: Place) -> None:
    text = place.text
    last = len(place.match.games) == place.match.length
    place.dialog.ask(
        text("Stop this game early?"),
        text("It stays on the sheet, marked as stopped, and does not count. This is the last game.")
        if last
        else text("It stays on the sheet, marked as stopped, and does not count. The next game begins."),
        text("Stop"),
        partial(place.act, actions.NextGame()),
        place.while_same(lambda match: (match.game_index, match.game.end)),
        danger=True,
    )


def ask_reset(place: Place) -> None:
    text = place.text
    reset = partial(place.act, actions.Rematch())
    place.dialog.ask(
        text("Clear every box?"),
        text("Your best record stays, and so does this card, in the history."),
        text("Reset"),
        reset,
        place.while_same(lambda _: 0),
        True,
    )
