"""The paths that matter most, in Safari's engine and in Firefox. Chromium covers the rest."""

import pytest

from tests.browser.test_layout import CONTROLS, FLAWS, SCROLLS, SIZES
from tests.notation import GOOD_GAME
from tests.other_browsers.processes import wait_for

pytestmark = pytest.mark.slow


def test_a_whole_game_is_played_and_kept(new_phone):
    phone = new_phone().start()
    phone.play(*GOOD_GAME[:-1])
    phone.shows(total=289)
    phone.tap("[data-box=chance]")
    phone.tap('[data-score="24"]')
    phone.says("313")
    assert phone.errors() == []
    phone.open().shows(total=313, best=313)


def test_two_phones_share_a_table(new_phone):
    host, guest = new_phone().start("Ann,Bob"), new_phone((1280, 720))
    host.tap("[data-action=menu]")
    host.tap("[data-action=share]")
    (url,) = wait_for(lambda: host.values("[data-show=table-url]", "data-value"), "the table's address")
    host.tap("dialog [data-action=cancel]")
    guest.open("/table/" + url.rsplit("/", 1)[1]).follow('[data-seat="1"]')

    host.key("333")
    guest.shows_dice("333--")
    host.key("55")
    host.tap("[data-box=full_house][data-state=preview]")
    guest.shows(player="Bob")
    guest.play("23456 large_straight")
    for phone in (host, guest):
        phone.shows(player="Ann", total=25)
    host.play("66612 sixes")
    for phone in (host, guest):
        phone.shows(player="Bob", total=40)


def test_the_computer_takes_its_turn_under_house_rules(new_phone):
    phone = new_phone().start("Ann", "&rules=yacht:bonus_at=60&computer=easy")
    phone.play("66612 sixes")
    phone.tap("[data-action=hurry]")
    phone.shows(player="Ann", total=18, **{"bonus-left": 42})
    assert len(phone.values(".card .rival:not(:empty)", "class")) == 1


def fits(phone, size, boxes):
    def flaws():
        phone.run("() => document.getAnimations().forEach((each) => each.finish())")
        found = phone.run(FLAWS, [f"[data-box], {CONTROLS}", SIZES[size]])
        found += phone.run(FLAWS, ["[data-show]", 0])
        return [len(phone.values("[data-box]", "data-box")), found, phone.run(SCROLLS)]

    phone.resize(*size)
    # The server redraws for a new width, so the layout takes a moment to settle.
    wait_for(flaws, size, lambda seen: seen == [boxes, [], [False, False]])


def test_maxi_yatzy_fits_a_phone(new_phone):
    phone = new_phone().start("Ann,Bob", "&rules=maxi-yatzy:rolls=saved")
    phone.play("444466 tower")
    phone.key("123456")
    phone.has("[data-box=full_straight]", "data-points", ["21"])
    for size in [(360, 560), (390, 664)]:
        fits(phone, size, boxes=20)


def test_everything_shows_without_scrolling(new_phone):
    phone = new_phone().open()
    phone.play("66666 five_kind")
    phone.shows(total=50)
    phone.key("44444")
    phone.sees("[data-box=fours][data-state=preview]")
    for size in SIZES:
        fits(phone, size, boxes=13)
