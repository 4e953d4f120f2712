"""Triple Yahtzee on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.checks import SCROLLS

IN_REACH = """(boxes) => boxes.filter((box) => {
    const { x, y, width, height } = box.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return Math.min(width, height) >= 32 && box.contains(hit);
}).length"""


def test_all_39_boxes_are_in_reach_and_a_turn_is_two_taps(new_phone):
    phone = new_phone(size=(360, 560)).start("Ann,Bob", "triple-yahtzee")
    assert phone.unshielded().find("[data-box]").evaluate_all(IN_REACH) == 39
    assert phone.page.evaluate(SCROLLS) == [False, False]
    phone.score("fours.3 12", "chance.2 20")
    phone.shows(total=36)


def test_previews_in_every_column_need_no_server(new_phone):
    phone = new_phone().start("", "triple-yahtzee")
    phone.context.set_offline(True)
    phone.key("33355")
    expect(phone.box("full_house.3")).to_have_attribute("data-echo", "25")
