"""A double tap does what a single one does, everywhere but on keys and dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.tour import tour
from tests.notation import GOOD_GAME

# Repeats each real tap on the same spot, at once and again when the screen has had time to change. A page's
# timers keep their order, so these come before the guard lifts, however slow the machine is.
DOUBLE_EVERY_TAP = """
for (const kind of ["click", "keydown"]) {
    addEventListener(kind, (event) => event.isTrusted && (window.lastTap = event), true);
}
addEventListener("click", (first) => {
    const { isTrusted, detail, target, clientX, clientY } = first;
    if (!isTrusted || !detail || target.closest("[data-key], [data-die], [data-new-face]")) return;
    for (const delay of [0, 120, 250]) setTimeout(() => {
        const second = new MouseEvent("click", { bubbles: true, detail: 2, clientX, clientY });
        if (window.lastTap === first) document.elementFromPoint(clientX, clientY)?.dispatchEvent(second);
    }, delay);
}, true);
addEventListener("click", ({ detail, target }) => {
    if (detail === 2 && target.closest("button, a")) console.log("doubled");
});
"""

# Taps each button twice, and stops each tap where it would reach its button, so that the page stays as it is.
TAP_EVERY_BUTTON_TWICE = """() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const buttons = [...scope.querySelectorAll("button:enabled, a")].filter((each) => each.offsetParent);
    let arrived;
    window.lastTap = null;
    const stop = (event) => { arrived++; event.preventDefault(); event.stopPropagation(); };
    const stampFor = scoreboard.stampFor;
    scoreboard.stampFor = () => {};
    document.addEventListener("click", stop, true);
    const wrong = buttons.filter((button) => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", bubbles: true }));
        arrived = 0;
        button.click();
        button.click();
        return arrived !== (button.matches("[data-key], [data-die], [data-new-face]") ? 2 : 1);
    });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", bubbles: true }));
    document.removeEventListener("click", stop, true);
    scoreboard.stampFor = stampFor;
    return [buttons.length, wrong.map((button) => button.outerHTML)];
}"""


def test_every_button_of_every_page_and_dialog(new_phone):
    phones, doubled, tried = [new_phone() for _ in range(2)], [], 0
    for phone in phones:
        phone.context.add_init_script(DOUBLE_EVERY_TAP)
        phone.page.on("console", lambda message: message.text == "doubled" and doubled.append(message))
    for name, phone in tour(*phones, "en"):
        if name != "not-found":  # it has no script
            count, wrong = phone.page.evaluate(TAP_EVERY_BUTTON_TWICE)
            assert (name, wrong, doubled) == (name, [], [])
            tried += count
    assert tried > 500


def test_a_deliberate_second_undo_works(phone):
    phone.play(*GOOD_GAME[:3])
    phone.action("undo").dblclick()
    phone.answered().shows(total=9)
    phone.action("undo").click()
    phone.shows(total=3)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_doubled_key_does_not_skip_the_result(phone, key):
    phone.start("Ann", games=1).play(*GOOD_GAME[:-1])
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
