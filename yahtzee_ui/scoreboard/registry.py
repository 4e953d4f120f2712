"""The scoreboards and matches that one server has in memory. Each stays there while a page holds it."""

import contextlib
import json
import time
from weakref import WeakValueDictionary

from ..game import Match, Table
from ..game.people import derived_id
from ..rules import Refused
from ..store import entries, links, matches, scoreboards
from ..store.database import ONE_OF
from ..store.links import Link
from ..store.scoreboards import Member
from . import guests
from .ledger import Ledger
from .open_match import OpenMatch
from .scoreboard import Scoreboard


class Registry:
    """A method that has to read the ledger raises `Refused` if it cannot."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.invite_only = False  # With this, no device gets a scoreboard without an invitation.
        # A match's key is the id of its home and its own.
        self.matches: WeakValueDictionary[tuple[str, str], OpenMatch] = WeakValueDictionary()
        self._scoreboards: WeakValueDictionary[str, Scoreboard] = WeakValueDictionary()

    def scoreboard(self, scoreboard_id: str) -> Scoreboard:
        if not (found := self._scoreboards.get(scoreboard_id)):
            found = self._scoreboards[scoreboard_id] = Scoreboard(
                scoreboard_id, self.ledger, not self.invite_only
            )
        return found

    def link(self, code: str, *grants: links.Grant) -> Link | None:
        """Return the link with this code, if it grants one of these things."""
        found = self.ledger.read(lambda db: links.find(db, code))
        return found if found and found.grants in grants else None

    def memberships(self, device: str) -> list[Scoreboard]:
        """Return every scoreboard that the device is or was on, first the one that it opened last."""
        found = map(self.scoreboard, self.ledger.read(lambda db: scoreboards.of_device(db, device)))
        return sorted(found, key=lambda scoreboard: -scoreboard.members[device].opened)

    def scoreboards_of(self, device: str, label: str = "") -> list[Scoreboard]:
        """Return the scoreboards that the device is on now. If there is none, it gets one of its own."""
        cookie = device.partition(".")[0] + "."  # A row with only a cookie's id is for its first browser.
        claim = "UPDATE OR REPLACE members SET device = ?2 WHERE scoreboard = ?1 AND device = ?3"
        for home in self.memberships(cookie):
            home.change(lambda stored: stored.query(claim, device, cookie))
        known = self.memberships(device)
        if current := [scoreboard for scoreboard in known if scoreboard.member(device)]:
            return current
        own = self.scoreboard(derived_id(f"{device} {len(known)} scoreboard"))
        own.members.setdefault(device, Member(device, derived_id(own.id), "runs", label, time.time()))
        return [own]

    def match(self, home: Scoreboard, match_id: str) -> OpenMatch | None:
        """Open a match of this home, unless there is none or it was deleted."""
        if found := self.matches.get((home.id, match_id)):
            return found
        saved = home.read(matches.load, match_id)
        return OpenMatch(self, home, saved, is_saved=True) if saved else None

    def new_match(self, home: Scoreboard, match: Match, host: str) -> OpenMatch:
        """Open a match that the ledger does not have yet."""
        table = Table(host, touched=time.time())
        return OpenMatch(self, home, matches.MatchAndTable(match, table, 0), is_saved=False)

    def matches_of(self, home: Scoreboard) -> list[OpenMatch]:
        """Return the matches of this home that are in memory."""
        return [each for each in self.matches.values() if each.home is home]

    def close_changed(self, home: Scoreboard) -> None:
        """Close each match whose row a job has deleted, moved or replaced, so that its pages load again."""
        saved = [each for each in self.matches_of(home) if each.is_saved]
        line_ups = home.read(
            entries.line_ups, f"e.id {ONE_OF}", json.dumps([each.match.id for each in saved])
        )
        for each in saved:
            row = home.read(matches.revision, each.match.id), line_ups.get(each.match.id)
            if row != (each.match.revision, [seat.person for seat in each.match.seats]):
                each.close()

    def enter_for_guests(self, open_match: OpenMatch) -> None:
        """Once a game has ended, list the match for each guest, whether or not their phone is awake."""
        match, home = open_match.match, open_match.home
        for device in open_match.table.players if match.ended else ():
            seat = open_match.seat_of(device)
            if seat is not None and match.has_played(seat) and not home.member(device):
                with contextlib.suppress(Refused):  # It is tried again when the guest opens the match.
                    guests.enter(open_match, device, self.scoreboards_of(device))

    def close(self) -> None:
        self.ledger.close()
