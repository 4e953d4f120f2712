"""Firefox, through the WebDriver BiDi server that is built into it. Debian has no geckodriver."""

import itertools
import json
import shutil
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.other_browsers.processes import PATIENCE, running, wait_for

MISSING = "Firefox is not on the PATH. On Debian, install firefox-esr."
QUIET = {
    "network.dns.disabled": True,  # whatever the rest miss finds no host
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def find():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def launched(home):
    """Yields a way to open windows."""
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in QUIET.items()]
    (home / "user.js").write_text("\n".join(lines))
    command = [find(), "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"]
    with running(command, home, MOZ_CRASHREPORTER_DISABLE="1"):
        note = home / "WebDriverBiDiServer.json"
        wait_for(lambda: note.exists() and "}" in note.read_text(), "Firefox to start")
        url = f"ws://127.0.0.1:{json.loads(note.read_text())['ws_port']}/session"
        with connect(url, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None) as socket:
            numbers = itertools.count()

            def ask(method, **params):
                number = next(numbers)
                socket.send(json.dumps({"id": number, "method": method, "params": params}))
                while (answer := json.loads(socket.recv(PATIENCE))).get("id") != number:
                    pass
                if answer["type"] == "error":
                    raise RuntimeError(answer["message"])
                return answer["result"]

            ask("session.new", capabilities={})
            yield lambda: Window(ask)


class Window:
    """With cookies of its own."""

    def __init__(self, ask):
        self.ask = ask
        self.user = ask("browser.createUserContext")["userContext"]
        self.context = ask("browsingContext.create", type="window", userContext=self.user)["context"]

    def go(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        answer = self.ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def perform(self, actions):
        self.ask("input.performActions", context=self.context, actions=actions)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.ask("browsingContext.setViewport", context=self.context, viewport=size)

    def close(self):
        self.ask("browser.removeUserContext", userContext=self.user)
