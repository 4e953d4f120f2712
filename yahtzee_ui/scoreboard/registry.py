"""The open scoreboards and tables of one server. Each stays open while a page or a queued write holds it."""

import contextlib
import time
from datetime import UTC, datetime
from typing import Literal
from weakref import WeakValueDictionary

from ..game import Match
from ..game.people import derived_id
from ..rules import Reason, Refused
from ..store import links, scoreboards
from . import copies
from .ledger import Ledger
from .saving import Saving
from .scoreboard import Scoreboard
from .table import Table


class Registry:
    """A method that has to read the ledger raises `Refused` if it cannot."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.saving = ledger, Saving(ledger, self._show_all)
        self._scoreboards: WeakValueDictionary[str, Scoreboard] = WeakValueDictionary()
        self._tables: WeakValueDictionary[tuple[str, str], Table] = WeakValueDictionary()
        self.invite_only = False  # no device gets a scoreboard without an invitation
        ledger.on_mended = self._save_again

    def scoreboard(self, scoreboard_id: str) -> Scoreboard:
        """The one with this id, or the one that it became part of."""
        scoreboard = self._open(scoreboard_id)
        return self.scoreboard(scoreboard.cover.moved_to) if scoreboard.cover.moved_to else scoreboard

    def with_code(self, link: Literal["invitation", "standings"], code: str) -> Scoreboard | None:
        found = self.ledger.read(lambda db: scoreboards.with_code(db, link, code))
        scoreboard = self.scoreboard(found) if found else None
        return scoreboard if scoreboard and getattr(scoreboard.cover, link) == code else None

    def with_link(self, token: str) -> Scoreboard | None:
        found = self.ledger.read(lambda db: links.scoreboard_of(db, token))
        return self.scoreboard(found) if found else None

    def memberships(self, device: str) -> list[Scoreboard]:
        """Every scoreboard that the device is or was on, first the one that it switched to last."""
        found = map(self._open, self.ledger.read(lambda db: scoreboards.of_device(db, device)))
        return sorted(found, key=lambda scoreboard: -scoreboard.members[device].opened)

    def scoreboards_of(self, device: str) -> list[Scoreboard]:
        """Those that it is on now. A device that is on none gets one of its own, without a word."""
        known = self.memberships(device)
        if current := [scoreboard for scoreboard in known if scoreboard.member(device)]:
            return current
        # The first is named by the cookie, as all scoreboards of earlier releases are.
        own = self.scoreboard(device.partition(".")[0])
        if known or any(each.role == "removed" and each.table_id == own.id for each in own.members.values()):
            own = self.scoreboard(derived_id(f"{device} {len(known)}"))
        if device not in own.members:
            own.set_member(own.linked_member(device)._replace(joined=time.time()), save_later=True)
        return [own]

    def keeps(self, scoreboard: Scoreboard) -> bool:
        """False for a stranger's scoreboard on a server that is by invitation. Nothing may be put on it."""
        return scoreboard.is_saved or not self.invite_only

    def table(self, scoreboard: Scoreboard, table_id: str) -> Table:
        if not (table := self._tables.get((scoreboard.id, table_id))):
            table = self._tables[scoreboard.id, table_id] = Table(scoreboard, table_id, self._give_copy)
        if table.sharing and table.sharing.is_idle(datetime.now(UTC)):
            table.stop_sharing(table.id)
        return table

    def tables(self, scoreboard: Scoreboard) -> list[Table]:
        ids = [*scoreboard.read(scoreboards.table_ids), *(member.table_id for member in scoreboard.devices)]
        tables = (self.table(scoreboard, table_id) for table_id in dict.fromkeys(ids))
        return [table for table in tables if not table.is_closed]

    def shared_under(self, code: str) -> Table | None:
        saved = self.ledger.read(lambda db: scoreboards.shared_under(db, code))
        open_now = [
            key for key, table in self._tables.items() if table.sharing and table.sharing.code == code
        ]
        tables = (self.table(self._open(owner), table_id) for owner, table_id in [*saved, *open_now])
        return next((table for table in tables if table.sharing and table.sharing.code == code), None)

    def pass_on(self, table: Table, match: Match) -> None:
        """An earlier match was corrected. The table's guests who have a copy of it get the correction."""
        for guest in table.guests:
            self._give_copy(table, guest, match, None)

    async def upkeep(self) -> None:
        """Called about once a second."""
        self.saving.catch_up()
        await self.ledger.upkeep()

    def close(self) -> Reason | None:
        """Save what still can be. Returns why some of it could not, if so."""
        self.saving.close()
        self.ledger.close()
        return self.saving.trouble

    def _open(self, scoreboard_id: str) -> Scoreboard:
        if not (scoreboard := self._scoreboards.get(scoreboard_id)):
            scoreboard = self._scoreboards[scoreboard_id] = Scoreboard(
                scoreboard_id, self.ledger, self.saving
            )
        return scoreboard

    def _give_copy(self, table: Table, guest: str, match: Match, place: copies.Place | None) -> None:
        if not table.scoreboard.member(guest):  # a member has the game already
            with contextlib.suppress(Refused):  # the ledger is being rebuilt, and `_save_again` follows
                theirs = self.scoreboards_of(guest)
                own = next((each for each in theirs if copies.kept_copy(each, match)), theirs[0])
                if self.keeps(own):
                    copies.receive(own, own.members[guest], match, table.people, place)

    def _save_again(self) -> None:
        for scoreboard in list(self._scoreboards.values()):
            with contextlib.suppress(Refused):
                scoreboard.save_again()
        for table in list(self._tables.values()):
            table.save_again()
        self.saving.flush()
        self._show_all()

    def _show_all(self) -> None:
        for scoreboard in list(self._scoreboards.values()):
            scoreboard.show()
