"""Telling the console where the scoreboard is."""

import sys

import segno

from ..store.database import Folder
from ..text.system import can_print, system_text
from ..ui.site import Site


def greet(site: Site, folder: Folder) -> None:
    text, phones = system_text(), site.phone_urls()
    urls = ("  " + text("or") + "  ").join(phones) or text("not reachable (no network, or a loopback --host)")
    print(text("Yahtzee scoreboard"))
    print("  " + text("On this computer: {url}", url=site.local_url))
    print("  " + text("On a phone:       {url}", url=urls))
    if phones:
        print_qr_code(phones[0])
    print("  " + text("Scores are kept in {folder}", folder=folder.path))
    print("  " + text("Keep this window open while you play. Ctrl-C stops it."))


def print_qr_code(url: str) -> None:
    segno.make(url, micro=False).terminal(out=sys.stdout, compact=can_print("▀"), border=2)
