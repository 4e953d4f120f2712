"""Who is on a scoreboard: joining, leaving, its links, and what only those who run it may do."""

import time
from typing import Literal

from ..game import Match, People, clean_name
from ..game.people import derived_id
from ..rules import Reason, Refused
from ..store import bin, entries, links, matches, merging
from ..store.database import ScoreboardRows
from ..store.entries import Entry
from ..store.links import Link
from ..store.scoreboards import Member
from . import daily
from .device import Device
from .restoring import joined_people
from .scoreboard import Scoreboard

MOST_DEVICES = 100

Lasting = Literal["member", "standings"]


def may_bring(device: Device, to: Scoreboard | None = None) -> bool:
    """Say whether the scoreboard that it shows is its person's alone, so that it can join another."""
    return device.runs and not device.scoreboard.is_shared and to is not device.scoreboard


def may_leave(device: Device) -> bool:
    return not device.runs or len(device.scoreboard.devices) > 1


def runs_alone(device: Device) -> bool:
    return [member.device for member in device.scoreboard.devices if member.runs] == [device.id]


def join(device: Device, link: Link, bring: bool) -> list[str]:
    """Put the device on a link's scoreboard. Return the ids of its matches that had been deleted there."""
    target = device.registry.scoreboard(link.scoreboard)
    if device.registry.link(link.code, link.grants) != link:
        raise Refused(Reason.LINK_USED)
    return enter(device, target, _member_by(link, device, target), bring, link)


def enter(
    device: Device, target: Scoreboard, member: Member, bring: bool, link: Link | None = None
) -> list[str]:
    """Make the device a member in one transaction. Its own scoreboard ends if it is unused or comes along."""
    source = device.scoreboard
    if not target.member(device.id) and len(target.devices) >= MOST_DEVICES:
        raise Refused(Reason.TOO_MANY_DEVICES, MOST_DEVICES)
    has_people = any(person.name for person in device.people.known)
    has_matches = any([source.read(entries.ids), source.read(bin.has_any)])
    is_unused = not (source.details.name or has_people or has_matches or len(source.devices) > 1)
    ends = source.is_saved and (bring or is_unused) and may_bring(device, target)
    people, reseated = _brought_along(device, target, member) if ends and bring else (None, [])
    member = device.as_opened_last(member)

    def write(stored: ScoreboardRows) -> list[str]:
        stored.put("members", member)
        if link:
            links.use(stored, link)
        if not ends:
            return []
        own = stored._replace(scoreboard=source.id)
        own.delete("remembered", "key = ?", daily.KEY)  # With it, the target would throw dice that are known.
        for entry, match in reseated:
            matches.reseat(own, entry, match)
        left_out = merging.move_all(own, stored, time.time()) if bring else []
        # The person's other devices follow their games, except any that was removed from the target.
        settled = {each.device for each in (member, *target.members.values()) if each.role != "left"}
        others = [each for each in source.devices if each.device not in settled]
        for each in others:  # Only a device that ran the old scoreboard gets the rights of the link.
            role = member.role if each.runs else "member"
            stored.put("members", member._replace(device=each.device, label=each.label, role=role))
        own.put("members", *(each._replace(role="left") for each in source.devices))
        own.delete("links")
        own.delete("people")
        return left_out

    left_out = target.write(write, people)
    if ends:
        device.registry.close_changed(source)
        device.registry.close_changed(target)
        source.show()
    target.show()
    return left_out


def _brought_along(
    device: Device, target: Scoreboard, member: Member
) -> tuple[People, list[tuple[Entry, Match]]]:
    """Return the people of both scoreboards, and the matches in which a seat needs another person.

    The target may have merged two who have played each other on the device's scoreboard.
    """
    source, reseated = device.scoreboard, []
    people = joined_people(target.people(member.person), device.people, target.read(entries.line_ups), True)
    for match_id, ids in source.read(entries.line_ups).items():
        is_doubled = len({people.with_id(each).id for each in ids}) < len(ids)
        if is_doubled and (entry := source.read(entries.get, match_id)):
            people, match = people.seating(entry.match)
            reseated.append((entry, match))
    return people, reseated


def leave(device: Device) -> None:
    if runs_alone(device):
        raise Refused(Reason.ONLY_RUNNER)
    _put_out(device, device.member, "left")


def remove(device: Device, other: str) -> None:
    """Put another device out, and replace every link that it can have seen."""
    device.need_running()
    if other != device.id and (member := device.scoreboard.member(other)):
        _put_out(device, member, "removed")


def let_run(device: Device, other: str, runs: bool) -> None:
    device.need_running()
    if other != device.id and (member := device.scoreboard.member(other)):
        device.scoreboard.put_member(member._replace(role="runs" if runs else "member"))


def rename(device: Device, name: str) -> None:
    device.need_running()
    details = device.scoreboard.details._replace(name=clean_name(name))
    device.scoreboard.change(lambda stored: stored.put("scoreboards", details))


def invitation(device: Device) -> str:
    """Return the invitation's code. The lasting links are made the first time that anyone looks for them."""
    device.need_member()
    if not device.scoreboard.read(links.code_of, "member"):
        device.scoreboard.write(lambda stored: [links.add(stored, each) for each in ("member", "standings")])
    return device.scoreboard.read(links.code_of, "member")


def own_link(device: Device) -> str:
    """Return the code that lets one more browser be this device's person, with its rights."""
    device.need_member()
    code = device.scoreboard.read(links.code_of, "self", device.id)
    return code or device.scoreboard.write(lambda stored: links.add(stored, "self", device.id))


def replace_link(device: Device, grants: Lasting, turn_off: bool = False) -> None:
    def write(stored: ScoreboardRows) -> None:
        links.delete(stored, grants)
        if not turn_off:
            links.add(stored, grants)

    device.need_running()
    device.scoreboard.change(write)


def _member_by(link: Link, device: Device, target: Scoreboard) -> Member:
    """Return the device's new place. Its rights come from the link, whoever it then says that it is."""
    earlier = target.members.get(device.id)
    person = earlier.person if earlier else derived_id(f"{target.id} {device.id} person")
    member = target.member(device.id) or Member(device.id, person, "member", device.label, time.time())
    if link.grants == "self":
        if not (maker := target.member(link.subject)):
            raise Refused(Reason.LINK_USED)
        return member._replace(person=maker.person, role="runs" if member.runs else maker.role)
    if link.grants == "runner":
        runners = [each.person for each in target.devices if each.runs] or [target.people().owner_id]
        return member._replace(role="runs", person=member.person if target.member(device.id) else runners[0])
    return member


def _put_out(device: Device, member: Member, role: Literal["left", "removed"]) -> None:
    def write(stored: ScoreboardRows) -> None:
        stored.put("members", member._replace(role=role))
        stored.delete("players", "device = ?", member.device)
        links.delete(stored, "self", member.device)
        if role == "removed":
            links.replace_lasting(stored)
            stored.put("scoreboards", device.scoreboard.details._replace(links_replaced=time.time()))

    device.scoreboard.write(write)
    for open_match in device.registry.matches_of(device.scoreboard):
        open_match.reload_table()
    device.scoreboard.show()
