"""Every language's words fit a small phone."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.tour import tour
from yahtzee_ui.rules import RULE_SETS
from yahtzee_ui.text import LANGUAGES

SMALL_PHONE = (360, 560)
# What is typed by a person, or is no word, may be shortened or broken.
FREE_TO_SHORTEN = ".who, .known, .url, .chip-name"

# Measures the words as they are drawn, in the open dialog or else on the page.
MISFITS = r"""(freeToShorten) => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const shown = (element) => element.checkVisibility({visibilityProperty: true});
    const lines = (node, from = 0, to = node.length) => {
        const range = new Range();
        range.setStart(node, from);
        range.setEnd(node, to);
        return [...range.getClientRects()].filter((line) => line.width > 0.5);
    };
    // A line's box is taller than its letters.
    const ink = ({left, right, top, bottom, height}) =>
        ({left: left + 1, right: right - 1, top: top + height / 4, bottom: bottom - height / 4});
    const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

    const broken = (node) => [...node.data.matchAll(/\p{L}{2,}|\d[\d.]+/gu)].some(({0: word, index}) => {
        const [first, last] = [index, index + word.length - 1].map((at) => lines(node, at, at + 1).at(-1));
        return first && last && last.top > first.top + first.height / 2;
    });
    const cut = (node) => {
        for (let holder = node.parentElement; holder !== document.body; holder = holder.parentElement) {
            const {display, overflow} = getComputedStyle(holder);
            if (/auto|scroll/.test(overflow)) return holder === root && root.scrollWidth > root.clientWidth;
            if (["inline", "contents"].includes(display)) continue;
            if (!lines(node).every((line) => inside(ink(line), holder.getBoundingClientRect()))) return true;
        }
        return lines(node).some((line) => line.right > innerWidth);
    };
    const overlaps = (node) =>
        [...node.parentElement.closest(".box, .chip")?.querySelectorAll(".points, .rival, b") ?? []]
            .filter((score) => !score.contains(node))
            .some((score) => lines(node).some((line) => meet(ink(line), score.getBoundingClientRect())));

    const found = [];
    const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = nodes.nextNode()); ) {
        const element = node.parentElement;
        if (!shown(element) || element.closest(freeToShorten)) continue;
        const flaws = /\p{L}/u.test(node.data) ? [broken, cut, overlaps] : [broken];
        for (const flaw of flaws) if (flaw(node)) found.push(`${flaw.name}: ${node.data}`);
    }
    // A field draws its own words.
    const ruler = document.createElement("canvas").getContext("2d");
    for (const field of [...root.querySelectorAll("select, input[placeholder]")].filter(shown)) {
        const {fontWeight, fontSize, fontFamily, paddingLeft, paddingRight} = getComputedStyle(field);
        const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        const words = field.selectedOptions?.[0]?.text ?? field.placeholder ?? "";
        if (ruler.measureText(words).width > room + 1) found.push(`cut: ${words}`);
    }
    return found;
}"""


def misfits(page):
    return page.evaluate(MISFITS, FREE_TO_SHORTEN)


# These have the longest words.
@pytest.mark.parametrize("language", ["de", "sv"])
def test_the_words_fit_on_every_screen(new_phone, language):
    phones = [new_phone(size=SMALL_PHONE, locale=language, reduced_motion="reduce") for _ in range(2)]
    found = {misfit: screen for screen, phone in tour(*phones, language) for misfit in misfits(phone.page)}
    assert found == {}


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
            expect(tab.locator(".headline .rules")).to_have_text(text.rules(rules))
            expect(tab.locator(".card [data-box]:visible")).to_have_count(RULE_SETS[rules].rounds)
            found |= dict.fromkeys(misfits(tab), (text.language, rules, players))
    assert found == {}


def test_each_kind_of_misfit_is_found(new_phone):
    phone = new_phone(size=SMALL_PHONE).open()
    planted = {
        "broken: Too narrow": "width: 2em",
        "cut: Too long": "width: 2em; white-space: nowrap; overflow: hidden",
        "cut: Too many lines": "width: 4em; height: 1em; overflow: hidden",
        "overlaps: On a score": "white-space: nowrap; translate: 4em",
    }
    for box, (misfit, style) in zip(RULE_SETS["yahtzee"].lower, planted.items(), strict=False):
        label = f'<span style="{style}">{misfit.partition(": ")[2]}</span>'
        phone.box(box.key).evaluate("(box, label) => box.insertAdjacentHTML('afterbegin', label)", label)
    phone.find("select.offer").evaluate("(field) => (field.style.maxWidth = '3em')")
    assert {*planted, "cut: Yahtzee"} <= set(misfits(phone.page))


@pytest.mark.parametrize(("locale", "first"), [("de-DE", "Kniffel"), ("sv-SE", "Yatzy")])
def test_the_first_card_is_yahtzee_and_offers_the_local_game_first(new_phone, locale, first):
    phone = new_phone(size=SMALL_PHONE, locale=locale).open()
    offer = phone.find("select.offer")
    expect(phone.box("five_kind")).to_contain_text("Yahtzee")
    expect(offer.locator("option:checked")).to_have_text("Yahtzee")
    expect(offer.locator("option").first).to_have_text(first)
