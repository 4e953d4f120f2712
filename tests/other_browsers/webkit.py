"""Safari's engine, as WebKitGTK's MiniBrowser on a virtual screen, through plain WebDriver."""

import json
import shutil
import socket
import tempfile
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.other_browsers.processes import PATIENCE, running, wait_for
from tests.server import free_port

MISSING = "WebKitWebDriver or Xvfb is not on the PATH. On Debian, install webkit2gtk-driver and xvfb."
# There is no graphics card and no desktop to look for.
BARE = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "GTK_A11Y": "none"}
# Otherwise the toolbar keeps the window wider than a phone.
NARROW = "button, entry, box { min-width: 0; margin: 0; padding: 0; border: 0; }"


def find():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@contextmanager
def launched(home):
    """Yields a way to open windows."""
    theme = home / ".config/gtk-3.0/gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text(NARROW)
    with screen(home) as display:
        yield lambda: Window(home, display)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Window:
    """A driver runs one browser, so each window has its own."""

    def __init__(self, home, display):
        with ExitStack() as stack:
            self.port, self.session = free_port(), "/session"
            command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={self.port}"]
            stack.enter_context(running(command, home, DISPLAY=display, **BARE))
            wait_for(lambda: listening(self.port), "WebKitWebDriver to start")
            self.session += "/" + self.ask("", capabilities={})["sessionId"]
            self.close = stack.pop_all().close

    def ask(self, path, **params):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST", self.session + path, json.dumps(params))
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value)
        return value

    def go(self, url):
        self.ask("/url", url=url)

    def evaluate(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self.ask("/actions", actions=actions)

    def resize(self, width, height):
        more = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.ask("/window/rect", width=width + more[0], height=height + more[1])


@contextmanager
def screen(home):
    with tempfile.TemporaryFile() as note:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
        with running(command, home, output=note):
            wait_for(lambda: note.tell(), "Xvfb to start")
            note.seek(0)
            yield f":{int(note.read())}"
