"""`yahtzee-ui recover`: a link that gives a browser the running of a scoreboard."""

import sqlite3
import sys

from ..store import links
from ..store.database import ScoreboardRows, transaction
from ..store.folder import Folder
from ..store.overview import overview_of
from ..text import Text
from ..text.system import system_text
from ..views.summary import overview_lines
from .address import Flags, site_for_links
from .banner import print_link
from .ledger import need_ledger, no_scoreboards, opened


def recover(folder: Folder, number: int | None, flags: Flags) -> None:
    text = system_text()
    need_ledger(folder)
    with opened(folder) as db:
        if not (scoreboards := _list(text, db)):
            sys.exit(no_scoreboards(folder))
        if number is None:
            number = _ask(text, len(scoreboards))
        if number is None:
            print("\n" + text("Run `yahtzee-ui recover NUMBER` for a link to one of them."))
            return
        if not 1 <= number <= len(scoreboards):
            sys.exit(text("Choose a number from 1 to {n}.", n=len(scoreboards)))
        with transaction(db):
            token = links.make(ScoreboardRows(db, scoreboards[number - 1]))
        folder.accept_secret()
    print()
    print(text("With the server running, open this within {n} minutes. It works once.", n=links.MINUTES))
    print_link(site_for_links(folder, flags), f"/link/{token}")


def _list(text: Text, db: sqlite3.Connection) -> list[str]:
    """Print every scoreboard with a locked box in it, the last played first, and return their ids."""
    query = "SELECT scoreboard FROM matches WHERE begun = 1 GROUP BY 1 ORDER BY max(played) DESC"
    rows = db.execute(query).fetchall()
    for number, (scoreboard,) in enumerate(rows, 1):
        overview = overview_of(ScoreboardRows(db, scoreboard))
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
