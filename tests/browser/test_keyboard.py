"""The keyboard, the focus, and the browser's Back button."""

from random import Random

from playwright.sync_api import expect

from tests.notation import GOOD_GAME, backup_of, finished

LAPTOP = (1280, 720)


def has_focus(phone):
    phone.answered().page.wait_for_function("document.activeElement !== document.body")


def test_a_whole_game_with_visible_focus(new_phone):
    phone = new_phone(size=LAPTOP).open()
    keyboard = phone.page.keyboard
    for turn in GOOD_GAME:
        faces, box = turn.split()
        keyboard.type("6")
        keyboard.press("Backspace")
        keyboard.type(faces)
        expect(phone.box(box)).to_have_attribute("data-state", "preview")
        keyboard.press("ArrowDown")
        expect(phone.box(box)).to_be_focused()
        expect(phone.box(box)).to_have_css("outline-style", "solid")
        keyboard.press("Enter")
        expect(phone.box(box)).to_have_attribute("data-state", "locked")
    expect(phone.dialog).to_contain_text("313")
    keyboard.press("Escape")
    expect(phone.dialog).to_be_hidden()
    keyboard.press("Control+z")
    phone.shows_dice("66543")
    keyboard.press("Control+Shift+z")
    phone.shows(total=313)


def test_digits_choose_a_score_in_the_picker_and_in_a_correction(new_phone):
    phone = new_phone(size=LAPTOP).open()
    keyboard = phone.page.keyboard
    for key in ("ArrowUp", "Enter", "3", "1", "Enter", "2", "4", "Enter"):  # Chance cannot hold 31
        keyboard.press(key)
    phone.shows(total=24)
    expect(phone.box("chance")).to_be_focused()
    phone.box("chance").click()
    expect(phone.dialog).to_be_visible()
    for key in ("1", "9", "Enter"):
        keyboard.press(key)
    phone.shows(total=19)
    phone.play("11123 ones")
    phone.box("ones").click()
    expect(phone.dialog).to_be_visible()
    for key in ("1", "1", "1", "1", "Enter"):
        keyboard.press(key)
    phone.shows(total=23)


def test_keys_straight_after_a_dialog_are_not_lost(phone):
    phone.key("12346")
    phone.box("five_kind").click()
    expect(phone.dialog).to_be_visible()
    phone.page.evaluate(
        """() => {
            document.querySelector("dialog [data-action=accept]").click();
            for (const key of "665")
                document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }"""
    )
    phone.shows_dice("665--")


def test_a_real_die_is_rethrown_by_a_letter(phone):
    phone.page.keyboard.type("33355fg31")
    phone.shows_dice("33331")
    phone.shows(roll=2)


def test_keys_leave_the_dice_alone_while_a_dialog_is_open(phone):
    phone.key("33")
    phone.menu()
    phone.page.keyboard.type("5")
    phone.action("players").click()
    phone.find(".name-button").click()
    expect(phone.find("[data-field=name]")).to_be_focused()
    phone.page.keyboard.type("R2D21")
    phone.page.keyboard.press("Backspace")
    phone.page.keyboard.press("Enter")
    phone.shows(player="R2D2")
    assert phone.faces() == "33---"


def test_enter_moves_through_the_names_and_starts_the_match(phone):
    phone.find("a.offer").click()
    for index, name in enumerate(["Ann", "Bob"]):
        expect(phone.find("input").nth(index)).to_be_focused()
        phone.page.keyboard.type(name)
        phone.page.keyboard.press("Enter")
    expect(phone.find(".chip-name")).to_have_text(["Ann", "Bob"])


def test_the_focus_never_falls_to_the_page(new_phone):
    phone = new_phone(size=LAPTOP).open("/new?players=A,B,C")
    for name in ("Move up: Player 2", "Remove: Player 3", "Shuffle"):
        phone.button(name).click()
        has_focus(phone)
    phone.start("A,B,C").play("33355 full_house")
    for action in ("undo", "redo", "menu", "players"):
        phone.action(action).click()
        has_focus(phone)
    for name in ("Move up: B", "Retire", "Bring back", "Close"):
        phone.button(name).click()
        has_focus(phone)
    phone.score("fours 8")
    has_focus(phone)


def test_back_closes_a_dialog_and_otherwise_leaves_the_page(new_phone):
    phone = new_phone()
    phone.open("/join").open("/").menu()
    phone.page.evaluate("history.back()")
    expect(phone.dialog).to_be_hidden()
    expect(phone.find(".play")).to_be_visible()
    phone.menu()
    phone.cancel()
    phone.page.evaluate("history.back()")
    expect(phone.page).to_have_url(f"{phone.url}/join")


def test_back_closes_the_picker(phone):
    phone.box("fours").click()
    expect(phone.find(".picker")).to_be_visible()
    phone.page.evaluate("history.back()")
    expect(phone.find("[data-key=back]")).to_be_visible()


def test_after_back_a_pages_controls_agree_with_its_content(new_phone):
    phone = new_phone()
    phone.restore(backup_of(*(finished(Random(1), names=[name], length=1) for name in ("Ann", "Cat"))))
    expect(phone.dialog.locator("[role=status]")).to_be_visible()
    phone.open("/history?player=Ann").find("select").first.select_option("Cat")
    expect(phone.find(".match")).to_contain_text("Cat")
    phone.page.go_back()
    expect(phone.find(".match")).to_contain_text("Ann")
    expect(phone.find("select").first).to_have_value("Ann")
