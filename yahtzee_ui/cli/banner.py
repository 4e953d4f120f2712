"""Telling the console where the scoreboard is."""

import io
import os
import sys

import segno

from ..store.folder import Folder
from ..text.system import can_print, text
from ..ui.server.site import Site

WHITE, BLACK = 231, 16  # These are of a terminal's 256 colours, of which themes change only the first 16.


def greet(site: Site, folder: Folder, invitation: str | None) -> None:
    phones = site.phone_urls()
    urls = ("  " + text("or") + "  ").join(phones) or text("not reachable (no network, or a loopback --host)")
    print(text("Yahtzee scoreboard"))
    print("  " + text("On this computer: {url}", url=site.local_url))
    print("  " + text("On a phone:       {url}", url=urls))
    if phones and not site.invite_only:
        print_qr_code(phones[0])
        print("  " + text("A new phone gets a scoreboard of its own at this address."))
        print("  " + text("To play together, choose “Connect a phone or TV” in the menu."))
    print("  " + text("Scores are kept in {folder}", folder=folder.path))
    if sys.stdout.isatty():  # A service's log has no window to keep open.
        print("  " + text("Keep this window open while you play. Ctrl-C stops it."))
    if invitation:
        print_invitation(site, invitation)


def print_link(site: Site, path: str) -> None:
    """Print the link at each of the site's addresses, and the likeliest one as a QR code."""
    urls = [base + path for base in dict.fromkeys([*site.phone_urls(), site.own_url])]
    print("\n".join(f"  {url}" for url in urls))
    print_qr_code(urls[0])


def print_invitation(site: Site, code: str) -> None:
    print(text("This link starts a new scoreboard, and works once. Whoever accepts it runs that scoreboard."))
    print_link(site, f"/invite/{code}")


def print_qr_code(url: str) -> None:
    """Print a QR code in its own white and black, since a light terminal would show a negative."""
    code, drawn = segno.make(url, micro=False), io.StringIO()
    if can_print("▀"):
        code.terminal(drawn, compact=True, border=2)
        lines = [f"\033[38;5;{WHITE};48;5;{BLACK}m{line}" for line in drawn.getvalue().splitlines()]
    else:
        rows = code.matrix_iter(border=2)
        lines = ["".join(f"\033[48;5;{BLACK if dark else WHITE}m  " for dark in row) for row in rows]
    if sys.platform == "win32":
        os.system("")  # Running any command makes the older console understand colours.
    print("".join(f"{line}\033[0m\n" for line in lines), end="")
