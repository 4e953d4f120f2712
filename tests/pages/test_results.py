"""Results from elsewhere, and the pages that show a household's record."""

import csv
import io
from random import Random

import pytest
from nicegui import ui

from tests.notation import GOOD_GAME, backup_of, finished, for_each
from tests.pages.test_history import backup_file, listed, restore

SHEET = """Ours
Date;Mina;Tom;Oma;Note
14.01.2025;231;262;;At the cabin
14.01.2025;347;240;;
15.01.2025;250;249;;
20.02.2025;200;200;;
21.02.2025;150;206;300;
22.03.2025;210;220;;
Total;1388;1377;300
"""


async def offer(player, data, path="/history/import"):
    await player.open(path)
    (upload,) = player.user.find(ui.upload).elements
    data = data.encode() if isinstance(data, str) else data
    await upload.handle_uploads([ui.upload.SmallFileUpload("ours", "text/csv", data)])
    return await player.settle()


async def imported(player, data=SHEET):
    (await offer(player, data)).tap(action="accept")
    return await player.settle()


async def get(player, path):
    return (await player.user.http_client.get(path)).content


async def rows(player):
    return list(csv.DictReader(io.StringIO((await get(player, "/history/games.csv")).decode("utf-8-sig"))))


async def totals(player):
    return [f"{row['date'][:10]} {row['person']} {row['total']}" for row in await rows(player)]


def fill(player, **values):
    for label, value in values.items():
        start = label.replace("_", ": ")
        field = next(each for each in player.all(tag="input") if each.props["aria-label"] == start)
        player.trigger(field, "input", value)


def options(player, label):
    (field,) = [each for each in player.all(tag="select") if each.props["aria-label"] == label]
    return [option.text for option in field]


async def test_results_are_added_one_after_another_and_can_be_corrected(player, another):
    await player.open("/history/add")
    for index, value in enumerate(["2025-01-14", "Mina", "231", "Tom", "262", "Cabin"]):
        player.type(value, index)
    player.tap(action="accept")
    player.tap(action="accept")
    assert (player.alert, "Added." in player.words()) == ("", True)
    player.type("300", 2)
    player.tap(action="accept")
    assert await totals(player) == ["2025-01-14 Mina 231", "2025-01-14 Tom 262", "2025-01-14 Mina 300"]
    first = (await rows(player))[0]
    assert (first["status"], first["ones"], first["upper_bonus"]) == ("finished", "", "")
    assert (await player.open()).shows("best") == 300

    earlier = await backup_file(player)
    fill(await player.open(f"/history/{first['match']}/edit"), Total_Mina="331", Date="2024-12-24")
    player.tap(action="accept")
    assert "Mina wins!" in (await player.settle()).words()
    other = another()
    for backup in (earlier, await backup_file(player), earlier):
        await restore(other, backup)
    assert await totals(other) == ["2024-12-24 Mina 331", "2024-12-24 Tom 262", "2025-01-14 Mina 300"]
    assert listed(await other.open("/history?q=cab")) == [first["match"]]


async def add(player, *typed):
    for index, value in enumerate(typed):
        player.type(value, index)
    player.tap(action="accept")


async def test_the_same_date_people_and_totals_again_asks(player):
    await add(await player.open("/history/add"), "2025-01-14", "Mina", "231", "Tom", "262")
    for answer, count in [("cancel", 2), ("accept", 4)]:
        await add(player, "2025-01-14", "tom", "262", "Mina", "231")
        assert "Add it again?" in player.words(player.dialog)
        player.tap(action=answer, within=player.dialog)
        assert len(await rows(player)) == count
    await add(player, "2025-01-15", "Mina", "231", "Tom", "262")
    assert len(await rows(player)) == 6


@pytest.fixture
async def forms(player, another):
    """Two forms that are open on one result."""
    await add(await player.open("/history/add"), "2025-01-14", "Mina", "231", "Tom", "262")
    (result,) = listed(player)
    return [await another(tab_of=player).open(f"/history/{result}/edit") for _ in "ab"]


async def test_two_forms_on_one_result_do_not_overwrite_each_other(player, forms):
    fill(forms[0], Total_Mina="331")
    fill(forms[1], Note="Cabin")
    for form in forms:
        form.tap(action="accept")
        await form.settle()
    assert all(part in forms[1].words() for part in ("Mina wins!", "331", "Cabin"))


async def test_of_two_corrections_of_one_total_the_second_is_refused(player, forms):
    for form, total in zip(forms, ("331", "131"), strict=True):
        fill(form, Total_Mina=total)
        form.tap(action="accept")
        await form.settle()
    assert "just changed the same thing" in forms[1].alert
    assert await totals(player) == ["2025-01-14 Mina 331", "2025-01-14 Tom 262"]


