"""`/history/add`: a game from a paper sheet, by its totals. `/history/<id>/edit` corrects one."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import TypeVar

from nicegui import ui
from starlette.exceptions import HTTPException

from ...files.importing.words import total_in
from ...game import MOST_PLAYERS, Match, Seat, clean_name
from ...game.results import Result, day_in
from ...rules import Reason, Refused
from ...scoreboard import results
from ...stats import statistics
from ...store import entries
from ...views.games import row_of
from ..page.frame import Frame
from ..widgets.elements import Button, Tag, link
from ..widgets.fields import Field, select
from ..widgets.games import game_rows
from ..widgets.people import mark
from .browsing import find_entry, past_scene
from .query import every_rule_set, with_same_query

T = TypeVar("T")
MOST_SUGGESTED = 12


async def add_page(frame: Frame) -> None:
    """Start the form with the people and rules of the last game."""
    card = await frame.scoreboard.ask(statistics.latest)
    entry = await frame.scoreboard.ask(entries.get, card["match_id"]) if card else None
    ResultForm(frame, entry.match if entry else None)


async def edit_page(frame: Frame, match_id: str) -> None:
    match = (await find_entry(frame, match_id)).match
    if not match.game.is_result:
        raise HTTPException(404)
    ResultForm(frame, match, correcting=True)


def typed_totals(rows: Iterable[tuple[T, Field]]) -> list[tuple[T, int]]:
    """Return each player with the total in their field. Whoever has none sat out."""
    totals = []
    for player, field in rows:
        if (total := total_in(typed := field.value.strip())) is not None:
            totals.append((player, total))
        elif typed:
            raise Refused(Reason.BAD_TOTAL, typed)
    if not totals:
        raise Refused(Reason.TOTAL_NEEDED)
    return totals


class ResultForm:
    """It starts with the people and rules of the match `like`. With `correcting`, it edits that match."""

    def __init__(self, frame: Frame, like: Match | None, correcting: bool = False) -> None:
        self.frame, self.text, text = frame, frame.text, frame.text
        self.before = before = like if correcting else None
        self.rules = like.rules if like else text.rule_sets[0]
        self.rows: list[tuple[Seat | Field, Field]] = []  # someone known or a name to type, and a total
        day = (before.played if before else frame.now()).date().isoformat()
        title = text("Correct the result") if before else text("Add a result")
        self.back = with_same_query(frame, f"/history/{before.id}") if before else "/history"
        with frame.page(title, self.back, width="narrow"):
            with Tag("div", "filters"):
                self.day = Field(text("Date"), day).set_props({"type": "date"})
                options = every_rule_set(frame, self.rules)
                select(text("Rules"), options, self.rules, partial(setattr, self, "rules"))
            self.players = Tag("div", "players", props={"role": "group", "aria-label": text("Players")})
            self.offers = Tag("div", "suggestions")
            self.note = Field(text("Note"), before.note if before else "", text("Note"), self.save)
            with Tag("div", "form-foot"):
                frame.alert_here()
                Button(self.save, "button primary", text("Save"), {"data-action": "accept"})
            # Below the button, which so stays under the thumb for the next sheet.
            self.added = Tag("div", "stack", props={"role": "status"})
            if frame.device.runs and not before:
                link("/history/import", text("Import a spreadsheet"), "text-link")
        for index, seat in enumerate(like.seats if like else ()):
            if correcting or (frame.people.get(seat.person) and not seat.computer):
                self._add(seat, str(before.game.results[index]) if before else "")
        if not self.rows:
            self._add(None)
            self._add(None)

    def save(self) -> None:
        frame, before, now = self.frame, self.before, self.frame.now()
        if self.added.default_slot.children and not any(total.value.strip() for _, total in self.rows):
            return  # It is a second tap on Save.
        self.added.clear()
        at = datetime.combine(day_in(self.day.value), (before.played if before else now).timetz())
        result = Result(at, self.rules, tuple(self._scores()), self.note.value)
        if before:
            results.correct(frame.device, before, result, now)
            ui.navigate.to(self.back)
        elif results.is_there(frame.device, result, now):
            text = self.text
            body = text("The history has a game of that day with the same people and totals.")
            frame.dialog.ask(text("Add it again?"), body, text("Add"), partial(self._add_result, result))
        else:
            self._add_result(result)

    def _add_result(self, result: Result) -> None:
        frame = self.frame
        match = results.add(frame.device, result, frame.now())
        frame.warn("")
        with self.added:
            Tag("p", "saved", self.text("Added. Ready for the next one."))
            game_rows([row_of(past_scene(frame, match), self.rules, dated=True)])
        for field in (self.note, *(total for _, total in self.rows)):
            field.empty()
        self.rows[0][1].run_method("focus")

    def _scores(self) -> list[tuple[Seat, int]]:
        totals = typed_totals(self.rows)
        if len(totals) > 1 and any(isinstance(who, Field) and not clean_name(who.value) for who, _ in totals):
            raise Refused(Reason.NAME_NEEDED)
        return [(Seat(who.value) if isinstance(who, Field) else who, total) for who, total in totals]

    def _add(self, seat: Seat | None, total: str = "", focus: bool = False) -> None:
        text, people, index = self.text, self.frame.people, len(self.rows)
        person = seat and people.at(seat)
        name = text.person(people, person) if person else text.player(index)
        with (
            self.players,
            Tag("div", "total-row", props={"data-colour": person.colour if person else None}) as row,
        ):
            if seat and person:
                who: Seat | Field = seat if self.before else Seat(person.name, person.id)
                Tag("span", "who", name, mark(name, person.colour))
            else:
                who = Field(name, "", text("Name"), lambda: field.run_method("focus"))
            field = Field(f"{text('Total')}: {name}", total, text("Total"), lambda: self._enter(field))
            field.set_props({"inputmode": "numeric", "maxlength": 6, "enterkeyhint": "next"})
            label = {"aria-label": f"{text('Remove')}: {name}"}
            Button(partial(self._remove, row, field), "icon-button icon cross", props=label)
        self.rows.append((who, field))
        if focus:
            (who if isinstance(who, Field) else field).run_method("focus")
        self._offer()

    def _remove(self, row: Tag, total: Field) -> None:
        self.rows = [each for each in self.rows if each[1] is not total]
        row.delete()
        self._offer()

    def _offer(self) -> None:
        text, people = self.text, self.frame.people
        here = {people.at(who).id for who, _ in self.rows if isinstance(who, Seat)}
        others = [each for each in people.known if each.id not in here and (each.name or each.seen)]
        with self.offers.clear():
            if len(self.rows) < MOST_PLAYERS:
                for person in others[:MOST_SUGGESTED]:
                    add = partial(self._add, Seat(person.name, person.id), focus=True)
                    name = text.person(people, person)
                    Button(add, "button small known", f"+ {name}", mark(name, person.colour))
                Button(partial(self._add, None, focus=True), "button small icon plus", text("Add a player"))

    def _enter(self, total: Field) -> None:
        """Enter goes on to the next total, and from the last one saves."""
        totals = [field for _, field in self.rows]
        if total is totals[-1]:
            self.save()
        else:
            totals[totals.index(total) + 1].run_method("focus")
