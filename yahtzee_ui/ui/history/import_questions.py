"""What an import asks before it goes on."""

import json
from collections.abc import Callable
from functools import partial

from ...files.importing.changes import Plan
from ...files.importing.dates import NO_YEAR
from ...files.importing.games import Question
from ...files.importing.names import NEW, NO_PLAYER
from ...files.importing.roles import Role, role_key
from ...files.importing.tables import Answers, Key, Table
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
OF_A_TOTAL = (Reason.BAD_TOTAL, Reason.IMPOSSIBLE_TOTAL, Reason.CELL_WITHOUT_VALUE)


class Questions:
    def __init__(self, frame: Frame, plan: Plan, answer: Answer) -> None:
        self.frame, self.text, self.plan, self.answer = frame, frame.text, plan, answer

    def say(self, key: Key, value: object) -> object:
        return self.answer({key: str(value)})

    def draw_questions(self) -> None:
        text, reading = self.text, self.plan.reading
        for table, roles, asked in [each for each in reading.tables if each[2]][:1]:
            with panel(text("What do these columns hold?"), "question"):
                for column in asked[: 3 * MOST_SHOWN]:
                    examples = [row.cells[column] for row in table.rows[:50] if row.cells[column]][:3]
                    with Tag("div", "import-pair"):
                        with Tag("span", text=view.column_name(text, table, column)):
                            Tag("small", text=", ".join(examples))
                        self.role_select(table, roles, column)
                shown = {role_key(table, at): roles[at] for at in asked[: 3 * MOST_SHOWN]}
                if guesses := {key: json.dumps(r) for key, r in shown.items() if r.kind != "unknown"}:
                    Button(partial(self.answer, guesses), "button", text("That’s right"))
        for question in sorted(reading.questions, key=lambda each: each.key in reading.answers)[:MOST_SHOWN]:
            self._ask(question)
        if troubles := reading.troubles:
            title = text.plural("{n} row cannot come in", "{n} rows cannot come in", len(troubles))
            with panel(title, "question"):
                for row, why in list(troubles.items())[:MOST_SHOWN]:
                    with Tag("p", text=f"{view.row_name(text, row)}: {text.refusal(why)}"):
                        Tag("small", text=" · ".join(filter(None, row.cells))[:100])
                if partly := {row.key: "partly" for row, why in troubles.items() if why.reason in OF_A_TOTAL}:
                    Button(partial(self.answer, partly), "button", text("Leave out only the faulty totals"))
                seen = {row.key: "seen" for row in troubles}
                Button(partial(self.answer, seen), "button", text("Go on without"))
        if not reading.games and not self.plan.open_questions:
            Tag("p", "alert", text("No games yet. Say above each column of totals whose they are."))

    def _ask(self, question: Question) -> None:
        text, (key, about, readings), plan = self.text, question, self.plan
        say, answer, options = partial(self.say, key), plan.reading.answers.get(key, ""), {}
        if key[0] == "order":
            title = text("Which day is {date}?", date=about)
            for order, at in readings.items():
                options[order] = text.date_as(at, "MMMMd" if at.year == NO_YEAR else "yMMMMd")
        elif key[0] == "year":
            title, options = text("Which year is {date} in?", date=about), {year: year for year in readings}
        elif key[0] == "day":
            title = text("Some games have no date. When were they played?")
            options = {str(plan.reading.now.date()): text("Today")}
        elif key[0] == "who":
            title, options = text("Who is {name}?", name=about), self.who_options(key[1], most=0)
        else:
            found = next(each for each in plan.found if each.key == key[1])
            short = partial(view.in_short, text, self.frame.people, plan)
            title = text("This game is different here. Which is right?")
            options = {"sheet": text("The sheet: {game}", game=short(found.facts))}
            options["here"] = text("Here: {game}", game=short(found.was or found.facts))
            options |= {NEW: text("Both: they are two games")} if found.is_unsure else {}
        group, look = {"role": "group", "aria-label": title, "data-about": key[0]}, " settled" * bool(answer)
        with panel(title, f"question{look}"), Tag("div", "import-answers", props=group):
            for value, label in options.items():
                choice(partial(say, value), label, value == answer)
            if key[0] == "year":
                years = {str(year): str(year) for year in range(plan.reading.now.year, FIRST_YEAR, -1)}
                select(title, {"": text("Another year"), **years}, "", lambda year: year and say(year))
            elif key[0] == "day":
                date_field(text("Date"), answer, lambda typed: say(day_in(typed)))
                undated = {row.key: "out" for f in plan.found if not f.game.at for row in f.game.rows}
                if any(each.game.at for each in plan.found):
                    choice(partial(self.answer, undated), text("Leave out"), False)

    def who_options(self, key: str, most: int) -> dict[str, str]:
        """List what a name can be: someone new, its likeliest person or `most` others, or no player."""
        text, people, seat = self.text, self.frame.people, self.plan.seats[key]
        options = {NEW: text(C_("a choice", "Someone new"))} if key else {}
        for each in filter(None, [*people.known[:most], people.get(seat.person) if seat else None]):
            options[each.id] = text("Known: {name}", name=text.person(people, each))
        if seat and seat.person not in options and any(each.id == seat.person for each in people.everyone):
            options[seat.person] = f"{text('Not counted')}: {seat.name}"
        return options | {NO_PLAYER: text("Not a player")}

    def role_select(self, table: Table, roles: list[Role], column: int) -> Tag:
        text, dialog, key = self.text, self.frame.dialog, role_key(table, column)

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

        options = view.role_options(text, table, roles, column, self.plan.reading.usual_rules)
        return select(view.column_name(text, table, column), options, json.dumps(roles[column]), choose)
