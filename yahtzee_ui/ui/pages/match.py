"""`/history/<id>`: the full sheets of one match, where a score or a seat can still be put right."""

from dataclasses import replace
from functools import partial

from nicegui import binding, ui
from starlette.exceptions import HTTPException

from ...coach import reviewable
from ...game import Person, actions
from ...rules import Reason, Refused
from ...scoreboard import history
from ...store import matches
from ...store.format import Copy
from ...views.result import match_ranking, winners
from ...views.scene import Looking
from ...views.sheet import sheet_view
from ...views.summary import summary_of
from ..components.elements import Button, Part, Tag, link, local_button, whole
from ..components.rankings import ranking
from ..components.sheet import sheet, sheet_shape
from ..correction import Correction
from ..course import show_course
from ..frame import Frame
from ..who import ask_person
from .history import ask_delete, past_scene


async def find_copy(frame: Frame, match_id: str) -> Copy:
    if copy := frame.scoreboard.unsaved().get(match_id) or await frame.scoreboard.ask(matches.copy, match_id):
        return copy
    raise HTTPException(
        303 if match_id in frame.scoreboard.deleted else 404, headers={"Location": "/history"}
    )


async def match_page(frame: Frame, match_id: str) -> None:
    MatchPage(frame, await find_copy(frame, match_id))


class MatchPage:
    scene = binding.BindableProperty()

    def __init__(self, frame: Frame, copy: Copy) -> None:
        self.frame, self.text = frame, frame.text
        (match, own_seat), text = copy, frame.text
        self.scene, self.own = past_scene(frame, match), own_seat is None
        summary = summary_of(self.scene)
        with frame.page(summary.when, back="/history"):
            with Tag("div", "about"):
                Tag("span", text=summary.rules)
                for tag in summary.tags:
                    Tag("span", "tag", tag)
            Part(self._draw_result, whole).bind_view_from(self, "scene", whole)
            if self.own:
                Tag("p", "note for-screen", text("Tap a score to correct it."))
            with Tag("div", "sheets"):
                played = len(match.games) - (match.complete and not match.game.end)
                for game in [0] if match.solo else range(played):
                    self._sheet(game)
            with Tag("section", "for-screen"):
                Tag("h2", text=text("Who played"))
                Part(self._draw_seats, whole).bind_view_from(self, "scene", whole)
            with Tag("div", "data-buttons"):
                for number in range(1, len(match.games) + 1):
                    if reviewable(match, number - 1):
                        label = (
                            text("Review: {game}", game=text.game(number - 1))
                            if match.length > 1
                            else text("Review the game")
                        )
                        link(f"/history/{match.id}/review/{number}", label)
                if not match.over and self.own:
                    Button(self._ask_resume, "button primary", text("Play on"))
                local_button("() => print()", text("Print"))
                Button(lambda: ask_delete(frame, match.id), "button warning", text("Delete"))

    def _draw_result(self, part: Part) -> None:
        match = part.view.match
        if not match.solo and match.results:
            title = winners(part.view, match.results) if match.complete else self.text("Match")
            with Tag("div", "panel for-screen"):
                ranking(match_ranking(part.view)._replace(title=title))

    def _sheet(self, game: int) -> None:
        match, text = self.scene.match, self.text
        with Tag("section"):
            if not match.solo and match.length > 1:
                coached = " · " + text("coached") if match.games[game].coached else ""
                Tag("h2", text=text.game(game) + coached)
            part = Part(partial(sheet, on_box=self._correct if self.own else None), sheet_shape)
            part.bind_view_from(
                self, "scene", lambda scene: sheet_view(replace(scene, looking=Looking(game, 0)))
            )
            Part(partial(self._draw_courses, game), whole).bind_view_from(self, "scene", whole)

    def _draw_courses(self, game: int, part: Part) -> None:
        match = part.view.match
        for each in range(len(match.games)) if match.solo else [game]:  # a solo sheet has every game
            show_course(self.frame, part.view, each)

    def _draw_seats(self, part: Part) -> None:
        scene, text = part.view, self.text
        with Tag("ul", "rows"):
            for index, seat in enumerate(scene.match.seats):
                with Tag("li", props={"data-colour": scene.colours[index]}):
                    Tag("span", "who", scene.name(index))
                    if seat.name and seat.name != scene.name(index) and not seat.computer:
                        Tag("span", "note", text("played as {name}", name=seat.name))
                    # Until a match is over, its host's next copy would undo the change.
                    if (self.own or scene.match.over) and not seat.computer:
                        Button(partial(self._ask_person, index), "button small", text("Someone else"))

    def _correct(self, game: int, seat: int, box: str, stamp: str) -> None:
        turns = self.scene.match.games[game].turns_of(seat) if game < len(self.scene.match.games) else ()
        if self.scene.match.seats[seat].computer:
            raise Refused(Reason.COMPUTERS_OWN)
        for turn in turns:
            if turn.box == box:
                Correction(self.frame.dialog, lambda: self.scene, game, turn, self._change).show()

    def _ask_person(self, seat: int) -> None:
        match = self.scene.match

        def give(person: Person) -> None:
            # A match that is still being played goes on under the new name.
            self._change(actions.Rename(seat, match.names[seat] if match.over else person.name, person.id))

        title = self.text("Who was {name}?", name=self.scene.name(seat, in_a_sentence=True))
        ask_person(self.frame, title, give, besides={self.frame.people.at(each).id for each in match.seats})

    def _change(self, action: actions.Correct | actions.Rename) -> None:
        match = history.amend(self.frame.device, self.scene.match, action, self.frame.visitor.now())
        self.frame.dialog.close()
        self.scene = past_scene(self.frame, match)

    def _ask_resume(self) -> None:
        text, match_id, in_play = self.text, self.scene.match.id, self.frame.device.table.match

        def accept() -> None:
            history.resume(self.frame.device, match_id, self.frame.visitor.now())
            ui.navigate.to("/")

        replaces = in_play.in_progress and in_play.begun and match_id != in_play.id
        body = (
            text("The match in play stays in the history, where you can pick it up again.")
            if replaces
            else ""
        )
        self.frame.dialog.ask(text("Pick this match up again?"), body, text("Play on"), accept)
