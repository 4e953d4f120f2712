"""Starting the server: check what can go wrong, then say where it is."""

import contextlib
import errno
import gc
import json
import os
import socket
import sqlite3
import sys
from dataclasses import asdict

import segno
from filelock import Timeout

from ..rules import Refused
from ..store.database import Folder
from ..store.recovery import Newer
from ..text import LANGUAGES
from ..ui.site import Site


def start(folder: Folder, site: Site, open_browser: bool) -> None:
    try:
        lock = folder.claim()
        _check_port(site)
        secret = folder.secret()
        os.environ["NICEGUI_STORAGE_PATH"] = str(folder.browsers)  # NiceGUI reads it on import
        from ..scoreboard import Ledger, Scoreboards

        scoreboards = Scoreboards(Ledger(folder, print))
    except Newer:
        sys.exit(
            f"The scores in {folder.path} were saved by a newer release, and are untouched. "
            "Update yahtzee-ui, or choose another --data-dir."
        )
    except Timeout:
        sys.exit(f"Another yahtzee-ui is already using {folder.path}. Stop it, or choose another --data-dir.")
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        sys.exit(f"Cannot write to the data folder {folder.path} ({cause}). Choose another with --data-dir.")
    with contextlib.suppress(OSError):
        folder.address.write_text(json.dumps(asdict(site)), "utf-8")

    from nicegui import app

    from ..ui.app import serve

    # A full collection stops every table. These make it shorter and rarer.
    gc.freeze()
    gc.set_threshold(10_000, 5, 10)
    sys.setswitchinterval(0.001)  # how long a worker thread can keep a tap waiting, each time that they swap
    app.on_startup(lambda: _greet(site, folder))
    try:
        serve(scoreboards, site, secret, open_browser)
    finally:
        if cause := scoreboards.close():
            print("The latest turns are not in the ledger, and may be lost.")
            print(LANGUAGES["en"].refusal(Refused(cause)))
        lock.release()


def print_qr_code(url: str) -> None:
    has_half_blocks = bool("▀".encode(sys.stdout.encoding, errors="ignore"))
    segno.make(url, micro=False).terminal(out=sys.stdout, compact=has_half_blocks, border=2)


def _check_port(site: Site) -> None:
    """It binds but does not listen, or whoever waits for the port would take this for the server."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in site.host else socket.AF_INET) as probe:
            # Outside Windows, the last run's closed connections would count as a use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind((site.host, site.port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {site.port} is already in use. Choose another with --port.")
        sys.exit(f"Cannot listen on {site.host}, port {site.port}: {error.strerror}.")


def _greet(site: Site, folder: Folder) -> None:
    phones = site.phone_urls()
    print(f"Yahtzee scoreboard\n  On this computer: {site.local_url}")
    print(
        f"  On a phone:       {'  or  '.join(phones) or 'not reachable (no network, or a loopback --host)'}"
    )
    if phones:
        print_qr_code(phones[0])
    print(f"  Scores are kept in {folder.path}")
    print("  Ctrl-C stops it.")
