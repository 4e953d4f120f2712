import os

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy

TEN_MINUTES = pytest.param(
    600,
    marks=pytest.mark.skipif(not os.environ.get("YAHTZEE_LONG"), reason="set YAHTZEE_LONG=1 to wait 10 min"),
)


@pytest.fixture
def link(common_server):
    with Proxy(common_server.port) as proxy:
        yield proxy


@pytest.fixture
def phone(new_phone, link):
    return new_phone(link.url).start("Ann,Bob")


def back_by_itself(phone):
    expect(phone.page.locator("body:not([data-stalled]) .play")).to_be_visible(timeout=30_000)
    return phone.ready()


# At 75 s the server has forgotten the page, which is all that sets ten minutes apart.
@pytest.mark.parametrize("seconds", [5, 75, TEN_MINUTES])
def test_a_lost_link_comes_back_to_the_same_card_and_dice(new_phone, link, common_server, seconds):
    stalled, offline = new_phone(link.url).open(), new_phone().open()
    addresses = []
    for phone in (stalled, offline):
        phone.play("33355 full_house")
        phone.key("66")
        phone.shows_dice("66---")
        phone.page.on("framenavigated", lambda frame: addresses.append(frame.url))
    link.stall()
    offline.context.set_offline(True)
    offline.page.evaluate("socket.io.engine.close()")
    stalled.page.wait_for_timeout(seconds * 1000)
    for phone in (stalled, offline):
        expect(phone.alert).to_contain_text("No connection")
    link.resume()
    offline.context.set_offline(False)
    for phone in (stalled, offline):
        back_by_itself(phone).key("1")
        phone.shows_dice("661--")
        phone.shows(total=25)
    assert all(address.startswith("http://127.0.0.1") for address in addresses)


def test_a_stall_shows_within_two_seconds_of_the_pages_clock_and_holds_taps(new_phone, link):
    phone = new_phone(link.url)
    phone.page.clock.install()
    phone.open().key("3")
    phone.shows_dice("3----")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 0.5)
    link.stall()
    phone.page.wait_for_timeout(200)  # an answer that is already on its way arrives
    phone.page.clock.run_for(2000)
    expect(phone.alert).to_contain_text("No connection")
    phone.key("66")
    phone.page.clock.resume()
    link.resume()
    back_by_itself(phone).key("1")
    phone.shows_dice("31---")


def test_taps_behind_a_stalled_lock_never_reach_the_next_turn(phone, link):
    phone.key("33355")
    phone.shows(roll=1)
    link.stall()
    phone.box("full_house").click()
    phone.key("66666")
    phone.box("sixes").click()
    expect(phone.alert).to_contain_text("No connection")
    link.resume()
    phone.shows(player="Bob")
    back_by_itself(phone).key("1")
    phone.shows_dice("1----")
    phone.shows(total=0)


def test_a_tap_that_arrives_after_its_turn_is_refused(new_phone, link):
    host = new_phone().start("Ann,Bob")
    ann = new_phone(link.url).sit(host.share(), 0)
    ann.key("33355")
    host.shows(roll=1)
    link.stall()
    ann.box("chance").click()
    host.lock("full_house")
    host.key("66666")
    link.resume()
    expect(ann.page.locator(".status .alert")).to_contain_text("not counted")
    host.shows(player="Bob", total=0, roll=1)
