"""`/scoreboard`: its name, the matches in play, its invitation, its devices and the standings link."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from ...game import Person
from ...scoreboard import members, people
from ...store.scoreboards import Member
from ..components.elements import Button, Part, Tag, link, local_button, whole
from ..components.fields import name_field
from ..frame import Frame
from ..membership import show_link, switcher, tables_in_play, title_of
from ..who import ask_person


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
        section(_name, lambda: title_of(frame, scoreboard))
        section(_tables, lambda: tables_in_play(frame))
        section(_invitation, lambda: scoreboard.cover.invitation)
        section(_devices, lambda: (scoreboard.devices, frame.people))
        section(_standings_link, lambda: scoreboard.cover.standings)
        section(_leave, lambda: scoreboard.is_shared)


def _name(frame: Frame) -> None:
    text, dialog, title = frame.text, frame.dialog, title_of(frame, frame.scoreboard)

    def draw() -> None:
        def save() -> None:
            members.rename(frame.device, typed.value)
            dialog.close()

        dialog.heading(text("Name this scoreboard"))
        typed = name_field(text("Name"), frame.scoreboard.cover.name, text("Our family"), save)
        dialog.buttons(text("Save"), save)

    with Tag("div", "scoreboard-name"):
        Tag("h2", "who", title)
        if frame.device.runs:
            Button(partial(dialog.show, draw), "button small for-screen", text("Rename"))


def _tables(frame: Frame) -> None:
    text = frame.text
    if tables := tables_in_play(frame):
        with Tag("section", "panel for-screen"):
            Tag("h2", text=text("Playing now"))
            with Tag("ul", "rows"):
                for names, table in tables:
                    with Tag("li"):
                        Tag("span", "who", names)
                        link(f"/table/{table.member_code}?watch", text("Watch"), "button small")
                        link(f"/table/{table.member_code}", text("Join"), "button small")


def _invitation(frame: Frame) -> None:
    text, code = frame.text, frame.scoreboard.cover.invitation or ""

    def beside() -> None:
        with Tag("p", "note", text("Or choose “Join with a code” in the menu and enter")):
            Tag("b", "code lasting", " ".join(code[at : at + 4] for at in range(0, len(code), 4)))

    with Tag("section", "panel stack for-the-fridge"):
        Tag("h2", text=text("Scan to join this scoreboard"))
        show_link(frame, f"/invite/{code}", "invite-url", beside)
        Tag(
            "p", "note for-screen", text("It does not expire. Whoever has it can see and change the history.")
        )
        with Tag("div", "data-buttons"):
            local_button("() => print()", text("Print"))
            if frame.device.runs:
                body = text("The old link, QR code and code stop working. Devices that have joined stay.")
                Button(partial(_ask_renew, frame, "invitation", body), "button", text("New invitation"))


def _devices(frame: Frame) -> None:
    text = frame.text
    with Tag("section", "panel for-screen"):
        Tag("h2", text=text("Devices"))
        with Tag("ul", "rows devices"):
            for member in sorted(frame.scoreboard.devices, key=lambda each: each.device != frame.device.id):
                _device(frame, member)


def _device(frame: Frame, member: Member) -> None:
    text, device, is_this = frame.text, frame.device, member.device == frame.device.id
    person = frame.people.get(member.person) or Person(member.person, "")
    name = person.name or text("No name")
    joined = text.date(datetime.fromtimestamp(member.joined, frame.visitor.now().tzinfo))
    about = [
        text("This device") if is_this else f"{member.label} {joined}",
        text("runs it") * (member.role == "runs"),
    ]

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
    text, dialog, device, runs = frame.text, frame.dialog, frame.device, member.role == "runs"

    def let_run() -> None:
        members.let_run(device, member.device, not runs)
        dialog.close()

    def ask_remove() -> None:
        body = text("It is out at once, and its games stay. To keep it out, also make a new invitation.")
        remove = partial(members.remove, device, member.device)
        dialog.ask(text("Remove this device?"), body, text("Remove the device"), remove, danger=True)

    def draw() -> None:
        dialog.heading(" · ".join(filter(None, (name, member.label))))
        Tag(
            "p",
            "note",
            text(
                "A device that runs the scoreboard can renew links, remove devices, restore and delete all."
            ),
        )
        Button(
            let_run, "button", text("Make it a plain member") if runs else text("Let it run the scoreboard")
        )
        Button(ask_remove, "button warning", text("Remove the device"))
        dialog.buttons()

    dialog.show(draw)


def _standings_link(frame: Frame) -> None:
    text, device, code = frame.text, frame.device, frame.scoreboard.cover.standings
    with Tag("section", "panel stack for-screen"):
        Tag("h2", text=text("Standings link"))
        if code:
            Tag("p", "note", text("It shows the standings and nothing else, for a chat or a TV."))
            show_link(frame, f"/standings/{code}", "standings-url")
        else:
            Tag("p", "note", text("It is turned off."))
        with Tag("div", "data-buttons"):
            if device.runs and code:
                body = text("The old link stops working.")
                Button(partial(_ask_renew, frame, "standings", body), "button", text("New link"))
                Button(partial(members.turn_off_standings, device), "button", text("Turn off"))
            elif device.runs:
                Button(partial(members.renew, device, "standings"), "button", text("Turn on"))


def _ask_renew(frame: Frame, link: members.Link, body: str) -> None:
    text = frame.text
    frame.dialog.ask(
        text("Replace the link?"),
        body,
        text("Replace"),
        partial(members.renew, frame.device, link),
        danger=True,
    )


def _leave(frame: Frame) -> None:
    text, device = frame.text, frame.device

    def ask() -> None:
        body = text("Your games stay there. The invitation lets you back in.")
        if device.runs and sum(member.role == "runs" for member in frame.scoreboard.devices) == 1:
            body += " " + text("No other device runs this scoreboard. Let one run it first, or nobody will.")
        frame.dialog.ask(
            text("Leave this scoreboard?"), body, text("Leave"), partial(members.leave, device), danger=True
        )

    if frame.scoreboard.is_shared or not device.runs or len(frame.scoreboard.devices) > 1:
        Button(ask, "button warning for-screen", text("Leave this scoreboard"))
