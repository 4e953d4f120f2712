"""The part of the set-up form that says who plays."""

import random
from collections.abc import Callable
from functools import partial

from ...game import LEVELS, MOST_PLAYERS, Level, People, clean_name, name_key
from ...rules import Refused
from ...text import Text
from ..widgets.elements import Button, Tag, named
from ..widgets.fields import Field, choice, person_button
from ..widgets.people import mark

OFFERED_LEVELS: tuple[Level, ...] = ("fair", "easy", "best")  # in the order that "Computer" adds them


class LineUpForm:
    """The form has a row for each person, then one for each computer level in `against`."""

    def __init__(
        self,
        text: Text,
        people: People,
        against: list[Level],
        on_change: Callable[[], object],
        on_enter: Callable[[], object],
    ) -> None:
        self.text, self.people, self.against = text, people, against
        self._on_change, self._on_enter = on_change, on_enter
        self._fields: list[Field] = []
        self._rows = Tag("div", "players", props={"role": "group", "aria-label": text("Players")})

    @property
    def typed(self) -> list[str]:
        return [field.value for field in self._fields]

    def names(self) -> list[str]:
        """Return the names to play under. If one is too long, mark its field and raise `Refused`."""
        for field in self._fields:
            field.set_props({"aria-invalid": "true" if _is_too_long(field.value) else None})
        return with_defaults(self.text, self.typed)

    def show(self, names: list[str], focus: int | None = None) -> None:
        text, room = self.text, len(names) + len(self.against) < MOST_PLAYERS
        self._fields = []
        with self._rows.clear():
            for index in range(len(names)):
                self._person_row(names, index)
            for level in self.against:
                self._computer_row(level)
            with Tag("div", "suggestions add-row"):
                if room:
                    Button(partial(self._add, ""), "button small icon plus", text("Add a player"))
                if len(self.against) < len(LEVELS) and (room or not names[-1]):
                    Button(self._add_computer, "button small icon plus", text("Computer"))
                if len(names) > 1:
                    _icon_button("shuffle", text("Shuffle"), self._shuffle)
            with Tag("div", "suggestions everyone"):
                for person in self.people.known if room or "" in names else ():
                    if person.name and name_key(person.name) not in map(name_key, names):
                        person_button(partial(self._add, person.name), person.name, person.colour)
        if focus is not None:
            self._fields[focus].run_method("focus")
        self._on_change()

    def _person_row(self, names: list[str], index: int) -> None:
        text, label = self.text, self.text.player(index)

        def show_mark(name: str) -> None:
            """Show the mark of someone known. Anyone else gets a colour only when the match starts."""
            known = (each for each in self.people.known if name and name_key(each.name) == name_key(name))
            person = next(known, None)
            row.set_props(mark(person.name, person.colour) if person else mark("", None))

        with Tag("div", "player seat-row") as row:
            self._fields.append(Field(label, names[index], label, partial(self._enter, index), show_mark))
            if index:
                _icon_button("up", f"{text('Move up')}: {label}", partial(self._move_up, index))
            if len(names) > 1:
                _icon_button("cross", f"{text('Remove')}: {label}", partial(self._remove, index))
        show_mark(names[index])

    def _computer_row(self, level: Level) -> None:
        text = self.text

        def change(*to: Level) -> None:
            self.against = [each for each in LEVELS if each in {*self.against} - {level} | {*to}]
            self.show(self.typed)

        with Tag("div", "player computer-row", props={"role": "group", "aria-label": text("Computer")}):
            Tag("span", "who", text("Computer"))
            with Tag("div", "choices"):
                for each in LEVELS:
                    props = {"data-computer": each, "disabled": each != level and each in self.against}
                    choice(partial(change, each), text.level(each), each == level, props)
            _icon_button("cross", f"{text('Remove')}: {text('Computer')}", change)

    def _enter(self, index: int) -> None:
        """Enter goes on to the next name, and from the last one starts the match."""
        if index + 1 < len(self._fields):
            self._fields[index + 1].run_method("focus")
        else:
            self._on_enter()

    def _add(self, name: str) -> None:
        names = self.typed
        if name and "" in names:
            names[names.index("")] = name
        else:
            names.append(name)
        self.show(names, focus=None if name else len(names) - 1)

    def _add_computer(self) -> None:
        names, added = self.typed, next(each for each in OFFERED_LEVELS if each not in self.against)
        self.against = [each for each in LEVELS if each in (*self.against, added)]
        # It takes the place of an empty row, such as "Add players" leaves.
        self.show(names[:-1] if len(names) > 1 and not names[-1] else names)

    def _move_up(self, index: int) -> None:
        names = self.typed
        names.insert(index - 1, names.pop(index))
        self.show(names)

    def _remove(self, index: int) -> None:
        self.show(self.typed[:index] + self.typed[index + 1 :])

    def _shuffle(self) -> None:
        self.show(random.sample(self.typed, len(self._fields)))


def with_defaults(text: Text, typed: list[str]) -> list[str]:
    """Return the names cleaned. Where several people play, an empty one becomes "Player 2" or the like."""
    names = list(map(clean_name, typed))
    if len(names) > 1:
        for seat, name in enumerate(names):
            names[seat] = name or text.free_name(names, seat)
    return names


def _icon_button(icon: str, label: str, on_tap: Callable[[], object]) -> None:
    Button(on_tap, f"icon-button icon {icon}", props=named(label))


def _is_too_long(name: str) -> bool:
    try:
        clean_name(name)
    except Refused:
        return True
    return False
