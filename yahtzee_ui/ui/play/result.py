"""The end of a game, and the ways on from it."""

import contextlib
from functools import partial

from ...coach import reviewable
from ...game import Level, actions
from ...game.apply import afresh
from ...game.line_up import without_waiting
from ...game.match import computer_seat
from ...game.night import Night
from ...game.night import ranking as night_ranking
from ...rules import Refused
from ...scoreboard.nights import tables_of
from ...stats import statistics
from ...store import entries, nights
from ...views.result import next_level, result_view, tally_line, top_ten_line
from ..page.course import show_course
from ..widgets.elements import Button, Props, Tag, hero, link
from ..widgets.lists import ranking
from ..widgets.pictures import confetti, fan
from .players import away_button, away_view
from .seats import offer_to_keep
from .viewer import Viewer


def show_result(viewer: Viewer, celebrate: bool = False) -> None:
    text, dialog = viewer.text, viewer.dialog
    same_game = viewer.while_same(lambda match: match.game_index)

    def draw() -> None:
        match, scene = without_waiting(viewer.match), viewer.scene()
        earlier = viewer.frame.scoreboard.read(statistics.best, match.rules, match.id)
        view = result_view(scene, has_played_before=earlier is not None)
        night = viewer.open_match.home.read(nights.of_match, match.id)
        with hero(view.colour):
            if view.dice:
                fan(view.dice)
            dialog.heading(view.title)
            Tag("p", "headword", view.winner)
            Tag("p", "answer", view.total)
            badge = Tag("p", "badge", view.record)
        if not view.record:
            viewer.frame.later(_say_top_ten(viewer, badge))
        if celebrate and (view.record or (view.winner and view.total)):
            confetti()
        if view.note:
            Tag("p", "note", view.note)
        if view.ranking:
            ranking(view.ranking)
        if away := away_view(viewer.scene()):  # The game ended while they were out of the room.
            away_button(viewer, away, hook=None)  # Its twin behind the dialog has the hook.
        with Tag("div", "asides"):
            tally = Tag("a", "tally", props={"href": _rivalry_address(viewer), "hidden": bool(night) or None})
            tally.bind_props_from(viewer, "tally", _tally_hook)
            tally.bind_text_from(viewer, "tally", lambda _: tally_line(viewer.scene()))
            if viewer.host and (step_up := next_level(scene)):
                beaten, stronger = scene.name(step_up[0]), text.computer(step_up[1])
                label = text("You beat {beaten}. Take on {stronger}", beaten=beaten, stronger=stronger)
                Button(partial(_take_on, viewer, *step_up), "text-link", label)
            is_listed = viewer.frame.scoreboard.read(entries.exists, match.id)
            if is_listed and reviewable(match, match.game_index):
                address = f"/history/{match.id}/review/{match.game_index + 1}"
                link(address, text("Review the game"), "text-link")
        offer_to_keep(viewer)
        if match.aids.chances:
            show_course(viewer.frame, scene, match.game_index)
        if match.day:
            with dialog.buttons():
                link("/daily", text("Today’s scores"), "button primary", {"data-action": "accept"})
        elif night:
            _back_to_the_night(viewer, night)
        elif not scene.may(actions.Rematch() if match.over else actions.NextGame()):
            Tag("p", "note", text("The host starts the next game."))
            dialog.buttons()
        elif match.over:
            again = text("Play again") if match.solo else text("Rematch")
            dialog.buttons(again, partial(viewer.act, actions.Rematch()), text("Not yet"))
        else:
            dialog.buttons(text("Next game"), partial(viewer.act, actions.NextGame()), text("Not yet"))

    dialog.show(draw, lambda: same_game() and viewer.match.game.end)


def _back_to_the_night(viewer: Viewer, night: Night) -> None:
    """Say where this table's people stand, and how the night goes on. A guest learns nothing of others."""
    text, home, people = viewer.text, viewer.open_match.home, viewer.people
    tables = tables_of(viewer.frame.device.registry, home, night)
    places = night_ranking(night, [[at.match if at else None for at in each] for each in tables], people)
    here = {people.at(seat).id for seat in viewer.match.seats}
    said = " · ".join(f"{each.place}.\xa0{each.person.name}" for each in places if each.person.id in here)
    Tag("p", "tally", text("In the night so far: {places}", places=said))
    if night.table_of(viewer.match.id)[0] < night.length - 1:
        Tag("p", "note", text("The next draw gives you a new table. Scan its code there."))
    with viewer.dialog.buttons():
        if home.member(viewer.visitor.id):
            link(f"/night/{night.id}", text("Game night"), "button primary", {"data-action": "accept"})


async def _say_top_ten(viewer: Viewer, line: Tag) -> None:
    scene = viewer.scene()
    with contextlib.suppress(Refused):
        places = await viewer.open_match.home.ask(statistics.top_ten_places, scene.people, scene.match)
        # The others' records are not a guest's to see.
        if not viewer.open_match.home.member(viewer.visitor.id):
            places = {seat: place for seat, place in places.items() if seat == viewer.seat}
        if not line.is_deleted:
            line.text = top_ten_line(scene, places)


def _take_on(viewer: Viewer, seat: int, level: Level) -> None:
    """Start the same match afresh, with a stronger computer in this seat."""
    match = viewer.match.with_seat(seat, computer_seat(level, viewer.match.rules))
    seats = [each for each in match.seats if not each.retired]
    viewer.act(actions.Start(afresh(match, seats, viewer.visitor.now())))


def _rivalry_address(viewer: Viewer) -> str | None:
    """Where the tally of two people leads, on a device that has their history."""
    match = without_waiting(viewer.match)
    seats = [match.seats[at] for at in match.people_seats]
    ids = [person.id for seat in seats if (person := viewer.people.get(seat.person))]  # "Player 2" is nobody
    if viewer.open_match.home is not viewer.frame.scoreboard or not len(ids) == len(seats) == 2:
        return None
    return f"/history/rivals?a={ids[0]}&b={ids[1]}&with=nobody"


def _tally_hook(wins: tuple[int, ...]) -> Props:
    return {"data-show": "tally" if wins else None, "data-value": ",".join(map(str, wins)) or None}
