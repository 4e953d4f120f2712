import pytest
from playwright.sync_api import expect

from tests.browser.checks import axe_violations, contrasts_on_felt, faint_on_felt
from tests.notation import for_each


@pytest.mark.slow
def test_every_persons_colour_can_be_read(new_phone):
    found = []
    phone = new_phone(size=(1280, 720), reduced_motion="reduce").start(",".join("ABCDEFGH"))
    colours = set()
    for _ in range(8):
        phone.key("33355")
        phone.shows(roll=1)
        colours.add(phone.find(".play").get_attribute("data-colour"))
        found += axe_violations(phone.page, ["color-contrast"]) + faint_on_felt(phone.page)
        phone.lock("full_house")
    assert (len(colours), found) == (8, [])


def test_the_result_can_be_read_on_felt_of_every_colour(new_phone):
    phone = new_phone(reduced_motion="reduce").start("Ann,Bob", games=1, played=for_each(2)[:-1])
    phone.play("66665 chance")
    hero = phone.unshielded().dialog.locator(".hero")
    for colour in range(8):
        hero.evaluate("(hero, colour) => (hero.dataset.colour = colour)", colour)
        for theme in ("dark", "light"):
            phone.page.emulate_media(color_scheme=theme)
            lines = list(contrasts_on_felt(phone.page))
            assert len(lines) >= 3 and [words for words, ratio, least in lines if ratio < least] == []
    hero.evaluate("(hero) => hero.style.setProperty('--deep', '#ccc')")
    assert faint_on_felt(phone.page)


def test_the_felt_is_measured_as_a_cheer_leaves_it(new_phone):
    phone = new_phone(reduced_motion="reduce").start("Ann,Bob")
    phone.play("66666 five_kind")
    expect(phone.find(".cheer .answer")).to_be_visible()
    assert faint_on_felt(phone.page) == []


def test_a_screen_reader_hears_boxes_locks_and_turns(new_phone):
    phone = new_phone().start("Ann,Bob")
    phone.key("33355")
    phone.button("Full house, would score 25").click()
    expect(phone.find(".line[role=status]")).to_have_text("Ann took 25 in Full house · Bob’s turn")
    expect(phone.button("Full house, open")).to_be_visible()
    phone.button("Ann, 25 points").click()
    expect(phone.button("Full house, locked with 25")).to_be_visible()
