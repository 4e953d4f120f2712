"""What NiceGUI's `user` fixture runs: the real app, on the test's own data folder."""

from nicegui import app

from tests.pages.conftest import current
from yahtzee_ui.scoreboard import Ledger, Scoreboards
from yahtzee_ui.ui.app import serve
from yahtzee_ui.ui.site import Site

scoreboards = Scoreboards(Ledger(current["folder"]))
app.on_shutdown(scoreboards.close)
current["server"] = serve(scoreboards, Site("127.0.0.1"), "secret")
