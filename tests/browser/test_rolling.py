"""Dice that tumble on screen. The page's clock stands still, so they land only when a test says so."""

import pytest
from playwright.sync_api import expect

# Notes each animation as the dice change, since a short one may be over before a test can look.
WATCH_THE_DICE = """() => {
    window.moved = new Set();
    const look = () => document.querySelector(".dice").getAnimations({ subtree: true })
        .forEach((each) => moved.add(each.animationName));
    new MutationObserver(look).observe(document.body, { subtree: true, attributeFilter: ["data-flight"] });
}"""


def rolled(new_phone, **options):
    phone = new_phone(**options).start(dice="screen")
    phone.page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    phone.page.evaluate(WATCH_THE_DICE)
    phone.action("roll").click()
    phone.shows(roll=1)
    return phone


@pytest.mark.parametrize("aim", ["[data-box=chance]", "[data-action=roll]", '[data-die="4"]'])
def test_a_tap_on_what_cannot_be_read_yet_only_lands_the_dice(new_phone, aim):
    phone = rolled(new_phone, has_touch=True)
    score = phone.box("chance").locator(".points")
    expect(phone.find("[data-flight=up]")).to_have_count(5)
    expect(score).to_have_css("color", "rgba(0, 0, 0, 0)")
    spot = phone.unshielded().find(aim).bounding_box()
    phone.page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    expect(score).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    phone.answered().shows(roll=1, total=0)
    expect(phone.find("[data-flight=up], [data-state=held]")).to_have_count(0)


def test_only_dice_that_were_just_thrown_tumble(new_phone):
    phone = rolled(new_phone)
    assert "tumble" in phone.page.evaluate("[...moved]")
    phone.page.keyboard.type("12r")
    phone.shows(roll=2)
    expect(phone.find("[data-flight=up]")).to_have_count(3)
    phone.find("h1, .headline").first.click()
    phone.box("chance").click()
    phone.action("undo").click()
    phone.shows(roll=2, total=0)
    expect(phone.find("[data-flight=up]")).to_have_count(0)


def test_nothing_tumbles_with_reduced_motion(new_phone):
    phone = rolled(new_phone, reduced_motion="reduce")
    expect(phone.find("[data-flight=down]")).to_have_count(5)
    assert phone.page.evaluate("[...moved]") == []
    phone.box("chance").click()
    phone.shows(total=phone.answered().find(".card [data-state=locked]").get_attribute("data-points"), roll=0)


def test_a_yahtzee_is_cheered_and_heard_only_after_the_setting(phone):
    phone.page.evaluate("""() => {
        window.made = [];
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => made.push("tone");
        navigator.vibrate = () => made.push("buzz");
    }""")
    for sound in (set(), {"tone", "buzz"}):
        phone.key("66666")
        expect(phone.find(".tray")).to_have_attribute("data-cheer", "Yahtzee!")
        assert set(phone.page.evaluate("made")) == sound
        phone.settings()
        phone.page.get_by_role("switch", name="Sound and vibration").click()
        phone.cancel()
