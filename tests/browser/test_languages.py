"""Every language's words fit a small phone."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.checks import misfits
from yahtzee_ui.rules import RULE_SETS
from yahtzee_ui.text import LANGUAGES

SMALL_PHONE = (360, 560)


@pytest.mark.slow
def test_the_words_fit_on_every_card_in_every_language(new_phone):
    """A tab for each language follows one scoreboard, which saves loading every card anew."""
    phone, tabs, found = new_phone(size=SMALL_PHONE, locale=None).open(), {}, {}
    for language, text in LANGUAGES.items():
        tabs[text] = tab = phone.context.new_page()
        tab.set_extra_http_headers({"Accept-Language": language})
        tab.goto(phone.url)
        expect(tab.locator("html")).to_have_attribute("lang", language)
    for players, rules in product(["Ann", "Ann,Bob"], RULE_SETS):
        phone.start(players, rules)
        for text, tab in tabs.items():
            expect(tab.locator(".headline p")).to_contain_text(text.rules(rules))
            expect(tab.locator(".card [data-box]:visible")).to_have_count(RULE_SETS[rules].rounds)
            found |= dict.fromkeys(misfits(tab), (text.language, rules, players))
    assert found == {}


def test_each_kind_of_misfit_is_found(new_phone):
    phone = new_phone(size=SMALL_PHONE).open()
    planted = {
        "broken: Too narrow": "width: 2em",
        "cut: Too long": "width: 2em; white-space: nowrap; overflow: hidden",
        "cut: Too many lines": "width: 4em; height: 1em; overflow: hidden",
        "overlaps: On a score": "white-space: nowrap; translate: 6em",
    }
    for box, (misfit, style) in zip(RULE_SETS["yahtzee"].lower, planted.items(), strict=False):
        label = f'<span style="{style}">{misfit.partition(": ")[2]}</span>'
        phone.box(box.key).evaluate("(box, label) => box.insertAdjacentHTML('afterbegin', label)", label)
    phone.find("select.offer").evaluate("(field) => (field.style.maxWidth = '3em')")
    assert {*planted, "cut: Yahtzee"} <= set(misfits(phone.page))


@pytest.mark.parametrize(("locale", "first"), [("de-DE", "Kniffel"), ("sv-SE", "Yatzy")])
def test_the_first_card_is_yahtzee_and_offers_the_local_game_first(new_phone, locale, first):
    phone = new_phone(size=SMALL_PHONE, locale=locale).open()
    expect(phone.box("five_kind")).to_contain_text("Yahtzee")
    phone.find(".suggested").click()
    expect(phone.find("select.offer").locator("option:checked:first-child")).to_have_text(first)
    assert misfits(phone.page) == []
