"""`/invite/<token>` and `/link/<token>`: a device comes onto a scoreboard, after seeing whose it is."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import binding

from ...game.codes import LINK_LENGTH, clean_code
from ...rules import Refused
from ...scoreboard import Scoreboard, members, people
from ...store import links
from ...views.summary import overview_lines
from ..components.elements import Button, Tag, link, pressed
from ..components.fields import switch
from ..frame import Frame
from ..membership import title_of
from .code import find_by_code


@binding.bindable_dataclass
class Answers:
    person: str = ""  # an id
    bring: bool = False


async def invitation_page(frame: Frame, token: str) -> None:
    text, device, token, answers = frame.text, frame.device, clean_code(token), Answers()
    if not (scoreboard := find_by_code(frame, token, partial(device.registry.with_code, "invitation"))):
        return

    async def accept() -> None:
        if scoreboard.cover.invitation != token:
            return frame.shut()
        joined = await members.join(device, scoreboard, frame.visitor.now(), answers.bring)
        if person := joined.people.get(answers.person):
            with contextlib.suppress(Refused):  # they can say so again on the scoreboard's page
                await people.become(joined, person)
        return None

    def person_button(person_id: str, name: str, colour: int) -> None:
        def choose() -> None:
            answers.person = "" if answers.person == person_id else person_id

        button = Button(choose, "button small known", name, {"data-colour": colour})
        button.bind_props_from(
            answers, "person", lambda chosen: {"aria-pressed": pressed(chosen == person_id)}
        )

    own = await device.scoreboard.ask(links.overview_of)
    is_member = scoreboard.member(device.id)
    with frame.page(text("Invitation"), back="/"), Tag("div", "stack narrow"):
        with Tag("section", "panel"):
            Tag("h2", text=title_of(frame, scoreboard) if scoreboard.members else text("A new scoreboard"))
            if is_member:
                Tag("p", text=text("This device is on this scoreboard already."))
            else:
                Tag("p", text=text("Everyone on it shares one history, and plays on their own phone."))
        if not is_member and (known := [person for person in scoreboard.people().known if person.name]):
            with (
                Tag("div", "over", text("Which one are you? You can skip this.")),
                Tag("div", "suggestions everyone"),
            ):
                for person in known:
                    person_button(person.id, person.name, person.colour)
        if own.matches and members.may_bring(device) and scoreboard is not device.scoreboard:
            with Tag("div", "switches"):
                label = text.plural("Bring my {n} match along", "Bring my {n} matches along", own.matches)
                switch(label, False, partial(setattr, answers, "bring"))
            Tag(
                "p",
                "note",
                text("Otherwise they stay apart, and you can switch between the two scoreboards."),
            )
            if same := [each.name for each in device.people.known if scoreboard.people().named(each.name)]:
                note = text(
                    "If you bring them, these count as the same people there: {names}", names=", ".join(same)
                )
                Tag("p", "note").bind_text_from(answers, "bring", lambda bring: note if bring else "")
        _buttons(frame, text("Open") if is_member else text("Join"), accept)


async def link_page(frame: Frame, token: str) -> None:
    """A single-use link from `recover`."""
    text, device, registry = frame.text, frame.device, frame.visitor.registry
    dead = text("This link has been used or has expired. Make a new one.")
    if len(clean_code(token)) == LINK_LENGTH:
        token = clean_code(token)
    if not (scoreboard := find_by_code(frame, token, registry.with_link, dead)):
        return

    async def accept() -> None:
        if not registry.with_link(token):
            return frame.shut()
        scoreboard.write(links.use_up, token)
        await members.link(device, scoreboard, frame.visitor.now())
        return None

    with frame.page(text("Open a scoreboard here"), back="/"), Tag("div", "stack narrow"):
        await _panel(frame, text("The scoreboard that will open"), scoreboard)
        if scoreboard is not device.scoreboard and members.may_bring(device):
            if (await device.scoreboard.ask(links.overview_of)).matches:
                await _panel(frame, text("This device’s own, which joins it for good"), device.scoreboard)
            if device.table.sharing:
                Tag(
                    "p",
                    "alert",
                    text("This device is hosting a shared table. Linking ends that table for everyone."),
                )
        Tag("p", "note", text("This device will run that scoreboard. Cancel if it is not yours."))
        _buttons(frame, text("Open it here"), accept)


async def _panel(frame: Frame, title: str, scoreboard: Scoreboard) -> None:
    overview = await scoreboard.ask(links.overview_of)
    with Tag("section", "panel"):
        Tag("h2", text=title)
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

    with Tag("div", "buttons"):
        link("/", frame.text("Cancel"), props={"data-action": "cancel"})
        button = Button(once, "button primary", label, {"data-action": "accept"})
