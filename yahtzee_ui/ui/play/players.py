"""The line-up: names, the order, and players who come or go during a match."""

from collections.abc import Callable
from functools import partial

from nicegui import binding

from ...game import LEVELS, MOST_PLAYERS, Level, Match, actions, clean_name
from ...game.people import is_nobody
from ...game.turns import skipped
from ...scoreboard import seats
from ...text import Text
from ...views.scene import Scene
from ..page.who import ask_who
from ..widgets.elements import Button, Part, StampedButton, Tag, flag
from ..widgets.fields import choices, name_field, person_button
from ..widgets.people import who
from .viewer import Viewer

OFFERED_PEOPLE = 8


@binding.bindable_dataclass
class Newcomer:
    """How someone joins a match that has begun."""

    catch_up: bool = True

    def ask_when(self, match: Match, text: Text) -> None:
        if match.round > 1 and not match.game.end:
            options = {True: text("Catch up now"), False: text("Wait for the next game")}
            choices(text("When to start"), options, self, "catch_up")

    def action(self, match: Match, name: str, text: Text) -> actions.AddPlayer:
        name = clean_name(name) or text.free_name(match.names, len(match.names))
        return actions.AddPlayer(name, self.catch_up)


def show_players(viewer: Viewer) -> None:
    text, dialog = viewer.text, viewer.dialog

    def row(index: int) -> None:
        match, scene = viewer.match, viewer.scene()
        name, retired = scene.name(index), match.seats[index].retired
        with Tag("li", props={"data-colour": scene.colours[index], "data-out": flag(retired)}):
            rename, visitor = actions.Rename(index, name), viewer.visitor
            if (
                seats.may(viewer.open_match, visitor.id, rename, visitor.now())
                and index in match.people_seats
            ):
                label = {"aria-label": text("Rename") + f": {name}"}
                with Button(partial(ask_name, viewer, index), "name-button icon pencil", props=label):
                    who(name, scene.colours[index])
            else:
                who(name, scene.colours[index])
            if viewer.host and not match.solo:
                with Tag("div", "row-buttons"):
                    buttons(index, name)

    def buttons(index: int, name: str) -> None:
        if index != viewer.seat and seats.may_free(viewer.open_match, index):
            Button(
                partial(seats.free, viewer.open_match, viewer.visitor.id, index),
                "button small",
                text("Free the seat"),
            )
        up = {"aria-label": text("Move up") + f": {name}", "disabled": not index}
        Button(partial(viewer.act, actions.MoveUp(index)), "icon-button icon up", props=up)
        if viewer.match.seats[index].retired:
            Button(partial(viewer.act, actions.Retire(index, False)), "button small", text("Bring back"))
        elif viewer.match.has_played(index):
            Button(partial(viewer.act, actions.Retire(index)), "button small", text("Retire"))
        else:
            Button(partial(viewer.act, actions.Remove(index)), "button small", text("Remove"))

    def skip() -> None:
        viewer.act(actions.Skip())
        dialog.close()

    def draw() -> None:
        match, scene = viewer.match, viewer.scene()
        dialog.heading(text("Players"))
        if scene.may_play and not (match.solo or match.mode):
            Button(
                skip,
                "button icon next",
                text("Skip {name} for now", name=scene.name(match.seat, in_a_sentence=True)),
                {"data-action": "skip"},
            )
        with Tag("ul", "rows"):
            for index in range(len(match.seats)):
                row(index)
        if _has_room(viewer):
            Button(
                partial(ask_newcomer, viewer),
                "button icon plus",
                text("Add a player"),
                {"data-action": "add-player"},
            )
        dialog.buttons()

    dialog.show(draw, lambda: (viewer.match.seats, viewer.match.revision, viewer.scene().guests))


