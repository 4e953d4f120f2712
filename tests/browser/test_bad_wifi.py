import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.phone import taps_of
from tests.browser.proxy import Proxy
from tests.notation import GOOD_GAME

pytestmark = pytest.mark.slow

ON_WEBSOCKET = "socket.io.engine.transport.name === 'websocket'"
FACES_SHOWN = """() => [...document.querySelectorAll("[data-die]")]
    .map(({ dataset }) => (dataset.echo ?? dataset.face) || "-").join("")"""


@pytest.fixture
def link(common_server):
    with Proxy(common_server.port) as proxy:
        yield proxy


@pytest.fixture
def phone(new_phone, link):
    return new_phone(link.url).start("Ann,Bob")


def back_by_itself(phone):
    expect(phone.page.locator("body:not([data-connection=dead]) .play")).to_be_visible(timeout=60_000)
    return phone.ready()


def tap_blind(phone, selector):
    phone.page.evaluate("(selector) => document.querySelector(selector).click()", selector)


def locked(phone):
    """Each turn of the match in play, with its seat."""
    turns = json.loads(phone.download("/history/backup.json"))["in_play"]["games"][0]["turns"]
    return [(turn["seat"], f"{' '.join(turn['rolls'])} {turn['box']}") for turn in turns]


def worsen(link, random):
    trip, jitter, noise = random.uniform(0.1, 1.5), random.uniform(0, 0.3), Random(0)
    link.delay = lambda: trip / 2 + noise.uniform(0, jitter)


@pytest.mark.parametrize("seed", range(4))
def test_alone_on_any_link_what_is_locked_is_what_was_entered(phone, link, seed):
    random = Random(seed)
    turns = random.sample(GOOD_GAME, 4)
    worsen(link, random)
    for tap in taps_of(turns):
        tap_blind(phone, tap)
        phone.page.wait_for_timeout(random.uniform(0, 250))
        if random.random() < 0.08:
            link.drop()
    link.delay = lambda: 0
    back_by_itself(phone)
    assert locked(phone) == [(number % 2, turn) for number, turn in enumerate(turns)]


@pytest.mark.parametrize("seed", range(5))
def test_at_a_shared_table_a_turn_is_locked_as_entered_or_not_at_all_with_a_message(new_phone, link, seed):
    random, host = Random(seed), new_phone().start("Ann,Bob")
    ann = new_phone(link.url).sit(host.share(), 0)
    turns = random.sample(GOOD_GAME[:-1], 2)
    taps = taps_of(turns)
    meddles_at = random.randrange(len(taps)) if seed else None
    link.stall() if seed % 2 else worsen(link, random)
    for number, tap in enumerate(taps):
        tap_blind(ann, tap)
        if number == meddles_at:
            host.key("6")
        elif random.random() < 0.1:
            link.drop()
    link.resume()
    link.delay = lambda: 0
    back_by_itself(ann)
    # Her second turn never counts: it is not her turn by then.
    assert locked(host) in ([(0, turns[0])], [] if seed else None)
    expect(ann.find(".alert")).to_contain_text(re.compile("not counted|not your turn|all the dice"))


def test_a_tap_shows_at_once_and_a_slow_link_is_not_called_dead(phone, link):
    phone.page.wait_for_function(ON_WEBSOCKET)
    link.delay = lambda: 0.75
    shown = []
    for tap in [
        *taps_of(["33355 full_house"])[:5],
        '[data-die="4"]',
        '[data-key="3"]',
        "[data-box=threes]",
        '[data-key="6"]',
    ]:
        shown.append(
            phone.page.evaluate(f"(tap) => (document.querySelector(tap).click(), ({FACES_SHOWN})())", tap)
        )
    assert shown == ["3----", "33---", "333--", "3335-", "33355", "3335-", "33353", "33353", "6----"]
    expect(phone.find(".connection-warning")).to_contain_text("Slow connection")
    phone.answered().shows(player="Bob")
    assert (phone.faces(), phone.find("[data-taken], [data-echo]").count()) == ("6----", 0)
    link.delay = lambda: 0
    expect(phone.find(".connection-warning")).to_have_count(0)


def test_taps_on_a_dead_link_are_kept_and_sent_later(phone, link):
    link.stall()
    phone.key("33355")
    phone.box("full_house").click()
    expect(phone.box("full_house")).to_have_attribute("data-taken", "")
    expect(phone.alert).to_contain_text("No connection")
    link.resume()
    back_by_itself(phone).shows(player="Bob")
    assert locked(phone) == [(0, "33355 full_house")]


def test_a_lost_link_keeps_taps_for_five_minutes_and_then_says_that_it_cannot(new_phone):
    phone = new_phone().open()
    phone.play("33355 full_house")

    def key_while_away(face, seconds):
        phone.context.set_offline(True)
        phone.page.evaluate("socket.io.engine.close()")
        phone.page.evaluate("(ms) => { const { now } = Date; Date.now = () => now() + ms }", seconds * 1000)
        phone.key(face)

    key_while_away("6", 300)
    expect(phone.alert).to_contain_text("will be sent later")
    phone.context.set_offline(False)
    back_by_itself(phone).shows_dice("6----")

    key_while_away("5", 360)
    expect(phone.alert).to_contain_text("can no longer be kept")
    phone.context.set_offline(False)
    expect(phone.page.locator(".status .alert")).to_contain_text("may not have been counted", timeout=60_000)
    phone.ready().key("1")
    phone.shows_dice("61---")
    phone.shows(total=25)


def test_a_page_whose_calls_go_unanswered_keeps_dialling_and_is_not_reloaded(phone, link):
    """A browser has six connections to a server. And without a network, a reload ends on its error page."""
    phone.page.wait_for_function(ON_WEBSOCKET)
    link.intercept = lambda request: b""
    link.drop()
    phone.page.evaluate("""() => {
        window.failures = 0;
        socket.io.opts.requestTimeout /= 10;
        socket.io.timeout(200).reconnectionDelayMax(50).on("reconnect_error", () => failures++);
    }""")
    phone.key("6")
    phone.page.wait_for_function("failures > 8 && socket.io.timeout(8000) && true", timeout=60_000)
    link.intercept = lambda request: None
    back_by_itself(phone).shows_dice("6----")
    assert phone.page.evaluate("failures") > 8


def test_a_tap_that_arrives_after_its_turn_is_dropped(new_phone, link):
    host = new_phone().start("Ann,Bob")
    ann = new_phone(link.url).sit(host.share(), 0)
    ann.key("33355")
    ann.shows(roll=1)
    link.stall()
    ann.box("chance").click()
    host.lock("full_house")
    host.key("66666")
    link.resume()
    expect(ann.page.locator(".status .alert")).to_contain_text("not counted")
    host.shows(player="Bob", total=0, roll=1)


def test_a_proxy_that_never_answers_a_websocket_holds_nothing_up(new_phone, link):
    link.intercept = lambda request: b"" if b"transport=websocket" in request else None
    phone = new_phone(link.url).open().start("Ann,Bob")
    phone.play(*GOOD_GAME[:2])
    assert phone.page.evaluate("socket.io.engine.transport.name") == "polling"
    assert len(locked(phone)) == 2


def test_a_proxys_expired_login_is_shown(phone, link):
    login = b"HTTP/1.1 401 Unauthorized\r\nContent-Length: 7\r\nConnection: close\r\n\r\nSign in"
    link.intercept = lambda request: login
    link.drop()
    expect(phone.page.locator("body")).to_have_text("Sign in", timeout=60_000)
