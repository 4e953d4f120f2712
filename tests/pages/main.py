"""What NiceGUI's `user` fixture runs: the real app, on the test's own data folder."""

import gc

from nicegui import app

from tests.pages.conftest import current
from yahtzee_ui.scoreboard import Ledger, Registry
from yahtzee_ui.ui.app.routes import serve
from yahtzee_ui.ui.server.site import Site

# NiceGUI collects garbage before and after each test. What outlived the last one need not be looked at again.
gc.freeze()

registry = Registry(Ledger(current["folder"]))
app.on_shutdown(registry.close)
current["server"] = serve(registry, Site("127.0.0.1"), "secret")
