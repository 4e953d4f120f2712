"""Links. Each is a secret code that grants one thing on one scoreboard."""

import sqlite3
import time
from typing import Literal, NamedTuple

from ..game.codes import LONG_CODE, SHORT_CODE, new_code
from ..game.table import IDLE_SECONDS
from .database import ScoreboardRows

Grant = Literal[
    "board",  # a view of the game night that is its subject
    "member",  # a place on the scoreboard: this is its invitation
    "runner",  # the running of the scoreboard: the console prints these
    "self",  # the person and the rights of the device that is its subject
    "seat",  # a seat at the match that is its subject, or a view of it
    "standings",  # a view of the standings
]
WORK_ONCE: tuple[Grant, ...] = ("runner", "self")


class Link(NamedTuple):
    scoreboard: str
    code: str
    grants: Grant
    subject: str = ""
    expires: float | None = None  # a timestamp


def find(db: sqlite3.Connection, code: str) -> Link | None:
    query = "SELECT * FROM links WHERE code = ? AND ifnull(expires > ?, 1)"
    return next((Link(*row) for row in db.execute(query, (code, time.time()))), None)


def code_of(stored: ScoreboardRows, grants: Grant, subject: str = "") -> str:
    """Return the code of such a link, or an empty string if there is none."""
    return next(
        (row["code"] for row in stored.select("links", "subject = ? AND grants = ?", subject, grants)), ""
    )


def free_code(stored: ScoreboardRows, grants: Grant, lasting: bool = False) -> str:
    """Return an unused code. A seat's is short enough to call across a room, unless it is `lasting`."""
    code = new_code(SHORT_CODE if grants == "seat" and not lasting else LONG_CODE)
    return free_code(stored, grants, lasting) if find(stored.db, code) else code


def add(stored: ScoreboardRows, grants: Grant, subject: str = "", expires: float | None = None) -> str:
    lasting = (expires or 0) > time.time() + IDLE_SECONDS
    stored.put("links", (code := free_code(stored, grants, lasting), grants, subject, expires))
    return code


def delete(stored: ScoreboardRows, grants: Grant, subject: str = "") -> None:
    stored.delete("links", "subject = ? AND grants = ?", subject, grants)


def use(stored: ScoreboardRows, link: Link) -> None:
    if link.grants in WORK_ONCE:
        stored.delete("links", "code = ?", link.code)


def replace_lasting(stored: ScoreboardRows) -> None:
    """Give a new code to every link that works more than once. Any member can have seen those."""
    for link in (Link(*row) for row in stored.select("links")):
        if link.grants not in WORK_ONCE:
            stored.delete("links", "code = ?", link.code)
            add(stored, link.grants, link.subject, link.expires)
