"""A browser in a player's hand. It uses the page hooks wherever there is one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.benchmarks.simulated import Simulated, steps_of

expect.set_options(timeout=15_000)

TAP_ALL = """async ([selectors, gap]) => {
    for (const selector of selectors) {
        document.querySelector(selector).click();
        if (gap) await new Promise((resolve) => setTimeout(resolve, gap));
    }
}"""


def taps_of(turns):
    return [
        tap
        for turn in turns
        for tap in (*(f'[data-key="{face}"]' for face in turn[:5]), f"[data-box={turn[6:]}]")
    ]


def cookie_after(url, query, turns=()):
    """Start a match and play these turns on a new device without a browser, and return its cookie."""

    async def play():
        phone = Simulated(url)
        try:
            await phone.start(query)
            for step in steps_of(turns):
                await phone.step(step)
            return list(phone.http.cookie_jar)
        finally:
            await phone.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright's event loop runs in this one.
        (cookie,) = thread.submit(asyncio.run, play()).result()
    return {"name": cookie.key, "value": cookie.value, "url": url}


class Phone:
    def __init__(self, browser, url, size=(390, 664), locale="en-US", **options):
        self.url = url
        viewport = {"width": size[0], "height": size[1]}
        options.setdefault("service_workers", "block")  # starting one would slow every test
        self.context = browser.new_context(viewport=viewport, locale=locale, **options)
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self.ready()

    def ready(self):
        self.page.wait_for_function(
            "window.did_handshake && !window.scoreboard?.isHolding?.()"
            " && !document.querySelector('[data-view=either]')"
        )
        return self.answered()

    def start(self, players="", rules="yahtzee", games=3, dice="real", more="", played=()):
        """A new phone is handed the match with the `played` turns in it, and spared the set-up page."""
        query = f"players={players}&rules={rules}&games={games}&dice={dice}{more}"
        if not self.context.cookies():
            self.context.add_cookies([cookie_after(self.url, query, played)])
            return self.open()
        self.open(f"/new?{query}")
        self.action("accept").click()
        self.page.locator(".play, dialog[open]").wait_for()
        if self.dialog.is_visible():  # Someone is playing at another table.
            self.accept()
        self.page.locator(".play").wait_for()
        return self.ready().play_at_once(*played)

    def find(self, selector):
        return self.page.locator(f"{selector}:visible")

    def box(self, key):
        return self.find(f'[data-box="{key}"]')

    def die(self, place):
        return self.find(f'[data-die="{place}"]')

    def action(self, name):
        return self.find(f'[data-action="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def dialog(self):
        return self.page.locator("dialog[open]")

    @property
    def alert(self):
        return self.find("[role=alert]")

    def accept(self):
        self.dialog.locator("[data-action=accept]").click()

    def cancel(self):
        self.dialog.locator("[data-action=cancel]").click()
        expect(self.dialog).to_be_hidden()

    def menu(self, item=None):
        """An item by its hook, or by its icon, which is the same in both languages."""
        self.action("menu").click()
        expect(self.dialog).to_be_visible()
        if item:
            self.dialog.locator(f'[data-action="{item}"], .item.{item}').click()

    def settings(self, item=None):
        self.menu("settings")
        expect(self.dialog.locator(".switches")).to_be_visible()
        if item:
            self.dialog.locator(f".item.{item}").click()

    def switch_coach(self, mode=1):
        """0 is off, 1 advice, and 2 the quiet coach."""
        self.menu("book")
        self.find(".coach-modes .choice").nth(mode).click()
        expect(self.dialog).to_be_hidden()

    def switch_chances(self):
        self.menu("book")
        self.find(".switch").first.click()
        expect(self.dialog).to_be_hidden()

    def score(self, *turns):
        """Box first: each turn is "fours 12"."""
        for turn in turns:
            box, points = turn.split()
            self.box(box).click()
            self.find(f'[data-score="{points}"]').click()
            self.answered()

    def key(self, faces):
        for face in faces:
            self.find(f'[data-key="{face}"]').click()

    def play(self, *turns):
        """Each turn is "33355 full_house". It is typed, which is quicker than tapping."""
        for turn in turns:
            faces, box = turn.split()
            self.page.keyboard.type(faces)
            self.lock(box)

    def play_at_once(self, *turns, gap=0):
        """Taps keys and boxes without waiting for the screen. No turn may ask a question, as a 0 does."""
        self.page.evaluate(TAP_ALL, [taps_of(turns), gap])
        return self.answered()

    def lock(self, key):
        box = self.answered().box(key)
        expect(box).to_have_attribute("data-state", "preview")
        zero = box.get_attribute("data-points") == "0"
        box.click()
        if zero:
            self.accept()
        self.answered()

    def answered(self):
        self.page.wait_for_function("!document.body.hasAttribute('data-pending')", timeout=60_000)
        return self

    def unshielded(self):
        """Until a tap would no longer be the second half of a double one."""
        self.page.wait_for_function("getComputedStyle(document.body, '::after').content === 'none'")
        return self

    def value(self, name):
        return self.find(f'[data-show="{name}"]').get_attribute("data-value")

    def shows(self, **values):
        for name, value in values.items():
            hook = self.find(f'[data-show="{name.replace("_", "-")}"]')
            expect(hook).to_have_attribute("data-value", str(value))

    def faces(self):
        return "".join(self.die(place).get_attribute("data-face") or "-" for place in range(5))

    def shows_dice(self, faces):
        for place, face in enumerate(faces):
            expect(self.die(place)).to_have_attribute("data-face", face.strip("-"))

    def share(self):
        """The path of the table."""
        self.menu("share")
        path = self.path_in("table-url")
        self.cancel()
        return path

    def path_in(self, hook):
        """The path of the link that this hook shows."""
        return urlsplit(self.value(hook)).path

    def sit(self, path, seat):
        self.open(path).find(f'[data-seat="{seat}"]').click()
        self.page.locator(".play").wait_for()
        return self.ready()

    def restore(self, data):
        self.open("/history/data")
        file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
        self.page.locator("input[type=file]").set_input_files(file)

    def download(self, path):
        return self.context.request.get(self.url + path).body()
