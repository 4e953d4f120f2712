"""The commands that look after a data folder: `invite`, `recover`, `scoreboards`, `remove` and `backup`."""

import sqlite3
import sys
import time

from ..store import housekeeping, links, scoreboards
from ..store.database import ScoreboardRows
from ..store.folder import Folder
from ..store.overview import id_of, overview_of
from ..text.system import system_text, text
from ..views.summary import overview_lines
from .address import Flags, site_for_links
from .banner import print_invitation, print_link
from .ledger import need_ledger, no_scoreboards, opened, warn_of_a_new_secret, writing

RECOVER_MINUTES = 10


def invite(folder: Folder, flags: Flags) -> None:
    with opened(folder) as db, writing(folder, db):
        code = housekeeping.invite(db)
    print_invitation(site_for_links(folder, flags), code)
    print("  " + text("Scores are kept in {folder}", folder=folder.path))


def recover(folder: Folder, wanted: str | None, flags: Flags) -> None:
    with opened(folder) as db:
        played = [each for each in housekeeping.in_use(db) if overview_of(each).matches]
        if not (wanted or played):
            sys.exit(no_scoreboards(folder))
        if not wanted and len(played) > 1:
            print("\n".join(map(_described, played)))
            print("\n" + text("Run `yahtzee-ui recover ID` for a link to one of them."))
            return
        stored = _with_id(db, wanted) if wanted else played[0]
        print(_described(stored))
        with writing(folder, db):
            code = links.add(stored, "runner", expires=time.time() + RECOVER_MINUTES * 60)
        folder.accept_secret()
    print()
    print(text("With the server running, open this within {n} minutes. It works once.", n=RECOVER_MINUTES))
    print_link(site_for_links(folder, flags), f"/link/{code}")


def list_scoreboards(folder: Folder) -> None:
    with opened(folder) as db:
        print("\n".join(map(_described, housekeeping.in_use(db))) or no_scoreboards(folder))


def remove(folder: Folder, wanted: str, is_sure: bool) -> None:
    with opened(folder, alone=True) as db:
        stored = _with_id(db, wanted)
        print(_described(stored))
        if not is_sure and not _agrees(text("Remove it, with all its games? Type y to do so:")):
            sys.exit(text("Nothing was removed."))
        housekeeping.remove(folder, stored)
    print(text("The scoreboard was removed."))


def back_up(folder: Folder, copy: Folder) -> None:
    """Copy the ledger unchanged, so that a backup before an upgrade still suits the older release."""
    need_ledger(folder)
    try:
        housekeeping.back_up(folder, copy)
    except FileExistsError:
        sys.exit(text("{folder} is not empty. Name a new folder for the backup.", folder=copy.path))
    except (sqlite3.OperationalError, OSError) as error:
        sys.exit(text("Cannot write a backup to {folder} ({cause}).", folder=copy.path, cause=error))
    except sqlite3.Error:
        sys.exit(text("The ledger is damaged. Start the app first, and then make the backup."))
    warn_of_a_new_secret(copy)
    print(text("The backup is in {folder}. It works as --data-dir.", folder=copy.path))


def _with_id(db: sqlite3.Connection, wanted: str) -> ScoreboardRows:
    for stored in housekeeping.in_use(db):
        if id_of(stored.scoreboard) == wanted.lstrip("#").upper():
            return stored
    sys.exit(text("No scoreboard has the id {id}. `yahtzee-ui scoreboards` lists them.", id=wanted))


def _described(stored: ScoreboardRows) -> str:
    overview = overview_of(stored)
    devices = sum(member.is_in for member in scoreboards.members(stored))
    # The first line is in English, for scripts that read it.
    first = f"{overview.id}  devices: {devices}  matches: {overview.matches}  {overview.name}".rstrip()
    is_used = devices or overview.matches
    lines = overview_lines(system_text(), overview) if is_used else [text("An unused invitation")]
    return "\n          ".join(filter(None, [first, *lines]))


def _agrees(question: str) -> bool:
    try:
        return input(question + " ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
