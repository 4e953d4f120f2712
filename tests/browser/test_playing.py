import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.notation import GOOD_GAME
from tests.server import Server
from yahtzee_ui.text import LANGUAGES


def test_three_games_to_the_end(phone):
    for game in (1, 2, 3):
        phone.shows(game=game, total=0)
        phone.play(*GOOD_GAME)
        expect(phone.dialog).to_contain_text("939" if game == 3 else "313")
        phone.accept()
    phone.shows(game=1, total=0, best=313)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_record_has_the_players_own_date(new_phone, zone):
    phone = new_phone(size=(1280, 720), timezone_id=zone).open()  # A phone has no room for the date.
    before = LANGUAGES["en"].date(datetime.now(ZoneInfo(zone)))
    phone.play_at_once(*GOOD_GAME)
    phone.shows(best=313)
    after = LANGUAGES["en"].date(datetime.now(ZoneInfo(zone)))
    expect(phone.find("[data-show=best]")).to_contain_text(re.compile(f", ({before}|{after})"))


@pytest.mark.parametrize("gap", [0, 30])
def test_no_fast_tap_is_lost_even_across_turns(phone, gap):
    phone.play_at_once(*GOOD_GAME[:6], gap=gap)
    phone.shows(total=98, bonus_left=0)
    expect(phone.find('[data-key="1"]')).to_have_css("touch-action", "manipulation")


@pytest.mark.parametrize("delay", [0, 120])
def test_a_double_tap_never_scores_for_the_next_player(new_phone, delay):
    phone = new_phone()
    phone.start("Ann,Bob").key("33355")
    phone.box("full_house").dblclick(delay=delay / 2)
    phone.key("1")
    phone.shows_dice("1----")
    phone.shows(player="Bob", total=0)
    expect(phone.alert).to_have_count(0)


def test_screen_dice(new_phone):
    phone = new_phone()
    phone.start(dice="screen").action("roll").click()
    phone.shows(roll=1)
    held = phone.faces()[:4]
    for place in range(4):
        phone.die(place).click()
    phone.action("roll").click()
    phone.action("roll").click()
    phone.shows(roll=3)
    faces = phone.faces()
    assert faces.startswith(held)
    phone.lock("chance")
    phone.shows(total=sum(map(int, faces)))
    phone.action("undo").click()
    phone.shows(roll=3)
    phone.open().action("roll").click()
    expect(phone.alert).to_contain_text("Choose a box")
    assert phone.faces() == faces


def test_scores_in_two_taps_with_an_extra_yahtzee(new_phone):
    phone = new_phone()
    phone.start().score("five_kind 50", "fours 12")
    phone.play("44444 large_straight")
    phone.shows(total=202)


def test_a_tap_on_the_other_players_score_corrects_it_and_locks_nothing(new_phone):
    phone = new_phone().start("Ann,Bob", played=["66543 chance"])
    phone.key("33355")
    phone.box("chance").locator(".rival").click()
    expect(phone.dialog.locator("h2")).to_have_text("Correct Ann’s Chance")
    phone.shows(player="Bob", total=0)


def test_the_result_is_copied_as_text(new_phone):
    phone = new_phone(permissions=["clipboard-read"]).start("Ann", games=1, played=GOOD_GAME[:-1])
    phone.play(GOOD_GAME[-1])
    phone.cancel()
    phone.button("Share the result").click()
    assert phone.page.evaluate("navigator.clipboard.readText()").endswith("\n🏆 Ann 313")


def test_a_name_is_composed_with_a_korean_ime(new_phone):
    phone = new_phone()
    phone.open("/new").find("input").click()
    ime = phone.context.new_cdp_session(phone.page)
    for steps in ("ㅁ미민", "ㅈ지"):
        for partial in steps:
            ime.send("Input.imeSetComposition", {"text": partial, "selectionStart": 1, "selectionEnd": 1})
            # Meanwhile the page is redrawn.
            phone.page.evaluate(
                "(n) => document.querySelectorAll('.choice')[n].click()", steps.index(partial)
            )
            phone.page.wait_for_timeout(50)
        ime.send("Input.insertText", {"text": steps[-1]})
    phone.action("accept").click()
    phone.shows(player="민지")


def test_names_stay_text(new_phone):
    phone = new_phone()
    names = ["<img src=x onerror=a()>", "{{ 1 + 1 }} `${a}` \\"]
    phone.open("/new?players=A,B")
    for field, name in zip(phone.find("input").all(), names, strict=True):
        field.fill(name)
    phone.action("accept").click()
    expect(phone.find(".chip-name")).to_have_text(names)
    expect(phone.page.locator("img")).to_have_count(0)


def test_the_language_is_remembered_and_set_on_the_page(new_phone):
    phone = new_phone(locale="ko-KR").open()
    expect(phone.page.locator("html")).to_have_attribute("lang", "ko")
    phone.settings()
    phone.button("English").click()
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
    expect(phone.open("/history").find("h1")).to_have_text("History")


def test_the_coach_solves_while_play_goes_on(new_phone, tmp_path):
    with Server(tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache")) as server:
        phone = new_phone(server.url).start(rules="yatzy")
        phone.switch_coach()
        expect(phone.find(".coach-line[data-solving]")).to_be_visible()
        phone.play("66655 full_house")
        phone.key("33356")
        expect(phone.find('.coach-line [aria-label="3 3 3"]')).to_be_visible(timeout=60_000)


def test_no_page_asks_for_anything_outside(new_phone):
    phone, asked = new_phone(), []
    phone.page.on("request", lambda request: asked.append(request.url))
    for path in ("/", "/new", "/history", "/history/stats"):
        phone.open(path)
    assert asked and [url for url in asked if not url.startswith((phone.url, "data:"))] == []
    manifest = phone.context.request.get(f"{phone.url}/static/manifest.json").json()
    assert {phone.download(icon["src"])[:4] for icon in manifest["icons"]} == {b"\x89PNG"}
