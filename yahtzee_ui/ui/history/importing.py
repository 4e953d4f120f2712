"""`/history/import`: a spreadsheet is chosen, shown with its questions, and then imported."""

import asyncio
from functools import partial

from nicegui.events import UploadEventArguments

from ...files.importing import cells, imports
from ...files.importing.plan import Plan
from ...files.importing.steps import lack_of
from ...files.importing.tables import Answers
from ...rules import Reason, Refused
from ...scoreboard import importing
from ...stats import statistics
from ..page.frame import Frame, Width
from ..widgets.elements import Button, Tag, link
from ..widgets.lists import table
from ..widgets.pictures import Progress
from ..widgets.upload import Upload
from .data import ask_take_back
from .import_preview import Preview
from .restore import HANDED_OVER


async def import_page(frame: Frame) -> None:
    frame.device.need_running()
    with frame.page(frame.text("Import a spreadsheet"), back="/history/data"):
        page = ImportPage(frame)
    if data := HANDED_OVER.pop(frame.device.id, None):
        try:
            await page.read(data)
        except Refused as refusal:
            page.refuse(refusal)


class ImportPage:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.text = frame, (text := frame.text)
        upload = Upload(cells.MOST_MEGABYTES, lambda: None, self._receive, self.refuse)
        with Tag("div", "stack") as self.choice:  # It is never rebuilt, so a refused paste stays.
            self.alert = Tag("p", "alert", props={"role": "alert"})
            upload.button(text("Choose a file (Excel, ODS or CSV)"), "button primary")
            paste = text("Or paste cells here, with their headings")
            field = Tag("textarea", "field", props={"aria-label": paste, "placeholder": paste, "wrap": "off"})
            upload.button_for_text(text("Preview"), field)
            with Tag("section", "panel"):
                table((text("Date"), "Mina", "Sam"), [(f"{frame.now():%Y-%m-%d}", 231, 262)])
                Tag("p", "note", text("Any layout will do. You see the sheet first, and say what is what."))
        self.body = Tag("div", "stack import")
        self._show_choice()

    async def read(self, data: bytes) -> None:
        frame = self.frame
        self.sheets = await asyncio.to_thread(cells.sheets_in, data)
        if lack := await asyncio.to_thread(lack_of, self.sheets):
            raise lack
        latest = await frame.scoreboard.ask(statistics.latest)
        self.rules = latest["rules"] if latest else self.text.rule_sets[0]
        self.answers = await frame.scoreboard.ask(imports.answers)
        self._show_preview(await self._plan(self.answers))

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

    async def _plan(self, answers: Answers) -> Plan:
        self.planned_at = self.frame.scoreboard.changes
        return await importing.plan(self.frame.device, self.sheets, answers, self.rules, self.frame.now())

    async def _answer(self, said: Answers) -> None:
        before, self.answers = self.answers, (answers := self.answers | said)
        try:
            plan = await self._plan(answers)
        except Refused:
            self.answers = before
            self.preview.draw()
            raise
        if answers is self.answers:  # or a later answer is being worked out
            self.preview.plan = plan
            self.preview.draw()

    async def _accept(self) -> None:
        frame, text, plan = self.frame, self.text, self.preview.plan
        if plan.open_questions or plan.answers is not self.answers:
            frame.client.run_javascript("scrollTo(0, 0)")
            raise Refused(Reason.QUESTIONS_OPEN)
        progress = self._show_progress(text("Importing…"))
        try:
            if self.planned_at != frame.scoreboard.changes:  # The history has changed meanwhile.
                plan = await self._plan(self.answers)
            await importing.import_all(frame.device, plan, now := frame.now(), progress.report)
        except Refused:
            self._show_preview(await self._plan(self.answers))  # with what is still to come
            raise
        added, changed = plan.count("new"), plan.count("changed")
        with self._next_step(), Tag("div", "stack"):
            with Tag("div", "panel import-done", props={"role": "status"}):
                if added or not changed:
                    Tag("p", "saved", text.plural("{n} game was added.", "{n} games were added.", added))
                if changed:
                    words = text.plural("{n} game was changed.", "{n} games were changed.", changed)
                    Tag("p", "saved", words)
                if changed or plan.count("kept"):
                    link("/history/deleted", text("The other versions are in the bin."), "text-link")
            link("/history", text("See the games"), "button primary")
            if added or changed:
                take_back = partial(ask_take_back, frame, imports.Import(now, added, changed))
                Button(take_back, "button warning", text("Take back"))

    def _show_choice(self) -> None:
        self.body.clear()
        self.frame.set_width("narrow")
        self.choice.set_props({"hidden": None})
        self.alert.set_text("")
        self.frame.warn_with(self.alert.set_text)

    def _next_step(self, width: Width = "narrow") -> Tag:
        self.frame.set_width(width)
        self.choice.set_props({"hidden": True})
        return self.body.clear()

    def _show_progress(self, title: str) -> Progress:
        with self._next_step(), Tag("div", "panel stack"):
            Tag("p", text=title, props={"role": "status"})
            (progress := Progress()).bar(title)
        return progress

    def _show_preview(self, plan: Plan) -> None:
        with self._next_step("wide"):
            self.preview = Preview(self.frame, plan, self._answer, self._accept, self._show_choice)
