"""`/scoreboard`: its name, the matches in play, its invitation, its devices and the standings link."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from ...game import Person
from ...scoreboard import members, people
from ...store.scoreboards import Member
from ..page.frame import Frame
from ..page.membership import name_of, other_tables, switcher, tables_in_play
from ..page.phone_link import show_link
from ..page.who import ask_person
from ..widgets.elements import Button, Part, Tag, fold, local_button, panel, whole
from ..widgets.fields import name_field, switch


async def scoreboard_page(frame: Frame) -> None:
    scoreboard, device = frame.scoreboard, frame.device

    def section(draw: Callable[[Frame], object], shows: Callable[[], object]) -> None:
        """It is drawn again when what it `shows` has changed."""
        part = Part(lambda _: draw(frame), whole)
        part.view = [device.runs, shows()]
        frame.follow(scoreboard, lambda: setattr(part, "view", [device.runs, shows()]))

    members.make_links(device)
    with frame.page(frame.text("Scoreboard")), Tag("div", "stack scoreboard-page"):
        switcher(frame, "/scoreboard")
        section(_name, lambda: name_of(frame.text, scoreboard))
        section(partial(other_tables, most=None), lambda: tables_in_play(frame))
        section(_invitation, lambda: scoreboard.cover.invitation)
        section(_devices, lambda: (scoreboard.devices, frame.people))
        section(_standings_link, lambda: scoreboard.cover.standings)
        section(_change_links, lambda: bool(scoreboard.cover.standings))
        section(_leave, lambda: members.may_leave(device))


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
        typed = name_field(text("Name"), frame.scoreboard.cover.name, text("Our family"), save, focus=True)
        dialog.buttons(text("Save"), save)


def _invitation(frame: Frame) -> None:
    text, code = frame.text, frame.scoreboard.cover.invitation or ""

    def beside() -> None:
        with Tag("p", "note", text("Or choose “Join with a code” in the menu and enter")):
            Tag("b", "code lasting", " ".join(code[at : at + 4] for at in range(0, len(code), 4)))

    with panel(text("Scan to join this scoreboard"), "stack for-the-fridge"):
        show_link(frame, f"/invite/{code}", "invite-url", beside)
        Tag("p", "note for-screen", text("Anyone who has this link can see and change the history."))
        local_button("() => print()", text("Print"))


def _devices(frame: Frame) -> None:
    text = frame.text
    with panel(text("Devices"), "for-screen"), Tag("ul", "rows devices"):
        for member in sorted(frame.scoreboard.devices, key=lambda each: each.device != frame.device.id):
            _device(frame, member)


def _device(frame: Frame, member: Member) -> None:
    text, device, is_this = frame.text, frame.device, member.device == frame.device.id
    person = frame.people.get(member.person) or Person(member.person, "")
    name = person.name or text("No name")
    joined = text.moment(datetime.fromtimestamp(member.joined, frame.visitor.zone))
    role = text("Runs it") * member.runs
    about = [role, text("This device")] if is_this else [role, member.label, joined]

    async def become(chosen: Person) -> None:
        await people.become(device, chosen)
        frame.dialog.close()

    with Tag("li", props={"data-colour": person.colour}):
        with Tag("div"):
            Tag("span", "who", name)
            Tag("small", "note", " · ".join(filter(None, about)))
        if is_this:
            besides = {each.id for each in frame.people.known if not each.name}
            ask = partial(ask_person, frame, text("Whose device is this?"), become, besides)
            Button(ask, "button small", text("Change") if person.name else text("Say who I am"))
        elif device.runs:
            label = {"aria-label": text("Manage") + f": {name}"}
            Button(partial(_manage, frame, member, name), "button small", text("Manage"), label)


def _manage(frame: Frame, member: Member, name: str) -> None:
    text, dialog = frame.text, frame.dialog

    with dialog.opened(" · ".join(filter(None, (name, member.label)))):
        let_run = partial(members.let_run, frame.device, member.device)
        switch(text("Runs the scoreboard too"), member.runs, let_run)
        Tag("p", "note", text("It can then change the links, remove devices, restore and delete all."))
        with dialog.buttons():
            Button(partial(_ask_remove, frame, member), "button warning", text("Remove the device"))


def _ask_remove(frame: Frame, member: Member) -> None:
    text, dialog, keep_out = frame.text, frame.dialog, False

    def choose(on: bool) -> None:
        nonlocal keep_out
        keep_out = on

    def remove() -> None:
        dialog.close()
        if keep_out:
            members.renew(frame.device, "invitation")
        members.remove(frame.device, member.device)

    with dialog.opened(text("Remove this device?")):
        Tag("p", text=text("Its games stay. It can come back as long as the invitation is the same."))
        switch(text("Replace the invitation too"), keep_out, choose)
        dialog.buttons(text("Remove the device"), remove, danger=True)


def _standings_link(frame: Frame) -> None:
    text = frame.text
    if code := frame.scoreboard.cover.standings:
        with panel(text("Standings link"), "stack for-screen"):
            Tag("p", "note", text("It shows the standings and nothing else, for a chat or a TV."))
            show_link(frame, f"/standings/{code}", "standings-url")


def _change_links(frame: Frame) -> None:
    text, device = frame.text, frame.device

    def renew_button(label: str, link: members.Link, body: str) -> None:
        renew = partial(members.renew, device, link)
        Button(lambda: frame.dialog.ask(label, body, text("Replace"), renew, danger=True), "button", label)

    if not device.runs:
        return
    if not frame.scoreboard.cover.standings:
        Button(
            partial(members.renew, device, "standings"),
            "button for-screen",
            text("Turn on the standings link"),
        )
    with fold(text("Change the links"), "panel"), Tag("div", "stack"):
        body = text("The old link, QR code and code stop working. Devices that have joined stay.")
        renew_button(text("New invitation"), "invitation", body)
        if frame.scoreboard.cover.standings:
            renew_button(text("New standings link"), "standings", text("The old link stops working."))
            Button(partial(members.turn_off_standings, device), "button", text("Turn off the standings link"))


def _leave(frame: Frame) -> None:
    text, device = frame.text, frame.device

    def ask() -> None:
        body = text("Your games stay there. The invitation lets you back in.")
        if members.runs_alone(device):
            body += " " + text("No other device runs this scoreboard. Let one run it first, or nobody will.")
        leave = partial(members.leave, device)
        frame.dialog.ask(text("Leave this scoreboard?"), body, text("Leave"), leave, danger=True)

    if members.may_leave(device):
        Button(ask, "button warning for-screen", text("Leave this scoreboard"))
