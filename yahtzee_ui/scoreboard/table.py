"""The one door for changes to the match in play. No method awaits, so no two changes can interleave."""

import contextlib
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from ..game import Match, Sharing, actions, apply, clean_name
from ..game.codes import TABLE_LENGTH, new_code
from ..game.sharing import check_guest
from ..rules import Reason, Refused
from .computer import COMPUTER, Computer
from .thinking import Answers

if TYPE_CHECKING:
    from .registry import Scoreboards
    from .scoreboard import Scoreboard


MOST_KEEPERS = 5


class Table:
    """A private match is a table that nobody has joined. `who` is a scoreboard's id, or the computer."""

    def __init__(self, scoreboard: "Scoreboard", scoreboards: "Scoreboards") -> None:
        self.host = scoreboard.id
        self.state = scoreboard.state
        self.watchers: set[str] = set()
        self.owed: dict[tuple[str, str], tuple[Match, int]] = {}  # copies and seats, by guest and match
        self.computer = Computer(lambda: None if self.moved else self.match, self.act)
        self.answers = Answers(lambda: setattr(self.state, "answers", self.state.answers + 1))
        self._scoreboard, self._scoreboards = scoreboard, scoreboards

    @property
    def match(self) -> Match:
        return self.state.match

    @property
    def sharing(self) -> Sharing | None:
        return self.state.sharing

    @property
    def moved(self) -> bool:
        return self._scoreboard.moved

    def act(self, who: str, action: actions.Action, now: datetime) -> None:
        """Do `action` for `who`, or raise `Refused`."""
        if self.match.computer and who != COMPUTER and isinstance(action, actions.DiceAction | actions.Lock):
            raise Refused(Reason.NOT_YOUR_TURN)
        if who not in (self.host, COMPUTER):
            check_guest(self.match, action, self.seat_of(who))
        self._change(apply(self.match, action, now), self.sharing, isinstance(action, actions.DiceAction))

    def take_up(self, match: Match) -> None:
        """Put a match on the table just as it is."""
        self._change(match, self.sharing)

    def seat_of(self, guest: str) -> int | None:
        return self.sharing.guests.get(guest) if self.sharing else None

    def shared(self) -> Sharing:
        if not self.sharing:
            raise Refused(Reason.TABLE_CLOSED)
        return self.sharing

    def share(self, who: str) -> None:
        """The host keeps the seat that is plainly theirs: the owner's, or the only person's."""
        self._need_host(who)
        if not self.sharing:
            people, seats = self.state.people, self.match.people_seats
            own = [
                seat for seat in seats if len(seats) == 1 or people.at(self.match.seats[seat]) == people.owner
            ]
            self._reseat(
                Sharing(new_code(TABLE_LENGTH), datetime.now(UTC), {self.host: own[0]} if own else {})
            )

    def stop_sharing(self, who: str) -> None:
        self._need_host(who)
        if self.sharing:
            self._reseat(None)

    def sit(self, guest: str, seat: int) -> None:
        """The host may sit too, which keeps guests out of that seat."""
        if seat not in self.match.people_seats:
            raise Refused(Reason.NO_SUCH_SEAT)
        self._reseat(self.shared().seated(guest, seat))

    def join(self, guest: str, action: actions.AddPlayer, now: datetime) -> None:
        """A guest adds themselves as a new player."""
        if guest not in self.shared().guests:
            self._change(apply(self.match, action, now), self.sharing)
            self.sit(guest, len(self.match.seats) - 1)

    def free(self, who: str, seat: int) -> None:
        self._need_host(who)
        self._reseat(self.shared().freed(seat))

    def keep_results(self, watcher: str, name: str) -> None:
        if not (name := clean_name(name)):
            raise Refused(Reason.NAME_NEEDED)
        sharing = self.shared()
        if watcher not in sharing.keepers and len(sharing.keepers) >= MOST_KEEPERS:
            raise Refused(Reason.TOO_MANY_KEEPERS, MOST_KEEPERS)
        self._reseat(replace(sharing, keepers={**sharing.keepers, watcher: name}))

    def leave(self, who: str) -> None:
        """Give up a seat, or the keeping of results."""
        if self.sharing:
            self._reseat(self.sharing.forgetting(who))

    def hand_out_copies(self) -> None:
        """Ended games go to the history of each guest and keeper, whether or not their phone is awake."""
        for (guest, match_id), (match, seat) in list(self.owed.items()):
            with contextlib.suppress(Refused):
                self._scoreboards.of(guest).receive(match, seat, self.state.people)
                del self.owed[guest, match_id]
        if self.owed:
            self._scoreboards.behind.add(self._scoreboard)

    async def pass_on(self, match: Match) -> None:
        """An earlier match was corrected. Those at the table who have a copy of it get the correction."""
        for guest in self.sharing.recipients if self.sharing else ():
            copy = await self._scoreboards.of(guest).history.copy(match.id)
            if copy and copy.own_seat is not None:
                self.owed[guest, match.id] = match, copy.own_seat
        self.hand_out_copies()

    def _reseat(self, sharing: Sharing | None) -> None:
        self._change(replace(self.match, revision=self.match.revision + 1), sharing)

    def _change(self, match: Match, sharing: Sharing | None, only_dice: bool = False) -> None:
        if self.moved:
            raise Refused(Reason.MOVED)
        before, people = self.match, self.state.people
        if (match.id, match.seats) != (before.id, before.seats):
            if match.news:  # names were typed, not read from a file
                people.check_seats(match)
            if not match.begun:  # a new match is played under today's names
                match = replace(
                    match, seats=tuple(seat._replace(name=people.name_of(seat)) for seat in match.seats)
                )
            people, match = people.seating(match)
        if sharing:
            sharing = replace(sharing.carried(before, match), active=datetime.now(UTC))
            changed = match.id == before.id and match.ended != before.ended
            had = self.sharing.recipients if self.sharing else {}
            for guest, seat in sharing.recipients.items():
                if guest != self.host and (changed or (match.ended and had.get(guest) != seat)):
                    self.owed[guest, match.id] = match, seat
        self._scoreboard.change(match, sharing, people, only_dice)
        self.hand_out_copies()
        self.computer.wake()

    def _need_host(self, who: str) -> None:
        if who != self.host:
            raise Refused(Reason.HOST_ONLY)
