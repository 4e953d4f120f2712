"""Ordered steps from each older format to the next. Nothing else knows an older format."""

import sqlite3

from ..database import pragma, transaction
from ..folder import Folder
from .browsers import convert_browsers
from .format_3 import keep_each_match_once
from .formats_1_and_2 import add_people, add_tables

__all__ = ["convert_browsers", "migrate"]

STEPS = [add_people, add_tables, keep_each_match_once]  # The first starts from format 1.


def migrate(db: sqlite3.Connection, folder: Folder) -> None:
    """Bring a sound ledger to today's format. After a kill it goes on with the step that was cut short."""
    if not pragma(db, "auto_vacuum"):  # Format 1 kept the space of what was deleted.
        db.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
    while (version := pragma(db, "user_version")) <= len(STEPS):
        with transaction(db):
            STEPS[version - 1](db, folder)
            db.execute(f"PRAGMA user_version = {version + 1}")
