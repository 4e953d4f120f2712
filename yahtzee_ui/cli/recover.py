"""`yahtzee-ui recover`: a link to a scoreboard whose browser has lost its cookie."""

import contextlib
import json
import sqlite3
import sys
from typing import Any

from filelock import Timeout

from ..store import links, recovery
from ..store.database import Folder, connect, transaction
from ..store.history import StoredHistory
from ..text import LANGUAGES
from ..ui.site import Site
from ..views.summary import overview_lines
from .start import print_qr_code


def recover(folder: Folder, number: int | None, address: dict[str, Any]) -> None:
    try:
        if not folder.ledger.exists() and not folder.snapshots.exists():
            sys.exit(f"There are no scoreboards in {folder.path}.")
        with contextlib.suppress(Timeout), folder.claim():  # a running server has done this already
            recovery.prepare(folder, print)
        with contextlib.closing(connect(folder.ledger)) as db:
            scoreboards = _list(db)
        if not scoreboards:
            sys.exit(f"There are no scoreboards in {folder.path}.")
        if number is None:
            number = _ask(len(scoreboards))
        if number is None:
            print("\nRun `yahtzee-ui recover NUMBER` for a link to one of them.")
            return
        if not 1 <= number <= len(scoreboards):
            sys.exit(f"Choose a number from 1 to {len(scoreboards)}.")
        with contextlib.closing(connect(folder.ledger)) as db, transaction(db):
            token = links.make(db, scoreboards[number - 1])
    except recovery.Newer:
        sys.exit(f"The scores in {folder.path} were saved by a newer release. Update yahtzee-ui.")
    except (sqlite3.Error, OSError) as error:
        sys.exit(f"Cannot use the ledger in {folder.path} ({error}).")
    site = _last_site(folder, address)
    urls = [f"{base}/link/{token}" for base in dict.fromkeys([*site.phone_urls(), site.local_url])]
    print(f"\nWith the server running, open this within {links.MINUTES} minutes. It works once.")
    print("\n".join(f"  {url}" for url in urls))
    print_qr_code(urls[0])


def _list(db: sqlite3.Connection) -> list[str]:
    """Print every scoreboard with a locked box in it, the last played first, and return their ids."""
    query = "SELECT scoreboard FROM matches WHERE listed = 1 GROUP BY 1 ORDER BY max(played) DESC"
    rows = db.execute(query).fetchall()
    for number, (scoreboard,) in enumerate(rows, 1):
        overview = links.overview_of(StoredHistory(db, scoreboard))
        since, names, last = overview_lines(LANGUAGES["en"], overview)
        played = overview.last.played.astimezone() if overview.last else None
        # The first line is as it was released, for scripts that read it.
        print(f"{number:3}  last played {played:%Y-%m-%d %H:%M}  matches: {overview.matches}  {names}")
        print(f"     {since}\n     {last}")
    return [row[0] for row in rows]


def _ask(count: int) -> int | None:
    if count == 1:
        return 1
    try:
        answer = input(f"Which one (1-{count})? ").strip()
    except EOFError:
        return None
    return int(answer) if answer.isdecimal() else 0


def _last_site(folder: Folder, address: dict[str, Any]) -> Site:
    """Where the server was last started, unless flags say otherwise."""
    try:
        return Site(**json.loads(folder.address.read_text("utf-8")) | address)
    except (OSError, ValueError, TypeError):
        return Site(**address)
