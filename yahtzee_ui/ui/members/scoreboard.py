"""`/scoreboard`: its name, its devices, and the links that lead to it."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from ...game import Person
from ...rules import Reason, Refused
from ...scoreboard import members, people
from ...store import links
from ...store.overview import id_of
from ...store.scoreboards import Member
from ..page.frame import Frame
from ..page.membership import NEW_LINKS, has_new_links, name_of, switcher
from ..page.phone_link import show_invitation, show_link, show_standings_link
from ..page.who import ask_person
from ..widgets.elements import Button, Part, Tag, fold, local_button, panel, whole
from ..widgets.fields import name_field, switch
from ..widgets.people import who


async def scoreboard_page(frame: Frame) -> None:
    scoreboard, device = frame.scoreboard, frame.device

    def section(draw: Callable[[Frame], object], shows: Callable[[], object]) -> None:
        """Draw a section, and again whenever the value of `shows` or this device's rights change."""
        part = Part(lambda _: draw(frame), whole)
        part.view = [device.runs, shows()]
        frame.follow(scoreboard, lambda: setattr(part, "view", [device.runs, shows()]))

    members.invitation(device)
    with frame.page(frame.text("Scoreboard"), width="narrow"), Tag("div", "stack scoreboard-page"):
        switcher(frame, "/scoreboard")
        section(_name, lambda: name_of(frame.text, scoreboard))
        if "own-link" in frame.query:  # It was asked for, so it comes first.
            section(_own_link, lambda: members.own_link(device))
        section(_invitation, lambda: _code(frame, "member"))
        section(_devices, lambda: (scoreboard.devices, frame.people))
        if "own-link" not in frame.query:
            section(_own_link, lambda: members.own_link(device))
        section(_standings_link, lambda: _code(frame, "standings"))
        section(_change_links, lambda: bool(_code(frame, "standings")))
        section(_leave, lambda: members.may_leave(device))


def _code(frame: Frame, grants: members.Lasting) -> str:
    return frame.scoreboard.read(links.code_of, grants)


def _name(frame: Frame) -> None:
    with Tag("div", "scoreboard-name"):
        Tag("h2", text=name_of(frame.text, frame.scoreboard))
        if frame.device.runs:
            Button(partial(_ask_name, frame), "button small for-screen", frame.text("Rename"))


def _ask_name(frame: Frame) -> None:
    text, dialog = frame.text, frame.dialog

    def save() -> None:
        members.rename(frame.device, typed.value)
        dialog.close()

    with dialog.opened(text("Name this scoreboard")):
        typed = name_field(text("Name"), frame.scoreboard.details.name, text("Our family"), save, focus=True)
        dialog.buttons(text("Save"), save)


def _invitation(frame: Frame) -> None:
    text = frame.text
    with panel(text("Scan to join this scoreboard"), "stack for-the-fridge"):
        show_invitation(frame, _code(frame, "member"))
        if has_new_links(frame):
            Tag("p", "notice for-screen", text(NEW_LINKS), {"role": "status"})
        local_button("() => print()", text("Print"))


def _devices(frame: Frame) -> None:
    text = frame.text
    with panel(text("Devices"), "for-screen"):
        with Tag("ul", "rows devices"):
            for member in sorted(frame.scoreboard.devices, key=lambda each: each.device != frame.device.id):
                _device(frame, member)
        if not frame.device.runs:
            with fold(text("Is the device that runs this scoreboard lost?")):
                way = text(
                    "On the computer that keeps the scores, run “yahtzee-ui recover {id}”. "
                    "Open the link that it prints on this device, which can then remove the lost one.",
                    id=id_of(frame.scoreboard.id),
                )
                Tag("p", "note", way)


def _own_link(frame: Frame) -> None:
    text, path = frame.text, f"/link/{members.own_link(frame.device)}"
    note = text(
        "This link makes one more browser you, with your games and your rights. It works once. "
        "Keep it somewhere private, in case this browser forgets you."
    )
    props = {"open": "own-link" in frame.query or None}
    with fold(text("Use on another device"), "panel").set_props(props), Tag("div", "stack"):
        show_link(frame, path, "own-url", partial(Tag, "p", "note", note))


