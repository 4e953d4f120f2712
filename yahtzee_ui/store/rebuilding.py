"""Building a sound ledger out of what there is.

A migration and a recovery are the same work: a new ledger is filled beside the old one, and takes its name
only when it is whole. A kill at any moment leaves the old one to start from again.
"""

import contextlib
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from ..game import People
from . import matches, old_formats, scoreboards, user_storage
from .database import SCHEMA, TABLES, VERSION, ScoreboardRows, connect, is_intact, pragma, put
from .folder import Folder
from .format import Copy, Newer, Unreadable, describe
from .scoreboards import Cover, Notice

_MOST_MISSES = 20_000  # unreadable row numbers in a row, after which a table is given up
_FAULTS = (sqlite3.DatabaseError, UnicodeDecodeError)


def rebuild(folder: Folder, damaged: bool) -> None:
    """Replace the ledger with one of today's format. A `damaged` one is set aside, and people are told."""
    new = folder.path / "scratch" / "new.sqlite3"
    new.parent.mkdir()
    files = [path for ending in ("", "-wal") if (path := Path(f"{folder.ledger}{ending}")).exists()]
    with closing(connect(new, "rwc")) as db:
        db.executescript(
            "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = OFF;"  # what is deleted gives its space back
            f"PRAGMA user_version = {VERSION}; BEGIN; {';'.join(SCHEMA)}"
        )
        rebuilt = _Rebuilt(db, folder)
        whole = folder.ledger in files and rebuilt.add_ledger(files, links=True)
        for path in folder.snapshot_files():  # the newest that is sound is enough
            whole = whole or rebuilt.add_ledger([path], links=False)
        rebuilt.add_browsers(with_matches=damaged)
        rebuilt.finish(tell=damaged)
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")
    if damaged and files:
        folder.set_aside.mkdir(exist_ok=True)
        aside = tempfile.mkdtemp(prefix=time.strftime("ledger-%Y%m%d-%H%M%S-"), dir=folder.set_aside)
        for path in files:
            shutil.copy(path, aside)
    elif files:
        with closing(connect(folder.ledger)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for ending in ("-wal", "-shm"):  # they must not be applied to the new file
        Path(f"{folder.ledger}{ending}").unlink(missing_ok=True)
    new.replace(folder.ledger)
    new.parent.rmdir()


class _Rebuilt:
    """A new ledger, filled from the newest source first. Later sources only add what is missing."""

    def __init__(self, db: sqlite3.Connection, folder: Folder) -> None:
        self.db, self.folder = db, folder
        self.people: dict[str, People] = {}  # by scoreboard, while its matches are being added
        self.revisions: dict[tuple[str, str], int] = {}  # of each scoreboard's matches
        self.unreadable: dict[tuple[str, str], str] = {}
        self.whole = True

    def add_ledger(self, files: list[Path], links: bool) -> bool:
        """Add what can be read of a ledger and its log. Returns whether that was all of it."""
        with tempfile.TemporaryDirectory(dir=self.folder.path / "scratch") as scratch:
            path, *_ = [Path(shutil.copy(each, scratch)) for each in files]
            self.whole = True
            with contextlib.suppress(*_FAULTS), closing(connect(path)) as old:
                old.execute("PRAGMA writable_schema = ON")  # which also opens a file that is cut short
                self._add_rows(old, links)
                return self.whole and pragma(old, "integrity_check") == "ok"
        return False

    def add_browsers(self, with_matches: bool) -> None:
        for path in self.folder.browsers.glob("storage-user-*.json"):
            cookie = path.stem.removeprefix("storage-user-")
            storage = self.folder.user_storage(cookie)
            people = old_formats.with_remembered_names(self._people(cookie), storage)
            if people.everyone and not self._has_moved(cookie):
                self.people[cookie] = people
            with contextlib.suppress(Unreadable):
                kept = user_storage.read(storage, cookie) if with_matches else None
                if (
                    kept
                    and self._is_open(kept)
                    and kept.match.revision > self.revisions.get((kept.scoreboard, kept.match.id), -1)
                ):
                    self._add_match(kept.scoreboard, Copy(kept.match))
        self._save_people()

    def finish(self, tell: bool) -> None:
        for (scoreboard, match_id), body in self.unreadable.items():
            if (scoreboard, match_id) not in self.revisions:
                self.folder.put_aside(body)
                ScoreboardRows(self.db, scoreboard).put("notices", Notice("set_aside", describe(body)))
        named = " UNION ".join(f"SELECT scoreboard FROM {table}" for table in TABLES[:-1])
        for (scoreboard,) in self.db.execute(named).fetchall():
            put(self.db, "scoreboards", (scoreboard, *Cover()), on_conflict="IGNORE")
            ScoreboardRows(self.db, scoreboard).put("notices", *[Notice("recovered")] * tell)

    def _add_rows(self, old: sqlite3.Connection, links: bool) -> None:
        checksums, rows = old_formats.has_checksums(old), partial(self._rows, old)
        intact = partial(self._intact, old) if checksums else rows
        if old_formats.is_old_ledger(old):
            others = old_formats.other_rows(intact, checksums, self.folder)
            found = old_formats.match_rows(rows, checksums)
        else:
            plain = (table for table in TABLES if table not in ("matches", "cards"))
            others = ((table, row[1:]) for table in plain for row in intact(table))
            found = ((row, str(row[1]), str(row[2]), row[-3]) for row in rows("matches"))
        self._save_people()
        for table, values in others:
            if links or table != "links":  # a snapshot's may have been used since
                put(self.db, table, values, on_conflict="IGNORE")
        for row, scoreboard, match_id, own_seat in found:
            if (scoreboard, match_id) in self.revisions:
                continue
            with contextlib.suppress(Unreadable, UnicodeEncodeError, *() if checksums else [Newer]):
                if not checksums or is_intact(row):
                    self._add_match(scoreboard, Copy(old_formats.read_match(str(row[-1])), own_seat))
                    continue
            self.whole = False
            self.unreadable.setdefault((scoreboard.encode(errors="replace").decode(), match_id), str(row[-1]))

    def _add_match(self, scoreboard: str, copy: Copy) -> None:
        if not self._has_moved(scoreboard):
            self.people[scoreboard], copy = old_formats.seated(self._people(scoreboard), copy)
            matches.put(ScoreboardRows(self.db, scoreboard), copy)
        self.revisions[scoreboard, copy.match.id] = copy.match.revision

    def _is_open(self, kept: user_storage.Kept) -> bool:
        """False once the table's host has left. Its match may have been deleted since."""
        members = scoreboards.members(ScoreboardRows(self.db, kept.scoreboard))
        hosts = [member.is_in for member in members if member.table_id == kept.table]
        return any(hosts) or not hosts

    def _has_moved(self, scoreboard: str) -> bool:
        return bool((scoreboards.cover(ScoreboardRows(self.db, scoreboard)) or Cover()).moved_to)

    def _people(self, scoreboard: str) -> People:
        return self.people.get(scoreboard) or scoreboards.people(ScoreboardRows(self.db, scoreboard))

    def _save_people(self) -> None:
        while self.people:
            scoreboard, people = self.people.popitem()
            scoreboards.put_people(ScoreboardRows(self.db, scoreboard), people)

    def _intact(self, old: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row]:
        for row in self._rows(old, table):
            if is_intact(row):
                yield row
            else:
                self.whole = False

    def _rows(self, old: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row]:
        """One at a time, by row number, so that a bad page costs only the rows on it."""
        number = misses = 0
        while misses < _MOST_MISSES:
            number += 1
            try:
                found = old.execute(
                    f"SELECT rowid FROM {table} WHERE rowid >= ? LIMIT 1", (number,)
                ).fetchall()
                if not found:
                    return
                number = max(number, found[0][0])
                rows = old.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,)).fetchall()
            except _FAULTS as error:
                self.whole, misses = False, misses + 1
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # no such table
                    return
            else:
                misses = 0
                yield from rows
