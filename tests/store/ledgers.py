"""Data folders to damage, and looking at what is left of them."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

from tests.notation import finished
from yahtzee_ui.store import entries, scoreboards
from yahtzee_ui.store import matches as stored_matches
from yahtzee_ui.store.database import ScoreboardRows, connect, transaction
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.store.recovery import prepare

SAMPLES = Path(__file__).parent / "samples"


def many(count):
    random = Random(1)
    kinds = [finished(random, names=names, length=1) for names in (["Ann"], ["Ann", "Bob"])]
    return [replace(kinds[n % 2], id=f"{n:032x}") for n in range(count)]


@contextmanager
def opened(folder, scoreboard="home"):
    with closing(connect(folder.ledger)) as db:
        yield ScoreboardRows(db, scoreboard)


def add(folder, matches):
    prepare(folder, print)
    with opened(folder) as stored, transaction(stored.db):
        keep(stored, *matches)
        stored.put("scoreboards", scoreboards.Details())


def keep(stored, *matches):
    """Returns the people that it then has."""
    people = scoreboards.people(stored)
    for match in matches:
        people, seated = people.seating(match)
        stored_matches.put(stored, seated)
    scoreboards.put_people(stored, people)
    return people


def unpack(name, path):
    """A sample folder as its release left it."""
    folder = Folder(path)
    shutil.copytree(SAMPLES / name / "browsers", folder.browsers)
    with closing(sqlite3.connect(folder.ledger)) as db:
        db.executescript((SAMPLES / name / "ledger.sql").read_text("utf-8"))
    (path / "secret").write_text("secret")
    return folder


def games_in(folder):
    with opened(folder) as stored:
        return {match.id: match.games for match, *_ in entries.get_all(stored, entries.ids(stored))}


def games_of(matches):
    return {match.id: match.games for match in matches}


def sql(folder, statement):
    with closing(sqlite3.connect(folder.ledger)) as db, db:
        return db.execute(statement).fetchall()


def page_of(folder, table):
    """Where a table's first page begins, once everything is in the ledger's own file."""
    sql(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
    return (sql(folder, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")[0][0] - 1) * 4096


def flip(folder, at, bit=0):
    with folder.ledger.open("r+b") as file:
        file.seek(at)
        (byte,) = file.read(1)
        file.seek(at)
        file.write(bytes([byte ^ 1 << bit]))


def cut(folder, count):
    folder.ledger.write_bytes(folder.ledger.read_bytes()[:-count])


def zero(folder):
    with folder.ledger.open("r+b") as file:
        file.write(bytes(folder.ledger.stat().st_size))


LOSSES = {
    "deleted": lambda folder: folder.ledger.unlink(),
    "emptied": lambda folder: folder.ledger.write_bytes(b""),
    "zeroed": zero,
}


def set_aside(folder):
    return [path.read_bytes() for path in folder.set_aside.rglob("*") if path.is_file()]
