"""A double tap does what a single one does, everywhere but on keys and dice."""

import pytest
from playwright.sync_api import expect

from tests.notation import GOOD_GAME


def test_a_deliberate_second_undo_works(new_phone):
    phone = new_phone().start(played=GOOD_GAME[:3])
    phone.action("undo").dblclick()
    phone.answered().shows(total=9)
    phone.action("undo").click()
    phone.shows(total=3)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_doubled_key_does_not_skip_the_result(new_phone, key):
    phone = new_phone().start("Ann", games=1, played=GOOD_GAME[:-1])
    phone.page.keyboard.type("66543")
    phone.shows(roll=1)
    phone.box("chance").focus()
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    phone.page.keyboard.press(key)
    expect(phone.dialog.locator("[data-action=accept]")).to_be_focused()
    phone.page.keyboard.press(key)
    expect(phone.answered().dialog).to_contain_text("313")
    phone.page.clock.run_for(500)
    phone.page.keyboard.press(key)
    phone.shows(total=0)


def test_tapping_on_after_hurrying_the_computer_does_not_spend_your_rolls(new_phone):
    phone = new_phone().start("Ann", dice="screen", more="&computer=easy")
    phone.action("roll").click()
    phone.answered().box("chance").click()
    expect(phone.action("hurry")).to_be_visible()
    spot = phone.action("hurry").bounding_box()
    for _ in range(6):
        phone.page.mouse.click(spot["x"] + 100, spot["y"] + 20)
        phone.page.wait_for_timeout(250)
    phone.answered().shows(player="Ann", roll=0)
