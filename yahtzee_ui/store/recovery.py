"""Snapshots, and building a sound ledger out of what there is.

A migration and a recovery are the same work: a new ledger is filled beside the old one, and takes its name
only when it is whole. A kill at any moment leaves the old one to start from again.
"""

import contextlib
import json
import shutil
import sqlite3
import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from ..game import People, Person, Sharing, clean_name
from ..game.people import derived_id
from ..rules import Refused
from ..text.system import system_text
from .database import SCHEMA, TABLES, VERSION, Damaged, Folder, connect, is_intact, put
from .format import Unreadable, decode, describe
from .history import Copy, Notice, StoredHistory

MOST_SNAPSHOTS = 5
SNAPSHOT_DAYS = 30
_MOST_MISSES = 20_000  # unreadable row numbers in a row, after which a table is given up
_WAL, _ROLLBACK = b"\2\2", b"\1\1"  # the kind of journal, in bytes 18 and 19 of the file


class Newer(Exception):
    """The ledger was written by a later release."""


def prepare(folder: Folder, say: Callable[[str], object], suspect: bool = False) -> None:
    """Make sure that there is a sound ledger of today's format. `suspect` has it rebuilt in any case."""
    version, sound, current = _examine(folder.ledger)
    if version > VERSION:
        raise Newer
    for leftover in folder.snapshots.glob("partial-*"):  # from a kill
        leftover.unlink()
    shutil.rmtree(folder.path / "scratch", ignore_errors=True)
    if sound and current and not suspect:
        return
    text = system_text()
    if sound and not suspect:
        say(text("Bringing the saved scores up to this release's format. This happens once."))
        snapshot(folder, label=f"format-{version}")
    elif folder.ledger.exists() or _snapshots(folder) or any(folder.browsers.glob("*.json")):
        say(
            text(
                "The ledger is damaged or missing, and is being rebuilt. See {folder}",
                folder=folder.set_aside,
            )
        )
    _rebuild(folder, damaged=suspect or not sound)


def snapshot(folder: Folder, label: str = "") -> None:
    """Copy the ledger, which may be in use, and thin the older copies. Raises `Damaged` if it is unsound."""
    folder.snapshots.mkdir(exist_ok=True)
    partial = folder.snapshots / f"partial-{uuid.uuid4().hex}"
    try:
        with closing(connect(folder.ledger)) as ledger, closing(connect(partial, "rwc")) as copy:
            if not _pragma(ledger, "user_version"):  # locked, this raises; `backup` would wait forever
                raise Damaged("the ledger is empty")
            _pragma(ledger, "wal_checkpoint")  # damage to the log would drop ended games without a sign
            ledger.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            # Or damage would be copied until it had pushed out every sound snapshot.
            if _pragma(copy, "quick_check") != "ok" or not _rows_are_intact(copy, set(TABLES) - {"cards"}):
                raise Damaged("the ledger fails its check")
        # Numbered, because a clock can step back.
        number = max((int(path.name[:8]) for path in _snapshots(folder)), default=0) + 1
        partial.replace(folder.snapshots / f"{number:08}-{label or time.strftime('%Y-%m-%d')}.sqlite3")
    finally:
        partial.unlink(missing_ok=True)
    # The newest two stay, and the last of each earlier day.
    paths = _snapshots(folder)
    last_of_day = {path.name[9:]: path for path in reversed(paths)}.values()
    kept = sorted({*paths[:2], *last_of_day}, reverse=True)[:MOST_SNAPSHOTS]
    for path in paths[1:]:
        if path not in kept or time.time() - path.stat().st_mtime > SNAPSHOT_DAYS * 86400:
            path.unlink()


def _snapshots(folder: Folder) -> list[Path]:
    """Newest first."""
    return sorted(folder.snapshots.glob("[0-9]" * 8 + "-*.sqlite3"), reverse=True)


def _examine(path: Path) -> tuple[int, bool, bool]:
    """A ledger's version, whether it is sound, and whether its tables are today's. It is left as it is."""
    version = 0
    if not path.exists():
        return version, False, False
    try:
        with closing(connect(path, "ro")) as db:
            version = _pragma(db, "user_version")
            sound = 1 <= version <= VERSION and _pragma(db, "integrity_check") == "ok"
            sound = sound and _rows_are_intact(db, TABLES)
            tables = {row[0] for row in db.execute("SELECT sql FROM sqlite_master")}
        with path.open("rb") as file:  # no check of SQLite's notices a header that forbids writing
            journal = file.read(20)[18:]
        current = version == VERSION and tables >= set(SCHEMA) and journal == _WAL
        return version, sound and journal in (_WAL, _ROLLBACK), current
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise  # the disk's fault or another program's, not the file's
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    return version, False, False


