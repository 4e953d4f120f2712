"""Previews and the picker, while the link lets nothing through."""

from itertools import combinations_with_replacement
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.test_ahead import KEYS, random_cards
from yahtzee_ui import Card
from yahtzee_ui.rules import FACES
from yahtzee_ui.ui.server.assets import STATIC
from yahtzee_ui.views.ahead import card_scores, usual_scores

SHOWN = """() => Object.fromEntries([...document.querySelectorAll("[data-box]:not([data-state=locked])")]
    .map((box) => [box.dataset.box, box.querySelector(".points").innerText]).filter(([, points]) => points)
    .map(([box, points]) => [box, Number(points)]))"""
PICTURE = """() => [...document.querySelectorAll(".picker, .picker *")]
    .map((each) => [each.tagName, each.textContent, JSON.stringify(each.getBoundingClientRect())])"""
LOOK_UP = f"""([usual, card, boxes, rolls]) => {{
    const html = boxes.map((box) => `<p data-box="${{box}}" data-points=""><b class="points"> </b></p>`);
    document.body.innerHTML = `<p class="ahead"></p>${{html.join("")}}`;
    Object.assign(document.querySelector(".ahead").dataset, {{ usual, card }});
    return rolls.map((roll) => (scoreboard.echoPreviews([...roll].reverse()), ({SHOWN})()));
}}"""


@pytest.fixture
def link(common_server):
    with Proxy(common_server.port) as proxy:
        yield proxy


def test_previews_show_without_the_server_and_only_for_the_card_that_it_sent(new_phone, link):
    phone = new_phone(link.url).start(rules="yahtzee:joker=forced")
    phone.play("66666 five_kind")
    card = Card("yahtzee:joker=forced").score([6] * 5, "five_kind")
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

    link.stall()
    phone.box("large_straight").click()
    phone.key("66662")
    assert phone.page.evaluate(SHOWN) == {"large_straight": 40}


def test_the_script_itself_finds_the_cards_options_for_every_roll(browser):
    with browser.new_page() as page:
        page.add_script_tag(content="scoreboard = {};" + (STATIC / "scripts/ahead.js").read_text("utf-8"))
        for key in KEYS[:8]:
            *_, card = random_cards(key, Random(key))
            rolls = list(combinations_with_replacement(FACES, card.rule_set.dice))
            boxes, names = [box.key for box in card.open_boxes], ["".join(map(str, roll)) for roll in rolls]
            shown = page.evaluate(LOOK_UP, [usual_scores(key), card_scores(card), boxes, names])
            assert shown == [card.options(roll) for roll in rolls], card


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
