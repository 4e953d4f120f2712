"""What the ledger holds of a scoreboard besides its matches: its name, devices, tables, people, notices."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from ..game import People, Person, Sharing
from ..game.people import derived_id
from .database import ScoreboardRows, select

Role = Literal["runs", "member", "left", "removed"]


class Cover(NamedTuple):
    """A scoreboard's name and lasting links. A code is None until it is made, and empty if turned off."""

    name: str = ""
    invitation: str | None = None
    standings: str | None = None
    moved_to: str | None = None  # the scoreboard that a link from `recover` made it part of
    backed_up: float | None = None  # when a backup was last saved, as a timestamp


class Member(NamedTuple):
    """A device's place on a scoreboard. It outlasts leaving, so that the device is known to be out."""

    device: str
    table_id: str  # linked devices have the same
    person: str  # who plays there when no name is given
    role: Role
    label: str = ""  # its browser and system
    joined: float = 0.0  # timestamps
    opened: float = 0.0  # a device shows the scoreboard that it switched to last

    @property
    def runs(self) -> bool:
        return self.role == "runs"

    @property
    def is_in(self) -> bool:
        return self.role in ("runs", "member")


class Notice(NamedTuple):
    """Damage that nobody on the scoreboard has been told about yet."""

    kind: Literal["recovered", "set_aside"]
    detail: str = ""


def cover(stored: ScoreboardRows) -> Cover | None:
    """None if nothing of the scoreboard has been saved."""
    return next((Cover(*row[2:]) for row in stored.select("scoreboards")), None)


def with_code(db: sqlite3.Connection, link: Literal["invitation", "standings"], code: str) -> str | None:
    return next((row[1] for row in select(db, "scoreboards", f"{link} = nullif(?, '')", code)), None)


def members(stored: ScoreboardRows) -> list[Member]:
    return [Member(*row[2:]) for row in stored.select("members", "1 ORDER BY joined")]


def of_device(db: sqlite3.Connection, device: str) -> list[str]:
    """Every scoreboard that the device is or was on."""
    return [row[1] for row in select(db, "members", "device = ?", device)]


def people(stored: ScoreboardRows) -> People:
    return People(derived_id(stored.scoreboard), tuple(Person(*row[2:]) for row in stored.select("people")))


def put_people(stored: ScoreboardRows, people: People) -> None:
    stored.delete("people")
    stored.put("people", *people.everyone)


def notices(stored: ScoreboardRows) -> list[Notice]:
    return [Notice(*row[2:]) for row in stored.select("notices")]


def put_notices(stored: ScoreboardRows, notices: Sequence[Notice]) -> None:
    stored.delete("notices")
    stored.put("notices", *notices)


def table_ids(stored: ScoreboardRows) -> list[str]:
    return [row["id"] for row in stored.select("tables")]


def table(stored: ScoreboardRows, table_id: str) -> tuple[str, Sharing | None]:
    """The id of a table's match, which is empty for a new table, and how it is shared."""
    for row in stored.select("tables", "id = ?", table_id):
        facts = json.loads(row["sharing"] or "null")
        sharing = facts and Sharing(
            code=row["code"],
            active=datetime.fromisoformat(facts["active"]),
            guests=facts["guests"],
            unseated=facts["unseated"],
            sat_as=facts["sat_as"],
        )
        return row["match_id"], sharing
    return "", None


def put_table(stored: ScoreboardRows, table_id: str, match_id: str, sharing: Sharing | None) -> None:
    stored.put("tables", table_row(table_id, match_id, sharing))


def table_row(table_id: str, match_id: str, sharing: Sharing | None) -> tuple[str | None, ...]:
    if not sharing:
        return table_id, match_id, None, None
    facts = {
        "active": sharing.active.isoformat(),
        "guests": sharing.guests,
        "unseated": sharing.unseated,
        "sat_as": sharing.sat_as,
    }
    return table_id, match_id, sharing.code, json.dumps(facts)


def shared_under(db: sqlite3.Connection, code: str) -> list[tuple[str, str]]:
    """The scoreboard and id of the table that was last saved with this code."""
    return [(row["scoreboard"], row["id"]) for row in select(db, "tables", "code = ?", code)]