async def test_a_correction_that_adds_a_player_can_be_saved_twice(player, forms):
    form = forms[0]
    form.tap("Add a player")
    form.type("Zoe", 3)
    form.type("100", 4)
    form.tap(action="accept")
    form.tap(action="accept")
    assert form.alert == ""
    await form.settle()
    assert (await totals(player))[2:] == ["2025-01-14 Zoe 100"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["2025-01-14", "Mina"], "Type at least one total"),
        (["", "Mina", "231"], "date is missing"),
        (["2999-01-01", "Mina", "231"], "not between 1972 and today"),
        (["2025-01-14", "Mina", "2x1"], "not a whole number"),
        (["2025-01-14", "Mina", "1576"], "cannot end on 1576"),
        (["2025-01-14", "Mina", "231", "mina", "200"], "Two players"),
        (["2025-01-14", "Mina", "231", "", "200"], "Type a name"),
        (["2025-01-14", "Mina", "231", "", "", "x" * 201], "up to 200"),
    ],
)
async def test_a_result_that_cannot_be_is_refused(player, typed, said):
    await player.open("/history/add")
    for index, value in enumerate(typed):
        player.type(value, index)
    player.tap(action="accept")
    assert said in player.alert
    assert await rows(player) == []


async def test_a_result_counts_toward_averages_and_stays_out_of_figures_that_need_boxes(player):
    (await player.open()).play_through(*GOOD_GAME)
    await imported(player, "Date,Score\n2025-01-14,187")
    words = (await player.open("/history/stats")).words()
    assert "Games | 2 | Best | 313 | Average | 250.0 | Upper bonus rate | 100%" in words
    assert "Yahtzee | 50.0" in words
    assert "Games | 1 |" in (await player.open("/history/stats?from=2025-01-01&to=2025-01-31")).words()
    assert (await player.user.http_client.get(player.one(text="187", tag="a").props["href"])).is_success


@pytest.mark.parametrize("on_the_table", [True, False])
async def test_a_played_match_takes_another_date_and_a_note(player, on_the_table):
    (await player.start("games=1")).play_through(*GOOD_GAME)
    earlier = await backup_file(player)
    if not on_the_table:
        await player.start("players=A,B")
    (match_id,) = listed(await player.open("/history"))
    (await player.open(f"/history/{match_id}")).tap("Date and note")
    fill(player, Date="2025-01-14", Note="<b>New year</b>")
    player.tap(action="accept")
    await restore(await player.settle(), earlier)
    assert await totals(player) == ["2025-01-14 Me 313"]
    assert "<b>New year</b>" in (await player.open("/history?q=YEAR")).words()


async def test_a_search_outlasts_a_new_note_a_review_and_a_corrected_result(player):
    def leads_back():
        return "/history?q=ann" in [each.props["href"] for each in player.with_prop("href")]

    (await player.start("players=Ann&games=1")).play_through(*GOOD_GAME)
    await player.start("players=Bob")
    await imported(player, "Date,Ann\n2025-01-14,187")
    played, typed = listed(await player.open("/history?q=ann"))
    (await player.open(f"/history/{played}?q=ann")).tap("Date and note")
    fill(player, Note="Rain")
    player.tap(action="accept")
    assert "Rain" in (await player.settle()).words() and leads_back()
    await player.open(review := player.one(text="Review the game").props["href"])
    assert f"/history/{played}?q=ann" in [each.props["href"] for each in player.with_prop("href")]
    assert "Review" in (await player.open(f"{review}&frame=1&self=1")).words()
    await player.open(f"/history/{typed}?q=ann")
    fill(await player.open(player.one(text="Correct").props["href"]), Note="Sun")
    player.tap(action="accept")
    assert "Sun" in (await player.settle()).words() and leads_back()


async def test_a_backup_says_whose_it_is_and_when(player):
    await imported(player, "날짜,=민아,Tom,메모\n2025-01-14,231,262,별장")
    assert "No backup has been saved yet." in (await player.open("/history/data")).words()
    saved = await player.user.http_client.get("/history/backup.json")
    assert "UTF-8''yahtzee-backup-%EB%AF%BC%EC%95%84-Tom-" in saved.headers["content-disposition"]
    assert "Last saved: " in player.words()


