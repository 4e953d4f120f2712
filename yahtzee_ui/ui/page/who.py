"""Questions about who someone is. The app asks them, and never guesses."""

from collections.abc import Callable, Container
from functools import partial

from ...game import Person, clean_name
from ...rules import Reason, Refused
from ...scoreboard import Table, people
from ..widgets.elements import Button, Tag
from ..widgets.fields import name_field, person_button
from .frame import Frame


def ask_person(
    frame: Frame, title: str, on_pick: Callable[[Person], object], besides: Container[str]
) -> None:
    """Offer the scoreboard's people, and a field for someone new."""
    text, dialog = frame.text, frame.dialog

    def pick_typed() -> object:
        return on_pick(people.find_or_add(frame.device, typed.value, besides))

    with dialog.opened(title):
        with Tag("div", "suggestions everyone"):
            for person in frame.people.known:
                if person.id not in besides:
                    person_button(partial(on_pick, person), text.person(frame.people, person), person.colour)
        typed = name_field(text("Name"), "", text("Someone new"), pick_typed)
        dialog.buttons(text("Save"), pick_typed)


def ask_who(
    frame: Frame, table: Table, names: list[str], seat: Callable[[list[str]], object], start: int = 0
) -> None:
    """Call `seat` with the names, after asking about each whose person is playing at another table."""
    text, dialog, known = frame.text, frame.dialog, table.people
    busy = frame.device.playing_elsewhere(table, frame.now())
    persons = (known.called(clean_name(name)) for name in names[start:])
    index = next((at for at, person in enumerate(persons, start) if person and person.id in busy), None)
    if index is None:
        seat(names)
        return

    def go_on(name: str, at: int) -> None:
        dialog.close()
        ask_who(frame, table, [*names[:index], name, *names[index + 1 :]], seat, at)

    def someone_else() -> None:
        if not (other := clean_name(typed.value)):
            raise Refused(Reason.NAME_NEEDED)
        go_on(other, index)

    name = clean_name(names[index])
    with dialog.opened(text("{name} is playing at another table", name=name)):
        with Tag("div", "over", text("If this is someone else, change the name.")), Tag("div", "player"):
            typed = name_field(text("Name"), known.free_name(name), text("Name"), someone_else)
            Button(someone_else, "button", text("Someone else"))
        dialog.buttons(text("Same person"), partial(go_on, name, index + 1))
