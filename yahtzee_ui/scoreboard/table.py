"""A match in play: check, apply, save, show. No method awaits, so no two changes can interleave."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from ..game import Match, People, Seat, Sharing, actions, apply, new_match
from ..game.codes import TABLE_LENGTH, new_code
from ..game.line_up import without_waiting
from ..game.people import derived_id, with_nobodies
from ..game.sharing import check_guest
from ..rules import Reason, Refused
from ..store import matches, scoreboards
from ..store.format import Copy, Unreadable, describe, encode
from ..store.scoreboards import Notice
from .computer import COMPUTER, Computer
from .copies import Place
from .scoreboard import Scoreboard
from .state import GameState
from .thinking import Answers

IN_PLAY = timedelta(hours=3)  # since the last locked box
GiveCopy = Callable[["Table", str, Match, Place], object]  # to a guest


class Table:
    """`who` is a device, the computer, or the table's own id, which stands for its host."""

    def __init__(self, scoreboard: Scoreboard, table_id: str, give_copy: GiveCopy) -> None:
        self.id, self.scoreboard, self._give_copy = table_id, scoreboard, give_copy
        self.member_code = derived_id(f"table {table_id}")[:16].upper()  # it lets only members in
        self.is_closed = False
        self.watchers: set[str] = set()
        match_id, sharing = scoreboard.read(scoreboards.table, table_id)
        match = copy.match if (copy := scoreboard.copy(match_id)) else new_match(datetime.now(UTC))
        _, match = self.people.seating(match)
        self.sharing = sharing and sharing.carried(match, match)
        self.state = GameState(scoreboard.id, table_id, match)
        self.computer = Computer(lambda: None if self.is_closed else self.match, self.act)
        self.answers = Answers(self._show)
        scoreboard.listeners.append(self._follow_scoreboard)

    @property
    def match(self) -> Match:
        return self.state.match

    @property
    def people(self) -> People:
        """As the host sees them."""
        hosts = (member for member in self.scoreboard.devices if member.table_id == self.id)
        return self.scoreboard.people(next((host.person for host in hosts), derived_id(self.id)))

    @property
    def guests(self) -> Mapping[str, int]:
        """The seat of each device but the host's."""
        seats = self.sharing.guests if self.sharing else {}
        return {who: seat for who, seat in seats.items() if who != self.id}

    @property
    def asking(self) -> Mapping[str, int]:
        """The taken seat that each device says is theirs."""
        return self.sharing.asking if self.sharing else {}

    def is_host(self, who: str) -> bool:
        member = self.scoreboard.member(who)
        return who == self.id or bool(member and member.table_id == self.id)

    def seat_of(self, who: str) -> int | None:
        return self.sharing.guests.get(self._guest(who)) if self.sharing else None

    def lets_in(self, who: str, code: str) -> bool:
        if code == self.member_code:
            return not self.is_closed and self.scoreboard.member(who) is not None
        return self.sharing is not None and self.sharing.code == code

    def is_in_play(self, now: datetime) -> bool:
        """Whether people seem to be at it: its match is set up or under way, and not left for long."""
        match = self.match
        return not match.over and (match.begun or any(match.names)) and now - match.played < IN_PLAY

    # Playing

    def check(self, who: str, action: actions.Action) -> None:
        """Raise `Refused` if the action is not theirs to make."""
        if self.match.computer and who != COMPUTER and isinstance(action, actions.DiceAction | actions.Lock):
            raise Refused(Reason.NOT_YOUR_TURN)
        if who != COMPUTER and not self.is_host(who):
            check_guest(self.match, action, self.seat_of(who))

    def act(self, who: str, action: actions.Action, now: datetime) -> None:
        """Do `action` for `who`, or raise `Refused`."""
        self.check(who, action)
        match = apply(self.match, action, now)
        if isinstance(action, actions.Undo) and match.id != self.match.id and not self._is_free(match):
            raise Refused(Reason.NOTHING_TO_UNDO)
        match = self._seated(match)
        if sharing := self.sharing:
            sharing = sharing.carried(self.match, match)
            if (seat := sharing.guests.get(who)) is not None:
                sharing = replace(sharing, sat_as={**sharing.sat_as, who: match.seats[seat].person})
        self._change(match, sharing, only_dice=isinstance(action, actions.DiceAction))

    def start(self, match: Match, now: datetime) -> None:
        """Put a match from the history or a backup on the table."""
        self.act(self.id, actions.Start(replace(match, news=None)), now)

    def hand_over(self, to: "Table", now: datetime) -> None:
        """Move the match to another table. The guests follow it, under the same code."""
        match, sharing = self.match, self.sharing
        self.stop_sharing(self.id)
        self.start(new_match(now), now)
        to.start(replace(match, undo=(), redo=()), now)
        if sharing:
            hosts = [*filter(to.is_host, sharing.guests), self.id]
            seat = sharing.guests.get(hosts[0])
            for host in hosts:
                sharing = sharing.forgetting(host)
            to._reseat(sharing if seat is None else sharing.seated(to.id, seat, match.seats[seat].person))

    def load_user_storage(self) -> None:
        """The host has opened a page. Go on with the match in their storage, if that is the later."""
        storage, current = self.state.storage, self.match
        try:
            stored = self.state.load()
        except Unreadable:
            damaged, stored = str(self.state.storage["match"]), None
            with contextlib.suppress(OSError):
                self.scoreboard.folder.put_aside(damaged)
                del self.state.storage["match"]
            self.scoreboard.set_notices([*self.scoreboard.notices, Notice("set_aside", describe(damaged))])
        same_trail = stored and (stored.id, stored.trail) == (current.id, current.trail)
        if stored and same_trail and _turns(stored) != _turns(current):  # damage that no checksum showed
            stored = None
        if stored and stored.revision > current.revision:
            stored = self._seated(stored)
            self._change(stored, self.sharing and self.sharing.carried(current, stored))
        elif storage is not self.state.storage and current.revision:
            match = replace(current, undo=stored.undo, redo=stored.redo) if stored and same_trail else current
            self.state.store(match, encode(match))
            self.state.match = match

    def save_again(self) -> None:
        """For a ledger that was rebuilt."""
        if self.match.revision and not self.is_closed:
            self._queue(self.match)
            if self.match.ended:
                self._give_copies(self.match)

    def close(self) -> None:
        """Its host has gone. The match stays in the history."""
        self._leave_behind(self.match)
        self.scoreboard.queue(f"table {self.id}", lambda stored: stored.delete("tables", "id = ?", self.id))
        self.is_closed, self.sharing = True, None

    # Seats

    def need_sharing(self) -> Sharing:
        if not self.sharing:
            raise Refused(Reason.TABLE_CLOSED)
        return self.sharing

    def share(self) -> Sharing:
        """Let guests sit down. The host keeps the seat that is plainly theirs."""
        if not self.sharing:
            people, seats = self.people, self.match.people_seats
            own = [at for at in seats if len(seats) == 1 or people.at(self.match.seats[at]) == people.owner]
            self._reseat(Sharing(new_code(TABLE_LENGTH), datetime.now(UTC), {self.id: own[0]} if own else {}))
        return self.need_sharing()

    def stop_sharing(self, who: str) -> None:
        self._need_host(who)
        if self.sharing:
            self._reseat(None)

    def sit(self, who: str, seat: int) -> None:
        """The host may sit too, which keeps guests out of that seat."""
        if seat not in self.match.people_seats:
            raise Refused(Reason.NO_SUCH_SEAT)
        self._reseat(self.share().seated(self._guest(who), seat, self.match.seats[seat].person))
        if self.match.ended:
            self._give_copies(self.match, only=who)

    def join(self, guest: str, action: actions.AddPlayer, now: datetime) -> None:
        """A guest adds themselves as a new player."""
        if guest not in self.share().guests:
            self.act(self.id, action, now)
            self.sit(guest, len(self.match.seats) - 1)

    def free(self, who: str, seat: int) -> None:
        self._need_host(who)
        self._reseat(self.need_sharing().freed(seat))

    def leave(self, who: str) -> None:
        if self.sharing and (after := self.sharing.forgetting(self._guest(who))) != self.sharing:
            self._reseat(after)

    def ask_for(self, guest: str, seat: int) -> None:
        """A guest says that a taken seat is theirs. The host is asked."""
        self._reseat(self.share().asked_for(guest, seat))

    def answer(self, who: str, guest: str, granted: bool) -> None:
        self._need_host(who)
        sharing = self.need_sharing()
        if (seat := sharing.asking.get(guest)) is None:
            return
        if granted:
            self.sharing = sharing.freed(seat)
            self.sit(guest, seat)
        else:
            self._reseat(sharing.declined(guest))

    # Saving and showing

    def _reseat(self, sharing: Sharing | None) -> None:
        self._change(replace(self.match, revision=self.match.revision + 1), sharing)

    def _change(self, match: Match, sharing: Sharing | None, only_dice: bool = False) -> None:
        if self.is_closed:
            raise Refused(Reason.TABLE_CLOSED)
        before, self.sharing = self.match, sharing and replace(sharing, active=datetime.now(UTC))
        if match.id != before.id:
            self._leave_behind(before)
        self._queue(match, only_dice)
        if not only_dice:
            self.scoreboard.flush()
        if match.id == before.id and match.ended != before.ended:
            self._give_copies(match)
        self.state.match = match
        if (_line_up(match), match.ended) != (_line_up(before), before.ended):
            self.scoreboard.save()
        self.computer.wake()

    def _seated(self, match: Match) -> Match:
        """With a person in each seat. Whoever is new joins the scoreboard's people."""
        if _line_up(match) == _line_up(self.match):
            return match
        people, match = self.people, with_nobodies(match, self.match)
        if match.news or not all(seat.person for seat in match.seats):  # names were typed
            people.check_seats(match)
        if not match.begun:  # a new match is played under today's names
            match = replace(
                match, seats=tuple(seat._replace(name=people.name_of(seat)) for seat in match.seats)
            )
        people, match = people.seating(match)
        self.scoreboard.set_people(people)
        return match

    def _queue(self, match: Match, only_dice: bool = False) -> None:
        self.state.store(match, self.scoreboard.set_match(Copy(match), only_dice))
        self.scoreboard.queue(
            f"table {self.id}", lambda stored: scoreboards.put_table(stored, self.id, match.id, self.sharing)
        )

    def _leave_behind(self, match: Match) -> None:
        if match.begun:
            self.scoreboard.set_match(Copy(without_waiting(match)))
        else:
            self.scoreboard.queue(f"match {match.id}", lambda stored: matches.delete(stored, [match.id]))
            self.scoreboard.queue(f"cards {match.id}", lambda stored: None)

    def _give_copies(self, match: Match, only: str = "") -> None:
        """Ended games go to each guest's own history, whether or not their phone is awake."""
        for guest, seat in self.sharing.players(match, self.people).items() if self.sharing else ():
            if guest != self.id and only in ("", guest):
                self._give_copy(self, guest, match, Place(seat, saw_the_end=not only))

    def _is_free(self, match: Match) -> bool:
        """Whether Undo may bring an earlier match back: nothing has happened to it since it left."""
        copy = self.scoreboard.copy(match.id)
        unchanged = copy and copy.match.trail == match.trail
        is_elsewhere = self.scoreboard.read(matches.is_on_a_table, match.id)
        return bool(unchanged or not match.begun) and not is_elsewhere

    def _follow_scoreboard(self) -> None:
        """Refresh the pages. If the host has said who they are, an untouched card becomes theirs."""
        match, people = self.match, self.people
        seat, *others = match.people_seats
        if not (match.begun or others or match.names[seat]) and people.at(match.seats[seat]) != people.owner:
            self.state.match = match.with_seat(seat, Seat("", people.owner.id))
        self._show()

    def _show(self) -> None:
        self.state.changes += 1

    def _guest(self, who: str) -> str:
        return self.id if self.is_host(who) else who

    def _need_host(self, who: str) -> None:
        if not self.is_host(who):
            raise Refused(Reason.HOST_ONLY)


def _line_up(match: Match) -> object:
    return match.id, match.seats, match.begun


def _turns(match: Match) -> object:
    return [game.turns for game in match.games]
