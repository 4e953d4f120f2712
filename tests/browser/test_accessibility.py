import pytest
from playwright.sync_api import expect

from tests.browser.checks import axe_violations


@pytest.mark.slow
def test_every_persons_colour_can_be_read(new_phone):
    found = []
    phone = new_phone(size=(1280, 720), reduced_motion="reduce").start(",".join("ABCDEFGH"))
    colours = set()
    for _ in range(8):
        phone.key("33355")
        phone.shows(roll=1)
        colours.add(phone.find(".play").get_attribute("data-colour"))
        found += axe_violations(phone.page, ["color-contrast"])
        phone.lock("full_house")
    assert (len(colours), found) == (8, [])


def test_a_screen_reader_hears_boxes_locks_and_turns(phone):
    phone.start("Ann,Bob").key("33355")
    phone.button("Full house, would score 25").click()
    expect(phone.find(".line[role=status]")).to_have_text("Ann took 25 in Full house · Bob’s turn")
    expect(phone.button("Full house, open")).to_be_visible()
    phone.button("Ann, 25 points").click()
    expect(phone.button("Full house, locked with 25")).to_be_visible()
