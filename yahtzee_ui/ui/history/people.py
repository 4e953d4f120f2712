"""`/people`: everyone whom this scoreboard knows."""

from functools import partial

from ...game import COLOURS, Person
from ...game.people import is_nobody
from ...scoreboard import people
from ...stats import statistics
from ...store import bin
from ...text import N_
from ..page.frame import Frame
from ..widgets.elements import Button, Part, Tag, fold, pressed, whole
from ..widgets.fields import name_field, select
from ..widgets.people import who
from .browsing import tabbed_page

COLOUR_NAMES = (
    N_("Green"),
    N_("Blue"),
    N_("Orange"),
    N_("Purple"),
    N_("Pink"),
    N_("Teal"),
    N_("Olive"),
    N_("Slate"),
)


async def people_page(frame: Frame) -> None:
    text, scoreboard = frame.text, frame.scoreboard

    async def count() -> None:
        """Count games by the id that they were played under, so that a merge needs no new count."""
        games = await scoreboard.ask(statistics.games_by_person)
        have_played = {*games, *await scoreboard.ask(bin.persons_in)}
        part.view = frame.people, games, have_played

    def follow() -> None:
        part.view = part.view and (frame.people, *part.view[1:])
        frame.later(count())

    def draw(part: Part) -> None:
        everyone, games, have_played = part.view
        for person in everyone.known:
            ids, props = everyone.ids_of(person), {"data-colour": person.colour}
            edit = partial(_edit, frame, person, not have_played.isdisjoint(ids))
            with Button(edit, "panel person-row icon pencil", props=props):
                who(text.person(everyone, person), person.colour)
                if person.id == everyone.owner.id and person.name:
                    Tag("span", "tag", text("Me"))
                Tag("span", "note", text.plural("{n} game", "{n} games", sum(games[each] for each in ids)))
        nobodies = [each for each in everyone.everyone if each.same_as and is_nobody(each.same_as)]
        if nobodies:
            with fold(text("Not counted"), "panel"):
                _separable(frame, nobodies, text("Count again"))

    with tabbed_page(frame, text("People")), Tag("div", "people"):
        part = Part(draw, whole)
        frame.follow(scoreboard, follow)
    await count()


def _edit(frame: Frame, person: Person, has_played: bool) -> None:
    text, dialog, device = frame.text, frame.dialog, frame.device
    name, colour = text.person(frame.people, person), person.colour
    swatches: list[Tag] = []

    def choose(chosen: int) -> None:
        nonlocal colour
        colour = chosen
        for index, swatch in enumerate(swatches):
            swatch.set_props({"aria-pressed": pressed(index == colour)})

    async def forget() -> None:
        await people.forget(device, [person])
        dialog.close()
        if frame.people.get(person.id):  # They have a seat at a match that was left before their turn.
            _ask_nobody(frame, person)

    def save() -> None:
        people.edit(device, person.id, typed.value, colour)
        dialog.close()

    others = {each.id: text.person(frame.people, each) for each in frame.people.known if each.id != person.id}
    with dialog.opened(name):
        typed = name_field(text("Name"), person.name, name, save)
        with Tag("div", "swatches", props={"role": "group", "aria-label": text("Colour")}):
            for index in range(COLOURS):
                props = {"data-colour": index, "aria-label": text(COLOUR_NAMES[index])}
                swatches.append(Button(partial(choose, index), "swatch", props=props))
        choose(colour)
        if others:
            with Tag("label", "over", text("The same person as")):
                options = {"": text("Choose someone to merge with")} | others
                select(text("The same person as"), options, "", partial(_ask_merge, frame, person))
        merged = [each for each in frame.people.everyone if each.same_as == person.id]
        _separable(frame, merged, text("Separate again"))
        if not has_played and person.id not in people.in_use(device):
            Button(forget, "text-link", text("Remove"))
        elif person.id not in frame.scoreboard.device_owners:
            Button(partial(_ask_nobody, frame, person), "text-link", text("Leave out of the statistics"))
        dialog.buttons(text("Save"), save)


def _ask_merge(frame: Frame, person: Person, into_id: str) -> None:
    text, dialog, device = frame.text, frame.dialog, frame.device
    into = people.find(device, into_id)
    names = {"name": text.person(frame.people, person), "other": text.person(frame.people, into)}

    async def merge() -> None:
        merged = await people.merge(device, person, into)
        _offer_undo(frame, text("{name}’s games now count for {other}", **names), merged)

    body = text("All of {name}’s games will count for {other}.", **names)
    dialog.ask(text("Merge {name} into {other}?", **names), body, text("Merge"), merge)


def _ask_nobody(frame: Frame, person: Person) -> None:
    text, name = frame.text, frame.text.person(frame.people, person)
    frame.dialog.ask(
        text("Leave {name} out of the statistics?", name=name),
        text("Their games stay in the history, and count for nobody. You can count them again later."),
        text("Leave out"),
        partial(people.make_nobody, frame.device, person),
    )


def _offer_undo(frame: Frame, title: str, person: Person) -> None:
    with frame.dialog.opened(title), frame.dialog.buttons():
        undo = partial(_separate, frame, person)
        Button(undo, "button icon undo", frame.text("Undo"), {"data-action": "undo"})


def _separable(frame: Frame, merged: list[Person], label: str) -> None:
    """List people who were merged away. A nameless one is listed only if they have played."""
    read = frame.scoreboard.read
    if shown := [each for each in merged if each.name or read(statistics.has_played, frame.people, each)]:
        with Tag("ul", "rows"):
            for person in shown:
                with Tag("li"):
                    who(person.name or frame.text("No name"), person.colour)
                    Button(partial(_separate, frame, person), "button small", label)


def _separate(frame: Frame, person: Person) -> None:
    people.separate(frame.device, person.id)
    frame.dialog.close()
