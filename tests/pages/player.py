"""NiceGUI's simulated user, finding things by the page hooks."""

import asyncio
from datetime import datetime
from unittest.mock import patch

from nicegui import background_tasks
from nicegui.testing import UserInteraction

from tests.notation import actions_of
from yahtzee_ui.scoreboard.open_match import OpenMatch

LOOPS = ("Outbox.loop", "Timer._run_in_loop", "refresh_loop")

current = {}  # the folder and the server of the test that is running


def _runs_for_good(task):
    name = task.get_name()
    return name.startswith(("outbox loop", "refresh bindings")) or task.get_coro().__qualname__ in LOOPS


def _shown_in(parent, found):
    """Fills `found`, since generators would double a tap's cost."""
    for slot in parent.slots.values():
        for element in slot.children:
            if not element.props.get("hidden"):
                found.append(element)
                _shown_in(element, found)
    return found


class Player:
    def __init__(self, user):
        self.user = user

    async def open(self, path="/", wide=False):
        await self.user.open(path)
        self.trigger(self.user.client.layout, "report", [540, wide, False])
        return self

    async def start(self, query):
        await self.open(f"/new?{query}")
        self.tap(action="accept")
        if self.all(tag="dialog") and self.dialog:  # Someone is playing at another table.
            self.tap(action="accept", within=self.dialog)
        return await self.settle()

    async def settle(self):
        """Let handlers finish and the browser follow where it was sent."""
        async with asyncio.timeout(60):
            await asyncio.sleep(0)
            while pending := [task for task in background_tasks.running_tasks if not _runs_for_good(task)]:
                await asyncio.wait(pending)
        self.trigger(self.user.client.layout, "report", [540, False, False])
        return self

    def stay(self):
        """Only note where the browser is sent from now on, since the simulated one cannot show a refusal."""
        self.sent_to = []
        self.user.navigate.to, self.user.navigate.reload = self.sent_to.append, lambda: None
        return self

    @property
    def address(self):
        return self.user.back_history[-1]

    def all(self, within=None, text=None, tag=None, **hooks):
        found = _shown_in(within or self.user.client.layout, [])
        for name, value in hooks.items():
            hook, value = f"data-{name}", str(value)
            found = [element for element in found if str(element.props.get(hook)) == value]
        if text is not None:
            found = [element for element in found if getattr(element, "text", None) == text]
        return found if tag is None else [element for element in found if element.tag == tag]

    def one(self, **wanted):
        (element,) = self.all(**wanted)
        return element

    def trigger(self, element, event, args):
        UserInteraction(self.user, {element}, None).trigger(event, args)

    def tap(self, text=None, stamp=None, **wanted):
        self.click(self.one(text=text, **wanted), stamp)

    def click(self, element, stamp=None):
        self.trigger(element, "click", {"stamp": self.stamp if stamp is None else stamp})

    def tap_labelled(self, start):
        (element,) = [
            each for each in self.with_prop("aria-label") if each.props["aria-label"].startswith(start)
        ]
        self.click(element)

    def choose(self, label, value):
        (element,) = [each for each in self.all(tag="select") if each.props["aria-label"] == label]
        self.trigger(element, "change", str(value))

    def type(self, value, index=0):
        self.trigger(self.all(tag="input")[index], "input", value)

    def key(self, faces):
        for face in faces:
            self.tap(key=face)

    def play(self, *turns):
        """Each turn is "33355 full_house". Drawing is most of a tap's cost, so it waits for the last face."""
        for turn in turns:
            faces, box = turn.split()
            keys, stamp = {str(key.props["data-key"]): key for key in self.with_prop("data-key")}, self.stamp
            with patch.object(OpenMatch, "show", lambda _: None):
                for face in faces[:-1]:
                    self.click(keys[face], stamp)
            self.key(faces[-1])
            self.lock(box)

    def play_through(self, first, *turns):
        """Taps the first and last turns. The server takes those between from the same device, undrawn."""
        *between, last = turns
        with patch.object(OpenMatch, "act", autospec=True, side_effect=OpenMatch.act) as act:
            self.play(first)
        open_match, device, _, now = act.call_args.args
        with patch.object(open_match, "listeners", []):
            for action in actions_of(*between):
                open_match.act(device, action, datetime.now(now.tzinfo))
        open_match.show()
        self.play(last)

    def lock(self, box):
        zero = self.box(box) == ("preview", 0)
        self.tap(box=box)
        if zero:
            self.tap(action="accept")

    def menu(self, text):
        self.tap(action="menu")
        self.tap(text, tag="button")

    def setting(self, text):
        self.menu("Settings")
        self.tap(text, tag="button")

    def coach(self, text):
        self.menu("Rules and coach")
        self.tap(text, tag="button")

    def score(self, *turns):
        """Box first: each turn is "fours 12"."""
        for turn in turns:
            box, points = turn.split()
            self.tap(box=box)
            self.tap(score=points)

    def box(self, key):
        props = self.one(box=key).props
        return props["data-state"], props["data-points"]

    def shows(self, name):
        return self.one(show=name).props["data-value"]

    def with_prop(self, name):
        return [element for element in self.all() if name in element.props]

    @property
    def stamp(self):
        return next((element.props["data-stamp"] for element in self.with_prop("data-stamp")), None)

    @property
    def dice(self):
        return "".join(str(self.one(die=place).props["data-face"] or "-") for place in range(5))

    @property
    def dialog(self):
        dialog = self.one(tag="dialog")
        return dialog if list(dialog) else None

    @property
    def alert(self):
        alerts = [each for each in self.with_prop("role") if "alert" in each.classes]
        return " ".join(filter(None, (each.text for each in alerts)))

    def words(self, within=None):
        return " | ".join(filter(None, (getattr(each, "text", "") for each in self.all(within))))

    def sent(self):
        """The text and attributes of every element, hidden ones too."""
        elements = self.user.client.elements.values()
        return str([(getattr(each, "text", ""), dict(each.props)) for each in elements])

    async def share(self):
        self.menu("Play in this match")
        path = "/table/" + self.shows("table-url").rsplit("/", 1)[1]
        self.tap(action="cancel")
        return path

    async def sit(self, path, seat):
        await self.open(path)
        self.tap(seat=seat)
        return await self.settle()
