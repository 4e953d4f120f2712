"""The tour, once in each language. Each has a screen of its own, and makes its checks at every stop.

One part in one language: `pytest -m slow tests/browser/test_tour.py -k "korean and solo"`.
"""

import pytest

from tests.browser import checks
from tests.browser.tour import PARTS, tour

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600), pytest.mark.parametrize("part", PARTS)]

SMALL_PHONE = (360, 560)
ZOOMED = (320, 256)  # a 1280x1024 window at 400%


@pytest.fixture
def flaws_on_tour(new_phone, part):
    """Each flaw that `check` finds, with the first stop that has it."""

    def walk(language, size, check, prepare=lambda phone: None, names=None):
        phones, found = [new_phone(size=size, locale=language, reduced_motion="reduce") for _ in range(2)], {}
        for phone in phones:
            prepare(phone)
        for stop, phone in tour(*phones, names or language, [part]):
            for flaw in check(phone):
                found.setdefault(flaw, stop)
        return found

    return walk


def test_english_is_accessible_on_a_laptop(flaws_on_tour):
    def check(phone):
        yield from checks.axe_violations(phone.page)
        yield from checks.faint_on_felt(phone.page, ["light"])
        yield from checks.scrolls_sideways(phone.page)

    assert flaws_on_tour("en", (1280, 720), check) == {}


def test_korean_works_zoomed_in_and_is_accessible_on_a_small_phone(flaws_on_tour):
    def check(phone):
        yield from checks.too_wide(phone.page)
        checks.with_size(phone, SMALL_PHONE)
        yield from checks.axe_violations(phone.page)
        yield from checks.faint_on_felt(phone.page, ["dark"])
        yield from checks.scrolls_sideways(phone.page)
        yield from checks.misfits(phone.page)
        checks.with_size(phone, ZOOMED)

    assert flaws_on_tour("ko", ZOOMED, check) == {}


def test_swedish_works_with_twice_the_text_and_fits_a_small_phone(flaws_on_tour):
    def enlarge(phone):
        checks.with_text_size(phone, 200)

    def check(phone):
        yield from checks.too_wide(phone.page)
        yield from checks.misfits(checks.with_text_size(phone, 100).page)
        enlarge(phone)

    assert flaws_on_tour("sv", SMALL_PHONE, check, enlarge) == {}


def test_the_longest_names_stay_on_a_small_phone_in_large_text(flaws_on_tour):
    def enlarge(phone):
        checks.with_text_size(phone, 125)

    def check(phone):
        yield from checks.too_wide(phone.page)
        yield from checks.scrolls_sideways(phone.page)

    assert flaws_on_tour("en", SMALL_PHONE, check, enlarge, names="longest") == {}


def test_german_fits_a_small_phone_and_a_double_tap_counts_once(flaws_on_tour):
    doubled = []

    def double_every_tap(phone):
        phone.context.add_init_script(checks.DOUBLE_EVERY_TAP)
        phone.page.on("console", lambda message: message.text == "doubled" and doubled.append(message))

    def check(phone):
        yield from checks.misfits(phone.page)
        yield from checks.taps_that_count_twice(phone.page)
        if doubled:
            yield "a second tap got through on the way here"

    assert flaws_on_tour("de", SMALL_PHONE, check, double_every_tap) == {}
