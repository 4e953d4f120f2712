import re

import pytest
from playwright.sync_api import expect

from tests.browser.tour import CROWD
from tests.notation import GOOD_GAME

SIZES = {(360, 560): 44, (390, 664): 44, (320, 480): 32, (740, 340): 32, (1280, 720): 24}

# What is too small, off the screen, covered or cut short.
FLAWS = """([selector, least]) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent)
    .flatMap((each) => {
        const box = each.getBoundingClientRect();
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const flaws = {
            small: Math.min(box.width, box.height) < least - 0.01,
            off: box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth,
            covered: !each.contains(hit),
            cut: each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0,
        };
        return Object.keys(flaws).filter((flaw) => flaws[flaw]).map((flaw) => [flaw, each.outerHTML]);
    })"""
SCROLLS = """() => { const page = document.documentElement;
    return [page.scrollWidth > innerWidth, page.scrollHeight > innerHeight]; }"""
CONTROLS = "[data-die], [data-key], [data-action]"


def flaws(phone, selector, least):
    phone.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    return phone.page.evaluate(FLAWS, [selector, least])


@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_everything_shows_without_scrolling(new_phone, size, locale):
    phone = new_phone(size=size, locale=locale).open()
    phone.play("66666 five_kind")
    phone.key("444444444444444" + "4")
    expect(phone.alert).to_be_visible()
    expect(phone.find("[data-box]")).to_have_count(13)
    assert flaws(phone, f"[data-box], {CONTROLS}", SIZES[size]) == []
    assert flaws(phone, "[data-show]", 0) == []
    assert phone.page.evaluate(SCROLLS) == [False, False]


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_eight_long_names_yatzy_and_the_coach_fit_a_small_phone(new_phone, locale):
    phone = new_phone(size=(360, 560), locale=locale).start(CROWD, "yatzy")
    phone.switch_coach()
    phone.play(*["66655 full_house"] * 7)
    phone.key("33356")
    expect(phone.find("[data-box][data-advised]")).to_be_visible(timeout=60_000)
    assert flaws(phone, "[data-box], .chip", 34) + flaws(phone, CONTROLS, 44) == []
    assert phone.page.evaluate(SCROLLS) == [False, False]

    phone.find(".icon.view").click()
    expect(phone.find(".sheet [data-box=ones]")).to_be_in_viewport(ratio=0.98)
    expect(phone.find(".name").first).to_be_in_viewport(ratio=0.98)
    assert phone.find(".sheet").evaluate("(sheet) => sheet.scrollLeft") > 0
    assert phone.page.evaluate(SCROLLS) == [False, False]


def test_a_tall_dialog_opens_at_its_top(new_phone):
    phone = new_phone(size=(740, 340)).start(CROWD)
    phone.switch_coach()
    phone.key("33356")
    phone.find(".coach-line:not([data-solving])").click(timeout=60_000)
    expect(phone.dialog.locator("table")).to_be_visible()
    assert phone.dialog.evaluate("(dialog) => [dialog.scrollHeight > 340, dialog.scrollTop]") == [True, 0]


def test_the_view_follows_the_screen_until_it_is_chosen(phone):
    expect(phone.find(".card")).to_be_visible()
    phone.page.set_viewport_size({"width": 1280, "height": 720})
    expect(phone.find(".sheet")).to_be_visible()
    phone.find(".icon.view").click()
    expect(phone.find(".card")).to_be_visible()
    expect(phone.open().find(".card")).to_be_visible()


@pytest.mark.parametrize("size", [(360, 560), (1280, 720)], ids=str)
def test_a_turn_can_be_played_at_twice_the_text_size(new_phone, size):
    phone = new_phone(size=size).open()
    phone.page.add_style_tag(content="html { font-size: 200% }")
    phone.key("33355")
    phone.lock("full_house")
    cut = [flaw for flaw in flaws(phone, "[data-box], [data-show], [data-key], .line", 0) if flaw[0] == "cut"]
    assert cut == []
    assert not phone.page.evaluate(SCROLLS)[0]


def test_the_sheet_prints_on_one_page(new_phone):
    def pages(paper):
        return len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format=paper)))

    phone = new_phone(size=(1280, 720)).start(CROWD, "yatzy")
    phone.play(GOOD_GAME[0])
    assert (pages("A4"), pages("Letter")) == (1, 1)
    for _ in range(2):
        with phone.turn_passing():
            phone.menu("next-game")
            phone.accept()
    phone.open("/history").find(".match").click()
    expect(phone.find(".sheet")).to_have_count(3)
    assert (pages("A4"), pages("Letter")) == (1, 1)
