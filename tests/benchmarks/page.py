"""What one browser sees: the time from a tap to its paint, and the bytes of a first visit."""

from contextlib import contextmanager
from itertools import product
from random import Random
from statistics import median

from playwright.sync_api import expect

from tests.benchmarks.servers import running
from tests.browser import chromium
from tests.browser.phone import Phone
from tests.browser.proxy import Proxy
from tests.browser.tour import CROWD
from tests.notation import GOOD_GAME

ROUNDS, TAPS = 10, 10
FLOOR = ["[data-key]", "[data-key]", "data-taps"]
# What shows before the server answers: the keys before, the tap with what it changes, and the way back.
UNCONFIRMED = {
    "face": ("", ['[data-key="1"]', "[data-die]", "data-echo"], "Backspace"),
    "previews": ("3335", ['[data-key="5"]', "[data-box=chance]", "data-echo"], "Backspace"),
    "picker": ("", ["[data-box=fours]", ".tray-area", None], "Escape"),
}

# A message posted from an animation frame arrives once that frame has been painted.
TAP_TO_PAINT = """([tapped, watched, attribute]) => new Promise((resolve) => {
    const marks = [];
    const mark = () => marks.push(performance.now() - start);
    const answered = (kind) => kind === "update" && !marks.length && mark();
    const observer = new MutationObserver(() => {
        mark();
        observer.disconnect();
        socket.offAny(answered);
        requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => mark() && resolve(marks);
            channel.port2.postMessage(0);
        });
    });
    const changes = attribute ? { attributeFilter: [attribute] } : { childList: true };
    observer.observe(document.querySelector(watched), changes);
    socket.prependAny(answered);
    const start = performance.now();
    document.querySelector(tapped).click();
})"""


def paint():
    _unconfirmed("previews", "picker")
    print("Until the server has confirmed the previews, on loopback:")
    with running() as app, running("floor.py") as bare, chromium.launched() as browser:
        for size in [(390, 664), (1280, 720)]:
            phones = {
                "floor": Phone(browser, bare.url, size).open(),
                "solo": Phone(browser, app.url, size).open(),
                "8 players, coach on": _crowded(Phone(browser, app.url, size)),
            }
            times = _times(phones)
            floor, solo, crowded = (median(painted for *_, painted in times[name]) for name in phones)
            print(f"{size}: solo {solo / floor:.2f}x the floor; 8 players {crowded / solo:.2f}x solo")
            for name, taps in times.items():
                print(f"  {name}: {_profile(taps)}")
            for phone in phones.values():
                phone.context.close()


def _key(face):
    return f'[data-key="{face}"]'


def _profile(taps):
    parts = [(painted, answer, changed - answer, painted - changed) for answer, changed, painted in taps]
    medians = map(median, zip(*parts, strict=True))
    return "{:.1f} ms; answer {:.1f}, Vue {:.1f}, frame {:.1f}".format(*medians)


def _crowded(phone):
    phone.start(CROWD).switch_coach()
    phone.play(*[GOOD_GAME[0]] * 8)
    expect(phone.find(".chip small").first).to_contain_text("→", timeout=60_000)
    return phone


def _times(phones):
    """The pages take turns, so that a busy moment hits them alike. Only one is throttled at a time."""
    random, times = Random(1), {name: [] for name in phones}
    for name, phone in phones.items():
        if name != "floor":
            phone.page.keyboard.type("3335")
    for _ in range(ROUNDS):
        for name, phone in phones.items():
            with _throttled(phone):
                times[name] += [_time(phone.page, name == "floor", random) for _ in range(TAPS)]
    return times


@contextmanager
def _throttled(phone):
    cpu = phone.context.new_cdp_session(phone.page)
    cpu.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield
    cpu.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _time(page, bare, random):
    page.wait_for_timeout(100 + random.random() * 17)  # anywhere within a frame
    if bare:
        return page.evaluate(TAP_TO_PAINT, FLOOR)
    watched = ["[data-box=chance]", "data-state"]
    taken = page.evaluate(TAP_TO_PAINT, [_key(random.randint(1, 6)), *watched])
    page.evaluate(TAP_TO_PAINT, [_key("back"), *watched])
    return taken


def echo():
    _unconfirmed("face")


def _unconfirmed(*kinds):
    """From a tap to its echo, at each round trip, against the floor's tap on loopback."""
    with (
        running() as app,
        running("floor.py") as bare,
        Proxy(app.port) as link,
        chromium.launched() as browser,
    ):
        floor, random = Phone(browser, bare.url).open(), Random(1)
        for kind, trip in product(kinds, (0, 100, 400)):
            keys, tap, back = UNCONFIRMED[kind]
            link.delay = lambda: 0
            phone, floors, times = Phone(browser, link.url if trip else app.url).open(), [], []
            phone.key(keys)
            link.delay = lambda trip=trip: trip / 2000
            for _ in range(ROUNDS // 2):
                with _throttled(floor):
                    floors += [_time(floor.page, True, random)[-1] for _ in range(TAPS)]
                with _throttled(phone):
                    for _ in range(TAPS):
                        phone.answered().page.wait_for_timeout(100 + random.random() * 17)
                        times.append(phone.page.evaluate(TAP_TO_PAINT, tap)[-1])
                        phone.answered().page.keyboard.press(back)
            phone.context.close()
            taken, base = median(times), median(floors)
            print(f"{kind} at {trip} ms: {taken:.1f} ms, {taken / base:.2f}x the floor's {base:.1f} ms")


def cold_load():
    with running() as app, running("floor.py") as bare, chromium.launched() as browser:
        floor, ours = (_bytes(Phone(browser, server.url)) for server in (bare, app))
    print(f"floor {floor / 1000:.0f} kB; app {ours / 1000:.0f} kB, {ours / floor:.2f}x; no outside request")


def _bytes(phone):
    sizes, addresses = [], []
    network = phone.context.new_cdp_session(phone.page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    network.send("Network.enable")
    phone.open().page.wait_for_timeout(1000)
    assert all(address.startswith((phone.url, "data:")) for address in addresses)
    return sum(sizes)
