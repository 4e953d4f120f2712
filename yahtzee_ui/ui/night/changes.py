"""The organiser's dialogs."""

from collections.abc import Callable
from functools import partial

from ...game import Person, Seat
from ...game.night import FULL_TABLE, DrawnTable, is_unlikely, leavers_last
from ...rules import Refused
from ...scoreboard import history
from ...scoreboard.nights import Organiser, organiser_of
from ..history.add_result import typed_totals
from ..history.bin import after_deleting
from ..page.frame import Frame
from ..play.house_rules import RulesForm
from ..widgets.elements import Button, Tag
from ..widgets.fields import Field, name_field, person_button, select
from ..widgets.people import who
from .following import FollowedNight

NEXT_ROUND = -1


class Changes:
    def __init__(self, frame: Frame, live: FollowedNight) -> None:
        self.frame, self.live, self.text, self.dialog = frame, live, frame.text, frame.dialog

    def organiser(self) -> Organiser:
        return organiser_of(self.frame.device, self.text, self.frame.now(), self.live.night.id)

    def next_round(self, drawn: int) -> None:
        text, label = self.text, self.text("Draw round {n}", n=drawn + 1)
        draw = partial(self._do, lambda it: it.next_round(drawn))
        if waiting := sum(not match.over for match in self.live.played[-1] if match):
            title = text.plural("{n} table has not finished", "{n} tables have not finished", waiting)
            self.dialog.ask(title, text("Their scores still count when they come in."), label, draw)
        else:
            draw()

    def draw_again(self, number: int) -> None:
        label, body = self.text("Draw again"), self.text("Everyone gets a new seat in this round.")
        self.dialog.ask(label, body, label, lambda: self.organiser().draw(number))

    def reopen(self, number: int, index: int) -> None:
        self.organiser().reopen(number, index)

    def set_rules(self, number: int) -> None:
        def save() -> None:
            if not form.problem:
                self._do(lambda it: it.set_rules(number, form.key))

        usual = [self.live.night.rounds[number].rules, self.live.night.rules]
        form: RulesForm = RulesForm(self.text, usual, lambda: self.dialog.warn(form.problem))
        with self.dialog.opened(self.text("This round’s rules")):
            form.draw()
            self.dialog.buttons(self.text("Save"), save)

    def swap(self, number: int) -> None:
        def second(one: Person) -> None:
            others = [person for table in tables if one not in table for person in table]
            title = self.text("Swap {name} with", name=one.name)
            self._pick(title, others, lambda other: self._do(lambda it: it.swap(number, one.id, other.id)))

        waiting = (match for match in self.live.played[number] if match and not match.begun)
        tables = [[self.live.people.at(seat) for seat in match.seats] for match in waiting]
        self._pick(self.text("Swap two people"), [person for table in tables for person in table], second)

    def let_leave(self) -> None:
        def ask(person: Person) -> None:
            text = self.text
            body = text("Their finished games still count. They can come back as a latecomer.")
            leave = partial(self._do, lambda it: it.let_leave(person.id))
            self.dialog.ask(text("Is {name} leaving?", name=person.name), body, text("Yes"), leave)

        self._pick(self.text("Someone leaves"), self.live.night.present(self.live.people), ask)

    def add(self) -> None:
        text, latest = self.text, enumerate(self.live.played[-1])
        sizes = {index: len(match.playing) for index, match in latest if match and not match.over}
        index = next((each for each, size in sizes.items() if size < FULL_TABLE), NEXT_ROUND)

        def choose(chosen: int) -> None:
            nonlocal index
            index = chosen

        def add() -> None:
            self._do(lambda it: it.add(name.value, None if index == NEXT_ROUND else index))

        with self.dialog.opened(text("Add a latecomer")):
            name = name_field(text("Name"), "", text("Name"), add, focus=True)
            tables = {
                each: f"{text('Table {n}', n=each + 1)} · {text.plural('{n} person', '{n} people', size)}"
                for each, size in sizes.items()
            }
            select(text("Where they sit"), {NEXT_ROUND: text("From the next round"), **tables}, index, choose)
            self.dialog.buttons(text("Save"), add)

    def enter_totals(self, drawn: DrawnTable, title: str) -> None:
        text, people = self.text, self.live.people
        match = history.at_home(self.frame.device, drawn.match).match
        totals: dict[Seat, int | str]
        totals = {match.seats[at]: match.game.results.get(at, "") for at in leavers_last(match)}
        if match.game.is_result:  # Someone's total may have been left empty by mistake.
            drawn_here = [self.live.night.person(people, each) for each in drawn.people]
            seated = {people.at(seat): seat for seat in match.seats}
            totals = {seated.get(each, Seat(each.name, each.id)): "" for each in drawn_here} | totals
        fields: dict[Seat, Field] = {}
        settled = set(totals.values())  # An unlikely total is asked about only once.

        def save() -> None:
            typed, rules = dict(typed_totals(fields.items())), match.rule_set
            new = filter(rules.can_end_on, (total for total in typed.values() if total not in settled))
            if odd := [total for total in new if is_unlikely(total, rules)]:
                settled.update(odd)
                said = ", ".join(map(str, odd))
                self.dialog.warn(text("Is {total} right? Correct it, or tap Save again.", total=said))
            else:
                self._do(lambda it: it.enter_totals(match, typed))

        async def delete() -> None:
            await history.delete(self.frame.device, match.id, self.frame.now())
            self.dialog.close()

        with self.dialog.opened(title):
            for seat, total in totals.items():
                name = people.name_of(seat)
                name = text("{name} (retired)", name=name) if seat.retired else name
                with Tag("label", "paper-total"):
                    who(name, people.at(seat).colour)
                    field = Field(name, str(total), text("Total"), save)
                    fields[seat] = field.set_props({"inputmode": "numeric"})
            Tag("p", "note", text("Leave it empty for someone who did not play."))
            if match.game.turns:
                Tag("p", "note", text("These totals take the place of the boxes that were entered."))
            Button(delete, "text-link", text("Delete this table"))
            self.dialog.buttons(text("Save"), save)

    def delete_night(self) -> None:
        async def delete() -> None:
            ids = [table.match.id for each in self.organiser().tables for table in each if table]
            self.frame.is_shut = True  # The page must not leave by itself, since it goes on to offer Undo.
            try:
                after_deleting(await history.delete_together(self.frame.device, ids, self.frame.now()))
            except Refused:
                self.frame.is_shut = False
                raise

        text = self.text
        body = text("Its matches go to the bin. Bringing them back brings back the night.")
        self.dialog.ask(text("Delete this night?"), body, text("Delete"), delete, danger=True)

    def _pick(self, title: str, people: list[Person], on_pick: Callable[[Person], object]) -> None:
        with self.dialog.opened(title):
            with Tag("div", "suggestions"):
                for person in sorted(people, key=lambda person: person.name.casefold()):
                    person_button(partial(on_pick, person), person.name, person.colour)
            self.dialog.buttons()

    def _do(self, change: Callable[[Organiser], object]) -> None:
        """Make a change and close the dialog. If the change is refused, the dialog stays and says why."""
        change(self.organiser())
        self.dialog.close()
