"""`yahtzee-ui recover`: a link to a scoreboard whose browser has lost its cookie."""

import json
import sqlite3
import sys
import time
from typing import Any

from ..store import links
from ..store.folder import Folder
from ..ui.site import Site
from .start import print_qr_code


def recover(folder: Folder, number: int | None, address: dict[str, Any]) -> None:
    try:
        boards = links.boards(folder) if folder.ledger.exists() else []
        if not boards:
            sys.exit(f"There are no scoreboards in {folder.path}.")
        for index, board in enumerate(boards, 1):
            names = ", ".join(name or "(no name)" for name in board.names)
            played = time.strftime("%Y-%m-%d %H:%M", time.localtime(board.played))
            print(f"{index:3}  last played {played}  matches: {board.matches}  {names}")
        if number is None:
            number = _ask(len(boards))
        if number is None:
            print("\nRun `yahtzee-ui recover NUMBER` for a link to one of them.")
            return
        if not 1 <= number <= len(boards):
            sys.exit(f"Choose a number from 1 to {len(boards)}.")
        token = links.make(folder, boards[number - 1].owner)
    except sqlite3.Error as error:
        sys.exit(f"Cannot use the ledger in {folder.path} ({error}).")
    site = _last_site(folder, address)
    urls = [f"{base}/link/{token}" for base in dict.fromkeys([*site.phone_urls(), site.local_url])]
    print(f"\nWith the server running, open this within {links.MINUTES} minutes. It works once.")
    print("\n".join(f"  {url}" for url in urls))
    print_qr_code(urls[0])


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
