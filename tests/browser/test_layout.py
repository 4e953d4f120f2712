import re
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SCROLLS, with_size, with_text_size
from tests.browser.tour import CROWD
from tests.notation import GOOD_GAME, backup_of, finished, for_each
from yahtzee_ui.text import LANGUAGES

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
CONTROLS = "[data-die], [data-key], [data-action], .offer"


def flaws(phone, selector, least):
    phone.unshielded()
    phone.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    return phone.page.evaluate(FLAWS, [selector, least])


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_everything_shows_without_scrolling(new_phone, locale):
    phone = new_phone(locale=locale).open()
    phone.play("66666 five_kind")
    phone.page.keyboard.type("44444" * 3)
    phone.shows(roll=3)
    for (width, height), least in SIZES.items():
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.open().key("4")  # There is no roll left, so a refusal has to fit too.
        expect(phone.alert).to_be_visible()
        expect(phone.find("[data-box]")).to_have_count(13)
        assert flaws(phone, f"[data-box], {CONTROLS}", least) == [], width
        assert flaws(phone, "[data-show]", 0) == [], width
        assert phone.page.evaluate(SCROLLS) == [False, False], width


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en", "ko"])
def test_eight_long_names_yatzy_and_the_coach_fit_a_small_phone(new_phone, locale):
    phone = new_phone(size=(360, 560), locale=locale).start(CROWD, "yatzy", played=["66655 full_house"] * 6)
    phone.switch_coach()
    phone.play("66655 full_house")
    phone.key("33356")
    expect(phone.find("[data-die][data-advised]").first).to_be_visible(timeout=60_000)
    assert flaws(phone, "[data-box], .chip", 33) + flaws(phone, f"{CONTROLS}, .coach-line", 44) == []
    assert phone.page.evaluate(SCROLLS) == [False, False]

    phone.find(".icon.view").click()
    expect(phone.find(".sheet [data-box=ones]")).to_be_in_viewport(ratio=0.98)
    expect(phone.find(".name").first).to_be_in_viewport(ratio=0.98)
    assert phone.find(".sheet").evaluate("(sheet) => sheet.scrollLeft") > 0
    assert phone.page.evaluate(SCROLLS) == [False, False]


@pytest.mark.parametrize(
    ("size", "players", "locale"), [((360, 560), "Ann,Bob", "ko"), ((390, 664), "", "en")]
)
def test_maxi_yatzy_fits_a_phone_with_full_size_targets(new_phone, size, players, locale):
    phone = new_phone(size=size, locale=locale).start(players, "maxi-yatzy:rolls=saved")
    phone.play("444466 tower")
    phone.key("123456")
    phone.shows_dice("123456")
    expect(phone.find("[data-box]")).to_have_count(20)
    assert flaws(phone, f"[data-box], .roll-count, {CONTROLS}", 44) == []
    assert phone.page.evaluate(SCROLLS) == [False, False]


@pytest.mark.parametrize("locale", ["de", "ko"])
def test_every_setting_shows_on_a_small_phone(new_phone, locale):
    phone = new_phone(size=(360, 560), locale=locale).start("Ann", more="&computer=easy")
    phone.switch_chances()
    phone.settings()
    assert flaws(phone, "dialog :is(a, button)", 44) == []
    assert phone.dialog.evaluate("(dialog) => dialog.scrollHeight <= dialog.clientHeight")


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


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_the_first_card_and_every_picker_have_full_size_targets(new_phone, locale):
    phone = new_phone(size=(360, 560), locale=locale).open()
    assert flaws(phone, CONTROLS, 44) == []
    phone.score("five_kind 50")
    for box in ("fours", "full_house", "chance"):
        phone.box(box).click()
        phone.answered()
        assert flaws(phone, ".picker button", 44) == []
        phone.action("cancel").click()


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en", "ko"])
def test_nothing_is_cut_in_a_match_for_two(new_phone, locale):
    phone = new_phone(size=(360, 560), locale=locale).start("Minji,준호", games=1, played=for_each(2)[:-1])
    phone.play("66666 chance")
    phone.cancel()
    for _ in ("card", "sheet"):
        words = ".headline *, .chip-name, .box, .name, .head *"
        assert [flaw for flaw in flaws(phone, words, 0) if flaw[0] == "cut"] == []
        assert phone.page.evaluate("(document.querySelector('.sheet')?.scrollWidth ?? 0) <= 344")
        phone.find(".icon.view").click()
        phone.answered()


