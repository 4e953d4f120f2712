"""`invite`, `scoreboards`, `remove` and `backup`."""

import sqlite3
import sys

from ..store import housekeeping, scoreboards
from ..store.database import ScoreboardRows, transaction
from ..store.folder import Folder
from ..store.overview import overview_of
from ..text.system import system_text
from ..views.summary import overview_lines
from .address import Flags, site_for_links
from .banner import print_invitation
from .ledger import need_ledger, no_scoreboards, opened, warn_of_a_new_secret


def invite(folder: Folder, flags: Flags) -> None:
    text = system_text()
    with opened(folder) as db, transaction(db):
        code = housekeeping.invite(db)
    print_invitation(site_for_links(folder, flags), code)
    print("  " + text("Scores are kept in {folder}", folder=folder.path))


def list_scoreboards(folder: Folder) -> None:
    need_ledger(folder)
    with opened(folder) as db:
        print("\n".join(map(_described, housekeeping.in_use(db))) or no_scoreboards(folder))


def remove(folder: Folder, wanted: str, is_sure: bool) -> None:
    text = system_text()
    need_ledger(folder)
    with opened(folder, alone=True) as db:
        stored = next((each for each in housekeeping.in_use(db) if _id_of(each) == wanted.upper()), None)
        if not stored:
            sys.exit(text("No scoreboard has the id {id}. `yahtzee-ui scoreboards` lists them.", id=wanted))
        print(_described(stored))
        if not is_sure and not _agrees(text("Remove it, with all its games? Type y to do so:")):
            sys.exit(text("Nothing was removed."))
        housekeeping.remove(folder, stored)
    print(text("The scoreboard was removed."))


def back_up(folder: Folder, copy: Folder) -> None:
    """The ledger is copied as it is, so that a backup before an upgrade still suits the older release."""
    text = system_text()
    need_ledger(folder)
    try:
        housekeeping.back_up(folder, copy)
    except FileExistsError:
        sys.exit(text("{folder} is not empty. Name a new folder for the backup.", folder=copy.path))
    except (sqlite3.OperationalError, OSError) as error:
        sys.exit(text("Cannot write a backup to {folder} ({cause}).", folder=copy.path, cause=error))
    except sqlite3.Error:
        sys.exit(text("The ledger is damaged. Start the app, which rebuilds it, and then make the backup."))
    warn_of_a_new_secret(copy)
    print(text("The backup is in {folder}. It works as --data-dir.", folder=copy.path))


def _id_of(stored: ScoreboardRows) -> str:
    """It begins with the mark that pages show, and tells nothing of any cookie."""
    return scoreboards.people(stored).owner_id[:8].upper()


def _described(stored: ScoreboardRows) -> str:
    text, overview = system_text(), overview_of(stored)
    devices = sum(member.is_in for member in scoreboards.members(stored))
    # The first line is in English, for scripts that read it.
    first = f"{_id_of(stored)}  devices: {devices}  matches: {overview.matches}  {overview.name}".rstrip()
    return "\n          ".join(filter(None, [first, *overview_lines(text, overview)]))


def _agrees(question: str) -> bool:
    try:
        return input(question + " ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