def _device(frame: Frame, member: Member) -> None:
    text, device, is_this = frame.text, frame.device, member.device == frame.device.id
    person = frame.people.get(member.person) or Person(member.person, "")
    name = person.name or text("No name")
    joined = text.moment(datetime.fromtimestamp(member.joined, frame.visitor.zone))
    role = text("Runs it") if member.runs else ""
    about = [role, text("This device")] if is_this else [role, member.label, joined]

    async def become(chosen: Person) -> None:
        await people.become(device, chosen)
        frame.dialog.close()

    async def pick(chosen: Person) -> None:
        if chosen.id == person.id or chosen.id not in frame.scoreboard.device_owners:
            await become(chosen)
            return
        body = text("{name} has a device already. This one would play their turns too.", name=chosen.name)
        with frame.dialog.opened(text("Is this {name}?", name=chosen.name)):
            Tag("p", text=body)
            frame.dialog.buttons(text("Yes"), partial(become, chosen))

    with Tag("li"):
        with Tag("div"):
            who(name, person.colour)
            Tag("small", "note", " · ".join(filter(None, about)))
        if is_this:
            besides = {each.id for each in frame.people.known if not each.name}
            ask = partial(ask_person, frame, text("Whose device is this?"), pick, besides)
            Button(ask, "button small", text("Change") if person.name else text("Say who I am"))
        elif device.runs:
            label = {"aria-label": text("Manage") + f": {name}", "data-action": "manage"}
            Button(partial(_manage, frame, member, name), "button small", text("Manage"), label)


def _manage(frame: Frame, member: Member, name: str) -> None:
    text, dialog, label = frame.text, frame.dialog, frame.text("Remove the device")
    body = text("Its games stay. Every link that it could have seen is replaced, and everyone else stays in.")
    remove = partial(members.remove, frame.device, member.device)
    ask = partial(dialog.ask, text("Remove this device?"), body, label, remove, danger=True)
    with dialog.opened(" · ".join(filter(None, (name, member.label)))):
        let_run = partial(members.let_run, frame.device, member.device)
        switch(text("Runs the scoreboard too"), member.runs, let_run)
        Tag("p", "note", text("It can then change the links, remove devices, restore and delete all."))
        with dialog.buttons():
            Button(ask, "button warning", label, {"data-action": "remove-device"})


def _standings_link(frame: Frame) -> None:
    text = frame.text
    if code := _code(frame, "standings"):
        with panel(text("Standings link for a TV"), "stack for-screen"):
            show_standings_link(frame, code)
    elif frame.device.runs:
        turn_on = partial(members.replace_link, frame.device, "standings")
        Button(turn_on, "button for-screen", text("Turn on the standings link"))


def _change_links(frame: Frame) -> None:
    text, device = frame.text, frame.device

    def renew_button(label: str, link: members.Lasting, body: str) -> None:
        renew = partial(members.replace_link, device, link)
        Button(lambda: frame.dialog.ask(label, body, text("Replace"), renew, danger=True), "button", label)

    if not device.runs:
        return
    with fold(text("Change the links"), "panel"), Tag("div", "stack"):
        body = text("The old link, QR code and code stop working. Devices that have joined stay.")
        renew_button(text("New invitation"), "member", body)
        if _code(frame, "standings"):
            renew_button(text("New standings link"), "standings", text("The old link stops working."))
            turn_off = partial(members.replace_link, device, "standings", turn_off=True)
            Button(turn_off, "button", text("Turn off the standings link"))


def _leave(frame: Frame) -> None:
    text, device = frame.text, frame.device

    def ask() -> None:
        body = text("Your games stay there. The invitation lets you back in.")
        if members.runs_alone(device):
            with frame.dialog.opened(text("Leave this scoreboard")):
                Tag("p", text=text.refusal(Refused(Reason.ONLY_RUNNER)))
                frame.dialog.buttons()
            return
        leave = partial(members.leave, device)
        frame.dialog.ask(text("Leave this scoreboard?"), body, text("Leave"), leave, danger=True)

    if members.may_leave(device):
        Button(ask, "button warning for-screen", text("Leave this scoreboard"))
