"""What a household or club keeps: a name, people, a history and member devices. It knows no table."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from ..game import People
from ..rules import Reason
from ..store import matches, scoreboards
from ..store.database import ScoreboardRows
from ..store.format import Copy, encode
from ..store.scoreboards import Cover, Member, Notice
from .ledger import Ledger
from .saving import Saving

T = TypeVar("T")
P = ParamSpec("P")

BATCH = 100  # matches in one step of a long job
BREATH = 0.003  # seconds between the transactions of a long job, in which taps get their turn


class Scoreboard:
    """The functions of `store/` are called through it: `await scoreboard.ask(statistics.best, rules)`."""

    def __init__(self, scoreboard_id: str, ledger: Ledger, saving: Saving) -> None:
        self.id, self.folder, self._ledger, self._saving = scoreboard_id, ledger.folder, ledger, saving
        cover = self.read(scoreboards.cover)
        self.is_saved = cover is not None  # a first visit leaves nothing behind
        self.cover = cover or Cover()
        self.members = {member.device: member for member in self.read(scoreboards.members)}
        self.notices = self.read(scoreboards.notices)
        self.deleted: set[str] = set()  # so that Back from a deletion can be led to the list
        self.listeners: list[Callable[[], object]] = []
        self.changes = 0  # rises when its people, history or members change
        self._people = self.read(scoreboards.people)
        self._people_by_owner: dict[str, People] = {}

    # Reading

    def read(self, query: Callable[Concatenate[ScoreboardRows, P], T], *args: P.args, **named: P.kwargs) -> T:
        """Run a query that is quick enough for the event loop."""
        return self._ledger.read(lambda db: query(ScoreboardRows(db, self.id), *args, **named))

    async def ask(
        self, query: Callable[Concatenate[ScoreboardRows, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Run a query in a worker."""
        return await self._ledger.ask(lambda db: query(ScoreboardRows(db, self.id), *args, **named))

    async def ask_in_batches(
        self, query: Callable[[ScoreboardRows, Sequence[str]], T], ids: Sequence[str], size: int = BATCH
    ) -> AsyncIterator[T]:
        for start in range(0, len(ids), size):
            yield await self.ask(query, ids[start : start + size])

    def copy(self, match_id: str) -> Copy | None:
        """A match, even one that the ledger still lacks."""
        return self.unsaved().get(match_id) or self.read(matches.copy, match_id)

    def unsaved(self) -> dict[str, Copy]:
        return self._saving.unsaved(self.id)

    def people(self, owner: str = "") -> People:
        """As the device sees them whose person is `owner`."""
        if owner not in self._people_by_owner:
            members = frozenset(member.person for member in self.members.values())
            self._people_by_owner[owner] = People(
                owner or self._people.owner_id, self._people.everyone, members
            )
        return self._people_by_owner[owner]

    def member(self, device: str) -> Member | None:
        """None if the device is not on the scoreboard, or no longer."""
        member = self.members.get(device)
        return member if member and member.is_in else None

    def linked_member(self, device: str) -> Member:
        """A member who runs the scoreboard, at the table of its first device if that is still there."""
        first = Member(device, self.id, self._people.owner_id, "runs")
        for member in self.devices:
            if member.table_id == self.id:
                return first._replace(person=member.person)
        return first._replace(table_id=uuid.uuid4().hex) if self.members else first

    @property
    def devices(self) -> list[Member]:
        return [member for member in self.members.values() if member.is_in]

    @property
    def is_shared(self) -> bool:
        """Whether it has devices that are not just linked to each other."""
        return len({member.table_id for member in self.devices}) > 1

    @property
    def trouble(self) -> Reason | None:
        """Why scores are not being saved."""
        return self._saving.trouble

    # Changing: each `set_…` queues its write, and `save` ends a change

    def set_people(self, people: People) -> None:
        if people.everyone != self._people.everyone:
            self._people, self._people_by_owner = replace(self._people, everyone=people.everyone), {}
            self.queue("people", lambda stored: scoreboards.put_people(stored, self._people))

    def set_cover(self, cover: Cover) -> None:
        self.cover, self.is_saved = cover, True
        self._saving.add(self.id, "cover", self._write_cover)

    def set_member(self, member: Member, save_later: bool = False) -> None:
        """With `save_later` it is saved only with the scoreboard's first other change."""
        self.members[member.device], self._people_by_owner = member, {}
        if self.is_saved or not save_later:
            self.set_cover(self.cover)

    def set_notices(self, notices: list[Notice]) -> None:
        self.notices = notices
        self.queue("notices", lambda stored: scoreboards.put_notices(stored, self.notices))

    def set_match(self, copy: Copy, only_dice: bool = False) -> str:
        """Write a match over whatever has its id. Returns its saved form."""
        match, body = copy.match, encode(copy.match)
        self.queue(f"match {match.id}", lambda stored: matches.put_body(stored, copy, body), copy)
        if not only_dice:
            self.queue(f"cards {match.id}", lambda stored: matches.put_cards(stored, copy))
        return body

    def queue(self, what: str, write: Callable[[ScoreboardRows], object], copy: Copy | None = None) -> None:
        if not self.is_saved:
            self.set_cover(self.cover)
        self._saving.add(self.id, what, write, copy)

    def flush(self) -> None:
        self._saving.flush()

    def save(self) -> None:
        """Write what is queued, then show it."""
        self._saving.flush()
        self._ledger.want_snapshot()
        self.show()

    def show(self) -> None:
        self.changes += 1
        for listener in list(self.listeners):
            listener()

    def write(
        self, change: Callable[Concatenate[ScoreboardRows, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Make a short change to the ledger now, or raise `Refused`. `save` makes it outlast a power cut."""
        result = self._saving.write(
            lambda db: change(ScoreboardRows(db, self.id), *args, **named), durable=False
        )
        self.set_cover(self.cover)
        return result

    def need_saved(self) -> None:
        """Write what is queued, or raise `Refused`."""
        self._saving.write(lambda db: None)

    async def delete(self, ids: Sequence[str]) -> None:
        """Delete matches, but none that is on a table."""
        self.deleted.update(ids)
        ids = sorted(ids)  # as the indexes are, so that a batch touches few pages
        for start in range(0, len(ids), BATCH):
            self.write(matches.delete_past, ids[start : start + BATCH])
            await asyncio.sleep(BREATH)
        self.save()

    def save_again(self) -> None:
        """Queue all that is known here, for a ledger that was rebuilt."""
        if self.is_saved or self.read(scoreboards.cover):
            self.set_cover(self.cover)
            self.set_notices(list(dict.fromkeys([*self.notices, *self.read(scoreboards.notices)])))
            self.queue("people", lambda stored: scoreboards.put_people(stored, self._people))

    def _write_cover(self, stored: ScoreboardRows) -> None:
        stored.put("scoreboards", self.cover)
        stored.put("members", *self.members.values())
