"""`/history/<id>`: the full sheets of one match, where a score or a seat can still be put right."""

from dataclasses import replace
from functools import partial

from nicegui import binding, ui

from ...coach import reviewable
from ...game import Person, actions
from ...game.correction import turn_to_correct
from ...game.match import ranks
from ...game.results import day_in
from ...scoreboard import history
from ...store import listing
from ...store.format import Copy
from ...views.games import players_of, tags_of
from ...views.result import match_ranking, winners
from ...views.scene import Looking
from ...views.sheet import sheet_view
from ..page.correction import Correction
from ..page.course import show_course
from ..page.frame import Frame
from ..page.who import ask_person
from ..widgets.elements import Button, Part, Tag, fold, link, local_button, whole
from ..widgets.fields import Field
from ..widgets.lists import ranking
from ..widgets.sheet import sheet, sheet_shape
from .browsing import find_copy, past_scene
from .data import ask_delete


async def match_page(frame: Frame, match_id: str) -> None:
    copy = await find_copy(frame, match_id)
    MatchPage(frame, copy, bool(await frame.scoreboard.ask(listing.diverged, [copy.match.origin])))


class MatchPage:
    scene = binding.BindableProperty()

    def __init__(self, frame: Frame, copy: Copy, diverged: bool) -> None:
        self.frame, self.text = frame, frame.text
        (match, own_seat), text = copy, frame.text
        self.scene, self.own_seat = past_scene(frame, match), own_seat
        self.may_correct = history.may_amend(copy, actions.Correct)
        may_clear = history.may_clear(frame.device, match.id, frame.now())
        self.diverged, self.has_courses, has_boxes = diverged, False, not match.game.is_result
        month = f"{match.played:%Y-%m}"
        back = "/history" if month == f"{frame.now():%Y-%m}" else f"/history?month={month}"
        with frame.page(text.date(match.played), back):
            with frame.bar:
                if not has_boxes:
                    link(f"/history/{match.id}/edit", text("Correct"), "text-link icon pencil")
                elif may_clear:
                    Button(self._ask_date_and_note, "text-link icon pencil", text("Date and note"))
            Part(self._draw_result, whole).bind_view_from(self, "scene", whole)
            if has_boxes:
                self._sheets()
            with Tag("div", "data-buttons"):
                for number in range(1, len(match.games) + 1):
                    if has_boxes and reviewable(match, number - 1):
                        label = (
                            text("Review: {game}", game=text.game(number - 1))
                            if match.length > 1
                            else text("Review the game")
                        )
                        link(f"/history/{match.id}/review/{number}", label)
                if (
                    not match.over
                    and own_seat is None
                    and history.may_take(frame.device, match.id, frame.now())
                ):
                    Button(self._ask_resume, "button primary", text("Play on"))
                if has_boxes:
                    local_button("() => print()", text("Print"))
                if may_clear:
                    Button(partial(ask_delete, frame, match.id), "button warning", text("Delete"))

    def _draw_result(self, part: Part) -> None:
        scene, match = part.view, part.view.match
        with Tag("div", "panel outcome"):
            with Tag(
                "div", "result", props={"data-colour": scene.colours[next(iter(ranks(match.results)), 0)]}
            ):
                if match.solo:
                    (player,) = players_of(scene)
                    Tag("p", "winner for-screen", f"{player.name} {player.score}")
                elif match.complete:
                    Tag("p", "winner for-screen", winners(scene, match.results))
                with Tag("div", "about"):
                    when = self.text("totals only") if match.game.is_result else f"{match.played:%H:%M}"
                    Tag("span", text=f"{self.text.rules(match.rules)} · {when}")
                    for tag in tags_of(scene, self.diverged):
                        Tag("span", "tag", tag)
                if match.note:
                    Tag("q", text=match.note)
            if not match.solo and match.results:
                with Tag("div", "" if match.game.is_result else "for-screen"):
                    ranking(match_ranking(scene)._replace(title=""))

    def _sheets(self) -> None:
        match, text = self.scene.match, self.text
        least = f"--least:{max(20, 9 + 3.5 * len(match.seats))}rem"
        with Tag("div", "sheets", props={"style": least}):
            played = len(match.games) - (match.complete and not match.game.end)
            for game in [0] if match.solo else range(played):
                self._sheet(game)
        if self.may_correct:
            Tag("p", "note for-screen", text("Tap a score to correct it."))
        has_chart = match.rule_set.has_coach and match.results
        with fold(
            text("Who played, and their chances") if has_chart else text("Who played"), "panel"
        ) as more:
            Part(self._draw_seats, whole).bind_view_from(self, "scene", whole)
        if has_chart:
            more.when("toggle", lambda _: self._add_courses(more), args=[])

    def _sheet(self, game: int) -> None:
        match, text = self.scene.match, self.text
        with Tag("section") as section:
            if not match.solo and match.length > 1:
                coached = " · " + text("coached") if match.games[game].coached else ""
                Tag("h2", text=text.game(game) + coached)
            part = Part(partial(sheet, on_box=self._correct if self.may_correct else None), sheet_shape)
            part.bind_view_from(
                self, "scene", lambda scene: sheet_view(replace(scene, looking=Looking(game, 0)))
            )
        if game and self.frame.query.get("game") == str(game + 1):
            section.run_method("scrollIntoView")

    def _add_courses(self, more: Tag) -> None:
        """They are worked out when they are first asked for."""
        if not self.has_courses:
            self.has_courses = True
            with more:
                Part(self._draw_courses, whole).bind_view_from(self, "scene", whole)

    def _draw_courses(self, part: Part) -> None:
        with Tag("div", "side-by-side courses", props={"data-empty": self.text("Nothing to show yet.")}):
            for game in range(len(part.view.match.games)):
                show_course(self.frame, part.view, game)

    def _ask_date_and_note(self) -> None:
        frame, text, match = self.frame, self.text, self.scene.match

        def save() -> None:
            history.describe(frame.device, match.id, day_in(day.value), note.value, frame.now())
            ui.navigate.to(f"/history/{match.id}")

        with frame.dialog.opened(text("Date and note")):
            day = Field(text("Date"), match.played.date().isoformat(), "", save).set_props({"type": "date"})
            note = Field(text("Note"), match.note, text("Note"), save).set_props({"data-first": ""})
            frame.dialog.buttons(text("Save"), save)

    def _draw_seats(self, part: Part) -> None:
        scene, text = part.view, self.text
        may_rename = history.may_amend(Copy(scene.match, self.own_seat), actions.Rename)
        with Tag("ul", "rows"):
            for index, seat in enumerate(scene.match.seats):
                with Tag("li", props={"data-colour": scene.colours[index]}):
                    Tag("span", "who", scene.name(index))
                    if seat.name and seat.name != scene.name(index) and not seat.computer:
                        Tag("span", "note", text("played as {name}", name=seat.name))
                    if may_rename and not seat.computer:
                        Button(partial(self._ask_person, index), "button small", text("Someone else"))

    def _correct(self, game: int, seat: int, box: str, stamp: str) -> None:
        if turn := turn_to_correct(self.scene.match, game, seat, box):
            Correction(self.frame.dialog, lambda: self.scene, game, turn, self._change).show()

    def _ask_person(self, seat: int) -> None:
        match = self.scene.match

        def give(person: Person) -> None:
            # A match that is still being played goes on under the new name.
            self._change(actions.Rename(seat, match.names[seat] if match.over else person.name, person.id))

        title = self.text("Who was {name}?", name=self.scene.name(seat, in_a_sentence=True))
        ask_person(self.frame, title, give, besides={self.frame.people.at(each).id for each in match.seats})

    def _change(self, action: actions.Correct | actions.Rename) -> None:
        match = history.amend(self.frame.device, self.scene.match, action, self.frame.now())
        self.frame.dialog.close()
        self.scene = past_scene(self.frame, match)

    def _ask_resume(self) -> None:
        text, match_id, in_play = self.text, self.scene.match.id, self.frame.device.table.match

        def accept() -> None:
            history.resume(self.frame.device, match_id, self.frame.now())
            ui.navigate.to("/")

        replaces = in_play.in_progress and in_play.begun and match_id != in_play.id
        body = (
            text("The match in play stays in the history, where you can pick it up again.")
            if replaces
            else ""
        )
        self.frame.dialog.ask(text("Pick this match up again?"), body, text("Play on"), accept)
