"""Starting the server. A second start on the same data folder opens the first one's page."""

import contextlib
import os
import time
from dataclasses import replace

from filelock import BaseFileLock, Timeout

from ..store import housekeeping
from ..store.folder import Folder
from ..text.system import text
from ..ui.server.site import Site
from .address import Flags, last_site, note_site
from .browser import open_in_browser
from .ledger import failures_explained, warn_of_a_new_secret
from .ports import check_port, is_listening, on_a_free_port
from .window import keep_on_screen

SECONDS_TO_START = 60  # how long a second start waits for the first


def start(folder: Folder, flags: Flags, open_browser: bool) -> None:
    with contextlib.ExitStack() as held:
        with failures_explained(folder):
            is_new = not folder.holds_scores()
            lock_or_site = _claim_or_find(folder, flags) if open_browser else folder.claim()
            if isinstance(lock_or_site, Site):
                _open_running(lock_or_site)
                return
            held.callback(lock_or_site.release)
            site = _choose_site(flags)
            note_site(folder, site)  # This comes early, so that a second start waits at the right port.
            secret = folder.secret()
            os.environ["NICEGUI_STORAGE_PATH"] = str(folder.browsers)  # NiceGUI reads it on import
            from ..scoreboard import Ledger, Registry
            from .server import run_server

            if is_new:
                print(text("{folder} is a new data folder, so there are no scores yet.", folder=folder.path))
            registry = Registry(Ledger(folder, print))
            warn_of_a_new_secret(folder)
            invitation = registry.ledger.write(housekeeping.first_invitation) if site.invite_only else None
        run_server(registry, folder, site, secret, open_browser, invitation)


def _claim_or_find(folder: Folder, flags: Flags) -> BaseFileLock | Site:
    """Lock the folder, or else return the site of the server that has it, once that is listening."""
    deadline = time.monotonic() + SECONDS_TO_START
    while True:
        try:
            return folder.claim()
        except Timeout:
            site = last_site(folder)
            if site and is_listening(site):
                if replace(site, **flags) != site:  # The flags ask for other settings than it runs with.
                    raise
                return site
            if time.monotonic() > deadline:
                raise
        time.sleep(0.2)


def _open_running(site: Site) -> None:
    print(text("The scoreboard is already running at {url}", url=site.own_url))
    if not open_in_browser(site.own_url):
        keep_on_screen()


def _choose_site(flags: Flags) -> Site:
    site = Site(**flags)
    if "port" not in flags and not site.public_url:  # a proxy would not follow to another port
        site = on_a_free_port(site)
    check_port(site)
    return site
