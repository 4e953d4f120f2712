"""From format 1 to 2, and from 2 to 3. Each step writes only what the next one reads."""

import contextlib
import json
import sqlite3

from ...game import People, clean_name
from ...game.people import derived_id
from ...rules import Refused
from ..folder import Folder
from ..format import Newer, Unreadable, encode
from .browsers import settings_in, storage_of
from .saved_forms import read_match, seated


def add_people(db: sqlite3.Connection, folder: Folder) -> None:
    """Format 1 knew players by name alone, and kept the names for the set-up form in the settings."""
    for statement in [
        "CREATE TABLE scoreboards AS SELECT owner AS id, match_id, code, moved_to,"
        " json_object('active', active, 'guests', json(ifnull(guests, '{}'))) AS sharing"
        " FROM (SELECT owner FROM boards UNION SELECT owner FROM matches) LEFT JOIN boards USING (owner)",
        "CREATE TABLE people (scoreboard, id, name, colour, seen, same_as)",
        "CREATE TABLE copies AS SELECT owner AS scoreboard, match_id AS id, match_id AS origin, revision,"
        " seat AS own_seat, '' AS trail, body FROM matches ORDER BY seat IS NOT NULL, rowid",
        *(f"DROP TABLE IF EXISTS {table}" for table in ("boards", "matches", "players", "scores")),
        "ALTER TABLE copies RENAME TO matches",
        "CREATE INDEX matches_by_scoreboard ON matches (scoreboard)",
    ]:
        db.execute(statement)
    for (scoreboard,) in db.execute("SELECT id FROM scoreboards").fetchall():
        people = People(derived_id(scoreboard))
        query = "SELECT rowid, own_seat, body FROM matches WHERE scoreboard = ? ORDER BY rowid"
        for number, own_seat, body in db.execute(query, (scoreboard,)).fetchall():
            with contextlib.suppress(Unreadable, Newer):  # The last step sets it aside.
                people, match = seated(people, read_match(body), own_seat)
                db.execute("UPDATE matches SET body = ? WHERE rowid = ?", (encode(match), number))
        for settings in settings_in(storage_of(folder, scoreboard)).values():
            with contextlib.suppress(Refused, TypeError):
                for name in filter(None, map(clean_name, settings.get("recent_names", ()))):
                    people = people if people.named(name) else people.including(people.newcomer(name))
        rows = [(scoreboard, *person[:5]) for person in people.everyone]
        db.executemany("INSERT INTO people VALUES (?, ?, ?, ?, ?, ?)", rows)


def add_tables(db: sqlite3.Connection, folder: Folder) -> None:
    """In format 2 a cookie's id also named a scoreboard, its only table, and a guest at another."""
    for statement in [
        "CREATE TABLE tables AS SELECT id AS scoreboard, id, match_id, code, sharing FROM scoreboards"
        " WHERE match_id NOT NULL",
        "CREATE TABLE members (scoreboard, device, table_id, person, role, label, joined, opened)",
        "ALTER TABLE scoreboards RENAME id TO scoreboard",
        # A guest who had played nothing at home had no row.
        "INSERT INTO scoreboards (scoreboard) SELECT scoreboard FROM matches UNION"
        " SELECT scoreboard FROM people EXCEPT SELECT scoreboard FROM scoreboards",
        "ALTER TABLE scoreboards ADD name DEFAULT ''",
        *(f"ALTER TABLE scoreboards ADD {column}" for column in ("invitation", "standings", "backed_up")),
        "ALTER TABLE people ADD changed",
        "UPDATE people SET changed = (SELECT max(seen) + 1 FROM people)",  # No backup so far is newer.
    ]:
        db.execute(statement)
    for host, code, saved in db.execute("SELECT id, code, sharing FROM tables WHERE code != ''").fetchall():
        sharing, guests = json.loads(saved), {}
        for cookie, seat in sharing["guests"].items():
            browsers = settings_in(storage_of(folder, cookie))
            browser = next((each for each in browsers if browsers[each].get("visiting") == code), "")
            guests[cookie if cookie == host else f"{cookie}.{browser}"] = seat
        saved = json.dumps(sharing | {"guests": guests})
        db.execute("UPDATE tables SET sharing = ? WHERE id = ?", (saved, host))
