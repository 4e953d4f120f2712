"""Previews and the picker, while the link lets nothing through."""

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from yahtzee_ui import Card

SHOWN = """() => Object.fromEntries([...document.querySelectorAll("[data-box]:not([data-state=locked])")]
    .map(({ dataset }) => [dataset.box, dataset.echo ?? dataset.points]).filter(([, points]) => points)
    .map(([box, points]) => [box, Number(points)]))"""
PICTURE = """() => [...document.querySelectorAll(".picker, .picker *")]
    .map((each) => [each.tagName, each.textContent, JSON.stringify(each.getBoundingClientRect())])"""


@pytest.fixture
def link(common_server):
    with Proxy(common_server.port) as proxy:
        yield proxy


def test_previews_show_without_the_server_and_only_for_the_card_that_it_sent(new_phone, link):
    phone = new_phone(link.url).start(rules="yahtzee-forced")
    phone.play("66666 five_kind")
    card = Card("yahtzee-forced").score([6] * 5, "five_kind")
    link.stall()
    phone.key("4442")
    assert phone.page.evaluate(SHOWN) == {}
    phone.key("2")
    assert phone.page.evaluate(SHOWN) == card.options([4, 4, 4, 2, 2])
    link.resume()
    assert phone.answered().find("[data-echo]").count() == 0

    link.stall()
    phone.die(3).click()
    assert phone.page.evaluate(SHOWN) == {}
    phone.die(4).click()
    phone.key("44")
    assert phone.page.evaluate(SHOWN) == {"fours": 20}
    phone.box("fours").click()
    phone.key("12345")  # for a card that the page has not seen yet
    assert phone.page.evaluate(SHOWN) == {"fours": 20}
    link.resume()
    phone.answered().shows(total=170)


def test_the_picker_opens_without_the_server_as_the_server_would_draw_it(new_phone, link):
    phone = new_phone(link.url).start()
    phone.score("five_kind 50")
    for box in ("fours", "chance"):
        link.stall()
        phone.unshielded().box(box).click()
        picture = phone.page.evaluate(PICTURE)
        link.resume()
        expect(phone.answered().find("[data-echo]")).to_have_count(0)
        assert picture and phone.page.evaluate(PICTURE) == picture
        phone.action("cancel").click()
        phone.answered()

    link.stall()
    phone.unshielded().box("threes").click()
    phone.find('[data-score="9"]').click()
    link.resume()
    phone.shows(total=59)


def test_a_score_is_not_lost_when_the_answer_comes_while_it_is_pressed(new_phone, link):
    phone = new_phone(link.url).start()
    link.stall()
    phone.box("threes").click()
    phone.find('[data-score="9"]').hover()
    phone.page.mouse.down()
    link.resume()
    phone.answered().page.mouse.up()
    phone.shows(total=9)
    expect(phone.find(".picker")).to_have_count(0)
