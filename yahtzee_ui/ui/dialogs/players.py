"""Names, and players who come or go during a match."""

from collections.abc import Callable
from functools import partial

from ...game import MOST_PLAYERS, actions, apply, clean_name
from ..components.elements import Button, Tag, flag
from ..components.fields import Field
from ..place import Place


def show_players(place: Place) -> None:
    text, dialog = place.text, place.dialog

    def draw() -> None:
        match, scene = place.match, place.scene()
        dialog.heading(text("Players"))
        with Tag("ul", "rows"):
            for index, seat in enumerate(match.seats):
                with Tag("li", look={"data-out": flag(seat.retired)}):
                    Tag("span", "who", scene.name(index))
                    Button(partial(ask_name, place, index), "button small", text("Rename"))
                    retire = partial(_retire, place, actions.Retire(index, not seat.retired))
                    Button(retire, "button small", text("Bring back") if seat.retired else text("Retire"))
        _offer_to_add(place)
        dialog.buttons()

    dialog.show(draw, lambda: (place.match.seats, place.match.in_first_round))


def ask_name(place: Place, seat: int) -> None:
    def rename(name: str) -> None:
        others = [other for index, other in enumerate(place.match.names) if index != seat]
        default = "" if place.match.solo else place.text.free_name(others, seat)
        place.act(actions.Rename(seat, name or default))

    _ask(place, place.text("Name"), place.match.names[seat], rename, offer_to_add=place.match.solo)


def _retire(place: Place, action: actions.Retire) -> None:
    """It asks first only where "Bring back" would come too late."""
    match, text = place.match, place.text
    if match.game.end or not apply(match, action, match.played).game.end:
        place.act(action)
        if place.dialog.is_open and not place.match.game.end:
            show_players(place)  # anew, so that a double tap does not bring them straight back
    else:
        title = text("Retire {name}?", name=place.scene().name(action.seat))
        retire = partial(place.act, action)
        place.dialog.ask(
            title,
            text("Everyone else has filled their card, so this ends the game."),
            text("Retire"),
            retire,
            place.while_this_turn(),
            danger=True,
        )


def _offer_to_add(place: Place) -> None:
    def add(name: str) -> None:
        names = place.match.names
        place.act(actions.AddPlayer(name or place.text.free_name(names, len(names))))

    if place.host and place.match.in_first_round and len(place.match.seats) < MOST_PLAYERS:
        Button(
            partial(_ask, place, place.text("Add a player"), "", add), "text-link", place.text("Add a player")
        )


def _ask(
    place: Place, title: str, name: str, on_name: Callable[[str], None], offer_to_add: bool = False
) -> None:
    text, dialog = place.text, place.dialog

    def draw() -> None:
        def save() -> None:
            on_name(clean_name(field.value))
            if place.host and not place.match.solo:
                show_players(place)
            else:
                dialog.close()

        dialog.heading(title)
        field = Field(text("Name"), name, text("Leave empty for no name"), save).draw({"data-first": ""})
        if offer_to_add:
            _offer_to_add(place)
        dialog.buttons(text("Save"), save)

    dialog.show(draw, place.while_same(lambda _: 0))
