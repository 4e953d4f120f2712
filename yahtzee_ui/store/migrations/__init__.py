"""Ordered steps from each older format to the next. Nothing else knows an older format."""

import sqlite3

from ..folder import Folder


def migrate(db: sqlite3.Connection, folder: Folder) -> None:
    """Bring a sound ledger to today's format."""


def convert_browsers(db: sqlite3.Connection, folder: Folder) -> None:
    """Bring the browsers' storage files to today's format."""
