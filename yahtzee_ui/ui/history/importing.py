"""`/history/import`: a spreadsheet, a preview of what it would add, and then the import."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui.events import UploadEventArguments

from ...files.importing import cells, lines
from ...files.importing.dates import lacks_year
from ...files.importing.imports import Import
from ...files.importing.preview import Preview, first_answers
from ...game import Person
from ...rules import Reason, Refused
from ...scoreboard import importing
from ...stats import statistics
from ...text import C_
from ...views.importing import MOST_LEFT_OUT, SAMPLE, left_out_lines, sample_rows, span_of
from ..page.frame import Frame
from ..widgets.elements import Button, Tag, link, panel
from ..widgets.fields import choice, select
from ..widgets.games import game_rows
from ..widgets.lists import table
from ..widgets.pictures import Progress
from ..widgets.upload import Upload
from .data import ask_take_back
from .query import every_rule_set, rules_in
from .restore import HANDED_OVER

NEW, NO_PLAYER = "new", "none"
MOST_OPTIONS = 2000  # in all the lists of known people together, which must not swamp the page


async def import_page(frame: Frame) -> None:
    text = frame.text
    frame.device.need_running()
    with frame.page(text("Import a spreadsheet"), back="/history/data"):
        page = ImportPage(frame)
    if data := HANDED_OVER.pop(frame.device.id, None):
        try:
            await page.read(data)
        except Refused as refusal:
            page.refuse(refusal)


class ImportPage:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.text = frame, frame.text
        self.upload = Upload(cells.MOST_MEGABYTES, lambda: None, self._receive, self.refuse)
        with Tag("div", "stack narrow") as self.choice:  # never rebuilt, so that a refused paste stays
            self.alert = Tag("p", "alert", props={"role": "alert"})
            self._draw_choice()
        self.body = Tag("div", "stack import")
        self._show_choice()

    async def read(self, data: bytes) -> None:
        frame = self.frame
        self.sheet = await asyncio.to_thread(lines.read, data)
        latest = await frame.scoreboard.ask(statistics.latest)
        rules = latest["rules"] if latest else self.text.rule_sets[0]
        self.answers, self.doubt = await asyncio.to_thread(
            first_answers, self.sheet, frame.people, rules, frame.now()
        )
        await self._answer()

    def refuse(self, refusal: Refused) -> None:
        self._show_choice()
        self.frame.refuse(refusal)

    async def _receive(self, sent: UploadEventArguments) -> None:
        self._show_progress(self.text("Reading…"))
        with self.body:
            self.frame.device.need_running()
            if sent.file.size() > cells.MOST_BYTES:  # before it is in memory
                raise Refused(Reason.FILE_TOO_BIG, cells.MOST_MEGABYTES)
            await self.read(await sent.file.read())

    async def _answer(self, **changes: Any) -> None:
        self.answers = answers = replace(self.answers, **changes)
        preview = await importing.preview(self.frame.device, self.sheet, answers, self.frame.now())
        if answers is self.answers:  # or a later answer is being worked out
            self._show_preview(preview)

    async def _accept(self) -> None:
        frame, text, now = self.frame, self.text, self.frame.now()
        progress = self._show_progress(text("Importing…"))
        try:
            added = await importing.import_all(frame.device, self.sheet, self.answers, now, progress.report)
        except Refused:
            await self._answer()  # with what is still to come
            raise
        with self._next_step(), Tag("div", "stack narrow"):
            said = text.plural("{n} game was added.", "{n} games were added.", added)
            Tag("p", "panel import-count saved", said, {"role": "status"})
            link("/history", text("See the games"), "button primary")
            if added:
                Button(partial(ask_take_back, frame, Import(now, added)), "button warning", text("Take back"))

    def _draw_choice(self) -> None:
        text = self.text
        self.upload.button(text("Choose a file (.xlsx or CSV)"), "button primary")
        paste = text("Or paste cells here, with their headings")
        field = Tag("textarea", "field", props={"aria-label": paste, "placeholder": paste, "wrap": "off"})
        self.upload.button_for_text(text("Preview"), field)
        with Tag("section", "panel"):
            day = f"{self.frame.now():%Y-%m-%d}"
            table((text("Date"), text.player(0), text.player(1)), [(day, 231, 262)])
            Tag("p", "note", text("A column for each player, as here, or a row for each player and game."))

    def _show_choice(self) -> None:
        self.body.clear()
        self.choice.set_props({"hidden": None})
        self.alert.set_text("")
        self.frame.warn_with(self.alert.set_text)

    def _next_step(self) -> Tag:
        self.choice.set_props({"hidden": True})
        return self.body.clear()

    def _show_progress(self, title: str) -> Progress:
        progress = Progress()
        with self._next_step(), Tag("div", "panel stack narrow"):
            Tag("p", text=title, props={"role": "status"})
            progress.bar(title)
        return progress

    def _show_preview(self, preview: Preview) -> None:
        text, count = self.text, len(preview.new)
        with self._next_step():
            with Tag("div", "panel import-count"):
                said = text.plural("{n} game to add", "{n} games to add", count)
                Tag("b", text=said, props={"data-show": "import-games", "data-value": count})
                Tag("p", "note lines", span_of(text, preview))
            self._ask_about_dates()
            with Tag("div", "side-by-side"):
                with Tag("div", "stack"):
                    self._ask_who_and_rules()
                with Tag("div", "stack"):
                    if preview.new:
                        Tag("h2", text=text(C_("tab", "Games")))
                        game_rows(sample_rows(text, self.frame.people, preview, self.answers.rules))
                    if count > 2 * SAMPLE:
                        Tag("p", "note", text("And {n} more.", n=count - 2 * SAMPLE))
                    self._list_left_out(preview)
            self.frame.foot(text("Import"), self._accept, self._show_choice)

    def _ask_about_dates(self) -> None:
        text, answers, this_year = self.text, self.answers, self.frame.now().year
        if self.doubt:
            question = text("Which day is {date}?", date=self.doubt.written)
            parts = "MMMMd" if lacks_year(self.doubt.written) else "yMMMMd"
            days = {order: text.date_as(at, parts) for order, at in self.doubt.readings.items()}
            with (
                panel(question, "question"),
                Tag("div", "choices", props={"role": "group", "aria-label": question}),
            ):
                for order, day in days.items():
                    choice(partial(self._answer, order=order), day, order == answers.order)
        if answers.year is not None:
            question = text("Some dates have no year. When were they?")
            years = {0: text("In the last 12 months")} | {n: str(n) for n in range(this_year, 1999, -1)}
            with panel(question, "question"):
                select(question, years, answers.year, lambda year: self._answer(year=year))
                Tag("p", "note", text("If they span more, import the .xlsx file, which keeps the years."))

    def _ask_who_and_rules(self) -> None:
        text, people = self.text, self.frame.people

        def choose(name: str, picked: str) -> object:
            person = Person("", name) if picked == NEW else people.get(picked)
            return self._answer(who={**self.answers.who, name: person})

        known = people.known[: MOST_OPTIONS // len(self.answers.who)]
        Tag("h2", text=text("Who is who"))
        with Tag("ul", "panel who-is-who"):
            for name, person in self.answers.who.items():
                is_new = name and not people.called(name)
                options = {NEW: text(C_("a choice", "Someone new"))} if is_new else {}
                for each in [*known, person] if person and person.id else known:
                    options[each.id] = text("Known: {name}", name=text.person(people, each))
                options[NO_PLAYER] = text("Not a player")
                with Tag("li", props={"data-colour": person.colour if person and person.id else None}):
                    Tag("span", "who", name or text("Total"))
                    chosen = (person.id or NEW) if person else NO_PLAYER
                    select(name or text("Total"), options, chosen, partial(choose, name))
        Tag("h2", text=text("Rules"))
        if named := dict.fromkeys(line.rules[:60] for line in self.sheet.lines if line.rules):
            names = (text.rules(key) if (key := rules_in(each)) else each for each in list(named)[:8])
            Tag("p", "note", text("As the file says: {rules}", rules=", ".join(names)))
        if not all(line.rules for line in self.sheet.lines):
            options = every_rule_set(self.frame, self.answers.rules)
            select(text("Rules"), options, self.answers.rules, lambda key: self._answer(rules=key))

    def _list_left_out(self, preview: Preview) -> None:
        text, count = self.text, len(preview.left_out)
        if count:
            Tag("h2", text=text("Left out"))
            with Tag("ul", "panel left-out", props={"tabindex": 0}):
                for row, why in left_out_lines(text, preview):
                    with Tag("li", text=why):
                        Tag("small", text=row)
                if count > MOST_LEFT_OUT:
                    Tag("li", text=text("And {n} more.", n=count - MOST_LEFT_OUT))
