"""What NiceGUI's `user` fixture runs: the real app, on the test's own data folder."""

from nicegui import app

from tests.pages.conftest import current
from yahtzee_ui.store.ledger import Ledger
from yahtzee_ui.ui.app import serve
from yahtzee_ui.ui.site import Site

ledger = Ledger(current["folder"])
app.on_shutdown(ledger.close)
current["server"] = serve(ledger, Site("127.0.0.1"), "secret")
