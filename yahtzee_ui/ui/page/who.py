"""Questions about who someone is. The app asks them, and never guesses."""

from collections.abc import Callable, Container
from functools import partial

from ...game import People, Person, clean_name
from ...rules import Reason, Refused
from ...scoreboard import OpenMatch, people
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


def ask_if_same(
    frame: Frame, known: People, name: str, go_on: Callable[[str], object], title: str = ""
) -> object:
    """Call `go_on` with `name`. If someone known has that name, first ask whether it means them."""
    text, dialog = frame.text, frame.dialog

    def answer(name: str) -> object:
        dialog.close()
        return go_on(name)

    def someone_else() -> object:
        if not (other := clean_name(typed.value)):
            raise Refused(Reason.NAME_NEEDED)
        if known.called(other):
            raise Refused(Reason.NAME_TAKEN, other)
        return answer(other)

    if not known.called(name):
        return go_on(name)
    with dialog.opened(title or text("{name} is on this scoreboard already", name=name)):
        with Tag("div", "over", text("If this is someone else, change the name.")), Tag("div", "player"):
            typed = name_field(text("Name"), known.free_name(name), text("Name"), someone_else)
            Button(someone_else, "button", text("Someone else"))
        dialog.buttons(text("Same person"), partial(answer, name))
    return None


def ask_who(
    frame: Frame, at: OpenMatch | None, names: list[str], seat: Callable[[list[str]], object], start: int = 0
) -> None:
    """Call `seat` with the names. Ask first about a visitor's, and about anyone who is playing elsewhere."""
    known, device = at.people if at else frame.people, frame.device
    is_visitor = at and not at.home.member(device.id)
    busy = set() if is_visitor else device.playing_elsewhere(at, frame.now())
    for index, name in enumerate(map(clean_name, names[start:]), start):
        if (person := known.called(name)) and (is_visitor or person.id in busy):

            def go_on(name: str, index: int = index) -> None:
                ask_who(frame, at, [*names[:index], name, *names[index + 1 :]], seat, index + 1)

            title = "" if is_visitor else frame.text("{name} is playing at another table", name=name)
            ask_if_same(frame, known, name, go_on, title)
            return
    seat(names)