def test_box_names_stay_in_view_while_a_sheet_for_six_scrolls(new_phone):
    phone = new_phone(size=(360, 560)).start("A,B,C,D,E,F")
    phone.find(".icon.view").click()
    assert phone.find(".sheet").evaluate("(sheet) => (sheet.scrollLeft = 9999, sheet.scrollLeft)") > 0
    expect(phone.find(".name").first).to_be_in_viewport(ratio=0.98)


def test_the_sheet_shows_scores_with_twice_the_text_on_a_small_laptop(new_phone):
    phone = with_text_size(new_phone(size=(1024, 768)), 200).start("Ann,Bob")
    phone.find(".icon.view").click()
    expect(phone.find(".sheet")).to_be_visible()
    phone.play("11123 ones")
    expect(phone.find(".sheet [data-state=locked]")).to_be_in_viewport(ratio=0.98)


def test_the_large_text_setting_holds_on_every_page(phone):
    phone.settings()
    with phone.page.expect_navigation():
        phone.page.get_by_role("switch", name="Large text").click()
    phone.ready().play("33355 full_house")
    assert not phone.page.evaluate(SCROLLS)[0]
    expect(phone.open("/history").page.locator("body")).to_have_css("font-size", "20px")


def test_a_list_of_people_that_scrolls_shows_part_of_its_next_row(new_phone):
    shares = """(list) => [...list.children].map((each) => each.getBoundingClientRect())
        .map((box) => (list.getBoundingClientRect().bottom - box.top) / box.height)"""
    phone = new_phone()
    phone.restore(backup_of(finished(Random(1), names=[letter * 24 for letter in "ABCDEFGH"], length=1)))
    phone.page.get_by_text("Backup restored").wait_for()
    phone.open("/new?players=Ann")
    for percent, size in product((100, 125), [(360, 560), (390, 664), (390, 720)]):
        with_text_size(with_size(phone, size), percent)
        assert any(0.3 < share < 0.7 for share in phone.find(".everyone").evaluate(shares)), (percent, size)


def test_print_gives_the_whole_sheet_from_the_card(new_phone):
    phone = new_phone()
    phone.page.add_init_script("window.print = () => (window.printed = true)")
    phone.start(CROWD).play(GOOD_GAME[0])
    phone.settings("print")
    phone.page.wait_for_function("window.printed")
    phone.page.emulate_media(media="print")
    phone.page.set_viewport_size({"width": 700, "height": 1000})  # A4, less its margins
    expect(phone.find("h1")).to_contain_text("Yahtzee · Game 1")
    expect(phone.find(".head .who")).to_have_text(CROWD.split(","))
    assert flaws(phone, ".head, .head .who", 0) == []
    assert len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format="A4"))) == 1


@pytest.mark.slow
def test_the_sheet_prints_on_one_page(new_phone):
    def pages(paper):
        return len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format=paper)))

    phone = new_phone(size=(1280, 720)).start(CROWD, "yatzy")
    phone.play(GOOD_GAME[0])
    assert (pages("A4"), pages("Letter")) == (1, 1)
    for _ in range(2):
        phone.menu("next-game")
        phone.accept()
        phone.answered().unshielded().play(GOOD_GAME[0])
    phone.open("/history").find(".match").click()
    expect(phone.find(".sheet")).to_have_count(3)
    assert (pages("A4"), pages("Letter")) == (1, 1)


def test_the_longest_menu_fits_a_small_phone_in_every_language(new_phone):
    host, member = new_phone(), new_phone(size=(360, 560), locale=None)
    member.start("Zed").score("chance 20")
    member.open(host.start("Ann,Bob").open("/scoreboard").path_in("invite-url")).find(".known").last.click()
    member.action("accept").click()
    member.page.locator(".play, [data-seat]").first.wait_for()
    member.start("Yan,Xi").score("chance 20")
    for _ in range(2):
        member.unshielded().menu("next-game")
        member.accept()
        member.answered()
    for language in LANGUAGES:
        member.page.set_extra_http_headers({"Accept-Language": language})
        member.page.reload()
        member.ready().unshielded().menu()
        expect(member.page.locator("html")).to_have_attribute("lang", language)
        expect(member.dialog.locator(".switcher, .item, .answers .button")).to_have_count(15)
        assert member.dialog.evaluate("(dialog) => dialog.scrollHeight <= dialog.clientHeight"), language
