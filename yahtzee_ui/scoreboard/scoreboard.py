"""What a household or club keeps: a name, people, member devices, links, and entries for matches."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from ..game import People
from ..rules import Reason, Refused
from ..store import scoreboards
from ..store.database import ScoreboardRows
from ..store.scoreboards import Details, Member
from .ledger import Ledger

T = TypeVar("T")
P = ParamSpec("P")

BATCH = 100  # matches in one step of a long job
BREATH = 0.003  # Taps get their turn in these seconds between the transactions of a long job.


class Scoreboard:
    """The functions of `store/` and `stats/` are called through it: `scoreboard.read(entries.get, id)`."""

    def __init__(self, scoreboard_id: str, ledger: Ledger, may_start: bool) -> None:
        """Without `may_start`, a scoreboard that the ledger lacks refuses every change."""
        self.id, self.ledger, self._may_start = scoreboard_id, ledger, may_start
        self.listeners: list[Callable[[], object]] = []
        self.changes = 0  # It rises when the people, the history or the members change.
        self.members: dict[str, Member] = {}
        self._load()

    def read(self, query: Callable[Concatenate[ScoreboardRows, P], T], *args: P.args, **named: P.kwargs) -> T:
        """Run a query that is quick enough for the event loop."""
        return self.ledger.read(lambda db: query(ScoreboardRows(db, self.id), *args, **named))

    async def ask(
        self, query: Callable[Concatenate[ScoreboardRows, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Run a query in a worker."""
        return await self.ledger.ask(lambda db: query(ScoreboardRows(db, self.id), *args, **named))

    async def ask_current(self, query: Callable[[ScoreboardRows], T]) -> T:
        """Ask again if the scoreboard changes meanwhile, so that a change can rest on the answer."""
        while True:
            asked_at, answer = self.changes, await self.ask(query)
            if asked_at == self.changes:
                return answer

    async def ask_in_batches(
        self, query: Callable[[ScoreboardRows, Sequence[str]], T], ids: Sequence[str], size: int = BATCH
    ) -> AsyncIterator[T]:
        for start in range(0, len(ids), size):
            yield await self.ask(query, ids[start : start + size])

    def write(
        self, job: Callable[[ScoreboardRows], T], people: People | None = None, durable: bool = True
    ) -> T:
        """Run `job` in a transaction, which also saves `people`, or raise `Refused`. No page is told."""
        if not self.is_kept:
            raise Refused(Reason.UNINVITED)
        new_people = people if people and people.everyone != self._people.everyone else None

        def run(stored: ScoreboardRows) -> T:
            if not self.is_saved:
                stored.put("scoreboards", self.details)
                stored.put("members", *self.members.values())
            if new_people:
                scoreboards.put_people(stored, new_people)
            return job(stored)

        result = self.ledger.write(lambda db: run(ScoreboardRows(db, self.id)), durable)
        if new_people or not self.is_saved:
            self._load()
        return result

    def change(self, job: Callable[[ScoreboardRows], T], people: People | None = None) -> T:
        """Write, and then show the change on every page."""
        result = self.write(job, people)
        self.show()
        return result

    def write_batch(
        self, job: Callable[[ScoreboardRows], T], people: People | None = None, is_last: bool = False
    ) -> T:
        """Write one step of a long job. Pages are told at its end, by `show`."""
        result = self.write(job, people, durable=is_last)
        self._load()
        self.changes += 1
        return result

    async def change_in_batches(
        self, job: Callable[[ScoreboardRows, Sequence[str]], object], ids: Sequence[str]
    ) -> None:
        ids = sorted(ids)  # The indexes are in this order, so a batch touches few pages.
        try:
            for start in range(0, len(ids), BATCH):
                batch = ids[start : start + BATCH]
                self.write_batch(lambda stored: job(stored, batch), is_last=batch[-1] == ids[-1])  # noqa: B023
                await asyncio.sleep(BREATH)
        finally:
            self.show()

    def put_member(self, member: Member, people: People | None = None) -> None:
        self.change(lambda stored: stored.put("members", member), people)

    def show(self) -> None:
        """Bring every page up to date with the ledger, and have a snapshot taken soon."""
        self._load()
        self.changes += 1
        self.ledger.want_snapshot()
        for listener in list(self.listeners):
            listener()

    def people(self, owner: str = "") -> People:
        """Return the people as a device sees them whose person is `owner`."""
        if owner not in self._people_by_owner:
            members = frozenset(member.person for member in self.members.values())
            self._people_by_owner[owner] = People(
                owner or self._people.owner_id, self._people.everyone, members
            )
        return self._people_by_owner[owner]

    def member(self, device: str) -> Member | None:
        """Return None if the device is not on the scoreboard, or no longer."""
        member = self.members.get(device)
        return member if member and member.is_in else None

    @property
    def devices(self) -> list[Member]:
        return [member for member in self.members.values() if member.is_in]

    @property
    def device_owners(self) -> set[str]:
        """The ids of the people who have a device here."""
        return {self._people.with_id(member.person).id for member in self.devices}

    @property
    def is_shared(self) -> bool:
        return len(self.device_owners) > 1

    @property
    def is_kept(self) -> bool:
        """False for the scoreboard of a stranger on a server that is by invitation."""
        return self.is_saved or self._may_start

    def _load(self) -> None:
        details = self.read(scoreboards.details)
        self.is_saved = details is not None  # A first visit leaves nothing behind.
        self.details = details or Details()
        if details:
            self.members = {member.device: member for member in self.read(scoreboards.members)}
        self._people = self.read(scoreboards.people)
        self._people_by_owner: dict[str, People] = {}
