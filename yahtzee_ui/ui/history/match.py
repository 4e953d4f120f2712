"""`/history/<id>`: the full sheets of one match, where a score or a seat can still be put right."""

from dataclasses import replace
from functools import partial

from nicegui import binding, ui

from ...coach import reviewable
from ...game import Match, Person, actions
from ...game.correction import turn_to_correct
from ...game.match import leaders, ranks
from ...game.results import day_in
from ...scoreboard import history, seats
from ...store import entries
from ...store.entries import Entry
from ...views.games import players_of, tags_of
from ...views.result import match_ranking, winners
from ...views.scene import Looking
from ...views.sheet import sheet_view
from ..page.correction import Correction
from ..page.course import show_course
from ..page.frame import Frame
from ..page.who import ask_person
from ..widgets.elements import Button, Part, Tag, fold, hero, link, local_button, whole
from ..widgets.fields import Field
from ..widgets.lists import ranking
from ..widgets.people import who
from ..widgets.sheet import sheet, sheet_shape
from .bin import after_deleting, bring_back
from .browsing import find_entry, past_scene
from .query import PageQuery, with_same_query

LIST_QUERY = ("player", "rules", "q", "month", "page")


async def past_match_page(frame: Frame, match_id: str) -> None:
    MatchPage(frame, await find_entry(frame, match_id))


def _place_in_list(frame: Frame, match: Match) -> PageQuery:
    """Return the query of the list to go back to: the search that found the match, or else its month."""
    search = {name: frame.query[name] for name in LIST_QUERY if name in frame.query}
    month = f"{match.played:%Y-%m}"
    is_this_month = month == f"{frame.now():%Y-%m}"  # The list begins with it anyway.
    return PageQuery(frame, **(search if search or is_this_month else {"month": month}))


