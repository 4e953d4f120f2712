"""A whole game night."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import with_size

NAMES = [*(f"{letter}en" for letter in "BDFGHJKLMNPRSTVW"), "민수"]


@pytest.mark.slow
def test_seventeen_people_with_a_latecomer_a_leaver_paper_a_correction_and_a_restart(server, new_phone):
    def table(number):
        return organiser.find(f'[data-table="{number}"]')

    def path(url):
        return "/" + url.split("/", 3)[3]

    def names_at(number):
        return table(number).locator("p").inner_text().split(" · ")

    def on_paper(number, total):
        names = names_at(number)
        table(number).get_by_role("button", name="Type the totals").click()
        for name in names:
            organiser.dialog.get_by_label(name, exact=True).fill(str(total))
        organiser.accept()
        expect(organiser.dialog).to_be_hidden()
        organiser.answered().unshielded()
        return dict.fromkeys(names, total)

    organiser = new_phone(server.url, size=(1280, 720)).open("/night/new?rounds=2")
    organiser.find("textarea").fill("\n".join(NAMES))
    organiser.action("accept").click()
    expect(organiser.find("[data-table]")).to_have_count(5)
    assert [len(names_at(number)) for number in range(1, 6)] == [4, 4, 3, 3, 3]
    tv = new_phone(server.url, size=(1280, 720)).open(path(organiser.ready().value("board-url")))
    phone = new_phone(server.url).open(path(table(1).get_attribute("data-value")))
    phone.action("accept").click()
    phone.page.locator(".play").wait_for()
    phone.ready().play("66666 five_kind")
    expect(tv.find(".tv-cheer")).to_contain_text(names_at(1)[0])

    server.kill()
    server.start()
    phone.open("/").play("12346 chance")
    expect(tv.find(f'[data-name="{names_at(1)[1]}"]')).to_have_attribute("data-value", "16")

    organiser.open(path(organiser.page.url)).action("add-player").click()
    organiser.find("[data-field=name]").fill("Zoe")
    organiser.accept()
    expect(table(3)).to_contain_text("Zoe")
    first = {name: total for n in range(1, 6) for name, total in on_paper(n, 100 + n).items()}
    organiser.button("Someone leaves").click()
    organiser.button("Ben").click()
    organiser.accept()
    organiser.answered().unshielded().action("next-round").click()
    expect(organiser.button("Round 2")).to_be_visible()
    second = {name: total for n in range(1, 6) for name, total in on_paper(n, 200 + 10 * n).items()}
    organiser.button("Round 1").click()
    organiser.answered()
    first |= on_paper(2, 300)

    expect(tv.find(".podium")).to_be_visible()
    expect(tv.find('[data-name="Ben"]')).to_contain_text("missed round 2")
    for name in [*NAMES, "Zoe"]:
        row = tv.find(f'[data-name="{name}"]')
        expect(row).to_have_attribute("data-value", str(first[name] + second.get(name, 0)))
        expect(row).to_be_in_viewport(ratio=1)
    expect(organiser.open("/history").find("a.match")).to_have_count(1)


def test_a_finished_night_shows_its_winners_first_even_with_ties_and_long_names(new_phone):
    organiser = new_phone(size=(360, 560)).open("/night/new?rounds=1")
    organiser.find("textarea").fill("\n".join(["가" * 24, "Mina", "W" * 24, "철수"]))
    organiser.action("accept").click()
    organiser.button("Type the totals").click()
    for name, total in {"가" * 24: 260, "Mina": 260, "W" * 24: 240, "철수": 240}.items():
        organiser.dialog.get_by_label(name, exact=True).fill(str(total))
    organiser.accept()
    expect(organiser.find('.night[data-over] [data-name="Mina"]')).to_be_in_viewport(ratio=1)
    organiser.open(organiser.path_in("board-url"))
    for size in (360, 560), (1280, 720):
        with_size(organiser, size)
        for place in 1, 3:
            expect(organiser.find(f'[data-step="{place}"] span')).to_be_in_viewport(ratio=1)


def test_a_missed_round_stays_inside_its_row_on_the_board(new_phone):
    organiser = new_phone(size=(1280, 720)).open("/night/new?rounds=1")
    organiser.find("textarea").fill("\n".join([*NAMES[:7], "Wolfgang Maximilian Wümm"]))
    organiser.action("accept").click()
    for table in 1, 2:
        organiser.unshielded().find(f'[data-table="{table}"]').get_by_text("Type the totals").click()
        organiser.dialog.locator("input").first.fill("200")
        organiser.accept()
        expect(organiser.dialog).to_be_hidden()
    organiser.open(organiser.path_in("board-url"))
    rows = organiser.find(".ranks li").filter(has_text="missed")
    expect(rows).to_have_count(6)
    for row in rows.all():
        around, name, note = (
            each.bounding_box() for each in (row, row.locator(".who"), row.locator("small"))
        )
        assert around["y"] <= name["y"] and name["y"] + name["height"] <= note["y"] + 1
