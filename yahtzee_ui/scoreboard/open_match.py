"""A match that someone has open. No method awaits, so no two changes can interleave."""

import contextlib
import time
from collections.abc import Callable, MutableMapping
from dataclasses import replace
from datetime import datetime
from typing import Protocol

from ..game import Hand, Match, People, Table, actions, apply
from ..game.people import with_nobodies
from ..rules import Reason, Refused
from ..store import bin, matches
from ..store.database import ScoreboardRows
from ..store.format import decode, encode
from ..store.matches import MatchAndTable
from . import daily
from .computer import Computer
from .roles import Roles
from .scoreboard import Scoreboard
from .thinking import Answers

# A match stays among the open ones for this many days after its last change, and is then only in the history.
DAYS_OPEN = 3
DAYS_OPEN_ON_SEVERAL_PHONES = 30


class OpenMatches(Protocol):
    """What an open match needs of the server's registry."""

    @property
    def matches(self) -> MutableMapping[tuple[str, str], "OpenMatch"]: ...

    def enter_for_guests(self, open_match: "OpenMatch") -> None: ...


class OpenMatch(Roles):
    """Every change to a match goes through here: it is checked, applied, saved, and only then shown.

    After a Reset or a rematch the same object holds the next match, so that its pages go on with it.
    """

    def __init__(self, registry: OpenMatches, home: Scoreboard, saved: MatchAndTable, is_saved: bool) -> None:
        super().__init__(home, saved.match, saved.table)
        self._registry, self._open_until = registry, saved.open_until
        self.is_saved = is_saved  # An untouched solo card is not kept.
        self.is_closed = False  # It was deleted or replaced, so its pages must load again.
        self.has_keys = False  # Real dice have been keyed since it was last saved.
        self.listeners: list[Callable[[], object]] = []
        self.computer = Computer(lambda: None if self.is_closed else self.match, self.act)
        self.answers = Answers(self.show)
        self._encoded: tuple[Match | None, str] = None, ""
        registry.matches[home.id, self.match.id] = self

    @property
    def body(self) -> str:
        """The match in its saved form."""
        return self._encode(self.match)

    @property
    def is_open(self) -> bool:
        return not self.is_saved or self._open_until > time.time()

    def act(self, device: str, action: actions.Action, now: datetime) -> None:
        """Do `action` for a device or the computer, or raise `Refused`."""
        self.check(device, action, now)
        if self.match.mode and not (self.is_open or self.match.over):
            raise Refused(Reason.LAPSED)
        if self.match.day and isinstance(action, actions.Throw):
            action = daily.throw(self.home, self.match, now)
        match = apply(self.match, action, now, by=self.person_of(device))
        if match.revision == self.match.revision and not self.is_closed:
            self.match, self.has_keys = match, True
            self.show()
        else:
            is_final = bool(match.mode) and isinstance(action, actions.Throw)  # It must outlast a power cut.
            is_dice = isinstance(action, actions.DiceAction)
            self.save(
                match, durable=is_final or not is_dice, is_turn=is_dice or isinstance(action, actions.Lock)
            )

    def save(
        self,
        match: Match,
        table: Table | None = None,
        plays: bool = True,
        durable: bool = True,
        is_turn: bool = False,
    ) -> None:
        """Put a change in the ledger and show it, or raise `Refused`.

        A change that `plays` keeps the match open for longer. A correction from the history does not.
        """
        if self.is_closed:
            raise Refused(Reason.NO_SUCH_MATCH)
        before, now = self.match, time.time()
        people, match = self._seated(self._as_it_was_left(match) if match.id != before.id else match)
        if not is_turn:  # Rolls and locks are simple, and too frequent for this.
            decode(
                self._encode(match)
            )  # One unreadable match would stop the ledger, so a fault must show here.
        if match.seats != before.seats:
            self.check_round(match, people)
        table = table or self.table
        table = table.following(before, match, away=table.players.keys() - self.present)
        open_until = self._open_until
        if plays and (match.begun or table.touched <= now):  # A night's table is kept until its first box.
            table = replace(table, touched=now)
            on_several_phones = match.apart or table.players or Roles(self.home, match, table).seated_members
            days = DAYS_OPEN_ON_SEVERAL_PHONES if on_several_phones else DAYS_OPEN
            open_until = 0 if match.over else now + days * 86400
            if match.day:
                open_until = min(open_until, daily.today(self.home, match.played).ends.timestamp())

        def write(stored: ScoreboardRows) -> None:
            if match.id != before.id and not match.begun:  # Redo brings back one that was deleted below.
                matches.drop(stored, [match.id])
            matches.put(stored, match, self._encode(match))
            matches.put_table(stored, match.id, table, Roles(self.home, match, table).link_seconds)
            matches.keep_open(stored, match.id, open_until)
            if match.id != before.id and before.begun:
                matches.keep_open(stored, before.id, 0)
            elif match.id != before.id:
                bin.discard(stored, before.id, now)

        is_new = not self.is_saved
        if self.is_saved or table.code or not is_blank(match):
            self.home.write(write, people, durable)
            self.is_saved, self.has_keys = True, False
        self.match, self._table, self._open_until = match, table, open_until
        self._after_change(before, is_new and self.is_saved)

    def save_keys(self) -> None:
        """Keep the keyed dice once no page shows the match. If this fails, they can be keyed again."""
        if self.has_keys and self.is_saved and not self.listeners:
            with contextlib.suppress(Refused):
                self.save(replace(self.match, revision=self.match.revision + 1), plays=False, durable=False)

    def take_hand(self, hand: Hand) -> None:
        """Go on with the dice that a device had keyed before a restart."""
        if not self.has_keys and hand != self.match.hand:
            self.match, self.has_keys = replace(self.match, hand=hand), True
            self.show()

    def close(self) -> None:
        """Let go of a match whose row was changed from outside. Its pages load again, from the ledger."""
        self.is_closed = True
        self._registry.matches.pop((self.home.id, self.match.id), None)
        self.show()

    def reload_table(self) -> None:
        if saved := self.home.read(matches.load, self.match.id):
            self._table = saved.table
            self.show()

    def show(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _after_change(self, before: Match, is_new: bool) -> None:
        match, opened = self.match, self._registry.matches
        if match.id != before.id:
            opened.pop((self.home.id, before.id), None)
            if twin := opened.get((self.home.id, match.id)):
                twin.close()
            opened[self.home.id, match.id] = self
        if match.seats != before.seats:
            self.asking = {}
        if match.ended != before.ended:
            self._registry.enter_for_guests(self)
        self.show()
        is_news = (_line_up(match), match.ended) != (_line_up(before), before.ended)
        if self.is_saved and (is_new or is_news or (match.apart and match.position != before.position)):
            self.home.show()
        self.computer.wake()

    def _as_it_was_left(self, match: Match) -> Match:
        """Refuse an Undo of a Reset or a rematch if the match before it has since been changed or deleted."""
        if not match.begun:
            return match
        saved = self.home.read(matches.load, match.id)
        left = next((step.match for step in reversed(self.match.undo) if step.match.id == match.id), None)
        if not (saved and left) or saved.match.revision != left.revision:
            raise Refused(Reason.NOTHING_TO_UNDO)
        return replace(match, undo=tuple(step for step in saved.match.undo if step.match.id == match.id))

    def _seated(self, match: Match) -> tuple[People, Match]:
        """Give each seat a person. Whoever is new joins the home's people."""
        people = self.people
        if self.is_saved and _line_up(match) == _line_up(self.match):
            return people, match
        match = with_nobodies(match, self.match)
        if match.news or not all(seat.person for seat in match.seats):  # Names were typed.
            people.check_seats(match)
        if not match.begun:  # A new match is played under today's names.
            match = replace(
                match, seats=tuple(each._replace(name=people.name_of(each)) for each in match.seats)
            )
        return people.seating(match)

    def _encode(self, match: Match) -> str:
        if self._encoded[0] is not match:
            self._encoded = match, encode(match)
        return self._encoded[1]


def is_blank(match: Match) -> bool:
    """Say whether this is a nameless solo card with no box locked and no roll on screen."""
    return match.names == ("",) and not match.begun and not (match.hand.rolls and match.on_screen)


def _line_up(match: Match) -> object:
    return match.id, match.seats, match.begun
