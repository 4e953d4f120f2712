"""A club's evening on one scoreboard."""

import csv
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.notation import GOOD_GAME, backup_of, for_each, match


@pytest.mark.slow
def test_three_tables_feed_one_history_through_corrections_renames_and_deletions(new_phone):
    def games():
        rows = csv.DictReader(organiser.download("/history/games.csv").decode("utf-8-sig").splitlines())
        return sorted((row["person"], int(row["total"])) for row in rows)

    line_ups = [("Ann", "Bob"), ("Cat", "Dan"), ("Eve", "Fay")]
    nearly_over = [
        replace(match(*for_each(2, GOOD_GAME[:-2]), names=names, length=1), played=datetime.now(UTC))
        for names in line_ups
    ]
    organiser = new_phone()
    organiser.restore(backup_of(*nearly_over))
    expect(organiser.dialog).to_contain_text("added: 3")
    organiser.open("/scoreboard")
    invitation, standings = organiser.path_in("invite-url"), organiser.path_in("standings-url")
    tv, hosts = new_phone(size=(1280, 720)).open(standings), [new_phone() for _ in range(3)]
    for host, played in zip(hosts, nearly_over, strict=True):
        host.open(invitation).action("accept").click()
        host.page.locator(".play").wait_for()
        host.open(f"/history/{played.id}").button("Play on").click()
        host.page.locator(".play").wait_for()
    organiser.open("/matches").find(f'[data-match="{nearly_over[0].id}"]').click()
    organiser.ready().find('[data-seat="1"]').click()
    for host in hosts:
        host.ready().play(*for_each(2, GOOD_GAME[-2:])[:-1], "11234 chance")
    assert games() == [("Ann", 313), ("Bob", 300), ("Cat", 313), ("Dan", 300), ("Eve", 313), ("Fay", 300)]
    expect(tv.find("main.page")).to_contain_text("Fay")

    hosts[0].cancel()
    hosts[0].action("undo").click()
    hosts[0].answered().play("66665 chance")
    hosts[1].open("/people").find(".person-row").filter(has_text="Dan").click()
    hosts[1].find("[data-field=name]").fill("Daniel")
    hosts[1].accept()
    hosts[2].open("/history").find("a.match").filter(has_text="Eve").click()
    hosts[2].ready().action("delete").click()
    expect(tv.find("main.page")).not_to_contain_text("Fay")
    expect(tv.find("main.page")).to_contain_text("Daniel")
    assert games() == [("Ann", 313), ("Bob", 318), ("Cat", 313), ("Daniel", 300)]
    hosts[2].ready().action("undo").click()
    expect(tv.find("main.page")).to_contain_text("Fay")
