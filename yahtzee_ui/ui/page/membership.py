"""What several pages show of a shared scoreboard: its name, and switching to another."""

import time
from functools import partial

from nicegui import ui

from ...scoreboard import Scoreboard
from ...text import N_, Text
from ..widgets.elements import Tag
from ..widgets.fields import choice
from .frame import Frame

NEW_LINKS = N_("A device was removed, so the links are new. Print the invitation again.")
DAYS_LINKS_ARE_NEW = 30


def has_new_links(frame: Frame) -> bool:
    """Say whether a removal has lately replaced links that this device may have printed or passed on."""
    member, replaced = frame.scoreboard.member(frame.device.id), frame.scoreboard.details.links_replaced
    return bool(
        member and replaced and replaced > max(member.joined, time.time() - DAYS_LINKS_ARE_NEW * 86400)
    )


def name_of(text: Text, scoreboard: Scoreboard) -> str:
    """Return the scoreboard's name, or else call it after who runs it, or its only player."""
    people = scoreboard.people()
    runners = sorted((member for member in scoreboard.devices if member.runs), key=lambda each: each.joined)
    running = [name for member in runners[:1] if (name := people.with_id(member.person).name)]
    playing = [person.name for person in people.everyone if person.name and not person.same_as]
    if scoreboard.details.name:
        return scoreboard.details.name
    if len(names := running or playing) == 1:
        return text("{name}’s scoreboard", name=names[0])
    return text("Shared scoreboard") if scoreboard.members else text("A new scoreboard")


def title_of(frame: Frame, scoreboard: Scoreboard) -> str:
    """Return what this device calls the scoreboard."""
    is_own = scoreboard.member(frame.device.id) and not (scoreboard.is_shared or scoreboard.details.name)
    return frame.text("My scoreboard") if is_own else name_of(frame.text, scoreboard)


def switcher(frame: Frame, back_to: str = "/") -> None:
    """Draw the choice between the device's scoreboards, if it has more than one."""
    device = frame.device

    def switch(scoreboard: Scoreboard) -> None:
        device.switch_to(scoreboard)
        ui.navigate.to(back_to)

    if len(device.scoreboards) > 1:
        props = {"role": "group", "aria-label": frame.text("Scoreboards")}
        with Tag("div", "choices wrapping switcher for-screen", props=props):
            for each in sorted(device.scoreboards, key=lambda each: each.members[device.id].joined):
                with choice(partial(switch, each), "", each is device.scoreboard):
                    Tag("span", "who", title_of(frame, each))
