"""A window of either browser in a player's hand. It taps with a real pointer, and knows only the hooks."""

import json
import time

from tests.other_browsers.processes import wait_for

DOUBLE_TAP = 0.4  # seconds: the page takes a quicker second tap for a slip
SHOWN = "(selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent)"
# The middle of an element, once nothing lies over it.
SPOT = f"""(selector) => {{
    const [target] = ({SHOWN})(selector);
    if (!target || target.disabled) return null;
    target.scrollIntoView({{ block: "nearest" }});
    const box = target.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return target.contains(document.elementFromPoint(x, y)) ? {{ x, y }} : null;
}}"""
VALUES = f"(selector, name) => ({SHOWN})(selector).map((each) => each.getAttribute(name))"
NOTE_ERRORS = """() => { window.errors = [];
    addEventListener("error", (event) => event.error && errors.push(event.message)); }"""


class Phone:
    def __init__(self, window, url):
        self.window, self.url = window, url
        self.calm_at = 0

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self.window.evaluate(f"JSON.stringify({call} ?? null)"))

    def resize(self, *size):
        self.window.resize(*size)
        wait_for(lambda: self.run("() => [innerWidth, innerHeight]"), size, lambda seen: seen == list(size))

    def open(self, path="/"):
        self.window.go(self.url + path)
        return self.ready()

    def ready(self):
        wait_for(lambda: self.run("() => window.did_handshake"), "the page to connect")
        self.run(NOTE_ERRORS)
        return self

    def errors(self):
        return self.run("() => window.errors ?? []")

    def follow(self, selector):
        """Taps something that leads to another page."""

        def arrived():
            try:
                return self.run("() => !window.left && window.did_handshake")
            except RuntimeError:  # asked between the two pages
                return False

        assert self.errors() == []
        self.run("() => window.left = true")
        self.tap(selector)
        wait_for(arrived, "the next page")
        return self.ready()

    def start(self, players="", more=""):
        return self.open(f"/new?players={players}&games=1{more}").follow("[data-action=accept]")

    def tap(self, selector):
        repeatable = selector.startswith(("[data-key", "[data-die"))
        if not repeatable:
            time.sleep(max(0, self.calm_at - time.monotonic()))
        spot = wait_for(lambda: self.run(SPOT, selector), selector)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "duration": 0, **spot}
        self.window.perform([{"type": "pointer", "id": "mouse", "actions": [move, *press]}])
        if not repeatable:
            self.calm_at = time.monotonic() + DOUBLE_TAP

    def key(self, faces):
        for face in faces:
            self.tap(f'[data-key="{face}"]')

    def play(self, *turns):
        """Each turn is "33355 full_house"."""
        for turn in turns:
            faces, box = turn.split()
            self.shows_dice("-" * len(faces))
            self.key(faces)
            self.shows_dice(faces)
            self.tap(f"[data-box={box}][data-state=preview]")

    def values(self, selector, name):
        return self.run(VALUES, selector, name)

    def has(self, selector, name, wanted):
        """Waits until the elements on the screen have these values."""
        what = f"{name} of {selector} to be {wanted}"
        wait_for(lambda: self.values(selector, name), what, lambda seen: seen == wanted)

    def sees(self, selector):
        wait_for(lambda: self.values(selector, "class"), selector)

    def shows(self, **values):
        for name, value in values.items():
            self.has(f"[data-show={name}]", "data-value", [str(value)])

    def shows_dice(self, faces):
        self.has("[data-die]", "data-face", [face.strip("-") for face in faces])

    def says(self, words):
        """In the dialog."""
        read = "() => document.querySelector('dialog[open]')?.innerText ?? ''"
        wait_for(lambda: self.run(read), words, lambda seen: words in seen)
