"""A scoreboard's past matches. Long work goes to a worker in small batches, so that play is not held up."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from ..game import Match, People, Person, actions, apply, new_match
from ..game.trail import covers
from ..rules import Reason, Refused
from ..stats import Score, Stats
from ..store import backup, spreadsheet
from ..store.format import describe, encode
from ..store.history import Copy, Outcome, Page, StoredHistory, cards_of
from ..store.links import Overview, overview_of
from ..store.standings import Filter, Standings, standings
from ..text import Text
from .ledger import Ledger

if TYPE_CHECKING:
    from .scoreboard import Scoreboard

T = TypeVar("T")

WRITE_BATCH = 20  # matches in one transaction: a tap may have to wait for it
READ_BATCH = 100
BREATH = 0.01  # seconds between transactions, in which a waiting tap gets the ledger


@dataclass
class Restored:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    damaged: list[str] = field(default_factory=list)  # a few words on each match that was set aside
    on_table: bool = False  # a match from the backup is now in play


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

    async def page(self, number: int, person: Sequence[str] | None, rules: str | None) -> Page:
        hide = self._unlisted()
        return await self._run(lambda stored: stored.page(number, person, rules, hide))

    async def copy(self, match_id: str) -> Copy | None:
        if match_id == self._state.match.id:
            return Copy(self._state.match)
        unsaved = (copy for copy in self._scoreboard.unsaved.values() if copy.match.id == match_id)
        return next(unsaved, None) or await self._run(lambda stored: stored.copy(match_id))

    async def latest_person(self) -> str | None:
        card = await self._run(lambda stored: stored.latest(None))
        return str(card["person"]) if card else None

    async def latest_rules(self, person: Person | None = None) -> str | None:
        """The rule set of the last game that this person, or anyone, finished."""
        ids = self._state.people.ids_of(person) if person else None
        card = await self._run(lambda stored: stored.latest(ids))
        return str(card["rules"]) if card else None

    async def standings(self, chosen: Filter) -> Standings:
        people = self._state.people
        return await self._run(lambda stored: standings(stored.db, stored.scoreboard, people, chosen))

    async def overview(self) -> Overview:
        return await self._run(overview_of)

    async def stats(self, person: Person, rules: str) -> Stats | None:
        people = self._state.people
        return await self._run(lambda stored: stored.stats(people, person, rules))

    async def tally(self, match: Match) -> tuple[int, ...]:
        """By seat, how many matches each has won in which just these people played."""
        people = self._state.people
        seated = [people.at(seat) for seat in match.seats]
        return await self._run(lambda stored: stored.tally(people, seated))

    async def games_by_person(self) -> Counter[str]:
        games = Counter[str]()
        for person_id, count in (await self._run(StoredHistory.games_by_person)).items():
            if person := self._state.people.get(person_id):
                games[person.id] += count
        return games

    async def have_met(self, person: Person, other: Person) -> bool:
        ids = self._state.people.ids_of(person), self._state.people.ids_of(other)
        return await self._run(lambda stored: stored.have_met(*ids))

    async def backup(self) -> AsyncIterator[str]:
        """The backup file, in pieces. Stored matches are sent as they are, without being parsed."""
        in_play, unsaved = self._state.match, self._unsaved()
        yield backup.opening(self._state.people, in_play)
        first = True
        async for rows in self._batches(StoredHistory.rows, besides={in_play.id, *unsaved}):
            yield backup.items(((row["own_seat"], row["body"]) for row in rows), first)
            first = first and not rows
        unsaved.pop(in_play.id, None)
        yield (
            backup.items(((seat, encode(match)) for match, seat in unsaved.values()), first) + backup.CLOSING
        )

    async def spreadsheet(self, text: Text) -> AsyncIterator[str]:
        people, unsaved = self._state.people, self._unsaved()
        yield spreadsheet.OPENING
        async for lines in self._batches(
            lambda stored, ids: spreadsheet.lines(stored.cards(ids), people, text), besides=set(unsaved)
        ):
            yield lines
        yield spreadsheet.lines((card for copy in unsaved.values() for card in cards_of(copy)), people, text)

    # Changing

    async def change(self, seen: Match, action: actions.Correct | actions.Rename, now: datetime) -> Match:
        """Correct a box of a match, or give one of its seats to someone else. Returns it as changed."""
        self._need_saved()
        match, own_seat = await self._copy(seen.id)
        if match.seats != seen.seats:
            raise Refused(Reason.NO_SUCH_SEAT)
        if match.id == self._state.match.id:
            self._scoreboard.table.act(self._scoreboard.id, action, now)
            return self._state.match
        match = replace(apply(match, action, now), undo=(), news=None)
        self._state.people.check_seats(match)
        people, match = self._state.people.seating(match)
        self._scoreboard.unsaved[match.id] = Copy(match, own_seat)
        self._changed(people)
        if own_seat is None:
            await self._scoreboard.table.pass_on(match)
        return match

    async def resume(self, match_id: str, now: datetime) -> None:
        """Put one of the scoreboard's own matches back on the table."""
        self._need_saved()
        match, own_seat = await self._copy(match_id)
        if own_seat is None and match_id != self._state.match.id:
            self._start(match, now)

    async def delete(self, match_id: str, now: datetime) -> None:
        await self._delete([match_id], now)

    async def delete_all(self, in_play_too: str | None, now: datetime) -> None:
        """The match on the table stays, unless it is still the one that the question named."""
        self._need_saved()
        ids = await self._run(StoredHistory.ids)
        await self._delete([each for each in ids if each != self._state.match.id or each == in_play_too], now)
        await self._scoreboard.forget(*self._state.people.known)

    async def restore(self, file: BinaryIO, now: datetime, report: Callable[[float], object]) -> Restored:
        """Merge a backup. `report` hears how far that has come, from 0 to 1."""
        self._need_saved()
        read = await asyncio.to_thread(backup.read, file)
        damaged: list[str] = []

        def sound(items: Iterable[Copy | backup.Broken]) -> list[Copy]:
            """The rest are set aside at once, so that they do not fill the memory."""
            batch = list(items)
            if broken := [item.text for item in batch if isinstance(item, backup.Broken)]:
                damaged.extend(map(describe, broken))
                with contextlib.suppress(OSError):  # the backup itself still has them
                    self._ledger.folder.put_aside("\n".join(broken))
            return [item for item in batch if isinstance(item, Copy)]

        async def batches() -> AsyncIterator[list[Copy]]:
            items = read.history()
            for done in range(0, read.count, WRITE_BATCH):
                yield await asyncio.to_thread(sound, islice(items, WRITE_BATCH))
                report(min((done + WRITE_BATCH) / read.count, 1))

        in_play = next((copy.match for copy in sound([read.in_play])), None)
        return replace(await self._take_in(read.people, batches(), in_play, now), damaged=damaged)

    async def move_to(self, other: "History", now: datetime) -> None:
        """Hand every match to another scoreboard, and send this one's browsers after them."""
        self._need_saved()
        other._need_saved()
        self._scoreboard.moved = True  # a box locked from now on would be left behind
        mine, theirs = self._state.match, other._state.match
        try:
            copies = self._batches(StoredHistory.copies, besides={mine.id}, size=WRITE_BATCH)
            await other._take_in(self._state.people, copies, mine, now)
            await self._run(lambda stored: stored.put_table(None, None, other._scoreboard.id), write=True)
        except Refused:
            self._scoreboard.moved = False
            raise
        if (
            _is_set_up(mine)
            and mine.played > theirs.played
            and other._state.match is theirs
            and not other._state.sharing
        ):
            other._start(mine, now)
        async for _ in self._batches(StoredHistory.delete, size=WRITE_BATCH, write=True):
            pass
        self._ledger.snapshot_due = True
        self._state.history_changes += 1

    async def _take_in(
        self, people: People | None, batches: AsyncIterator[list[Copy]], in_play: Match | None, now: datetime
    ) -> Restored:
        restored, last = Restored(), [Copy(in_play)] if in_play and in_play.last_turn else []
        if people:
            self._scoreboard.save(self._state.people.joined(people))
        async for batch in batches:
            # Copies of the match on the table come last, or a box locked meanwhile would write over them.
            origin = self._state.match.origin
            last += [copy for copy in batch if copy.match.origin == origin]
            restored.outcomes += await self._merge([copy for copy in batch if copy.match.origin != origin])
        outcomes = [await self._merge([copy]) for copy in last]

        current = self._state.match
        offered = in_play if _is_untouched(current) and not self._state.sharing else current
        if offered and offered.revision:
            stored = await self._run(lambda stored: stored.copy(stored.holder_of(offered) or ""))
            match, own_seat = stored or Copy(offered)
            is_news = match.origin != current.origin or not covers(current, match)
            if is_news and own_seat is None and self._state.match is current:
                self._start(match, now)
                restored.on_table = True
        for copy, outcome in zip(last, outcomes, strict=True):  # the counts are of what the history lists
            if not (
                self._unlisted()
                and covers(self._state.match, copy.match)
                and copy.match.origin == self._state.match.origin
            ):
                restored.outcomes += outcome
        self._changed()
        return restored

    async def _merge(self, copies: list[Copy]) -> Counter[Outcome]:
        new = await self._run(lambda stored: [copy for copy in copies if not stored.holder_of(copy.match)])
        people, seated = self._state.people, []
        for copy in new:
            people, match = people.seating(*copy)
            seated.append(copy._replace(match=match))
        if len(people.entries) != len(self._state.people.entries):
            self._scoreboard.save(people)  # before any match that names them
        else:
            self._state.people = people
        outcomes = (
            await self._run(lambda stored: [stored.merge(copy) for copy in seated], write=True)
            if seated
            else []
        )
        return Counter(outcomes) + Counter({"known": len(copies) - len(new)})

    async def _delete(self, ids: list[str], now: datetime) -> None:
        self._need_saved()
        if self._state.match.id in ids:
            self._scoreboard.table.act(self._scoreboard.id, actions.Reset(), now)
        self._changed()
        self._need_saved()
        self.deleted.update(ids)
        for batch in _batched(ids, WRITE_BATCH):
            await self._run(partial(StoredHistory.delete, ids=batch), write=True)
        self._changed()

    def _changed(self, people: People | None = None) -> None:
        """Undo must not bring an earlier match back over what has happened to it in the history."""
        match = self._state.match
        if any(step.match.id != match.id for step in match.undo + match.redo):
            match = replace(match, undo=(), redo=())
        self._scoreboard.change(match, self._state.sharing, people or self._state.people)
        self._ledger.snapshot_due = True
        self._state.history_changes += 1

    def _start(self, match: Match, now: datetime) -> None:
        self._scoreboard.table.act(self._scoreboard.id, actions.Start(replace(match, news=None)), now)

    def _need_saved(self) -> None:
        if self._scoreboard.moved:
            raise Refused(Reason.MOVED)
        self._scoreboard.save()
        if self._state.trouble:
            raise Refused(self._state.trouble)

    def _unlisted(self) -> str:
        """The id of the match in play, until its first game has ended and it counts as history."""
        match = self._state.match
        return "" if match.games[0].end else match.id

    def _unsaved(self) -> dict[str, Copy]:
        return {copy.match.id: copy for copy in self._scoreboard.unsaved.values() if copy.match.last_turn}

    async def _copy(self, match_id: str) -> Copy:
        if copy := await self.copy(match_id):
            return copy
        raise Refused(Reason.NO_SUCH_MATCH)

    async def _batches(
        self,
        job: Callable[[StoredHistory, Sequence[str]], T],
        besides: Container[str] = (),
        size: int = READ_BATCH,
        write: bool = False,
    ) -> AsyncIterator[T]:
        """`job` on all the matches, oldest first, some at a time."""
        ids = [each for each in await self._run(StoredHistory.ids) if each not in besides]
        for batch in _batched(ids, size):
            yield await self._run(lambda stored, batch=batch: job(stored, batch), write)  # type: ignore[misc]

    async def _run(self, job: Callable[[StoredHistory], T], write: bool = False) -> T:
        result = await self._ledger.run(lambda db: job(StoredHistory(db, self._scoreboard.id)), write)
        if write:
            await asyncio.sleep(BREATH)
        return result


def _batched(ids: list[str], size: int) -> Iterator[list[str]]:
    return (ids[start : start + size] for start in range(0, len(ids), size))


def _is_untouched(match: Match) -> bool:
    """Whether it is still the empty solo card of a first visit."""
    first = new_match(match.played)
    same = all(
        getattr(match, choice) == getattr(first, choice) for choice in ("names", "rules", "length", "way")
    )
    return same and not match.last_turn and not match.in_progress


def _is_set_up(match: Match) -> bool:
    return not match.last_turn and not _is_untouched(match)