async def test_games_are_listed_under_months_with_their_tally_and_can_be_searched(player):
    await imported(player)
    words = (await player.open("/history")).words()
    assert "January 2025 | Mina | 2 | Tom | 1 | 15 | Mina | 250 | Tom | 249 | 14 | Mina | 347" in words
    player.tap_labelled("Find games")
    assert options(player, "Players") == ["Everyone", "Mina", "Oma", "Tom"]
    assert len(player.all(tag="select")) == 1  # all were played under the same rules
    assert len(listed(await player.open(player.one(text="Feb").props["href"]))) == 5  # all but March's
    (await player.open("/history")).tap_labelled("Find games")
    fill(player, **{"Name, date, score or note": "cabin"})
    player.tap(action="accept")
    assert len(listed(await player.settle())) == 1
    for query, count in [("om", 6), ("oma", 1), ("mina+CABIN", 1), ("oma+cabin", 0), ("%25", 0)]:
        assert len(listed(await player.open(f"/history?q={query}"))) == count


async def test_the_search_finds_dates_and_scores(player):
    await imported(player)
    one_day = ["2025-01-14", "14.1.2025", "1/14/25", "14 Jan 2025", "2025. 1. 14.", "1월 14일", "14. Januar"]
    others = {
        "2025": 6,
        "2025-02": 2,
        "march": 1,
        "347": 1,
        "347점": 1,
        "14점": 0,
        "tom 200": 1,
        "348": 0,
        "2024": 0,
        "2025-14-01": 0,
    }
    for query, count in (dict.fromkeys(one_day, 2) | others).items():
        assert len(listed(await player.open(f"/history?q={query}"))) == count, query


async def test_the_search_finds_the_sum_of_a_match(player):
    played = finished(Random(1), names=["Ann", "Bob"])
    await restore(player, backup_of(played, finished(Random(2), names=["Ann", "Bob"])))
    assert listed(await player.open(f"/history?q={played.results[1]}")) == [played.id]


async def test_a_deletion_leads_back_to_its_month(player):
    await imported(player)
    oldest = listed(await player.open("/history"))[-1]
    (await player.open(f"/history/{oldest}")).tap(action="delete")
    words = (await player.settle()).words()
    assert "Newer | January 2025" in words and "March 2025" not in words


async def test_a_match_that_went_on_after_a_stopped_game_is_not_called_stopped(player):
    (await player.start("players=Ann,Bob")).score("chance 20")
    player.menu("Next game")
    for _ in range(2):
        player.tap(action="accept")
        player.play_through(*for_each(2))
    words = (await player.open("/history")).words()
    assert "sum of 2 games" in words and "stopped" not in words


async def test_a_sum_of_games_is_labelled(player):
    await restore(player, backup_of(finished(Random(1), names=["Ann", "Bob"])))
    assert "sum of 3 games, " in (await player.open("/history")).words()


async def test_the_middle_tab_is_statistics_alone_and_standings_in_company(player):
    await imported(player, "Date,Score\n2025-01-14,187")
    assert "Games | Statistics | People" in (await player.open("/history")).words()
    await imported(player)
    assert "Games | Standings | People" in (await player.open("/history")).words()
    await player.open("/history/standings")
    assert "Games | 6" in (await player.open(player.one(text="Mina", tag="a").props["href"])).words()


async def test_a_rivalry(player):
    await imported(player)
    words = (await player.open("/history/rivals?a=Mina&b=Tom")).words()
    for figures in [
        "3 | including 1 tie | 4 | Tom: 2 wins in a row",
        "231.3 | Average | 229.5",
        "347 | Best | 262",
        "2 | Longest streak | 2",
        "+107 | Biggest win | +56",
        "1 | Months won | 2",
        "+1 | Closest game | –",
    ]:
        assert figures in words
    (chart,) = player.with_prop("options")
    leads = [series["data"] for series in chart.props["options"]["series"]]
    assert leads == [[0, 0, 0, 1, 1, 0, 0], [0, -1, 0, 0, 0, 0, -1]]
    assert "1 | Mina | 250" in (await player.open(player.one(text="+1").props["href"])).words()
    assert "No finished game" in (await player.open("/history/rivals?a=Mina&b=Tom&when=tonight")).words()


async def test_the_results_tally_opens_a_rivalry_with_the_same_score(player):
    await imported(player)
    (await player.start("players=Mina,Tom&games=1")).play_through(*for_each(2))
    tally = (await player.settle()).one(show="tally")
    assert tally.props["data-value"] == "4,4"
    assert "4 | including 2 ties | 4" in (await player.open(tally.props["href"])).words()


async def test_standings_say_what_their_filter_hides(player):
    await imported(player, "Date,Mina,Tom,Rules\n2025-01-14,231,262,Yacht\n2025-02-14,231,262,Kniffel")
    assert "1 game under other rules" in (await player.open("/history/standings")).words()
    assert options(player, "Rules") == ["All rules", "Yacht", "Kniffel"]
    for query in ("rules=all", "from=2025-02-01"):
        assert "other rules" not in (await player.open(f"/history/standings?{query}")).words()
