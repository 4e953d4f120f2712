"""Running the server, until Ctrl-C or a service manager stops it."""

import gc
import os
import signal
import sys
from threading import Timer

from nicegui import app

from ..scoreboard import Registry
from ..store.folder import Folder
from ..ui.app.routes import serve
from ..ui.server.site import Site
from .banner import greet
from .browser import open_in_browser


def run_server(
    registry: Registry, folder: Folder, site: Site, secret: str, open_browser: bool, invitation: str | None
) -> None:
    # A garbage collection stops every match. So the young are collected in small lots, and the old seldom.
    gc.freeze()
    gc.set_threshold(300, 0, 1500)
    sys.setswitchinterval(0.001)  # A worker thread keeps a tap waiting for at most this long at a time.
    app.on_startup(lambda: greet(site, folder, invitation))
    if open_browser:  # It opens at any invitation, since the front page would then turn it away.
        url = f"{site.own_url}/invite/{invitation}" if invitation else site.own_url
        app.on_startup(lambda: Timer(0.3, open_in_browser, [url]).start())  # By then it is listening.
    os.environ.pop("WEB_CONCURRENCY", None)  # Hosting services set it, but the app must be one process.
    _stop_as_on_ctrl_c()
    try:
        serve(registry, site, secret)
    finally:
        registry.close()


def _stop_as_on_ctrl_c() -> None:
    """Stop cleanly, with a last snapshot, when a service manager asks or the terminal is closed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises it again once it has stopped
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` ignores it.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
