"""The ledger, as a command uses it. A server may have it open, so a command makes only short commits."""

import contextlib
import sqlite3
import sys
from collections.abc import Iterator
from functools import partial

from filelock import Timeout

from ..store import recovery
from ..store.database import connect
from ..store.folder import Folder
from ..store.format import Newer
from ..text.system import system_text


def no_scoreboards(folder: Folder) -> str:
    return system_text()("There are no scoreboards in {folder}.", folder=folder.path)


def need_ledger(folder: Folder) -> None:
    if not folder.ledger.exists() and not folder.snapshots.exists():
        sys.exit(no_scoreboards(folder))


@contextlib.contextmanager
def opened(folder: Folder, alone: bool = False) -> Iterator[sqlite3.Connection]:
    """Ends the program with a message if the ledger cannot be used. `alone` keeps a server out meanwhile."""
    text = system_text()
    try:
        with contextlib.ExitStack() as held:
            try:
                lock = folder.claim()
            except Timeout:  # a running server has prepared it already
                if alone:
                    sys.exit(text("Stop the server that is using {folder} first.", folder=folder.path))
            else:
                held.callback(lock.release)
                folder.secret()  # made after the ledger, it would count as lost
                recovery.prepare(folder, partial(print, file=sys.stderr))  # scripts read the output
                if not alone:
                    held.close()
            yield held.enter_context(contextlib.closing(connect(folder.ledger)))
    except Newer:
        sys.exit(
            text(
                "The scores in {folder} were saved by a newer release. Update yahtzee-ui.", folder=folder.path
            )
        )
    except (sqlite3.Error, OSError) as error:
        sys.exit(text("Cannot use the ledger in {folder} ({cause}).", folder=folder.path, cause=error))
