"""`/invite/<token>` and `/link/<token>`: a device comes onto a scoreboard, after seeing whose it is."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import binding

from ...game import Person, clean_name
from ...game.codes import LINK_LENGTH, clean_code
from ...rules import Refused
from ...scoreboard import Scoreboard, members, people
from ...store import links
from ...store.overview import overview_of
from ...views.summary import overview_lines
from ..page.code import find_by_code
from ..page.frame import Frame
from ..page.membership import name_of
from ..widgets.elements import Tag, panel, pressed
from ..widgets.fields import Field, person_button, switch


@binding.bindable_dataclass
class Joining:
    person: str = ""  # an id
    name: str = ""  # typed by someone who is not offered
    bring: bool = False


async def invitation_page(frame: Frame, token: str) -> None:
    text, device, token, answers = frame.text, frame.device, clean_code(token), Joining()
    if not (scoreboard := find_by_code(frame, token, partial(device.registry.with_code, "invitation"))):
        return

    async def accept() -> None:
        if scoreboard.cover.invitation != token:
            return frame.shut()
        name = "" if answers.person else clean_name(answers.name)
        joined = await members.join(device, scoreboard, frame.now(), answers.bring)
        with contextlib.suppress(Refused):  # they can say so again on the scoreboard's page
            if person := people.find_or_add(joined, name) if name else joined.people.get(answers.person):
                await people.become(joined, person)
        return None

    own = await device.scoreboard.ask(overview_of)
    is_member = scoreboard.member(device.id)
    with frame.page(text("Invitation"), back="/"), Tag("div", "stack narrow"):
        with panel(name_of(text, scoreboard)):
            if is_member:
                Tag("p", text=text("This device is on this scoreboard already."))
            else:
                Tag("p", text=text("Everyone plays on their own phone, and the games go into one history."))
        if not is_member:
            _ask_person(frame, scoreboard, answers)
        if own.matches and members.may_bring(device, scoreboard):
            _ask_to_bring(frame, scoreboard, own.matches, answers)
        _buttons(frame, text("Open") if is_member else text("Join"), accept)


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
    switch(label, False, partial(setattr, answers, "bring"))
    Tag("p", "note").bind_text_from(answers, "bring", lambda bring: along if bring else apart)


async def link_page(frame: Frame, token: str) -> None:
    """A single-use link from `recover`."""
    text, device, registry = frame.text, frame.device, frame.device.registry
    if len(clean_code(token)) == LINK_LENGTH:
        token = clean_code(token)
    if not (scoreboard := find_by_code(frame, token, registry.with_link)):
        return

    async def accept() -> None:
        if not registry.with_link(token):
            return frame.shut()
        scoreboard.write(links.use_up, token)
        await members.link(device, scoreboard, frame.now())
        return None

    with frame.page(text("Open a scoreboard here"), back="/"), Tag("div", "stack narrow"):
        await _panel(frame, text("The scoreboard that will open"), scoreboard)
        if members.may_bring(device, scoreboard):
            if (await device.scoreboard.ask(overview_of)).matches:
                await _panel(frame, text("Your games here, which move there for good"), device.scoreboard)
            if device.table.sharing:
                Tag("p", "alert", text("The table that you are sharing will close for everyone."))
        Tag("p", "note", text("This device will run that scoreboard. Cancel if it is not yours."))
        _buttons(frame, text("Open it here"), accept)


async def _panel(frame: Frame, title: str, scoreboard: Scoreboard) -> None:
    overview = await scoreboard.ask(overview_of)
    with panel(title):
        Tag("p", "lines", "\n".join(overview_lines(frame.text, overview)))


def _buttons(frame: Frame, label: str, accept: Callable[[], Awaitable[None]]) -> None:
    async def once() -> None:
        if not button.props.get("disabled"):
            button.set_props({"disabled": True})
            try:
                await accept()
            except Refused:
                button.set_props({"disabled": None})
                raise
            frame.visitor.choose(at_home=True)
            frame.shut("/")

    button = frame.foot(label, once)
