"""From format 3 to 4, which has no copies, no table for each device, and no linked browsers."""

import json
import sqlite3
import time
from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from ...game import Match, Person, Table
from ...game.people import derived_id
from .. import entries, matches, scoreboards
from ..database import ScoreboardRows
from ..folder import Folder
from ..schema import CARDS, TABLES
from ..scoreboards import Details, Member
from . import copies
from .browsers import match_in, settings_in, storage_of
from .saved_forms import seated

DAYS_OPEN, DAYS_OPEN_IF_SHARED = 3, 30

Rows = list[sqlite3.Row]
Hosts = dict[
    tuple[str, str], list[Member]
]  # by scoreboard and table; the first table had the scoreboard's id


def keep_each_match_once(db: sqlite3.Connection, folder: Folder) -> None:
    moved = dict(db.execute("SELECT scoreboard, moved_to FROM scoreboards WHERE moved_to NOT NULL"))
    small = ("scoreboards", "members", "people", "tables")
    for name in (*small, "matches"):
        db.executemany(f"DELETE FROM {name} WHERE scoreboard = ?", [(each,) for each in moved])
    boards, members, people, tables = (db.execute(f"SELECT * FROM {name}").fetchall() for name in small)
    drops = [f"DROP TABLE IF EXISTS {name}" for name in (*small, "links", "notices", "cards")]
    for statement in ("ALTER TABLE matches RENAME TO copies", *drops, *TABLES, *CARDS):
        db.execute(statement)
    for row in people:
        ScoreboardRows(db, row["scoreboard"]).put("people", [row[field] for field in Person._fields])
    hosts = _put_members(db, folder, members, {row["scoreboard"]: None for row in boards} | moved)
    for row in boards:
        _put_scoreboard(ScoreboardRows(db, row["scoreboard"]), row)
    ids = copies.put_all(db, folder, tables)
    rows = {(row["scoreboard"], row["id"]): row for row in tables}
    for key in {**hosts, **rows}:
        stored, table = ScoreboardRows(db, key[0]), rows.get(key)
        match = matches.get(stored, ids.get((key[0], table["match_id"]), "")) if table else None
        _open(stored, folder, key[1], table, match, [each for each in hosts[key] if each.is_in])
    db.execute("DROP TABLE copies")


def _put_members(
    db: sqlite3.Connection, folder: Folder, rows: Rows, moved_to: dict[str, str | None]
) -> Hosts:
    """A browser whose cookie named a scoreboard ran it without a row, unless one like it was removed."""
    hosts: Hosts = defaultdict(list)
    for row in rows:
        member = Member(*(row[field] for field in Member._fields))
        ScoreboardRows(db, row["scoreboard"]).put("members", member)
        hosts[row["scoreboard"], row["table_id"]].append(member)
    for cookie in moved_to:
        home, passed = cookie, set()
        while home not in passed:
            passed.add(home)
            home = moved_to.get(home) or home
        linked = hosts[home, home]
        person = next((each.person for each in linked if each.is_in), derived_id(home))
        for browser in settings_in(storage_of(folder, cookie)):
            # A browser that followed a link got another cookie, and kept the second part of its id.
            is_barred = any(each.role == "removed" or each.device.endswith(f".{browser}") for each in linked)
            if not (is_barred or scoreboards.of_device(db, device := f"{cookie}.{browser}")):
                linked.append(Member(device, person, "runs", joined=time.time()))
                ScoreboardRows(db, home).put("members", linked[-1])
    return hosts


def _put_scoreboard(stored: ScoreboardRows, row: sqlite3.Row) -> None:
    """Whoever first accepted the invitation of a scoreboard without members came to run it."""
    stored.put("scoreboards", Details(row["name"], row["backed_up"]))
    has_members = stored.select("members")
    codes = {"member" if has_members else "runner": row["invitation"], "standings": row["standings"]}
    stored.put("links", *((code, grants, "", None) for grants, code in codes.items() if code))
    if not (has_members or row["invitation"]):  # Its browser saved no settings, so only its cookie is known.
        stored.put("members", Member(f"{stored.scoreboard}.", derived_id(stored.scoreboard), "runs"))


def _open(
    stored: ScoreboardRows,
    folder: Folder,
    table_id: str,
    row: sqlite3.Row | None,
    saved: Match | None,
    hosts: list[Member],
) -> None:
    """Keep a table's match open. Only its host's storage had Undo and Redo, and it could be the later."""
    match, host = saved, hosts[0].person if hosts else derived_id(table_id)
    for cookie in {each.device.partition(".")[0] for each in hosts} or ([table_id] if row else []):
        storage = storage_of(folder, cookie)
        place = storage.get("scoreboard", cookie), storage.get("table", cookie)
        is_here = place == (stored.scoreboard, table_id)
        if is_here and (later := match_in(storage)) and later.revision >= (match.revision if match else 0):
            is_other = later.id != (match and match.id) and entries.exists(stored, later.id)
            if not is_other:  # A diverged copy's steps do not fit what is left of it.
                people, match = seated(replace(scoreboards.people(stored), owner_id=host), later, None)
                scoreboards.put_people(stored, people)
    if not match:
        return
    table = Table(host, touched=match.played.timestamp())
    if saved and row and row["code"]:
        sharing = json.loads(row["sharing"])
        players = {
            device: saved.seats[seat].person
            for guest, seat in sharing["guests"].items()
            for device in ([each.device for each in hosts] if guest == table_id else [guest])
            if seat < len(saved.seats)
        }
        touched = datetime.fromisoformat(sharing["active"]).timestamp()
        table = Table(host, row["code"], players, touched).following(saved, match)
    matches.put(stored, match)
    matches.put_table(stored, match.id, table)
    days = DAYS_OPEN_IF_SHARED if table.players else DAYS_OPEN
    matches.keep_open(stored, match.id, 0 if match.over else time.time() + days * 86400)
