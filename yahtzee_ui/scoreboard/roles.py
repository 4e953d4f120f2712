"""Who is who at a match: its host, its players and its watchers, and what each may do."""

import time
from datetime import datetime

from ..game import Match, People, Table, actions
from ..game.fair import check_fair
from ..game.guests import check_guest
from ..game.night import is_over, points_at
from ..game.table import IDLE_SECONDS, IDLE_SECONDS_APART, WHOLE_TABLE
from ..rules import Reason, Refused
from ..store import matches, nights
from .computer import COMPUTER
from .scoreboard import Scoreboard


class Roles:
    """A member's role follows from their person, and a guest's from the seat that their device took."""

    def __init__(self, home: Scoreboard, match: Match, table: Table) -> None:
        self.home, self.match, self._table = home, match, table
        self.present: list[str] = []  # the device of each page that shows the match
        self.watchers: set[str] = set()  # the ids of the connected pages that only watch
        self.asking: dict[str, str] = {}  # Each of these devices says that this person's seat is theirs.
        self.declined: set[str] = set()  # The host has said no to these devices.

    @property
    def table(self) -> Table:
        return self._table.at(time.time(), self.link_seconds)

    @property
    def link_seconds(self) -> float:
        return IDLE_SECONDS_APART if self.match.apart else IDLE_SECONDS

    @property
    def people(self) -> People:
        """The home's people, as the host sees them."""
        return self.home.people(self._table.host)

    @property
    def is_shared(self) -> bool:
        return bool(self.table.code or self._table.players)

    def is_host(self, device: str) -> bool:
        """Say whether the device keeps the score. Only a match at a table has such a device.

        If the host has no device left, the members who play take their place, or else every member does.
        """
        if self.match.mode or not (member := self.home.member(device)):
            return False
        people, owners = self.people, self.home.device_owners
        seated = {people.at(seat).id for seat in self.match.seats}
        hosts = {people.owner.id} & owners or seated & owners or owners
        return people.with_id(member.person).id in hosts

    def lets_in(self, device: str, code: str = "") -> bool:
        """Say whether the device may see the match: as a member, by having sat down, or by its link."""
        return bool(
            self.home.member(device) or device in self._table.players or (code and code == self.table.code)
        )

    def seat_of(self, device: str) -> int | None:
        """Return the seat that the device took, or else that of its person."""
        member = self.home.member(device)
        seats = map(self.seat_with, (self._table.players.get(device), member and member.person))
        return next((seat for seat in seats if seat is not None), None)

    def seats_of(self, device: str) -> frozenset[int]:
        """Return the seats that the device plays: its own, or all if it keeps the score for the table."""
        if self._table.players.get(device) == WHOLE_TABLE:
            return frozenset(self.match.people_seats)
        return frozenset(() if (seat := self.seat_of(device)) is None else [seat])

    def seat_with(self, person_id: str | None) -> int | None:
        seated = [self.people.at(seat).id for seat in self.match.seats]
        person = person_id and self.people.with_id(person_id).id
        return seated.index(person) if person in seated else None

    def person_of(self, device: str) -> str:
        """Return the id under which the device acts here."""
        seat, member = self.seat_of(device), self.home.member(device)
        return self.match.seats[seat].person if seat is not None else member.person if member else ""

    @property
    def taken_seats(self) -> frozenset[int]:
        """The seats that are played on a device of their own, the host's included."""
        members = self.home.device_owners if self.match.mode else ()  # Nobody else may play for them.
        seats = map(self.seat_with, (self._table.host, *self._table.players.values(), *members))
        return frozenset(seat for seat in seats if seat is not None)

    @property
    def seated_members(self) -> set[str]:
        """The ids of the players, other than the host, who have a device on the match's home."""
        seated = {self.people.at(seat).id for seat in self.match.seats}
        return (seated & self.home.device_owners) - {self.people.owner.id}

    def has_place(self, device: str) -> bool:
        """Say whether the device hosts or plays, and so does more than watch."""
        return self.is_host(device) or bool(self.seats_of(device))

    def waits_for(self, device: str) -> bool:
        """Say whether the next turn is for this device to play."""
        seat = self.match.seat
        if self.match.apart and self.match.game.end:  # Any player may begin the next game.
            return not self.match.over and self.seat_of(device) in self.match.playing
        if self.match.game.end or self.match.computer:
            return False
        is_untaken = seat not in self.taken_seats and (self.is_host(device) or seat in self.seats_of(device))
        return is_untaken or self.seat_of(device) == seat

    def check(self, device: str, action: actions.Action, now: datetime) -> None:
        """Raise `Refused` if the action is not for this device to make."""
        if device == COMPUTER:
            return
        if self.match.computer and isinstance(action, actions.DiceAction | actions.Lock):
            raise Refused(Reason.NOT_YOUR_TURN)
        if self.match.over or isinstance(action, actions.Rename):
            self._check_at_night(device, action)
        if self.match.mode:
            check_fair(self.match, action, self.seats_of(device), now)
        elif not self.is_host(device):
            check_guest(self.match, action, self.seats_of(device))

    def check_round(self, match: Match, people: People) -> None:
        """Refuse a new line-up by which someone would score at two tables in one round of a night."""
        if not (night := self.home.read(nights.of_match, self.match.id)):
            return

        def scoring(at: Match) -> set[str]:
            return {people.at(at.seats[seat]).id for seat in points_at(at)}

        if not (newcomers := scoring(match) - scoring(self.match)):
            return
        for table in night.rounds[night.table_of(self.match.id)[0]].tables:
            other = self.home.read(matches.load, table.match)
            if other and (twice := newcomers & scoring(other.match)):
                raise Refused(Reason.AT_ANOTHER_TABLE, people.with_id(min(twice)).name)

    def _check_at_night(self, device: str, action: actions.Action) -> None:
        """Refuse what would upset the ranking, if this is a night's table."""
        if not (night := self.home.read(nights.of_match, self.match.id)):
            return
        if isinstance(action, actions.Rename) and not self.is_host(device):  # It would make a new person.
            raise Refused(Reason.HOST_ONLY)
        if isinstance(action, actions.Reset | actions.Rematch):  # The link would go on to the new match.
            raise Refused(Reason.MATCH_OVER)
        if not self.home.member(device):
            saved = ([self.home.read(matches.load, at.match) for at in each.tables] for each in night.rounds)
            is_past = night.table_of(self.match.id)[0] < len(night.rounds) - 1
            if is_past or is_over(night, [[at.match if at else None for at in each] for each in saved]):
                raise Refused(Reason.TABLE_CLOSED)
