"""What the ledger holds of a scoreboard besides its matches: its name, devices and people."""

import sqlite3
from typing import Literal, NamedTuple

from ..game import People, Person
from ..game.people import derived_id
from .database import ScoreboardRows
from .entries import PLAYED

Role = Literal["runs", "member", "left", "removed"]


class Details(NamedTuple):
    name: str = ""
    backed_up: float | None = None  # when a backup was last saved, as a timestamp
    links_replaced: float | None = None  # when a device was last removed


class Member(NamedTuple):
    """A device's place on a scoreboard. The row outlasts leaving, so that the device is known to be out."""

    device: str
    person: str  # the id of the person whose device it is
    role: Role
    label: str = ""  # its browser and system
    joined: float = 0.0  # a timestamp
    opened: float = 0.0  # A device shows the scoreboard that it opened last.

    @property
    def runs(self) -> bool:
        return self.role == "runs"

    @property
    def is_in(self) -> bool:
        return self.role in ("runs", "member")


def details(stored: ScoreboardRows) -> Details | None:
    """Return None if nothing of the scoreboard has been saved."""
    return next((Details(*row[1:]) for row in stored.select("scoreboards")), None)


def members(stored: ScoreboardRows) -> list[Member]:
    return [Member(*row[1:]) for row in stored.select("members", "1 ORDER BY joined")]


def of_device(db: sqlite3.Connection, device: str) -> list[str]:
    """Return the id of every scoreboard that the device is or was on."""
    return [row[0] for row in db.execute("SELECT scoreboard FROM members WHERE device = ?", (device,))]


def any_has_games(db: sqlite3.Connection) -> bool:
    return bool(db.execute(f"SELECT 1 FROM entries WHERE {PLAYED}").fetchone())


def people(stored: ScoreboardRows) -> People:
    rows = stored.select("people", "1 ORDER BY rowid")  # Those who last sat down together keep their order.
    return People(derived_id(stored.scoreboard), tuple(Person(*row[1:]) for row in rows))


def put_people(stored: ScoreboardRows, people: People) -> None:
    stored.delete("people")
    stored.put("people", *people.everyone)