def away_view(scene: Scene) -> tuple[actions.Retire, str] | None:
    """A skipped player whose turn comes again can be left out with one tap, and come back with another."""
    match = scene.match
    if not scene.host or match.hand.rolls or match.hand.keyed or not (away := skipped(match)):
        return None
    if match.seat in away and scene.may_play and len(set(match.playing) & set(match.people_seats)) > 1:
        return actions.Retire(match.seat), scene.name(match.seat)
    return next(((actions.Retire(at, False), scene.name(at)) for at in away if match.seats[at].retired), None)


def away_button(viewer: Viewer, part: Part) -> None:
    action, name = part.view
    with StampedButton(
        partial(viewer.act, action), "button small way-on away", props={"data-action": "away"}
    ):
        Tag("span", "who", name)
        Tag("span", text=viewer.text("Still away") if action.retired else viewer.text("Back again"))


def ask_name(viewer: Viewer, seat: int) -> None:
    text, dialog, same_seats = viewer.text, viewer.dialog, viewer.while_same(lambda match: match.seats)

    def save(then: Callable[[Viewer], object]) -> None:
        match, name = viewer.match, clean_name(typed.value)
        others = match.names[:seat] + match.names[seat + 1 :]

        def rename(names: list[str]) -> None:
            default = "" if len(match.people_seats) == 1 else text.free_name(others, seat)
            viewer.act(actions.Rename(seat, names[0] or default))
            then(viewer)

        old, go_on = (
            viewer.people.name_of(match.seats[seat]),
            partial(ask_who, viewer.frame, viewer.open_match),
        )
        has_a_game = any(seat in game.results for game in match.games)
        if name == old:
            then(viewer)
        elif old and has_a_game and not is_nobody(match.seats[seat].person):
            body = text("{name}’s finished games in this match go to the new name too.", name=old)
            advice = text("If someone else takes over, let {name} retire and add a player.", name=old)
            accept = partial(go_on, [name], rename)
            dialog.ask(text("Rename"), f"{body} {advice}", text("Rename"), accept, same_seats)
        else:
            go_on([name], rename)

    done = partial(save, show_players if viewer.host and not viewer.match.solo else lambda _: dialog.close())
    with dialog.opened(text("Name"), same_seats):
        typed = name_field(
            text("Name"),
            viewer.people.name_of(viewer.match.seats[seat]),
            text("Leave empty for no name"),
            done,
            focus=True,
        )
        if _has_room(viewer):
            Button(partial(save, ask_newcomer), "text-link", text("Add a player"))
        dialog.buttons(text("Save"), done)


def ask_newcomer(viewer: Viewer) -> None:
    text, dialog, newcomer = viewer.text, viewer.dialog, Newcomer()

    def add(name: str) -> None:
        def seat(names: list[str]) -> None:
            viewer.act(newcomer.action(viewer.match, names[0], text))
            show_players(viewer)

        ask_who(viewer.frame, viewer.open_match, [name], seat)

    def add_computer(level: Level) -> None:
        viewer.act(actions.AddPlayer("", newcomer.catch_up, level))
        show_players(viewer)

    with dialog.opened(text("Add a player"), viewer.while_same()):
        typed = name_field(text("Name"), "", text("Name"), lambda: add(typed.value), focus=True)
        newcomer.ask_when(viewer.match, text)
        seated = {viewer.people.at(seat).id for seat in viewer.match.seats}
        known = [person for person in viewer.people.known if person.name and person.id not in seated]
        with Tag("div", "suggestions"):
            for person in known[:OFFERED_PEOPLE]:
                person_button(partial(add, person.name), person.name, person.colour)
        levels = [level for level in LEVELS if all(seat.computer != level for seat in viewer.match.seats)]
        if levels and viewer.match.rule_set.has_coach:
            with Tag("div", "over", text("Or the computer")), Tag("div", "choices"):
                for level in levels:
                    Button(
                        partial(add_computer, level), "choice", text.level(level), {"data-computer": level}
                    )
        elif levels:
            Tag("p", "note", text("The computer cannot play this game."))
        dialog.buttons(text("Add"), lambda: add(typed.value))


def _has_room(viewer: Viewer) -> bool:
    return viewer.host and len(viewer.match.seats) < MOST_PLAYERS
