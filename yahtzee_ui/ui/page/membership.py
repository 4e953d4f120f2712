"""What several pages show of a shared scoreboard: its name, its other tables, and switching."""

from functools import partial

from nicegui import ui

from ...scoreboard import Scoreboard, Table
from ...text import Text
from ...views.scene import Scene
from ..widgets.elements import Tag, link
from ..widgets.fields import choice
from .frame import Frame

MOST_TABLES_IN_MENU = 3


def name_of(text: Text, scoreboard: Scoreboard) -> str:
    """Its name, or else who has run it longest, or else who first played on it."""
    people = scoreboard.people()
    runners = sorted((member for member in scoreboard.devices if member.runs), key=lambda each: each.joined)
    running = [name for member in runners[:1] if (name := people.with_id(member.person).name)]
    playing = [person.name for person in people.everyone if person.name and not person.same_as]
    if scoreboard.cover.name:
        return scoreboard.cover.name
    if names := running or playing[:2]:
        return text("{name}’s scoreboard", name=" & ".join(names))
    return text("Shared scoreboard") if scoreboard.members else text("A new scoreboard")


def title_of(frame: Frame, scoreboard: Scoreboard) -> str:
    """What this device calls it."""
    is_own = scoreboard.member(frame.device.id) and not (scoreboard.is_shared or scoreboard.cover.name)
    return frame.text("My scoreboard") if is_own else name_of(frame.text, scoreboard)


def scoreboard_label(frame: Frame) -> str:
    """What leads to `/scoreboard`."""
    return frame.text("Members") if frame.scoreboard.is_shared else frame.text("Invite family")


def switcher(frame: Frame, back_to: str = "/") -> None:
    """Nothing, for a device with one scoreboard."""
    device = frame.device

    def switch(scoreboard: Scoreboard) -> None:
        device.switch_to(scoreboard)
        frame.visitor.choose(at_home=True)
        ui.navigate.to(back_to)

    if len(device.scoreboards) > 1:
        props = {"role": "group", "aria-label": frame.text("Scoreboards")}
        with Tag("div", "choices wrapping switcher for-screen", props=props):
            for each in sorted(device.scoreboards, key=lambda each: each.members[device.id].joined):
                with choice(partial(switch, each), "", each is device.scoreboard):
                    Tag("span", "who", title_of(frame, each))


def tables_in_play(frame: Frame, besides: Table | None = None) -> list[tuple[str, Table]]:
    """The scoreboard's other tables that have a match under way, latest first, each with who plays there."""

    def names(table: Table) -> str:
        scene = Scene(match=table.match, people=frame.people, text=frame.text, host=False, live=False)
        return ", ".join(map(scene.name, range(len(table.match.seats))))

    tables = frame.device.tables_in_play(frame.now())
    return [(names(table), table) for table in tables if table is not besides]


def other_tables(frame: Frame, besides: Table | None = None, most: int | None = MOST_TABLES_IN_MENU) -> None:
    """A way to each of the `tables_in_play`."""
    if tables := tables_in_play(frame, besides)[:most]:
        with Tag("div", "over for-screen", frame.text("Playing now")), Tag("div", "suggestions"):
            for names, table in tables:
                with link(f"/table/{table.member_code}", "", "button small icon enter"):
                    Tag("span", "who", names)
