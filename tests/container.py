"""`.ci/container` runs this with the image that it has built, and a scratch folder.

Two browsers play a shared game through Caddy over TLS. The container is replaced twice on the way: on the
same volume, as in an upgrade, and on a backup. Everything listens on loopback.
"""

import contextlib
import json
import os
import re
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import psutil
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.notation import GOOD_GAME
from tests.server import ROOT, free_port
from yahtzee_ui.ui.server.guards import MOST_WRONG_GUESSES

USER = 10001
# So that Caddy contacts nobody, and leaves this computer's certificates alone.
LOCAL = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n"


def buildah(*arguments):
    return subprocess.run(["buildah", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def volume(path):
    path.mkdir()
    os.chown(path, USER, USER)
    return path


class Host:
    """What the Compose file starts, by hand."""

    def __init__(self, image, scratch):
        self.image, self.scratch = image, scratch
        self.port, self.url = free_port(), f"https://localhost:{free_port()}"
        self.log, self.backups = scratch / "log.txt", volume(scratch / "backups")
        self.config = json.loads(buildah("inspect", "--type", "image", image))["Docker"]["config"]

    @contextlib.contextmanager
    def _running(self, command, **options):
        with self.log.open("a") as log:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait(60)

    def caddy(self):
        config = (ROOT / "deploy/caddy/Caddyfile").read_text().replace("{\n", "{\n" + LOCAL, 1)
        file = self.scratch / "Caddyfile"
        file.write_text(
            config.replace("reverse_proxy app:8080", f"tls internal\nreverse_proxy 127.0.0.1:{self.port}")
        )
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.scratch))
        variables = os.environ | homes | {"DOMAIN": self.url}
        return self._running(["caddy", "run", "--config", file], env=variables)

    @contextlib.contextmanager
    def container(self, data):
        name = buildah("from", "--pull-never", self.image).strip()
        settings = {"HOST": "127.0.0.1", "PORT": self.port, "PUBLIC_URL": self.url}
        variables = [f"--env=YAHTZEE_{key}={value}" for key, value in settings.items()]
        self.run = ["run", *variables, f"-v={data}:/data", f"-v={self.backups}:/backups", name, "--"]
        with self._running(["buildah", *self.run, *self.config["Entrypoint"]]) as outer:
            self._wait_until_healthy()
            app = next(each for each in outer.children(recursive=True) if "yahtzee-ui" in each.name())
            assert app.uids().real == USER
            buildah(*self.run, *self.config["Healthcheck"]["Test"][1:])
            try:
                yield
            finally:
                app.terminate()  # as `docker stop` does
                assert outer.wait(60) == 0
        buildah("rm", name)

    def get(self, path, visitor="127.0.0.1"):
        """Through Caddy, whose certificate is checked against its own authority."""
        tls = ssl.create_default_context(cafile=self.scratch / "caddy/pki/authorities/local/root.crt")
        with httpx2.Client(transport=httpx2.HTTPTransport(verify=tls, local_address=visitor)) as client:
            return client.get(self.url + path, timeout=30)

    def _wait_until_healthy(self):
        for _ in range(120):
            with contextlib.suppress(OSError, httpx2.TransportError):
                if self.get("/health").is_success:
                    return
            time.sleep(0.5)
        raise TimeoutError(self.log.read_text())


def play(phones, turns):
    for turn in turns:
        for name, phone in phones.items():
            expect(phone.page.locator("body:not([data-connection=dead]) .play")).to_be_visible(timeout=60_000)
            phone.ready().shows(player=name)
            phone.play(turn)


def try_out(host, new_browser):
    data = volume(host.scratch / "data")
    ann, bob = Phone(new_browser(), host.url, service_workers="allow"), Phone(new_browser(), host.url)
    phones = {"Ann": ann, "Bob": bob}
    with host.container(data):
        assert ann.page.goto(host.url).status == 403
        (invitation,) = re.findall(rf"{host.url}(/invite/\S+)", host.log.read_text())
        ann.open(invitation).action("accept").click()
        ann.page.locator(".play").wait_for()
        ann.ready().start("Ann,Bob", games=1).menu("share")
        table = ann.value("table-url").removeprefix(host.url)
        ann.cancel()
        bob.sit(table, 1)
        assert bob.page.evaluate("fetch('/history').then((answer) => answer.status)") == 403
        play(phones, GOOD_GAME[:4])
        assert ann.page.evaluate("socket.io.engine.transport.name") == "websocket"
        print("Invited, shared and played over TLS. A stranger and a guest were kept out.")
        for code in range(MOST_WRONG_GUESSES):
            host.get(f"/table/{code}", "127.0.0.2")
        assert [host.get("/table/A", each).status_code for each in ("127.0.0.2", "127.0.0.3")] == [429, 404]
        print("One visitor's wrong guesses did not count against another.")

    ann.page.reload()
    expect(ann.alert).to_contain_text("The server cannot be reached")
    with host.container(data):
        play(phones, GOOD_GAME[4:8])
        buildah(*host.run, "yahtzee-ui", "backup", "/backups/tonight")
        print("Played on in a new container, and took a backup while it ran.")

    with host.container(host.backups / "tonight"):
        play(phones, GOOD_GAME[8:])
        for phone in phones.values():
            expect(phone.dialog).to_contain_text("313")
        assert ann.page.evaluate("fetch('/history/games.csv').then((file) => file.text())").count("313") == 2
        print("Finished the game from the backup.")

    log = host.log.read_text()
    assert "Traceback" not in log and table not in log and log.count("/invite/") == 1, log
    assert not ann.errors and not bob.errors


if __name__ == "__main__":
    host = Host(sys.argv[1], Path(sys.argv[2]))
    flags = [*chromium.QUIET, "--ignore-certificate-errors"]  # Caddy's authority is not installed
    with host.caddy(), sync_playwright() as playwright:
        try_out(host, lambda: playwright.chromium.launch(executable_path=chromium.find(), args=flags))
