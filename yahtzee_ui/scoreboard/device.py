"""One browser, on the scoreboard that it is showing, and the matches that it may open."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from ..game import Aids, Match, People, actions, new_match
from ..game.people import with_nobodies
from ..rules import Reason, Refused
from ..store import entries, matches, nights
from ..store.scoreboards import Member
from . import daily, seats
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
        """Return `member` as opened after all the device's other scoreboards, even if the clock went back."""
        later = [each.members[self.id].opened + 1 for each in self.registry.memberships(self.id)]
        return member._replace(opened=max([time.time(), *later]))

    def hear_of_removal(self) -> Scoreboard | None:
        """Return the scoreboard that the device was showing when it was removed, the first time only."""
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
        found = filter(None, (self.registry.match(home, match_id) for home in homes))
        # A restored backup can give two matches one id. The one that it is playing as a guest comes first.
        return max(found, key=lambda each: each.is_open and self._is_guest(each), default=None)

    def open_matches(self, only_apart: bool = False) -> list[OpenMatch]:
        """Return the open matches of its scoreboard, and those where it is a guest, latest first."""
        registry, now = self.registry, time.time()
        keys = [(self.scoreboard.id, each) for each in self.scoreboard.read(entries.open_ids, now)]
        keys += map(tuple, registry.ledger.read(lambda db: matches.sat_at(db, self.id, open_at=now)))
        if only_apart:
            keys = [(home, at) for home, at in keys if registry.scoreboard(home).read(matches.is_apart, at)]
        found = filter(
            None, (registry.match(registry.scoreboard(home), at) for home, at in dict.fromkeys(keys))
        )
        listed = (
            each
            for each in found
            if (each.home is self.scoreboard or self._is_guest(each))
            and (each.is_shared or not is_blank(each.match))
            and (not each.match.day or each.has_place(self.id))
        )
        return sorted(listed, key=lambda each: -each.table.touched)

    def all_open_matches(self) -> list[OpenMatch]:
        """Return `open_matches`, and those that it leaves out: nights' tables and others' daily games."""
        home = self.scoreboard
        rows = home.read(lambda stored: stored.select("entries", "open_until > ?", time.time()))
        at_home = filter(None, (self.registry.match(home, row["id"]) for row in rows))
        return list(dict.fromkeys([*self.open_matches(), *at_home]))

    def waiting_apart(self) -> list[OpenMatch]:
        """Return the matches apart in which it is this device's turn, the longest waiting first."""
        return [each for each in reversed(self.open_matches(only_apart=True)) if each.waits_for(self.id)]

    def hidden_ids(self) -> set[str]:
        """Return the ids of the games that it must not see, because they show today's dice."""
        return daily.hidden_from(self.scoreboard, self.people.owner, datetime.now(UTC))

    def todays_card(self, now: datetime) -> OpenMatch | None:
        """Return its person's game with today's dice, unless they have had it."""
        home, me = self.scoreboard, self.people.owner
        if daily.has_finished(home, me, now):
            return None
        card = daily.new_card(home, me, now)
        found = self.registry.match(home, daily.attempt(home, me, daily.today(home, now)) or card.id)
        if found and (found.is_saved or found.match.rules == card.rules):
            return found
        if found:
            found.close()
        return self._opened(card)

    def first_match(self, last: OpenMatch | None, now: datetime) -> OpenMatch:
        """Return the match that the device had open `last`, if it is under way, or else one that waits.

        A match in which others are kept waiting comes before one that is played on this phone alone.
        """
        if last and last.home in self.scoreboards[1:]:  # It has switched to another scoreboard since.
            last = None
        if last and last.match.day and not (last.is_open and last.match.in_progress):
            last = None
        if last and last.is_open and last.match.in_progress and not last.match.apart:
            return last
        mine = [m for m in self.open_matches() if m.has_place(self.id)]
        waiting = [m for m in mine if m.waits_for(self.id)]
        waiting = [m for m in waiting if m is last or m.table.players or not is_blank(m.match)]
        with_others = [m for m in waiting if m.is_shared or not (m.is_host(self.id) or m.match.day)]
        alone = [m for m in waiting if m.match.begun or m is last]
        later = [m for m in mine if not last or (not last.is_open and m.table.touched > last.table.touched)]
        if last and last.match.apart and last.is_open:  # Only another match apart comes before it.
            with_others, alone = [m for m in waiting if m.match.apart], []
        if found := with_others or alone or later:
            return last if last and last in found else found[0]
        return last or self.blank_card(now)

    def blank_card(self, now: datetime) -> OpenMatch:
        """Return the untouched card that another tab of this person shows, or else a new one."""
        shown = (each for each in self.registry.matches_of(self.scoreboard) if each.listeners)
        blank = next((each for each in shown if not each.is_saved and each.is_host(self.id)), None)
        return blank or self._opened(new_match(now))

    def start(self, match: Match, last: OpenMatch | None, now: datetime) -> OpenMatch:
        """Start a match. Where it can, it takes over the link and the phones of the `last` one."""
        self.need_member()
        self.people.check_seats(match)
        if match.mode or not (last and self._follows_on(match, last)):
            last = self._opened(replace(new_match(now), aids=last.match.aids if last else Aids()))
        last.act(self.id, actions.Start(match), now)
        return last

    def playing_elsewhere(self, here: OpenMatch | None, now: datetime) -> set[str]:
        """Return the ids of the people who are at a match that another device hosts, and not at this one."""
        people = here.people if here else self.people
        others = (each for each in self.open_matches() if each is not here and not each.is_host(self.id))
        seated = (seat for each in others if seats.is_in_play(each, now) for seat in each.match.seats)
        there = {people.at(seat).id for seat in seated if not seat.retired}
        return there - {people.owner.id, *(people.at(seat).id for seat in (here.match.seats if here else ()))}

    def _follows_on(self, match: Match, last: OpenMatch) -> bool:
        """Say whether `last` is finished or untouched, and all who have a phone at it play again."""
        if last.home is not self.scoreboard or not last.is_host(self.id) or last.match.in_progress:
            return False
        if last.home.read(nights.of_match, last.match.id):  # A night's table stays where it is.
            return False
        people = last.people
        guests = {people.with_id(person).id for person in last.table.players.values() if person}
        _, seated = people.seating(with_nobodies(match, last.match))
        return guests | last.seated_members <= {people.owner.id, *(people.at(s).id for s in seated.seats)}

    def _is_guest(self, open_match: OpenMatch) -> bool:
        return open_match.home not in self.scoreboards and open_match.has_place(self.id)

    def _opened(self, match: Match) -> OpenMatch:
        return self.registry.new_match(self.scoreboard, self.people.seating(match)[1], self.member.person)
