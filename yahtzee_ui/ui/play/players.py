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
from ..widgets.elements import Button, StampedButton, Tag, flag
from ..widgets.fields import choices, name_field, person_button
from ..widgets.people import who
from .viewer import Viewer

OFFERED_PEOPLE = 8
Away = tuple[actions.Retire, str, int]  # what a tap does, and the name and colour of the player


@binding.bindable_dataclass
class Newcomer:
    """A newcomer to a match that has begun either catches up now or waits for the next game."""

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

    def skip() -> None:
        viewer.act(actions.Skip())
        dialog.close()

    def draw() -> None:
        match, scene = viewer.match, viewer.scene()
        dialog.heading(text("Players"))
        if scene.may_play and not (match.solo or match.mode):
            label = text("Skip {name} for now", name=scene.name(match.seat, in_a_sentence=True))
            Button(skip, "button icon next", label, {"data-action": "skip"})
        with Tag("ul", "rows"):
            for seat in range(len(match.seats)):
                _player_row(viewer, scene, seat)
        if _has_room(viewer):
            add = partial(ask_newcomer, viewer)
            Button(add, "button icon plus", text("Add a player"), {"data-action": "add-player"})
        dialog.buttons()

    dialog.show(draw, lambda: (viewer.match.seats, viewer.match.revision, viewer.scene().guests))


def _player_row(viewer: Viewer, scene: Scene, seat: int) -> None:
    match, name, visitor = scene.match, scene.name(seat), viewer.visitor
    may_rename = seats.may(viewer.open_match, visitor.id, actions.Rename(seat, name), visitor.now())
    with Tag("li", props={"data-out": flag(match.seats[seat].retired)}):
        if may_rename and seat in match.people_seats:
            label = {"aria-label": viewer.text("Rename") + f": {name}"}
            with Button(partial(ask_name, viewer, seat), "name-button icon pencil", props=label):
                who(name, scene.colours[seat])
        else:
            who(name, scene.colours[seat])
        if viewer.host and not match.solo:
            with Tag("div", "row-buttons"):
                _hosts_buttons(viewer, seat, name)


def _hosts_buttons(viewer: Viewer, seat: int, name: str) -> None:
    text, open_match = viewer.text, viewer.open_match
    if seat != viewer.seat and seats.may_free(open_match, seat):
        free = partial(seats.free, open_match, viewer.visitor.id, seat)
        Button(free, "button small", text("Free the seat"))
    if viewer.match.seats[seat].retired:
        Button(partial(viewer.act, actions.Retire(seat, False)), "button small", text("Bring back"))
    elif viewer.match.has_played(seat):
        Button(partial(viewer.act, actions.Retire(seat)), "button small", text("Retire"))
    else:
        Button(partial(viewer.act, actions.Remove(seat)), "button small", text("Remove"))
    up = {"aria-label": text("Move up") + f": {name}", "disabled": not seat}
    Button(partial(viewer.act, actions.MoveUp(seat)), "icon-button icon up", props=up)


def away_view(scene: Scene) -> Away | None:
    """Return the offer to leave out a skipped player whose turn has come again, or to bring someone back.

    A player who left an earlier game is offered during the first round of each new one.
    """
    match = scene.match
    if not scene.host or match.mode or match.hand.rolls or match.hand.keyed:
        return None
    away = skipped(match)
    if match.seat in away and scene.may_play and len(set(match.playing) & set(match.people_seats)) > 1:
        return actions.Retire(match.seat), scene.name(match.seat), scene.colours[match.seat]
    if match.game_index and match.round == 1 and not match.game.end:
        away += match.people_seats
    seat = next((each for each in away if match.seats[each].retired), None)
    return None if seat is None else (actions.Retire(seat, False), scene.name(seat), scene.colours[seat])


def away_button(viewer: Viewer, away: Away, hook: str | None = "away") -> None:
    action, name, colour = away
    with StampedButton(partial(viewer.act, action), "button small away", props={"data-action": hook}):
        who(name, colour)
        Tag("span", text=viewer.text("Still away") if action.retired else viewer.text("Back again"))


def ask_name(viewer: Viewer, seat: int) -> None:
    text, dialog, same_seats = viewer.text, viewer.dialog, viewer.while_same(lambda match: match.seats)
    old = viewer.people.name_of(viewer.match.seats[seat])

    def save(then: Callable[[Viewer], object]) -> None:
        match, name = viewer.match, clean_name(typed.value)
        others = match.names[:seat] + match.names[seat + 1 :]

        def rename(names: list[str]) -> None:
            default = "" if len(match.people_seats) == 1 else text.free_name(others, seat)
            viewer.act(actions.Rename(seat, names[0] or default))
            then(viewer)

        go_on = partial(ask_who, viewer.frame, viewer.open_match)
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
        typed = name_field(text("Name"), old, text("Leave empty for no name"), done, focus=True)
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
            with Tag("div", "over", text("Or the computer")), Tag("div", "choices answers"):
                for level in levels:
                    hook = {"data-computer": level}
                    Button(partial(add_computer, level), "choice", text.level(level), hook)
        elif levels:
            Tag("p", "note", text("The computer cannot play this game."))
        dialog.buttons(text("Add"), lambda: add(typed.value))


def _has_room(viewer: Viewer) -> bool:
    return viewer.host and len(viewer.match.seats) < MOST_PLAYERS
