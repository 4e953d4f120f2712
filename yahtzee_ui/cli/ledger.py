"""The ledger, as a command uses it. A server may have it open, so a command makes only short commits."""

import contextlib
import sqlite3
import sys
from collections.abc import Iterator
from functools import partial

from filelock import Timeout

from ..rules import Refused
from ..store import recovery
from ..store.database import connect, transaction
from ..store.folder import Folder
from ..store.format import Newer
from ..text.system import text


def no_scoreboards(folder: Folder) -> str:
    return text("There are no scoreboards in {folder}.", folder=folder.path)


def need_ledger(folder: Folder) -> None:
    if not folder.holds_scores():
        sys.exit(no_scoreboards(folder))


def warn_of_a_new_secret(folder: Folder) -> None:
    if folder.secret_has_changed():
        print(
            text(
                "The file “secret” in {folder} was lost or has changed, so browsers are not recognised and "
                "their scoreboards look empty. No score is lost. "
                "Put the file back, or run `yahtzee-ui recover`.",
                folder=folder.path,
            )
        )


@contextlib.contextmanager
def failures_explained(folder: Folder) -> Iterator[None]:
    """End the program with a message if the folder cannot be used."""
    try:
        yield
    except Newer:
        sys.exit(
            text(
                "The scores in {folder} were saved by a newer release, and are untouched. "
                "Update yahtzee-ui, or choose another --data-dir.",
                folder=folder.path,
            )
        )
    except Timeout:
        sys.exit(
            text(
                "Another yahtzee-ui is already using {folder}. Stop it, or choose another --data-dir.",
                folder=folder.path,
            )
        )
    except (OSError, sqlite3.Error, Refused) as error:
        sys.exit(
            text(
                "Cannot write to the data folder {folder} ({cause}). Choose another with --data-dir.",
                folder=folder.path,
                cause=getattr(error, "strerror", None) or error,
            )
        )


@contextlib.contextmanager
def writing(folder: Folder, db: sqlite3.Connection) -> Iterator[None]:
    """Run a transaction that is safe beside a running server."""
    with folder.writing(), transaction(db):
        yield


@contextlib.contextmanager
def opened(folder: Folder, alone: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the ledger, or end the program with a message. With `alone`, no server may run meanwhile."""
    need_ledger(folder)
    with failures_explained(folder), contextlib.ExitStack() as held:
        try:
            lock = folder.claim()
        except Timeout:  # A server is running, and has prepared the ledger already.
            if alone:
                sys.exit(text("Stop the server that is using {folder} first.", folder=folder.path))
        else:
            held.callback(lock.release)
            folder.secret()  # This comes first, since a ledger without a secret means that it was lost.
            recovery.prepare(folder, partial(print, file=sys.stderr))  # scripts read the output
            if not alone:
                held.close()
        yield held.enter_context(contextlib.closing(connect(folder.ledger)))
