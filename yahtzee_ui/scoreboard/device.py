"""One browser, on the scoreboard that it is showing, and the matches that it may open."""

import time
from dataclasses import replace
from datetime import datetime

from ..game import Aids, Match, People, actions, new_match
from ..game.people import with_nobodies
from ..rules import Reason, Refused
from ..store import entries, matches
from ..store.scoreboards import Member
from . import seats
from .open_match import OpenMatch, is_blank
from .registry import Registry
from .scoreboard import Scoreboard


class Device:
    def __init__(self, registry: Registry, device_id: str, label: str = "") -> None:
        """`label` says what kind of browser it is, for the list of devices."""
        self.registry, self.id, self.label = registry, device_id, label
        self.scoreboards = registry.scoreboards_of(device_id, label)
        self.scoreboard = self.scoreboards[0]

    @property
    def member(self) -> Member:
        """Raises `Refused` once the device has left or was removed."""
        self.need_member()
        return self.scoreboard.members[self.id]

    @property
    def people(self) -> People:
        return self.scoreboard.people(self.scoreboard.members[self.id].person)

    @property
    def runs(self) -> bool:
        return self.member.runs

    @property
    def is_stranger(self) -> bool:
        """Whether it has no scoreboard, on a server that is by invitation. It may still be a guest."""
        return not self.scoreboard.is_kept

    def need_member(self) -> None:
        if not self.scoreboard.member(self.id):
            raise Refused(Reason.NOT_A_MEMBER)

    def need_running(self) -> None:
        if not self.runs:
            raise Refused(Reason.RUNNER_ONLY)

    # Its scoreboards

    def switch_to(self, scoreboard: Scoreboard) -> None:
        """Let its next pages show this one of its scoreboards."""
        if not (member := scoreboard.member(self.id)):
            raise Refused(Reason.NOT_A_MEMBER)
        scoreboard.put_member(self.as_opened_last(member))

    def as_opened_last(self, member: Member) -> Member:
        others = [each.members[self.id].opened for each in self.registry.memberships(self.id)]
        return member._replace(
            opened=max(time.time(), *(at + 1 for at in others), 0)
        )  # A clock can step back.

    def hear_of_removal(self) -> Scoreboard | None:
        """Return the scoreboard that it was showing when it was removed. That happens only once."""
        last = next(iter(self.registry.memberships(self.id)), None)
        if not last or (member := last.members[self.id]).role != "removed" or member.opened < 0:
            return None
        last.put_member(member._replace(opened=-1))
        return last

    # Its matches

    def find(self, match_id: str) -> OpenMatch | None:
        """Open a match of one of its scoreboards, or one at which it has sat down."""
        rows = self.registry.ledger.read(lambda db: matches.sat_at(db, self.id, match_id)) if match_id else []
        homes = [*self.scoreboards, *(self.registry.scoreboard(row["scoreboard"]) for row in rows)]
        return next(filter(None, (self.registry.match(home, match_id) for home in homes)), None)

    def open_matches(self) -> list[OpenMatch]:
        """Return those of the scoreboard that it shows, and those where it is a guest, latest first."""
        registry, now = self.registry, time.time()
        keys = [(self.scoreboard.id, each) for each in self.scoreboard.read(entries.open_ids, now)]
        keys += map(tuple, registry.ledger.read(lambda db: matches.sat_at(db, self.id, open_at=now)))
        found = filter(
            None, (registry.match(registry.scoreboard(home), at) for home, at in dict.fromkeys(keys))
        )
        listed = (
            each
            for each in found
            if (each.home is self.scoreboard or self._is_guest(each))
            and (each.is_shared or not is_blank(each.match))
        )
        return sorted(listed, key=lambda each: -each.table.touched)

    def first_match(self, last: OpenMatch | None, now: datetime) -> OpenMatch:
        """Return what the home address shows, given the match that the device last had open."""
        if last and last.home in self.scoreboards[1:]:
            last = None
        if last and last.is_open and last.match.in_progress:
            return last
        mine = [m for m in self.open_matches() if m.is_host(self.id) or m.seat_of(self.id) is not None]
        waiting = [m for m in mine if m.waits_for(self.id) and (m.is_shared or not m.is_host(self.id))]
        later = [m for m in mine if not last or (not last.is_open and m.table.touched > last.table.touched)]
        if last not in waiting and (found := waiting or later):
            return found[0]
        return last or self.blank_card(now)

    def blank_card(self, now: datetime) -> OpenMatch:
        """Return the untouched card that another tab of this person shows, or else a new one."""
        shown = (each for each in self.registry.matches_of(self.scoreboard) if each.listeners)
        blank = next((each for each in shown if not each.is_saved and each.is_host(self.id)), None)
        return blank or self._opened(new_match(now))

    def start(self, match: Match, last: OpenMatch | None, now: datetime) -> OpenMatch:
        """Start a match. It follows on from a finished or untouched one, if all who were there play again."""
        self.need_member()
        self.people.check_seats(match)
        if last and last.home is self.scoreboard and last.is_host(self.id) and not last.match.in_progress:
            people, table = last.people, last.table
            on_phones = {people.with_id(person).id for person in table.players.values() if person}
            on_phones |= {people.at(seat).id for seat in last.match.seats} & self.scoreboard.device_owners
            playing = {
                people.at(seat).id for seat in people.seating(with_nobodies(match, last.match))[1].seats
            }
            if on_phones <= {people.owner.id, *playing}:
                last.act(self.id, actions.Start(match), now)
                return last
        opened = self._opened(replace(new_match(now), aids=last.match.aids if last else Aids()))
        opened.act(self.id, actions.Start(match), now)
        return opened

    def playing_elsewhere(self, here: OpenMatch | None, now: datetime) -> set[str]:
        """Return the ids of the people who are at a match that another device hosts, and not at this one."""
        people = here.people if here else self.people
        others = (each for each in self.open_matches() if each is not here and not each.is_host(self.id))
        seated = (seat for each in others if seats.is_in_play(each, now) for seat in each.match.seats)
        there = {people.at(seat).id for seat in seated if not seat.retired}
        return there - {people.owner.id, *(people.at(seat).id for seat in (here.match.seats if here else ()))}

    def _is_guest(self, open_match: OpenMatch) -> bool:
        return open_match.home not in self.scoreboards and open_match.seat_of(self.id) is not None

    def _opened(self, match: Match) -> OpenMatch:
        return self.registry.new_match(self.scoreboard, self.people.seating(match)[1], self.member.person)