def _rows_are_intact(db: sqlite3.Connection, tables: Iterable[str]) -> bool:
    if _pragma(db, "user_version") == 1:  # it had no checksums
        return True
    return all(is_intact(row) for table in tables for row in db.execute(f"SELECT * FROM {table}"))


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _rebuild(folder: Folder, damaged: bool) -> None:
    new = folder.path / "scratch" / "new.sqlite3"
    new.parent.mkdir()
    files = [path for ending in ("", "-wal") if (path := Path(f"{folder.ledger}{ending}")).exists()]
    with closing(connect(new, "rwc")) as db:
        db.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA user_version = {VERSION}; BEGIN; {';'.join(SCHEMA)}"
        )
        rebuilt = _Rebuilt(db, folder)
        whole = folder.ledger in files and rebuilt.add_ledger(files, links=True)
        for path in _snapshots(folder):  # the newest that is sound is enough
            whole = whole or rebuilt.add_ledger([path], links=False)
        rebuilt.add_browsers(matches=damaged)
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
        self.people: dict[str, People] = {}
        self.revisions: dict[tuple[str, str], int] = {}  # of each scoreboard's matches
        self.moved: dict[str, str | None] = {}  # every scoreboard whose table is known
        self.unreadable: dict[tuple[str, str], str] = {}
        self.notices: dict[str, list[Notice]] = defaultdict(list)
        self.whole = True

    def add_ledger(self, files: list[Path], links: bool) -> bool:
        """Add what can be read of a ledger and its log. Returns whether that was all of it."""
        with tempfile.TemporaryDirectory(dir=self.folder.path / "scratch") as scratch:
            path, *_ = [Path(shutil.copy(each, scratch)) for each in files]
            self.whole = True
            with (
                contextlib.suppress(sqlite3.DatabaseError, UnicodeDecodeError),
                closing(connect(path)) as old,
            ):
                old.execute("PRAGMA writable_schema = ON")  # which also opens a file that is cut short
                if old.execute("SELECT 1 FROM sqlite_master WHERE name = 'boards'").fetchone():
                    self._add_format_1(old, links)
                else:
                    self._add_format_2(old, links)
                return self.whole and _pragma(old, "integrity_check") == "ok"
        return False

    def add_browsers(self, matches: bool) -> None:
        """From `app.storage.user`: the names that format 1 remembered there, and the matches in play."""
        for path in self.folder.browsers.glob("storage-user-*.json"):
            scoreboard = path.stem.removeprefix("storage-user-")
            with contextlib.suppress(ValueError, TypeError, AttributeError, KeyError, Unreadable, Refused):
                stored = {} if self.moved.get(scoreboard) else json.loads(path.read_bytes())
                for settings in (
                    json.loads(text) for key, text in stored.items() if key.startswith("settings-")
                ):
                    people = self._people(scoreboard)
                    for name in filter(None, map(clean_name, settings.get("recent_names", ()))):
                        people = people if people.named(name) else people.including(people.newcomer(name))
                    self.people[scoreboard] = people
                match = decode(stored["match"])
                if matches and match.revision > self.revisions.get((scoreboard, match.id), -1):
                    self._add_match(scoreboard, Copy(match))

    def finish(self, tell: bool) -> None:
        for (scoreboard, match_id), body in self.unreadable.items():
            if (scoreboard, match_id) not in self.revisions:
                self.folder.put_aside(body)
                self.notices[scoreboard].append(Notice("set_aside", describe(body)))
        for scoreboard in {*self.people, *self.moved, *self.notices}:
            history = StoredHistory(self.db, scoreboard)
            history.put_people(self._people(scoreboard))
            history.put_notices([Notice("recovered")] * tell + self.notices[scoreboard])

    def _add_format_2(self, old: sqlite3.Connection, links: bool) -> None:
        for row in self._intact(old, "people"):
            people = self._people(row[1])
            if all(person.id != row[2] for person in people.entries):
                self.people[row[1]] = people.including(Person(*row[2:]))
        for row in self._intact(old, "scoreboards"):
            if row[1] not in self.moved:
                self.moved[row[1]] = row[5]
                put(self.db, "scoreboards", row[1:])
        for row in self._rows(old, "matches"):
            self._add_body(str(row[1]), str(row[2]), str(row[-1]), row[8], intact=is_intact(row))
        for row in self._intact(old, "notices"):
            self.notices[row[1]].append(Notice(*row[2:]))
        put(self.db, "links", *(row[1:] for row in self._intact(old, "links") if links))

    def _add_format_1(self, old: sqlite3.Connection, links: bool) -> None:
        for scoreboard, match_id, code, active, guests, moved_to in self._rows(old, "boards"):
            with contextlib.suppress(ValueError, TypeError):
                if scoreboard not in self.moved:
                    sharing = code and Sharing(code, datetime.fromisoformat(active), json.loads(guests))
                    StoredHistory(self.db, scoreboard).put_table(match_id, sharing, moved_to)
                    self.moved[scoreboard] = moved_to
        for as_guest in (False, True):  # a guest's own seat is matched against the people at home
            for row in self._rows(old, "matches"):
                if (row[7] is not None) == as_guest:
                    self._add_body(str(row[0]), str(row[1]), str(row[8]), row[7])
        put(self.db, "links", *(row[:] for row in self._rows(old, "links") if links))

    def _add_body(
        self, scoreboard: str, match_id: str, body: str, own_seat: int | None, intact: bool = True
    ) -> None:
        if (scoreboard, match_id) in self.revisions or self.moved.get(scoreboard):
            return
        with contextlib.suppress(Unreadable, UnicodeEncodeError):
            if intact:
                self._add_match(scoreboard, Copy(decode(body), own_seat))
                return
        self.whole = False
        self.unreadable.setdefault((scoreboard.encode(errors="replace").decode(), match_id), body)

    def _add_match(self, scoreboard: str, copy: Copy) -> None:
        people, match = self._people(scoreboard).seating(*copy)
        StoredHistory(self.db, scoreboard).put(copy._replace(match=match))
        self.people[scoreboard], self.revisions[scoreboard, match.id] = people, match.revision

    def _people(self, scoreboard: str) -> People:
        return self.people.get(scoreboard) or People(derived_id(scoreboard))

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
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                self.whole, misses = False, misses + 1
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # no such table
                    return
            else:
                misses = 0
                yield from rows
