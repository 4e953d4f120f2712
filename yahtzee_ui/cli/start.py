"""Starting the server: check what can go wrong, then serve. A second start leads to the first."""

import contextlib
import gc
import os
import signal
import sys
import time
from dataclasses import replace
from threading import Timer
from typing import TYPE_CHECKING

from filelock import BaseFileLock, Timeout

from ..rules import Refused
from ..store import housekeeping
from ..store.folder import Folder
from ..text.system import system_text
from ..ui.site import Site
from .address import Flags, last_site, note_site
from .banner import greet
from .browser import open_in_browser
from .ledger import failures_explained
from .ports import check_port, is_listening, on_a_free_port
from .window import keep_on_screen

if TYPE_CHECKING:
    from ..scoreboard import Registry

SECONDS_TO_START = 60  # how long a second start waits for the first


def start(folder: Folder, flags: Flags, open_browser: bool) -> None:
    with contextlib.ExitStack() as held:
        with failures_explained(folder):
            lock_or_site = _claim_or_find(folder, flags) if open_browser else folder.claim()
            if isinstance(lock_or_site, Site):
                _open_running(lock_or_site)
                return
            held.callback(lock_or_site.release)
            site = _choose_site(flags)
            note_site(folder, site)  # before the slow steps, so that a second start waits at the right port
            secret = folder.secret()
            os.environ["NICEGUI_STORAGE_PATH"] = str(folder.browsers)  # NiceGUI reads it on import
            from ..scoreboard import Ledger, Registry

            registry = Registry(Ledger(folder, print))
            _warn_of_a_new_secret(folder)
            invitation = registry.saving.write(housekeeping.first_invitation) if site.invite_only else None
        _serve(registry, folder, site, secret, open_browser, invitation)


def _claim_or_find(folder: Folder, flags: Flags) -> BaseFileLock | Site:
    """The folder, or else the site of the server that has it, which may still be starting or stopping."""
    deadline = time.monotonic() + SECONDS_TO_START
    while True:
        try:
            return folder.claim()
        except Timeout:
            site = last_site(folder)
            if site and is_listening(site):
                if replace(site, **flags) != site:  # the flags ask for a server that this is not
                    raise
                return site
            if time.monotonic() > deadline:
                raise
        time.sleep(0.2)


def _open_running(site: Site) -> None:
    text = system_text()
    print(text("The scoreboard is already running at {url}", url=site.own_url))
    if not open_in_browser(site.own_url):
        keep_on_screen()


def _warn_of_a_new_secret(folder: Folder) -> None:
    if folder.secret_has_changed():
        text = system_text()
        print(
            text(
                "The file “secret” in {folder} was lost or has changed, so browsers are not recognised and "
                "their scoreboards look empty. No score is lost. "
                "Put the file back, or run `yahtzee-ui recover`.",
                folder=folder.path,
            )
        )


def _choose_site(flags: Flags) -> Site:
    site = Site(**flags)
    if "port" not in flags and not site.public_url:  # a proxy would not follow to another port
        site = on_a_free_port(site)
    check_port(site)
    return site


def _serve(
    registry: "Registry", folder: Folder, site: Site, secret: str, open_browser: bool, invitation: str | None
) -> None:
    from nicegui import app

    from ..ui.app import serve

    # A full collection stops every table. These make it shorter and rarer.
    gc.freeze()
    gc.set_threshold(10_000, 5, 10)
    sys.setswitchinterval(0.001)  # how long a worker thread can keep a tap waiting, each time that they swap
    app.on_startup(lambda: greet(site, folder, invitation))
    if open_browser:  # at the invitation, if the front page would turn this browser away
        url = f"{site.own_url}/invite/{invitation}" if invitation else site.own_url
        app.on_startup(lambda: Timer(0.3, open_in_browser, [url]).start())  # once it is listening
    _stop_as_on_ctrl_c()
    try:
        serve(registry, site, secret)
    finally:
        if cause := registry.close():
            text = system_text()
            print(text("The latest turns are not in the ledger, and may be lost."))
            print(text.refusal(Refused(cause)))
            keep_on_screen()


def _stop_as_on_ctrl_c() -> None:
    """So that a service manager, or closing the terminal, also leaves time for the last save and snapshot."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises it again once it has stopped
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under `nohup`
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
