"""`/invite/<token>` and `/link/<token>`: a device comes onto a scoreboard, after seeing whose it is."""

import contextlib
from functools import partial

from nicegui import binding

from ...game import Person, clean_name
from ...game.codes import clean_code
from ...rules import Refused
from ...scoreboard import Device, Scoreboard, members, people
from ...store import bin
from ...store.overview import overview_of
from ...views.summary import overview_lines
from ..page.code import find_by_code
from ..page.frame import Frame
from ..page.membership import name_of
from ..page.who import ask_if_same
from ..widgets.elements import Tag, link, panel, pressed
from ..widgets.fields import Field, person_button, switch


@binding.bindable_dataclass
class Joining:
    person: str = ""  # an id
    name: str = ""  # typed by someone who is not offered
    bring: bool = False


async def invitation_page(frame: Frame, token: str) -> None:
    text, device, registry = frame.text, frame.device, frame.device.registry
    code = clean_code(token)
    if not (found := find_by_code(frame, code, lambda code: registry.link(code, "member", "runner", "self"))):
        return
    scoreboard = registry.scoreboard(found.scoreboard)
    is_member, is_newcomer = scoreboard.member(device.id), found.grants == "member" or not scoreboard.members
    answers = Joining(bring=not is_newcomer)

    async def join(name: str) -> None:
        if frame.stays:  # It is a second tap.
            return
        frame.stays = True
        try:
            left_out = members.join(device, found, answers.bring)
        except Refused:
            frame.stays = False
            raise
        with contextlib.suppress(Refused):  # They can say so again on the scoreboard's page.
            joined = Device(registry, device.id)
            if person := people.find_or_add(joined, name) if name else joined.people.get(answers.person):
                await people.become(joined, person)
        frame.shut("/history/deleted?left-out" if left_out else "/")

    def accept() -> object:
        name = "" if answers.person else clean_name(answers.name)
        return ask_if_same(frame, scoreboard.people(), name, join)

    own, there = await device.scoreboard.ask(overview_of), await scoreboard.ask(overview_of)
    title = text("Invitation") if is_newcomer else text("Open a scoreboard here")
    with frame.page(title, back="/", width="narrow"):
        with panel(name_of(text, scoreboard)):
            if not is_newcomer:
                Tag("p", "lines", "\n".join(overview_lines(text, there)))
            elif is_member:
                Tag("p", text=text("This device is on this scoreboard already."))
            else:
                Tag("p", text=text("Everyone plays on their own phone, and the games go into one history."))
        if is_newcomer and not is_member:
            _ask_person(frame, scoreboard, answers)
        if own.matches and members.may_bring(device, scoreboard):
            _ask_to_bring(frame, scoreboard, own.matches, answers)
        if not is_newcomer:
            Tag("p", "note", text("This link works once. Cancel if the scoreboard is not yours."))
        frame.foot(text("Join") if is_newcomer and not is_member else text("Open"), accept)


def _ask_person(frame: Frame, scoreboard: Scoreboard, answers: Joining) -> None:
    text, there = frame.text, scoreboard.people()

    def offer(person: Person) -> None:
        def choose() -> None:
            answers.person = "" if answers.person == person.id else person.id
            field.empty()
            answers.name = ""

        button = person_button(choose, person.name or text("I played here without a name"), person.colour)
        button.bind_props_from(
            answers, "person", lambda chosen: {"aria-pressed": pressed(chosen == person.id)}
        )

    def type_name(name: str) -> None:
        answers.person, answers.name = "", name

    with Tag("div", "over", text("Who are you? You can skip this.")), Tag("div", "suggestions roomy"):
        for person in there.known:
            if person.name or (person == there.owner and person.seen):
                offer(person)
    field = Field(text("Your name"), "", text("Type your name"), on_type=type_name)


def _ask_to_bring(frame: Frame, scoreboard: Scoreboard, count: int, answers: Joining) -> None:
    text, there = frame.text, scoreboard.people()
    same = ", ".join(person.name for person in frame.people.known if there.named(person.name))
    apart = text("Otherwise they stay apart, and you can switch between the two scoreboards.")
    along = text("These names count as the same people there: {names}", names=same) if same else ""
    label = text.plural("Bring my {n} match along", "Bring my {n} matches along", count)
    switch(label, answers.bring, partial(setattr, answers, "bring"))
    Tag("p", "note").bind_text_from(answers, "bring", lambda bring: along if bring else apart)
    if frame.scoreboard.read(bin.has_any):
        warning = text("Your deleted matches would come along too. You can delete them for good first.")
        Tag("p", "note", warning)
        link("/history/deleted", text("Deleted matches"), "text-link")
