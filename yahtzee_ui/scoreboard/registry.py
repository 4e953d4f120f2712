"""All the open scoreboards of one server."""

import asyncio
import contextlib
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from ..rules import Reason, Refused
from ..store import links
from ..store.database import select
from . import merging
from .ledger import Ledger
from .scoreboard import Scoreboard

# Saving is a third of the work of a key. A household never reaches this, but hundreds of phones do.
DICE_SAVES_A_SECOND = 40


class Scoreboards:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.behind: set[Scoreboard] = set()  # they hold something that is not saved
        self.put_off: dict[Scoreboard, None] = {}  # their dice in hand are not saved yet; oldest first
        self._dice_saves_left = DICE_SAVES_A_SECOND
        self._open: WeakValueDictionary[str, Scoreboard] = WeakValueDictionary()  # while a page shows them
        ledger.on_mended = self._mended

    def of(self, scoreboard_id: str) -> Scoreboard:
        """The scoreboard with this id, or the one that it was joined to. `Refused` if it cannot be read."""
        scoreboard = self._open.get(scoreboard_id)
        if scoreboard is None or scoreboard.moved:
            for row in self.ledger.read(lambda db: select(db, "scoreboards", "id = ?", scoreboard_id)):
                if row["moved_to"]:
                    return self.of(row["moved_to"])
        if scoreboard is None:
            scoreboard = self._open[scoreboard_id] = Scoreboard(self, scoreboard_id)
        if (sharing := scoreboard.state.sharing) and sharing.is_idle(datetime.now(UTC)):
            scoreboard.table.stop_sharing(scoreboard_id)
        return scoreboard

    def sharing(self, code: str) -> Scoreboard | None:
        """The scoreboard whose table is shared under `code`."""
        hosts = map(self.of, [*(each.id for each in self.behind), *self._hosts("code = ?", code)])
        return next((host for host in hosts if host.state.sharing and host.state.sharing.code == code), None)

    async def make_link(self, scoreboard: Scoreboard) -> str:
        """A token that opens `scoreboard` on another device."""
        scoreboard.save()
        return await self.ledger.run(lambda db: links.make(db, scoreboard.id), write=True)

    async def linked(self, token: str, use: bool = False) -> Scoreboard | None:
        """The scoreboard that a link opens, or None if the link is used, expired or made up."""
        found = await self.ledger.run(lambda db: links.scoreboard_of(db, token, use), write=use)
        scoreboard = self.of(found) if found else None
        if scoreboard and use:
            scoreboard.used_links.add(token)
            scoreboard.state.history_changes += 1
        return scoreboard

    async def merge(self, source: Scoreboard, target: Scoreboard, now: datetime) -> None:
        """Make `source` part of `target`: its people, its matches, and its seats at other tables."""
        await merging.move(source, target, now)
        for table in (self.of(host).table for host in self._hosts("instr(sharing, ?)", source.id)):
            seat, keeper = table.seat_of(source.id), table.sharing and table.sharing.keepers.get(source.id)
            table.leave(source.id)
            if seat is not None and table.seat_of(target.id) is None:
                table.sit(target.id, seat)
            elif keeper:
                table.keep_results(target.id, keeper)

    def puts_off(self, scoreboard: Scoreboard) -> bool:
        """Whether the saving of its dice has to wait for a later second. A locked box never does."""
        self._dice_saves_left -= 1
        if self._dice_saves_left < 0:
            self.put_off[scoreboard] = None
        return self._dice_saves_left < 0

    async def upkeep(self) -> None:
        """Called about once a second."""
        self._dice_saves_left = DICE_SAVES_A_SECOND
        for scoreboard in list(self.put_off)[:DICE_SAVES_A_SECOND]:
            scoreboard.save_dice()
            await asyncio.sleep(0.005)  # taps go in between
        self.catch_up()
        await self.ledger.upkeep()

    def catch_up(self) -> None:
        """Try again to save whatever the ledger refused."""
        behind, self.behind = self.behind, set()
        for scoreboard in behind:
            scoreboard.save()
            scoreboard.table.hand_out_copies()
            scoreboard.state.history_changes += scoreboard not in self.behind

    def close(self) -> Reason | None:
        """Save what still can be. Returns why some of it could not, if so."""
        self.behind.update(self.put_off)
        self.catch_up()
        self.ledger.close()
        return next((each.state.trouble for each in self.behind if each.state.trouble), None)

    def _mended(self) -> None:
        for scoreboard in list(self._open.values()):
            with contextlib.suppress(Refused):
                scoreboard.mended()

    def _hosts(self, where: str, value: str) -> list[str]:
        return [row["id"] for row in self.ledger.read(lambda db: select(db, "scoreboards", where, value))]
