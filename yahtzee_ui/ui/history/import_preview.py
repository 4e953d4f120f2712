"""The sheet that is about to be imported: its questions, its cells with their roles, and its games."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import TypeVar

from ...files.importing.names import NEW, NO_PLAYER
from ...files.importing.plan import IN, OUT, Plan
from ...files.importing.tables import FIND, Row, Table
from ...text import C_
from ...views import importing as view
from ..page.frame import Frame
from ..widgets.elements import Button, Tag, flag, grid, named, pressed
from ..widgets.fields import choice, select
from ..widgets.games import game_rows
from ..widgets.people import mark
from .import_questions import Answer, Questions
from .query import every_rule_set

T = TypeVar("T")
Action = Callable[[], object]
MOST_CELLS = 600  # on one page of the sheet
MOST_PAGES = 200  # in the list to jump to. The arrows reach those between.
MOST_OPTIONS = 2000  # in all the lists of known people together, which must not swamp the page


class Preview(Questions):
    def __init__(self, frame: Frame, plan: Plan, answer: Answer, accept: Action, cancel: Action) -> None:
        super().__init__(frame, plan, answer)
        self.shown = {"table": 0, "rows": 0, "games": 0}  # the table, and where each list's page begins
        # These outlast each answer, so that the sheet stays where it was scrolled to.
        self.questions, self.tools = Tag("div", "import-questions"), Tag("div", "import-tools")
        region = {"tabindex": 0, "role": "region", "aria-label": self.text("Spreadsheets")}
        self.cells, self.below = Tag("div", "panel import-sheet", props=region), Tag("div", "stack")
        with Tag("div", "import-foot"):
            self.summary = Tag("p", props={"role": "status"})
            self.accept = frame.foot(self.text("Import"), accept, cancel)
        self.draw()

    def draw(self) -> None:
        text, plan = self.text, self.plan
        self.shown["table"] = min(self.shown["table"], len(plan.tables) - 1)
        table = plan.tables[self.shown["table"]]
        self.frame.warn("")
        with self.questions.clear():
            self.draw_questions()
        with self.tools.clear():
            self._draw_tools(table)
        with self.below.clear():
            every = [row for block in table.blocks for row in (*block.titles, *block.headings, *block.rows)]
            rows = self._page("rows", every, min(max(MOST_CELLS // len(table.roles), 10), 50))
            with Tag("div", "side-by-side"):
                self._draw_people(table)
                self._draw_games()
        with self.cells.clear():
            self._draw_cells(table, rows)
        new, changed, left = plan.count("new"), plan.count("changed"), plan.open_questions
        with self.summary.clear():
            for hook, count, words in (
                ("games", new, text.plural("{n} game to add", "{n} games to add", new)),
                ("changes", changed, text.plural("{n} to change", "{n} to change", changed)),
                ("questions", left, text.plural("{n} question left", "{n} questions left", left)),
            ):
                Tag("b", text=words, props={"data-show": f"import-{hook}", "data-value": count})
            if span := view.span_of_dates(text, plan):
                Tag("small", text=span, props={"data-show": "import-dates"})
        self.accept.set_props({"data-waits": flag(left)})

    def _show(self, what: str, index: int) -> None:
        self.shown |= {"rows": 0, what: index} if what == "table" else {what: index}
        self.draw()

    def _page(self, what: str, items: Sequence[T], size: int) -> Sequence[T]:
        """Draw the way through a long list, and return the part that is shown."""
        text, show, count = self.text, partial(self._show, what), len(items)
        start = self.shown[what] if self.shown[what] < count else 0
        if count > size:
            step = size * (count // (size * MOST_PAGES) + 1)
            starts = sorted({start, *range(0, count, step)})
            pages = {at: f"{at + 1}–{min(at + size, count)} / {count}" for at in starts}
            arrow = "icon-button icon previous"
            with Tag("div", "import-pages"):
                Button(partial(show, max(start - size, 0)), arrow, props=named(text("Back")))
                select(text("Page"), pages, start, show)
                Button(partial(show, start + size), f"{arrow} onward", props=named(text("Next page")))
        return items[start : start + size]

    def _draw_tools(self, table: Table) -> None:
        text, plan, block = self.text, self.plan, table.blocks[0]
        if len(plan.tables) > 1:
            firsts = ((each.blocks[0].headings or each.rows)[0] for each in plan.tables)
            names = {index: view.row_name(text, row) for index, row in enumerate(firsts)}
            select(text(C_("spreadsheet", "Block")), names, self.shown["table"], partial(self._show, "table"))

        def for_each_sheet(topic: str, value: str) -> object:
            forget = {("headings", *each.sheet_key): FIND for each in table.blocks}
            return self.answer(forget | {(topic, *each.sheet_key): value for each in table.blocks})

        numbers = [row.number for row in (*block.titles, *block.headings, *block.rows[:8])][-30:]
        options = {"": text("No headings")} | {str(n): text("Headings in row {n}", n=n) for n in numbers}
        options |= {f"{n} {m}": text("Headings in rows {n} and {m}", n=n, m=m) for n, m in pairwise(numbers)}
        chosen = " ".join(str(row.number) for row in block.headings)
        select(text("Headings"), options, chosen, partial(for_each_sheet, "headings"))
        turn = partial(for_each_sheet, "turned", "no" if block.turned else "yes")
        choice(turn, text("Turn the sheet"), block.turned)
        if len(plan.tables) > 1 or table.is_out:
            leave_out = partial(self.say, ("table", *table.key), IN if table.is_out else OUT)
            choice(leave_out, text("Leave out"), table.is_out)

    def _draw_cells(self, table: Table, rows: Sequence[Row]) -> None:
        text, remarks = self.text, view.remarks(self.text, self.plan, list(rows))
        columns = [n for n, h in enumerate(table.headings) if any(h) or any(r.cells[n] for r in table.rows)]
        headings = {row for block in table.blocks for row in block.headings}
        kinds = ["unknown" if at in table.asked else role.kind for at, role in enumerate(table.roles)]
        tracks = f"auto repeat({len(columns)}, minmax(min-content, 1fr)) var(--remarks)"
        with Tag("div", "import-grid", props=grid(tracks)):
            with Tag("div", "import-roles"):
                Tag("span")
                for at in columns:
                    with Tag("span"):
                        self.role_select(table, at).set_props({"data-role": kinds[at]})
                Tag("span")
            for row in rows:
                state, remark = ("heading", row.sheet) if row in headings else remarks[row]
                with Tag("div", props={"data-row": state}):
                    is_in = state not in ("out", "trouble")
                    props = {"aria-label": view.row_name(text, row), "aria-pressed": pressed(is_in)}
                    if state == "heading":
                        Tag("span", "tick", str(row.number))
                    else:
                        toggle = partial(self.say, row.key, OUT if is_in else IN)
                        Button(toggle, "tick", str(row.number), props)
                    for at in columns:
                        Tag("span", text=row.cells[at][:40], props={"data-role": kinds[at]})
                    Tag("small", text=remark)

    def _draw_people(self, table: Table) -> None:
        text, people, plan = self.text, self.frame.people, self.plan
        with Tag("div", "stack"):
            if plan.seats:
                Tag("h2", text=text("Who is who"))
            with Tag("div", "panel stack"):
                for key, seat in plan.seats.items():
                    name, person = plan.names[key] or text("Total"), seat and people.get(seat.person)
                    options = self.who_options(key, MOST_OPTIONS // len(plan.seats))
                    with Tag("div", "import-pair"):
                        Tag("span", "who", name, mark(name, person.colour) if person else None)
                        chosen = (seat.person if seat.person in options else NEW) if seat else NO_PLAYER
                        say = partial(self.say, ("who", key))
                        select(text("Who is {name}?", name=name), options, chosen, say)
            if not table.is_out and not all(game.facts.rules for game in plan.games):
                with Tag("label", "over", text("Rules")):
                    options = every_rule_set(self.frame, table.rules)
                    select(text("Rules"), options, table.rules, partial(self.say, ("rules", *table.key)))

    def _draw_games(self) -> None:
        text, plan = self.text, self.plan
        with Tag("div", "stack"):
            if plan.games:
                Tag("h2", text=text(C_("tab", "Games")))
            for note in view.notes(text, plan):
                Tag("p", "note", note)
            if n := plan.count("deleted"):
                label = text.plural(
                    "Bring in {n} game that was deleted here", "Bring in {n} games that were deleted here", n
                )
                Button(partial(self.say, ("deleted",), "in"), "button", label)
            games = sorted(plan.games, key=lambda each: (each.state != "changed", each.state != "new"))
            game_rows(view.game_row(text, plan, each) for each in self._page("games", games, 20))
