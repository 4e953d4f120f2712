"""A scoreboard's past matches. Long work goes to a worker in small batches, so that play is not held up."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Container, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, TypeVar

from ..game import Match, People, Person, Step, actions, apply
from ..rules import Reason, Refused
from ..stats import Score, Stats
from ..store.history import Copy, Page, StoredHistory
from ..store.links import Overview, overview_of
from ..store.standings import Filter, Standings, standings
from .ledger import Ledger

if TYPE_CHECKING:
    from .scoreboard import Scoreboard

T = TypeVar("T")

WRITE_BATCH = 10  # matches in one transaction: a tap may have to wait for it
READ_BATCH = 100
BREATH = 0.01  # seconds between transactions, in which a waiting tap gets the ledger


class History:
    def __init__(self, scoreboard: "Scoreboard", ledger: Ledger) -> None:
        self._scoreboard, self._state, self._ledger = scoreboard, scoreboard.state, ledger
        self.deleted: set[str] = set()  # so that Back from a deletion can be led to the list

    # Reading

    def best(self, match: Match) -> Score | None:
        """The record under this match's rules, from the other matches. It is quick enough for the loop."""
        with contextlib.suppress(Refused):
            return self._ledger.read(
                lambda db: StoredHistory(db, self._scoreboard.id).best(match.rules, match.id)
            )
        return None

    async def record_before(self, rules: str, at: datetime) -> int | None:
        best = await self.run(lambda stored: stored.best(rules, before=at.timestamp()))
        return best.total if best else None

    async def page(self, number: int, person: Sequence[str] | None, rules: str | None) -> Page:
        hide = self.unlisted
        return await self.run(lambda stored: stored.page(number, person, rules, hide))

    async def copy(self, match_id: str) -> Copy | None:
        if match_id == self._state.match.id:
            return Copy(self._state.match)
        unsaved = (copy for copy in self._scoreboard.unsaved.values() if copy.match.id == match_id)
        return next(unsaved, None) or await self.run(lambda stored: stored.copy(match_id))

    async def latest_person(self) -> str | None:
        card = await self.run(lambda stored: stored.latest(None))
        return str(card["person"]) if card else None

    async def latest_rules(self, person: Person | None = None) -> str | None:
        """The rule set of the last game that this person, or anyone, finished."""
        ids = self._state.people.ids_of(person) if person else None
        card = await self.run(lambda stored: stored.latest(ids))
        return str(card["rules"]) if card else None

    def rule_sets(self) -> list[str]:
        """The key of each that has been played, latest first. It is quick enough for the loop."""
        with contextlib.suppress(Refused):
            return self._ledger.read(lambda db: StoredHistory(db, self._scoreboard.id).rule_sets())
        return []

    async def standings(self, chosen: Filter) -> Standings:
        people = self._state.people
        return await self.run(lambda stored: standings(stored, people, chosen))

    async def overview(self) -> Overview:
        return await self.run(overview_of)

    async def stats(self, person: Person, rules: str) -> Stats | None:
        people = self._state.people
        return await self.run(lambda stored: stored.stats(people, person, rules))

    async def tally(self, match: Match) -> tuple[int, ...]:
        """By seat, how many matches each has won in which just these people played."""
        people = self._state.people
        seated = [people.at(seat) for seat in match.seats]
        return await self.run(lambda stored: stored.tally(people, seated))

    async def games_by_person(self) -> Counter[str]:
        games = Counter[str]()
        for person_id, count in (await self.run(StoredHistory.games_by_person)).items():
            if person := self._state.people.get(person_id):
                games[person.id] += count
        return games

    async def have_met(self, person: Person, other: Person) -> bool:
        ids = self._state.people.ids_of(person), self._state.people.ids_of(other)
        return await self.run(lambda stored: stored.have_met(*ids))

    async def ids(self, besides: Container[str] = ()) -> list[str]:
        """Of every match with a locked box, oldest first."""
        return [each for each in await self.run(StoredHistory.ids) if each not in besides]

    @property
    def unlisted(self) -> str:
        """The id of the match in play, until its first game has ended and it counts as history."""
        match = self._state.match
        return "" if match.games[0].end else match.id

    # Changing

    async def change(self, seen: Match, action: actions.Correct | actions.Rename, now: datetime) -> Match:
        """Correct a box of a match, or give one of its seats to someone else. Returns it as changed."""
        self._scoreboard.need_saved()
        match, own_seat = await self._copy(seen.id)
        if match.seats != seen.seats:
            raise Refused(Reason.NO_SUCH_SEAT)
        if match.id == self._state.match.id:
            self._scoreboard.table.act(self._scoreboard.id, action, now)
            return self._state.match
        # A copy from someone else's table keeps its trail, so that their next copy still follows it.
        changed = replace(apply(match, action, now), undo=(), news=None)
        match = changed if own_seat is None else replace(changed, trail=match.trail, revision=match.revision)
        self._state.people.check_seats(match)
        people, match = self._state.people.seating(match)
        self._scoreboard.unsaved[match.id, False] = Copy(match, own_seat)
        self.changed(people)
        if own_seat is None:
            await self._scoreboard.table.pass_on(match)
        return match

    async def resume(self, match_id: str, now: datetime) -> None:
        """Put one of the scoreboard's own matches back on the table."""
        self._scoreboard.need_saved()
        match, own_seat = await self._copy(match_id)
        if own_seat is None and match_id != self._state.match.id:
            self.start(match, now)

    async def delete(self, match_id: str, now: datetime) -> None:
        await self._delete([match_id], now)

    async def delete_all(self, in_play_too: str | None, now: datetime) -> None:
        """The match on the table stays, unless it is still the one that the question named."""
        self._scoreboard.need_saved()
        ids = await self.ids()
        await self._delete([each for each in ids if each != self._state.match.id or each == in_play_too], now)
        await self._scoreboard.forget(*self._state.people.known)

    async def _delete(self, ids: list[str], now: datetime) -> None:
        self._scoreboard.need_saved()
        if self._state.match.id in ids:
            self._scoreboard.table.act(self._scoreboard.id, actions.Reset(), now)
        self.changed()
        self._scoreboard.need_saved()
        self.deleted.update(ids)
        async for _ in self.in_batches(StoredHistory.delete, ids, WRITE_BATCH, write=True):
            pass
        self.changed()

    def changed(self, people: People | None = None) -> None:
        """Undo must not bring an earlier match back over what has happened to it in the history."""
        match = self._state.match
        undo, redo = (_within(match, steps) for steps in (match.undo, match.redo))
        match = replace(match, undo=undo, redo=redo)
        self._scoreboard.change(match, self._state.sharing, people or self._state.people)
        self._ledger.snapshot_due = True
        self._state.history_changes += 1

    def start(self, match: Match, now: datetime) -> None:
        self._scoreboard.table.act(self._scoreboard.id, actions.Start(replace(match, news=None)), now)

    async def _copy(self, match_id: str) -> Copy:
        if copy := await self.copy(match_id):
            return copy
        raise Refused(Reason.NO_SUCH_MATCH)

    async def in_batches(
        self,
        job: Callable[[StoredHistory, Sequence[str]], T],
        ids: list[str],
        size: int = READ_BATCH,
        write: bool = False,
    ) -> AsyncIterator[T]:
        for start in range(0, len(ids), size):
            yield await self.run(partial(_on_batch, job, ids[start : start + size]), write)

    async def run(self, job: Callable[[StoredHistory], T], write: bool = False) -> T:
        result = await self._ledger.run(lambda db: job(StoredHistory(db, self._scoreboard.id)), write)
        if write:
            await asyncio.sleep(BREATH)
        return result


def _within(match: Match, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The steps that come before any that leads to another match."""
    return tuple(takewhile(lambda step: step.match.id == match.id, reversed(steps)))[::-1]


def _on_batch(job: Callable[[StoredHistory, Sequence[str]], T], ids: list[str], stored: StoredHistory) -> T:
    return job(stored, ids)
