"""`yahtzee-ui recover`: a link that gives a browser the running of a scoreboard."""

import contextlib
import sqlite3
import sys
from dataclasses import replace
from functools import partial

from filelock import Timeout

from ..store import links, recovery
from ..store.database import Stored, connect, transaction
from ..store.folder import Folder
from ..store.format import Newer
from ..text import Text
from ..text.system import system_text
from ..ui.site import Site
from ..views.summary import overview_lines
from .address import Flags, last_site
from .banner import print_qr_code


def recover(folder: Folder, number: int | None, flags: Flags) -> None:
    text = system_text()
    nothing = text("There are no scoreboards in {folder}.", folder=folder.path)
    try:
        if not folder.ledger.exists() and not folder.snapshots.exists():
            sys.exit(nothing)
        with contextlib.suppress(Timeout), folder.claim():  # a running server has done this already
            recovery.prepare(folder, partial(print, file=sys.stderr))  # scripts read the list
        with contextlib.closing(connect(folder.ledger)) as db:
            scoreboards = _list(text, db)
        if not scoreboards:
            sys.exit(nothing)
        if number is None:
            number = _ask(text, len(scoreboards))
        if number is None:
            print("\n" + text("Run `yahtzee-ui recover NUMBER` for a link to one of them."))
            return
        if not 1 <= number <= len(scoreboards):
            sys.exit(text("Choose a number from 1 to {n}.", n=len(scoreboards)))
        with contextlib.closing(connect(folder.ledger)) as db, transaction(db):
            token = links.make(Stored(db, scoreboards[number - 1]))
        folder.accept_secret()
    except Newer:
        sys.exit(
            text(
                "The scores in {folder} were saved by a newer release. Update yahtzee-ui.", folder=folder.path
            )
        )
    except (sqlite3.Error, OSError) as error:
        sys.exit(text("Cannot use the ledger in {folder} ({cause}).", folder=folder.path, cause=error))
    site = replace(last_site(folder) or Site(), **flags)
    urls = [f"{base}/link/{token}" for base in dict.fromkeys([*site.phone_urls(), site.local_url])]
    print()
    print(text("With the server running, open this within {n} minutes. It works once.", n=links.MINUTES))
    print("\n".join(f"  {url}" for url in urls))
    print_qr_code(urls[0])


def _list(text: Text, db: sqlite3.Connection) -> list[str]:
    """Print every scoreboard with a locked box in it, the last played first, and return their ids."""
    query = "SELECT scoreboard FROM matches WHERE begun = 1 GROUP BY 1 ORDER BY max(played) DESC"
    rows = db.execute(query).fetchall()
    for number, (scoreboard,) in enumerate(rows, 1):
        overview = links.overview_of(Stored(db, scoreboard))
        since, names, last = overview_lines(text, overview)
        played = overview.last.played.astimezone() if overview.last else None
        # The first line is as it was released, in English, for scripts that read it.
        print(f"{number:3}  last played {played:%Y-%m-%d %H:%M}  matches: {overview.matches}  {names}")
        print(f"     {since}\n     {last}")
    return [row[0] for row in rows]


def _ask(text: Text, count: int) -> int | None:
    if count == 1:
        return 1
    try:
        answer = input(text("Which one (1-{n})?", n=count) + " ").strip()
    except EOFError:
        return None
    return int(answer) if answer.isdecimal() else 0
