import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_layout import SCROLLS
from tests.browser.tour import tour

WCAG_22_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}


@pytest.mark.parametrize(("language", "size"), [("en", (360, 560)), ("ko", (1280, 720))])
def test_axe_finds_nothing_on_any_page_or_dialog(new_phone, language, size):
    axe, found = Axe(), []
    phones = [new_phone(size=size, locale=language, reduced_motion="reduce") for _ in range(2)]
    for name, phone in tour(*phones, language):
        for theme in ("light", "dark"):
            phone.page.emulate_media(color_scheme=theme)
            for violation in axe.run(phone.page, options=WCAG_22_AA).response["violations"]:
                found += [(name, theme, violation["id"], node["html"][:150]) for node in violation["nodes"]]
        if phone.page.evaluate(SCROLLS)[0]:
            found.append((name, "scrolls sideways"))
    assert found == []


def test_every_persons_colour_can_be_read(new_phone):
    axe, found = Axe(), []
    phone = new_phone(size=(1280, 720), reduced_motion="reduce").start(",".join("ABCDEFGH"))
    colours = set()
    for _ in range(8):
        phone.key("33355")
        phone.shows(roll=1)
        colours.add(phone.find(".play").get_attribute("data-colour"))
        for theme in ("light", "dark"):
            phone.page.emulate_media(color_scheme=theme)
            found += axe.run(phone.page, options={"runOnly": ["color-contrast"]}).response["violations"]
        phone.lock("full_house")
    assert (len(colours), found) == (8, [])


def test_a_screen_reader_hears_boxes_locks_and_turns(phone):
    phone.start("Ann,Bob").key("33355")
    phone.button("Full house, would score 25").click()
    expect(phone.find(".line[role=status]")).to_have_text("Ann took 25 in Full house · Bob’s turn")
    expect(phone.button("Full house, open")).to_be_visible()
    phone.button("Ann, 25 points").click()
    expect(phone.button("Full house, locked with 25")).to_be_visible()
