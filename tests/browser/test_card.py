import pytest
from playwright.sync_api import expect

from tests.browser.checks import SCROLLS, with_size, with_text_size
from tests.browser.tour import CROWD
from tests.notation import backup_of, for_each, match
from yahtzee_ui.game.actions import AddPlayer, NextGame, Retire


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_only_the_next_players_card_shows_after_a_lock(new_phone, motion):
    phone = new_phone(reduced_motion=motion).start("Ann,Bob,Cat")
    phone.play("66666 five_kind")
    assert (phone.value("player"), phone.find(".points").all_inner_texts()) == ("Bob", [""] * 13)
    confetti = phone.page.locator(".cheer .confetti")
    expect(confetti).to_have_css("display", "none" if motion == "reduce" else "block")


def test_a_yahtzee_is_cheered_on_every_phone_and_holds_nobody_up(new_phone):
    ann = new_phone().start("Ann,Bob")
    bob = new_phone().sit(ann.share(), 1)
    for phone in (ann, bob):
        phone.page.add_style_tag(content=".cheer { animation-duration: 600s }")
    ann.score("five_kind 50")
    for phone in (ann, bob):
        expect(phone.find(".cheer")).to_have_text("Yahtzee!Ann+50")
    bob.key("3")
    ann.shows_dice("3----")
    assert [phone.find(".cheer").count() for phone in (ann, bob)] == [1, 0]
    assert ann.open().page.locator(".cheer").count() == 0


def test_a_tap_on_the_cheer_reaches_no_box_beneath_it(new_phone):
    phone = new_phone(has_touch=True).start("Ann,Bob")
    phone.page.add_style_tag(content=".cheer { animation-duration: 600s }")
    phone.score("five_kind 50")
    phone.unshielded().find(".cheer .answer").tap()
    phone.key("3")
    phone.shows_dice("3----")
    assert phone.find(".cheer").count() == phone.find(".picker").count() == 0


def test_an_extra_bonus_keeps_its_badge_on_the_others_turn(new_phone):
    phone = new_phone().start("Ann,Bob", played=["66666 five_kind", "11123 ones"])
    phone.play("44444 fours")
    badge = phone.box("fours").locator(".rival").evaluate("(e) => getComputedStyle(e, '::after').content")
    assert (phone.value("player"), badge) == ("Bob", '"+100"')


def test_a_slow_double_tap_on_a_score_keys_no_die_for_the_next_player(new_phone):
    phone = new_phone()
    phone.start("Ann,Bob").box("fives").click()
    score = phone.answered().unshielded().find('[data-score="10"]').bounding_box()
    tap = score["x"] + score["width"] / 2, score["y"] + score["height"] / 2
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    phone.page.mouse.click(*tap)
    phone.shows(player="Bob")
    phone.page.clock.run_for(420)
    phone.page.mouse.click(*tap)
    phone.page.clock.run_for(400)
    assert phone.answered().faces() == "-----"
    phone.page.mouse.click(*tap)
    expect(phone.die(0)).not_to_have_attribute("data-face", "")


def test_two_players_keep_their_columns(new_phone):
    phone = new_phone()

    def in_play_is_left():
        own, rival = (phone.box("chance").locator(each).bounding_box() for each in (".points", ".rival"))
        return own["x"] < rival["x"]

    phone.start("Ann,Bob").play("66543 chance")
    assert (phone.value("player"), in_play_is_left()) == ("Bob", False)
    phone.play("66542 chance")
    assert (phone.value("player"), in_play_is_left()) == ("Ann", True)


def test_a_slow_double_tap_on_a_box_does_not_reach_the_picker(phone):
    phone.box("chance").click()
    score = phone.find('[data-score="9"]').bounding_box()  # it lies over the box
    tap = score["x"] + score["width"] / 2, score["y"] + score["height"] / 2
    phone.action("cancel").click()
    phone.answered().unshielded()
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    phone.page.mouse.click(*tap)
    expect(phone.find(".picker")).to_be_visible()
    phone.page.clock.run_for(400)
    phone.page.mouse.click(*tap)
    phone.page.clock.run_for(400)
    expect(phone.answered().find(".picker")).to_be_visible()
    phone.page.mouse.click(*tap)
    phone.shows(total=9)


def test_the_picker_and_refusals_come_into_view_with_twice_the_text(new_phone):
    phone = with_text_size(new_phone(size=(360, 560)), 200).open()
    phone.box("ones").click()
    expect(phone.find(".picker")).to_be_in_viewport(ratio=0.98)
    phone.action("cancel").click()
    phone.key("3")
    phone.box("ones").click()
    expect(phone.alert).to_be_in_viewport(ratio=0.98)


def test_large_text_hides_no_total_and_no_die(new_phone):
    phone = with_text_size(new_phone(size=(360, 560)), 125).start(CROWD)
    expect(phone.find(".chip").last).to_be_in_viewport(ratio=0.98)
    assert phone.page.evaluate(SCROLLS) == [False, False]
    with_size(phone, (390, 664))
    phone.start("Ann,Bob", "maxi-yatzy").score("sixes 30")
    box = phone.box("sixes")
    die_ends = box.evaluate(
        "(box) => box.getBoundingClientRect().x + parseFloat(getComputedStyle(box).paddingLeft)"
        " + parseFloat(getComputedStyle(box, '::before').width)"
    )
    assert die_ends <= box.locator(".rival").bounding_box()["x"]


def test_a_leaver_and_a_latecomer_keep_a_past_match_in_line_in_large_text(new_phone):
    names = ["Ann", "Wolfgang Maximilian Wümm", "Cat", "Dan"]
    steps = [*for_each(4), NextGame(), *for_each(4)[:8], Retire(2), *for_each(3)[6:], NextGame()]
    played = match(*steps, AddPlayer("Gran"), *for_each(4), names=names, length=3)
    phone = new_phone(size=(360, 560))
    phone.restore(backup_of(played))
    expect(phone.page.get_by_text("Matches added: 1")).to_be_visible()
    with_text_size(phone.open(f"/history/{played.id}"), 125)

    def edges(selector, side):
        listed = f"(all) => all.map((each) => Math.round(each.getBoundingClientRect().{side}))"
        return set(phone.page.locator(selector).evaluate_all(listed))

    assert len(edges(".ranking b", "right")) == len(edges(".sheets > :nth-child(2) .head", "bottom")) == 1
