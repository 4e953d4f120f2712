"""The paths that matter most, in Safari's engine and in Firefox. Chromium covers the rest."""

from tests.browser.test_layout import CONTROLS, FLAWS, SCROLLS, SIZES
from tests.notation import GOOD_GAME
from tests.other_browsers.processes import wait_for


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


def test_everything_shows_without_scrolling(new_phone):
    def flaws(least):
        phone.run("() => document.getAnimations().forEach((each) => each.finish())")
        found = phone.run(FLAWS, [f"[data-box], {CONTROLS}", least]) + phone.run(FLAWS, ["[data-show]", 0])
        return [len(phone.values("[data-box]", "data-box")), found, phone.run(SCROLLS)]

    phone = new_phone().open()
    phone.play("66666 five_kind")
    phone.shows(total=50)
    phone.key("44444")
    phone.sees("[data-box=fours][data-state=preview]")
    for size, least in SIZES.items():
        phone.resize(*size)
        # The server redraws for a new width, so the layout takes a moment to settle.
        wait_for(lambda least=least: flaws(least), size, lambda seen: seen == [13, [], [False, False]])
