"""What an import asks before it goes on."""

import json
from collections.abc import Callable
from functools import partial

from ...files.importing.dates import NO_YEAR
from ...files.importing.names import NEW, NO_PLAYER
from ...files.importing.plan import IN, OF_A_TOTAL, OUT, PARTLY, RUNNING, SEEN, Plan, Question, rows_of
from ...files.importing.tables import Answers, Key, Role, Row, Table
from ...game import clean_name
from ...game.results import FIRST_YEAR, day_in
from ...rules import Reason, Refused
from ...text import C_
from ...views import importing as view
from ..page.frame import Frame
from ..widgets.elements import Button, Tag, panel
from ..widgets.fields import choice, date_field, name_field, select

Answer = Callable[[Answers], object]
MOST_SHOWN = 4  # of the questions, and of the rows that a question names
MOST_COLUMNS_ASKED = 12  # at a time


class Questions:
    def __init__(self, frame: Frame, plan: Plan, answer: Answer) -> None:
        self.frame, self.text, self.plan, self.answer = frame, frame.text, plan, answer

    def say(self, key: Key, value: object) -> object:
        return self.answer({key: str(value)})

    def draw_questions(self) -> None:
        text, plan = self.text, self.plan
        if table := next((each for each in plan.tables if each.asked), None):
            self._ask_columns(table)
        for question in sorted(plan.questions, key=lambda each: each.key in plan.answers)[:MOST_SHOWN]:
            self._ask(question)
        if troubles := plan.troubles:
            self._ask_rows(troubles)
        if not plan.games and not plan.open_questions:
            Tag("p", "alert", text("No games yet. Say above each column of totals whose they are."))

    def _ask_columns(self, table: Table) -> None:
        text, roles, asked = self.text, table.roles, table.asked[:MOST_COLUMNS_ASKED]
        with panel(text("What do these columns hold?"), "question"):
            for column in asked:
                examples = [row.cells[column] for row in table.rows[:50] if row.cells[column]][:3]
                with Tag("div", "import-pair"):
                    with Tag("span", text=view.column_name(text, table, column)):
                        Tag("small", text=", ".join(examples))
                    self.role_select(table, column)
            guessed = (at for at in asked if roles[at].kind != "unknown")
            if guesses := {table.role_key(at): json.dumps(roles[at]) for at in guessed}:
                Button(partial(self.answer, guesses), "button", text("That’s right"))

    def _ask_rows(self, troubles: dict[Row, Refused]) -> None:
        text, n = self.text, len(troubles)
        with panel(text.plural("{n} row cannot come in", "{n} rows cannot come in", n), "question"):
            for row, why in list(troubles.items())[:MOST_SHOWN]:
                with Tag("p", text=f"{view.row_name(text, row)}: {text.refusal(why)}"):
                    Tag("small", text=" · ".join(filter(None, row.cells))[:100])
            partly = {row.key: PARTLY for row, why in troubles.items() if why.reason in OF_A_TOTAL}
            if faulty := [line for line in self.plan.faulty if line.rows[-1].key in partly]:
                Tag("p", text=text("Faulty: {totals}", totals=view.totals_named(faulty)))
                Button(partial(self.answer, partly), "button", text("Leave out only the faulty totals"))
            undated = {row.as_above: IN for row, why in troubles.items() if why.reason == Reason.BAD_DATE}
            if undated:
                Button(partial(self.answer, undated), "button", text("Use the date of the row above"))
            Button(partial(self.answer, {row.key: SEEN for row in troubles}), "button", text("Go on without"))

    def _ask(self, question: Question) -> None:
        text, plan, topic = self.text, self.plan, question.key[0]
        say, answer = partial(self.say, question.key), plan.answers.get(question.key, "")
        title, options = self._wording(question)
        group = {"role": "group", "aria-label": title, "data-about": topic}
        kind = "question settled" if answer else "question"
        with panel(title, kind), Tag("div", "import-answers", props=group):
            for value, label in options.items():
                choice(partial(say, value), label, value == answer)
            if topic == "year":
                years = {str(year): str(year) for year in range(plan.now.year, FIRST_YEAR, -1)}
                select(title, {"": text("Another year"), **years}, "", lambda year: year and say(year))
            elif topic == "day":
                date_field(text("Date"), answer, lambda typed: say(day_in(typed)))
                undated = {row.key: OUT for g in plan.games if not g.facts.day for row in rows_of(g.lines)}
                if any(each.facts.day for each in plan.games):
                    choice(partial(self.answer, undated), text("Leave out"), False)

    def _wording(self, question: Question) -> tuple[str, dict[str, str]]:
        """Return a question's title, and the label of each answer that one tap gives."""
        text, plan, (key, about, dates) = self.text, self.plan, question
        if key[0] == "order":
            days = {o: text.date_as(d, "MMMMd" if d.year == NO_YEAR else "yMMMMd") for o, d in dates.items()}
            return text("Which day is {date}?", date=about), days
        if key[0] == "year":
            return text("Which year is {date} in?", date=about), {year: year for year in dates}
        if key[0] == "day":
            today = {str(plan.now.date()): text("Today")}
            return text("Some games have no date. When were they played?"), today
        if key[0] == RUNNING:
            kinds = {RUNNING: text("Yes, they add up the games"), "games": text("No, each is one game")}
            return text("Are {totals} running totals?", totals=about), kinds
        if key[0] == "owners":
            kinds = {IN: text("Yes, each sheet is a player’s"), OUT: text("No, the totals are mine")}
            return text("Are these players: {names}?", names=about), kinds
        if key[0] == "who":
            return text("Who is {name}?", name=about), self.who_options(key[1], most=0)
        game = next(each for each in plan.games if each.key == key[1])
        short = partial(view.in_short, text, plan)
        options = {
            "sheet": text("The sheet: {game}", game=short(game.facts)),
            "here": text("Here: {game}", game=short(game.was or game.facts)),
        }
        if game.is_unsure:
            options[NEW] = text("Both: they are two games")
        return text("This game is different here. Which is right?"), options

    def who_options(self, key: str, most: int) -> dict[str, str]:
        """List who a name can be: someone new, the likeliest person, up to `most` others, or no player."""
        text, people, seat = self.text, self.frame.people, self.plan.seats[key]
        options = {NEW: text(C_("a choice", "Someone new"))} if key else {}
        for each in filter(None, [*people.known[:most], people.get(seat.person) if seat else None]):
            options[each.id] = text("Known: {name}", name=text.person(people, each))
        if seat and seat.person not in options and any(each.id == seat.person for each in people.everyone):
            options[seat.person] = f"{text('Not counted')}: {seat.name}"
        return options | {NO_PLAYER: text("Not a player")}

    def role_select(self, table: Table, column: int) -> Tag:
        text, dialog, key = self.text, self.frame.dialog, table.role_key(column)

        def named_as() -> object:
            if not (name := clean_name(self.name.value)):
                raise Refused(Reason.NAME_NEEDED)
            dialog.close()
            return self.say(key, json.dumps(Role("total", name)))

        def choose(role: str) -> object:
            if role != json.dumps(Role("someone")):
                return self.say(key, role)
            with dialog.opened(text("Whose totals are these?")):
                self.name = name_field(text(C_("column", "Name")), "", "", named_as, focus=True)
                dialog.buttons(text("Save"), named_as)
            return self.answer({})  # This puts the list back, should the dialog be cancelled.

        options = view.role_options(text, table, column, self.plan.usual_rules)
        return select(view.column_name(text, table, column), options, json.dumps(table.roles[column]), choose)
