"""A phone without a browser: it loads a page, then speaks Socket.IO as NiceGUI and the app's script do."""

import asyncio
import contextlib
import json
import re
import time
import uuid

import aiohttp

REST = 4  # seconds of silence before a ping, as in the script
PATIENCE = 20  # seconds, after which a tap counts as lost


class Simulated:
    def __init__(self, url):
        self.url = url
        # As in a browser, the WebSocket gets a connection of its own.
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(force_close=True), cookie_jar=aiohttp.CookieJar(unsafe=True)
        )
        self.tasks = []
        self.socket = None
        self.news = asyncio.Event()

    async def open(self, path="/"):
        await self.hang_up()
        async with self.http.get(self.url + path) as response:
            response.raise_for_status()
            page = await response.text()
        self.elements = json.loads(re.search(r"String\.raw`(.*?)`\)", page, re.DOTALL)[1])
        self.client = re.search(r"'client_id': '([^']+)'", page)[1]
        self.next_message = self.count = 0
        self.answers = self.find("done")  # the floor has none, and takes plain events
        self.sent_on = False
        query = {"EIO": 4, "transport": "websocket", "client_id": self.client, "implicit_handshake": "true"}
        query |= {"tab_id": str(uuid.uuid4()), "document_id": str(uuid.uuid4()), "next_message_id": 0}
        self.socket = await self.http.ws_connect(f"{self.url}/_nicegui_ws/socket.io/", params=query)
        await self.socket.receive()
        await self.socket.send_str("40")
        await self.socket.receive()
        self.tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._acknowledge())]
        if self.answers:
            await self._send("0", "report", 540, False, False)
            await self.wait(self._answered)
            self.tasks.append(asyncio.create_task(self._keep_pinging()))
        return self

    async def start(self, query):
        await self.open(f"/new?{query}")
        await self.tap("action", "accept")
        return await self.open()

    async def hang_up(self):
        for task in self.tasks:
            task.cancel()
        if self.socket:
            await self.socket.close()
            with contextlib.suppress(aiohttp.ClientError):
                (await self.http.post(f"{self.url}/left/{self.client}")).close()
            self.socket = None

    async def close(self):
        await self.hang_up()
        await self.http.close()

    def find(self, name, value=None):
        """The id of the element with this hook."""
        hook = f"data-{name}"
        for number, element in self.elements.items():
            found = element["props"].get(hook) if "props" in element else None
            if found is not None and (value is None or str(found) == str(value)):
                return number
        return None

    def with_text(self, text):
        return next((number for number, each in self.elements.items() if each.get("text") == text), None)

    def read(self, name, value=None, attribute=None):
        number = self.find(name, value)
        return number and self.elements[number]["props"].get(f"data-{attribute or name}")

    async def click(self, number):
        await self._send(number, "click", {"stamp": self.read("stamp")})

    async def tap(self, name, value, until=None):
        """Returns the seconds until the server has dealt with it, or else until `until` changes."""
        number = self.find(name, value)
        before, start = until and until(), time.perf_counter()
        await self.click(number)
        await self.wait((lambda: until() != before) if until else self._answered)
        return time.perf_counter() - start

    async def choose(self, text):
        await self.click(self.with_text(text))
        await self.wait(self._answered)

    async def upload(self, path, data):
        await self.open(path)
        (url,) = [each["props"]["url"] for each in self.elements.values() if "url" in each.get("props", ())]
        form = aiohttp.FormData()
        form.add_field("file", memoryview(data), filename="ours")
        (await self.http.post(self.url + url, data=form)).raise_for_status()

    async def step(self, step):
        """One tap of a turn: a face or a box."""
        return await self.tap("key" if step.isdigit() else "box", step)

    async def wait(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.news.clear()
                await self.news.wait()

    def _answered(self):
        answers = self.elements.get(self.answers)  # a page that sends its phone on is cleared
        return not answers or answers["props"]["data-done"] == self.count

    async def _send(self, number, kind, *args):
        listener = next(event for event in self.elements[number]["events"] if event["type"] == kind)
        event = {
            "id": int(number),
            "listener_id": listener["listener_id"],
            "args": list(map(json.dumps, args)),
        }
        if not self.answers:
            return await self._emit("event", event)
        self.count += 1
        tap = ["tap", self.count, event | {"client_id": self.client}, True]
        return await self.socket.send_str("42" + json.dumps(tap))

    async def _emit(self, name, data):
        await self.socket.send_str("42" + json.dumps([name, data | {"client_id": self.client}]))

    async def _keep_pinging(self):
        while True:
            await asyncio.sleep(self.heard + REST - time.monotonic())
            if time.monotonic() >= self.heard + REST - 0.001:
                self.heard = time.monotonic()
                await self.socket.send_str('421["alive"]')

    async def _acknowledge(self):
        while True:
            await asyncio.sleep(3)
            await self._emit("ack", {"next_message_id": self.next_message})

    async def _listen(self):
        async for message in self.socket:
            if message.data == "2":
                await self.socket.send_str("3")
            elif message.data.startswith("42"):
                self._receive(*json.loads(message.data[2:]))

    def _receive(self, kind, data):
        self.next_message, self.heard = data.pop("_id") + 1, time.monotonic()
        if kind == "update":
            self.elements = {number: each for number, each in (self.elements | data).items() if each}
        elif kind == "open" or "go(0)" in data.get("code", ""):
            self.sent_on = True
        self.news.set()


@contextlib.asynccontextmanager
async def simulated(url):
    phone = Simulated(url)
    try:
        yield await phone.open()
    finally:
        await phone.close()


def steps_of(turns):
    return [step for turn in turns for step in (*turn[:5], turn[6:])]