class MatchPage:
    scene = binding.BindableProperty()

    def __init__(self, frame: Frame, entry: Entry) -> None:
        self.frame, self.text = frame, frame.text
        match, text, self.is_deleted = entry.match, frame.text, entry.deleted is not None
        self.scene = past_scene(frame, match)
        self.may_correct = entry.home == frame.scoreboard.id and not self.is_deleted
        self.may_correct_boxes = self.may_correct and not match.mode  # Apart, what is played stands.
        may_delete = not self.is_deleted and history.may_delete(frame.device, match.id, frame.now())
        # The seats of a match from elsewhere change only in this scoreboard's entry.
        self.may_reseat = may_delete and not match.day if self.may_correct else not self.is_deleted
        self.has_courses, has_boxes = False, not match.game.is_result
        self.listed = _place_in_list(frame, match)
        back = "/history/deleted" if self.is_deleted else self.listed.address("/history")
        with frame.page(text.date(match.played), back):
            if self.is_deleted:
                with Tag("div", "notice"):
                    Tag("span", text=text("This match is deleted."))
                    undo = partial(bring_back, frame, [match.id], f"/history/{entry.version_of or match.id}")
                    Button(undo, "button small", text("Bring it back"), {"data-action": "bring-back"})
            with frame.bar:
                if self.may_correct and not has_boxes:
                    form = with_same_query(frame, f"/history/{match.id}/edit")
                    link(form, text("Correct"), "text-link icon pencil")
                elif self.may_correct and may_delete:
                    Button(self._ask_date_and_note, "text-link icon pencil", text("Date and note"))
            Part(self._draw_result, whole).bind_view_from(self, "scene", whole)
            if has_boxes:
                self._sheets()
            with Tag("div", "data-buttons"):
                for game in range(len(match.games)):
                    if has_boxes and reviewable(match, game):
                        one_of = text("Review: {game}", game=text.game(game))
                        label = one_of if match.length > 1 else text("Review the game")
                        link(with_same_query(frame, f"/history/{match.id}/review/{game + 1}"), label)
                if self.may_correct and not match.over:
                    Button(self._play_on, "button primary", text("Play on"))
                if has_boxes:
                    local_button("() => print()", text("Print"))
                if may_delete:
                    Button(self._delete, "button warning", text("Delete"), {"data-action": "delete"})

    def _draw_result(self, part: Part) -> None:
        scene, match = part.view, part.view.match
        first = next(iter(ranks(match.results)), 0)
        with Tag("div", "outcome"):
            with hero(scene.colours[first]):
                if match.solo:
                    (player,) = players_of(scene)
                    Tag("p", "headword for-screen", player.name)
                    size = "answer" if len(match.games) == 1 else "headword"
                    Tag("p", f"for-screen {size}", player.score)
                elif match.complete:
                    Tag("p", "headword for-screen", winners(scene, match.results))
                    if leaders(match.results):
                        Tag("p", "answer for-screen", str(match.results[first]))
                with Tag("div", "about"):
                    when = self.text("totals only") if match.game.is_result else f"{match.played:%H:%M}"
                    Tag("span", text=f"{self.text.rules(match.rules)} · {when}")
                    for tag in tags_of(scene):
                        Tag("span", "tag", tag)
                if match.note:
                    Tag("q", text=match.note)
            if not match.solo and match.results:
                with Tag("div", "panel" if match.game.is_result else "panel for-screen"):
                    ranking(match_ranking(scene))

    def _sheets(self) -> None:
        match, text = self.scene.match, self.text
        least = f"--least:{max(20, 9 + 3.5 * len(match.seats))}rem"
        shown = len(match.games)
        if match.solo:  # One sheet has a column for each game.
            shown = 1
        elif match.complete and not match.game.end:  # The last game was never played.
            shown -= 1
        if shown > 1 or match.rule_set.columns > 1:
            self.frame.set_width("wide")
        with Tag("div", "sheets", props={"style": least}):
            for game in range(shown):
                self._sheet(game)
        if self.may_correct_boxes:
            Tag("p", "note for-screen", text("Tap a score to correct it."))
        has_chart = match.rule_set.has_coach and match.results
        title = text("Who played, and their chances") if has_chart else text("Who played")
        with fold(title, "panel") as more:
            Part(self._draw_seats, whole).bind_view_from(self, "scene", whole)
        if has_chart:
            more.when("toggle", lambda _: self._add_courses(more), args=[])

    def _sheet(self, game: int) -> None:
        match, text = self.scene.match, self.text
        with Tag("section") as section:
            if not match.solo and match.length > 1:
                coached = " · " + text("coached") if match.games[game].coached else ""
                Tag("h2", text=text.game(game) + coached)
            part = Part(partial(sheet, on_box=self._correct if self.may_correct_boxes else None), sheet_shape)
            part.bind_view_from(
                self, "scene", lambda scene: sheet_view(replace(scene, looking=Looking(game, 0)))
            )
        if game and self.frame.query.get("game") == str(game + 1):
            section.run_method("scrollIntoView")

    def _add_courses(self, more: Tag) -> None:
        """Add the charts of chances, which are worked out only when they are first asked for."""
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
            history.describe(frame.device, match, day_in(day.value), note.value, frame.now())
            ui.navigate.to(with_same_query(frame, f"/history/{match.id}"))

        with frame.dialog.opened(text("Date and note")):
            day = Field(text("Date"), match.played.date().isoformat(), "", save).set_props({"type": "date"})
            note = Field(text("Note"), match.note, text("Note"), save).set_props({"data-first": ""})
            frame.dialog.buttons(text("Save"), save)

    def _draw_seats(self, part: Part) -> None:
        scene, text = part.view, self.text
        with Tag("ul", "rows"):
            for index, seat in enumerate(scene.match.seats):
                with Tag("li", props={"data-colour": scene.colours[index]}):
                    who(scene.name(index), scene.colours[index])
                    if seat.name and seat.name != scene.name(index) and not seat.computer:
                        Tag("span", "note", text("played as {name}", name=seat.name))
                    if self.may_reseat and not seat.computer:
                        Button(partial(self._ask_person, index), "button small", text("Someone else"))

    def _correct(self, game: int, seat: int, box: str, stamp: str) -> None:
        if turn := turn_to_correct(self.scene.match, game, seat, box):
            Correction(self.frame.dialog, lambda: self.scene, game, turn, self._amend).show()

    def _ask_person(self, seat: int) -> None:
        match = self.scene.match

        def give(person: Person) -> None:
            history.say_who_sat(self.frame.device, match, seat, person, self.frame.now())
            self._show_change()

        title = self.text("Who was {name}?", name=self.scene.name(seat, in_a_sentence=True))
        ask_person(self.frame, title, give, besides={self.frame.people.at(each).id for each in match.seats})

    def _amend(self, action: actions.Correct) -> None:
        history.amend(self.frame.device, self.scene.match, action, self.frame.now())
        self._show_change()

    def _show_change(self) -> None:
        self.frame.dialog.close()
        if entry := self.frame.scoreboard.read(entries.get, self.scene.match.id):
            self.scene = past_scene(self.frame, entry.match)

    def _play_on(self) -> None:
        """Go back to the match. Whoever picks up one that was left keeps its score."""
        device, now = self.frame.device, self.frame.now()
        open_match = history.at_home(device, self.scene.match.id)
        if not seats.is_in_play(open_match, now):
            seats.take_over(open_match, device.id, now)
        ui.navigate.to(f"/match/{open_match.match.id}")

    async def _delete(self) -> None:
        at = await history.delete(self.frame.device, self.scene.match.id, self.frame.now())
        after_deleting(at, **self.listed.values)
