"""One browser, on the scoreboard that it is showing."""

import time
from datetime import datetime

from ..game import People
from ..rules import Reason, Refused
from ..store.scoreboards import Member
from .registry import Registry
from .scoreboard import Scoreboard
from .table import Table


class Device:
    def __init__(self, registry: Registry, device_id: str, label: str = "") -> None:
        """`label` says what kind of browser it is, for the list of devices."""
        self.registry, self.id, self.label = registry, device_id, label
        self.scoreboards = registry.scoreboards_of(device_id)
        self.scoreboard = self.scoreboards[0]
        self.table = registry.table(self.scoreboard, self.member.table_id)
        if label and label != self.member.label:
            self.scoreboard.set_member(self.member._replace(label=label), save_later=True)

    @property
    def member(self) -> Member:
        """Raises `Refused` once the device has left or was removed."""
        self.need_member()
        return self.scoreboard.members[self.id]

    @property
    def people(self) -> People:
        return self.scoreboard.people(self.scoreboard.members[self.id].person)

    @property
    def runs(self) -> bool:
        return self.member.runs

    @property
    def is_stranger(self) -> bool:
        """Whether it has no scoreboard, on a server that is by invitation. It may still be a guest."""
        return not self.registry.keeps(self.scoreboard)

    @property
    def tables(self) -> list[Table]:
        return self.registry.tables(self.scoreboard)

    def need_member(self) -> None:
        if not self.scoreboard.member(self.id):
            raise Refused(Reason.NOT_A_MEMBER)

    def need_running(self) -> None:
        if not self.runs:
            raise Refused(Reason.RUNNER_ONLY)

    def table_with(self, match_id: str) -> Table | None:
        return next((table for table in self.tables if table.match.id == match_id), None)

    def table_under(self, code: str) -> Table | None:
        """The table that this code opens for this device."""
        own = (table for each in self.scoreboards for table in self.registry.tables(each))
        return self.registry.shared_under(code) or next((t for t in own if t.lets_in(self.id, code)), None)

    def switch_to(self, scoreboard: Scoreboard) -> None:
        """Its next pages will show this one of its scoreboards."""
        if not (member := scoreboard.member(self.id)):
            raise Refused(Reason.NOT_A_MEMBER)
        latest = max(
            each.members[self.id].opened for each in [scoreboard, *self.registry.memberships(self.id)]
        )
        scoreboard.set_member(member._replace(opened=max(time.time(), latest + 1)))  # a clock can step back
        scoreboard.flush()

    def tables_in_play(self, now: datetime) -> list[Table]:
        """The scoreboard's other tables that have a match under way, latest first."""
        tables = (table for table in self.tables if table is not self.table and table.is_in_play(now))
        return sorted(tables, key=lambda table: table.match.played, reverse=True)

    def playing_elsewhere(self, table: Table, now: datetime) -> set[str]:
        """The ids of the people who are at another table of that table's scoreboard, and not at this one."""
        others = (each for each in self.registry.tables(table.scoreboard) if each.is_in_play(now))
        there = {table.people.at(seat).id for each in others for seat in each.match.seats if not seat.retired}
        return there - {table.people.at(seat).id for seat in table.match.seats if seat.name}

    def hear_of_removal(self) -> Scoreboard | None:
        """The scoreboard that it was showing when it was removed. It is returned only once."""
        last = next(iter(self.registry.memberships(self.id)), None)
        if not last or last.members[self.id].role != "removed":
            return None
        self.switch_to(self.scoreboard)
        return last
