"""Importing a spreadsheet, the same one again later, and our own exports."""

import io
import json
from datetime import date
from random import Random

import pytest
from python_calamine import load_workbook

from tests.files.sheets import xlsx
from tests.files.test_boxes import WIDE
from tests.notation import GOOD_GAME, backup_of, finished, for_each
from tests.pages.test_history import backup_file, restore
from tests.pages.test_night import start, type_totals
from tests.pages.test_people import edit
from tests.pages.test_results import SHEET, fill, get, imported, offer, rows, totals
from yahtzee_ui.files.importing.tables import Role

LOG = "Date,Mina,Tom,Oma\n2025-03-14,231,262,\n2025-03-15,199,240,130\n2025-03-16,301,188,\n"


def counts(player):
    return tuple(player.shows(f"import-{each}") for each in ("games", "changes", "questions"))


async def tap(player, text=None, **hooks):
    player.tap(text, **hooks)
    return await player.settle()


async def give_role(player, heading, *role):
    field = next(each for each in player.all(tag="select") if each.props["aria-label"] == heading)
    player.trigger(field, "change", json.dumps(Role(*role)))
    return await player.settle()


async def correct(player, row, **fields):
    fill(await player.open(f"/history/{(await rows(player))[row]['match']}/edit"), **fields)
    await tap(player, action="accept")


async def test_nothing_changes_until_it_is_accepted_and_an_import_comes_once_and_goes_whole(player):
    await restore(player, backup_of(finished(Random(1), names=["mina"], length=1)))
    before = await rows(player)
    assert "1388 | 1377 | 300 | It holds sums or averages." in (await offer(player, SHEET)).words()
    assert (counts(player), await rows(player)) == ((6, 0, 0), before)
    assert "6 games were added." in (await tap(player, action="accept")).words()
    await correct(player, 0, Total_Tom="100")
    for again in (SHEET, await get(player, "/history/games.csv"), await get(player, "/history/games.xlsx")):
        assert counts(await offer(player, again)) == (0, 0, 0)
    await tap(await player.open("/history/data"), "Take back")
    assert await rows(await tap(player, action="accept")) == before
    await imported(player)
    assert len(await rows(player)) == len(before) + 13


async def test_import_waits_for_the_answers_and_remembers_them(player):
    await offer(player, sheet := "Date,Mina,Me,Gap\n03/04/2025,231,262,31\n")
    assert counts(player) == (1, 0, 2)
    assert "First answer" in (await tap(player, action="accept")).alert
    await tap(player, "3 April 2025")
    await tap(player, "4 March 2025")
    (await give_role(player, "Gap", "unused")).choose("Rules", "yacht")
    await tap(await player.settle(), action="accept")
    assert counts(await offer(player, sheet + "03/05/2025,200,210,10")) == (1, 0, 0)
    await tap(player, action="accept")
    assert (await totals(player))[1:3] == ["2025-03-04 Me 262", "2025-03-05 Mina 200"]
    assert {row["rules"] for row in await rows(player)} == {"yacht"}


async def test_a_sheet_without_headings_or_dates_asks_for_both_and_later_adds_only_what_is_new(player):
    await offer(player, sheet := "221,248\n190,305\n")
    for column, name in (("Column A", "Nora"), ("Column B", "Ivo")):
        await give_role(player, column, "someone")
        player.trigger(player.one(field="name"), "input", name)
        await tap(player, action="accept", within=player.dialog)
    player.trigger(player.one(tag="input"), "change", "2025-06-14")
    await tap(await player.settle(), action="accept")
    assert [each[11:] for each in await totals(player)] == ["Nora 221", "Ivo 248", "Nora 190", "Ivo 305"]
    assert counts(await offer(player, sheet)) == (0, 0, 0)
    assert counts(await offer(player, sheet + "267,213")) == (1, 0, 1)


async def test_a_row_that_was_left_out_stays_out_and_a_faulty_one_is_pointed_out(player):
    (await offer(player, LOG + "2025-03-17,2x1,200")).tap_labelled("Row 2")
    assert "Row 5: “2x1” is not a whole number." in (await player.settle()).words()
    assert counts(await tap(player, "Go on without")) == (2, 0, 0)
    await tap(player, action="accept")
    assert counts(await offer(player, LOG + "2025-03-17,2x1,200")) == (0, 0, 0)
    assert counts(await offer(player, LOG + "2025-03-17,221,200")) == (1, 0, 0)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("231", "213", "Was 231 (Mina)"),
        ("188", "181", "Was 188 (Tom)"),
        ("262,", "262,150", "Changed"),
        ("03-15", "02-15", "Was 2025-03-15"),
    ],
)
async def test_a_game_that_was_mended_in_the_sheet_is_changed_here(player, another, old, new, said):
    await imported(player, LOG)
    later = LOG.replace(old, new) + "2025-03-16,250,251,\n"
    assert said in (await offer(player, later)).words()
    assert counts(player) == (1, 1, 0)
    assert "1 game was changed." in (await tap(player, action="accept")).words()
    assert await totals(player) == await totals(await imported(another(), later))
    assert counts(await offer(player, later)) == (0, 0, 0)


async def test_a_solo_log_tells_a_mended_total_from_the_same_total_on_another_day(player):
    await imported(player, "Date,Score\n2025-03-14,231\n2025-03-15,199\n")
    assert counts(await offer(player, "Date,Score\n2025-03-14,231\n2025-03-15,190\n")) == (0, 1, 0)
    assert counts(await offer(player, "Date,Score\n2025-04-01,231\n2025-04-02,199\n")) == (2, 0, 0)


async def test_a_game_that_may_be_an_old_one_is_asked_about(player):
    await imported(player, LOG)
    assert counts(await offer(player, "Date,Mina,Tom\n2025-03-14,231,200")) == (0, 1, 1)
    assert counts(await tap(player, "Both: they are two games")) == (1, 0, 0)


async def test_swapped_headings_change_the_games_and_do_not_double_them(player):
    await imported(player, sheet := "Date,Mina,Tom\n2025-01-05,231,198\n2025-01-05,187,243\n")
    assert counts(await offer(player, sheet.replace("Mina,Tom", "Tom,Mina"))) == (0, 2, 0)
    assert counts(await offer(player, "Date,Tom,Mina\n2025-01-05,187,243")) == (0, 1, 1)


async def test_a_row_without_a_real_date_can_take_the_one_above_and_the_span_is_shown(player):
    assert counts(await offer(player, LOG + "Easter,250,251,")) == (3, 0, 1)
    assert "14 Mar 2025 – 16 Mar 2025" in player.words()
    await tap(await tap(player, "Use the date of the row above"), action="accept")
    assert (await totals(player))[-1] == "2025-03-16 Tom 251"


async def test_running_totals_come_in_as_their_games(player):
    await offer(player, "Date,Mina\n2025-01-05,231\n2025-01-12,418\n2025-01-19,683")
    await tap(await tap(player, "Yes, they add up the games"), action="accept")
    assert [each[-3:] for each in await totals(player)] == ["231", "187", "265"]


async def test_a_renamed_heading_is_the_same_person(player):
    await imported(player, LOG)
    assert counts(await offer(player, LOG.replace("Mina", "Mum") + "2025-04-01,200,210")) == (1, 0, 0)
    assert (await totals(await tap(player, action="accept")))[-2] == "2025-04-01 Mina 200"


async def test_a_name_that_may_be_a_figure_is_asked_about_once(player):
    await offer(player, sheet := "Date,Name,Total\n2025-03-14,Mina,231\n,Tom,262\n,Both,493\n")
    assert counts(player) == (1, 0, 1)
    player.click(next(each for each in player.all(tag="button") if each.text == "Not a player"))
    await tap(await player.settle(), action="accept")
    assert await totals(player) == ["2025-03-14 Mina 231", "2025-03-14 Tom 262"]
    assert counts(await offer(player, sheet)) == (0, 0, 0)


async def test_a_game_that_was_deleted_here_stays_out_unless_it_is_asked_for(player):
    await imported(player, LOG)
    await tap(await player.open(f"/history/{(await rows(player))[0]['match']}"), action="delete")
    if player.all(tag="dialog") and player.dialog:
        await tap(player, action="accept")
    assert "Deleted here" in (await offer(player, LOG)).words()
    assert counts(player) == (0, 0, 0)
    await tap(await tap(player, "Bring in 1 game that was deleted here"), action="accept")
    assert len(await rows(player)) == 7


@pytest.mark.parametrize(
    ("answer", "stays", "binned"),
    [
        ("Here: 2025-03-14", "Mina 231,Tom 100", "Mina 213"),
        ("The sheet: 2025", "Mina 213,Tom 262", "Tom 100"),
    ],
)
async def test_where_both_sides_changed_a_game_it_asks_and_bins_the_other(player, answer, stays, binned):
    await imported(player, LOG)
    await correct(player, 0, Total_Tom="100")
    assert counts(await offer(player, later := LOG.replace("231", "213"))) == (0, 1, 1)
    player.click(next(each for each in player.all(tag="button") if each.text.startswith(answer)))
    await tap(await player.settle(), action="accept")
    assert ",".join(each[11:] for each in (await totals(player))[:2]) == stays
    assert counts(await offer(player, later)) == (0, 0, 0)
    assert binned in (await player.open("/history/deleted")).words().replace(" | ", " ")


async def test_boxes_count_in_the_statistics_and_can_follow_their_totals(player):
    await imported(player, "Date,Mina,Tom\n2025-03-01,413,145")
    assert counts(await offer(player, WIDE)) == (0, 1, 0)
    match_id = (await rows(await tap(player, action="accept")))[0]["match"]
    assert "Upper bonus rate | 100%" in (await player.open("/history/stats?player=Mina")).words()
    assert "413" in (await player.open(f"/history/{match_id}")).words()


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
async def test_our_own_export_comes_back_whole_and_its_backup_then_doubles_nothing(player, another, ending):
    matches = [
        finished(Random(1), names=["=Ann", "Best"], rules="yatzy:bonus=40"),
        finished(Random(2), names=["007"], rules="maxi-yatzy", length=1),
        finished(Random(3), names=["Mina", "Tom"], rules="triple-yahtzee", length=1),
    ]
    (await player.start("games=1")).play_through(*GOOD_GAME)
    await restore(player, backup_of(*matches))
    await imported(player)
    (await player.start("players=Mina,Player 2&games=1")).play_through(*for_each(2))
    other = await offer(another(), await get(player, f"/history/games.{ending}"), "/history/data")
    assert "This is a spreadsheet" in other.alert
    await tap(await other.open(other.one(action="accept").props["href"]), action="accept")

    async def whole(who, **apart_from):
        return sorted((*(row | {"dice": ""} | apart_from).values(),) for row in await rows(who))

    assert await whole(other) == await whole(player)
    assert "Player 2" not in (await other.open("/people")).words()
    await restore(other, await backup_file(player))
    assert await whole(other, person="") == await whole(player, person="")  # It asks who saved the backup.
    assert (await other.open("/people")).words().count("Tom") == (await player.open("/people")).words().count(
        "Tom"
    )
    assert not (await other.open("/history/deleted")).all(action="bring-back")


async def take_back_the_last(player):
    await player.open("/history/data")
    player.click(player.all(text="Take back", tag="button")[0])
    await tap(await player.settle(), action="accept")


@pytest.mark.parametrize("heading", ["Tom", "Dad"])
async def test_someone_who_was_left_out_stays_left_out_and_can_be_counted_again(player, heading):
    await edit(await imported(player, LOG), "Tom")
    await tap(await tap(player, "Leave out of the statistics"), action="accept")
    assert counts(await offer(player, sheet := LOG.replace("Tom", heading))) == (0, 0, 0)
    await take_back_the_last(player)
    assert "Not counted: Tom" in (await offer(player, sheet)).words()
    await tap(player, action="accept")
    assert heading not in (await player.open("/history/standings")).words()
    assert "Tom | 3 games" in (await tap(await player.open("/people"), "Count again")).words()


@pytest.mark.parametrize("between", [True, False])
async def test_what_was_taken_back_and_imported_again_cannot_count_twice(player, between):
    await imported(player, LOG)
    later = LOG.replace("231", "213").replace("Mina", "Mum").replace("03-16", "03-17")
    if between:
        await tap(await tap(await offer(player, later), "Known: Mina", tag="button"), action="accept")
    before = {row["match"] for row in await rows(player)}
    for _ in range(1 + between):
        if "Take back" in (await player.open("/history/data")).words():
            await take_back_the_last(player)
    await offer(player, later)
    if counts(player)[2]:
        await tap(player, "Known: Mina", tag="button")
    assert counts(player) == (3, 0, 0)
    await tap(player, action="accept")
    assert {row["match"] for row in await rows(player)} == before
    assert "Bring all back" not in (await player.open("/history/deleted")).words()


@pytest.mark.parametrize("cell", ["dnf", "9999"])
async def test_faulty_totals_are_named_and_need_not_cost_the_others_theirs(player, cell):
    await offer(player, sheet := f"{LOG}2025-03-17,{cell},211,2x0")
    assert f"Faulty: Mina “{cell}”, Oma “2x0”" in player.words()
    assert (
        f"New · Left out: Mina “{cell}”, Oma “2x0”"
        in (await tap(player, "Leave out only the faulty totals")).words()
    )
    assert (await totals(await tap(player, action="accept")))[7:] == ["2025-03-17 Tom 211"]
    assert counts(await offer(player, sheet)) == (0, 0, 0)


async def test_only_the_row_that_changed_says_so(player):
    await imported(player, sheet := "Date,Name,Game 1,Game 2\n2025-03-14,Mina,231,198\n,Tom,180,222\n")
    await offer(player, sheet.replace("231", "213"))
    said = [player.one(within=row, tag="small").text for row in player.with_prop("data-row")]
    assert said[1:] == ["Was 231 (Mina)", "Here already"]


async def test_every_game_of_a_long_sheet_can_be_looked_through(player):
    await offer(player, "Date,Mina,Tom\n" + "".join(f"2025-03-14,{200 + n},150\n" for n in range(25)))
    assert player.words().count("224") == 1  # its cell
    player.tap_labelled("Next page")
    assert player.words().count("224") == 2


async def test_neighbours_that_were_all_mended_need_no_answer(player):
    await imported(player, LOG)
    assert counts(await offer(player, LOG.replace("231", "213").replace("240", "204"))) == (0, 2, 0)


async def test_the_bin_says_that_other_versions_come_back_singly(player):
    await imported(await imported(player, LOG), LOG.replace("231", "213").replace("240", "204"))
    words = (await player.open("/history/deleted")).words()
    assert "only one at a time" in words and "Bring all back" not in words


async def test_the_export_of_a_game_night_comes_back_with_its_notes(player, another):
    await start(player)
    type_totals(player, 1, 200, 210, 220, 230)
    type_totals(player, 2, 300, 190, 180, 170)
    export, before = await get(player, "/history/games.csv"), await rows(player)
    assert {row["note"] for row in before} == {f"Game night · Round 1 · Table {n}" for n in (1, 2)}
    assert sorted(map(str, await rows(await imported(another(), export)))) == sorted(map(str, before))
    assert counts(await offer(player, export)) == (0, 0, 0)


async def test_a_file_that_cannot_be_imported_says_why(player):
    assert "looks like a backup" in (await offer(player, backup_of())).alert


async def test_the_workbook_is_offered_only_where_a_browser_will_save_it(player):
    await imported(player, "날짜,=민아,Tom,메모\n2025-01-14,231,262,별장")
    book = load_workbook(io.BytesIO(await get(player, "/history/games.xlsx")))
    at, *row = book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][:5]
    assert (at.date(), *row) == (date(2025, 1, 14), "=민아", 231, "yahtzee", "별장")
    assert "Export for Excel" not in (await player.open("/history/data")).words()
    player.user.http_client.headers["x-forwarded-proto"] = "https"
    assert "Export for Excel" in (await player.open("/history/data")).words()


async def test_changes_to_one_game_are_taken_back_latest_first(player):
    before = await totals(await imported(player, LOG))
    for total in ("213", "123"):
        await imported(player, LOG.replace("231", total))
    for _ in range(2):
        assert (await player.open("/history/data")).words().count(
            "Take back"
        ) == 2  # The other is for the first import.
        await take_back_the_last(player)
    assert await totals(player) == before


async def test_an_import_that_only_changed_games_can_be_taken_back_and_made_again(player):
    before = await totals(await imported(player, LOG))
    await imported(player, later := LOG.replace("231", "213"))
    assert "were added" not in player.words()
    assert "1 changed game is put back." in (await tap(player, "Take back")).words()
    assert await totals(await tap(player, action="accept")) == before
    assert counts(await offer(player, later)) == (0, 1, 0)
    await take_back_the_last(await tap(player, action="accept"))
    assert await totals(player) == before


async def test_a_correction_that_was_taken_back_stays_in_the_bin_when_its_game_comes_again(player):
    before = await totals(await imported(player, LOG))
    await correct(player, 0, Total_Tom="100")
    await take_back_the_last(player)
    assert await totals(await imported(player, LOG)) == before
    assert "Tom 100" in (await player.open("/history/deleted")).words().replace(" | ", " ")


@pytest.mark.parametrize("second", ["5/4/2025", "15/4/2025"])
async def test_the_order_of_day_and_month_holds_against_a_later_row(player, second):
    await offer(player, sheet := f"Date,Mina,Tom\n3/4/2025,231,262\n{second},199,240\n")
    if second == "5/4/2025":
        await tap(player, "3 April 2025")
    await tap(player, action="accept")
    assert counts(await offer(player, sheet + "4/13/2025,301,188\n4/14/2025,205,211")) == (0, 0, 1)
    assert "2 rows cannot come in" in player.words()


@pytest.mark.parametrize("row", [0, 1, 3, 48, 49])
async def test_a_row_more_or_less_in_an_undated_solo_log_leaves_the_others_alone(player, row):
    log = [str(total) for total in Random(1).choices(range(201, 240), k=50)]
    await offer(player, "\n".join(["Score", *log]))
    await tap(await tap(player, "Today"), action="accept")
    assert counts(await offer(player, "\n".join(["Score", *log[:row], *log[row + 1 :]]))) == (0, 0, 0)
    assert counts(await offer(player, "\n".join(["Score", *log[:row], "333", *log[row:]]))) == (1, 0, 1)


@pytest.mark.parametrize(
    ("old", "later", "new"),
    [
        (
            "Date,Score\n2025-03-14,231\n2025-03-15,199\n2025-03-16,301",
            "Date,Score\n2025-03-16,301\n2025-03-15,198\n2025-03-14,231",
            0,
        ),
        ("Date,Mina,Tom\n2025-03-14,231,262", "Date,Mina,Tom\n2025-03-14,213,226\n2025-03-15,199,240", 1),
    ],
)
async def test_the_day_and_people_of_a_game_that_has_gone_from_the_sheet_are_asked_about(
    player, old, later, new
):
    await imported(player, old)
    assert counts(await offer(player, later)) == (new, 1, 1)


async def test_sheets_that_are_no_players_hold_my_totals(player):
    sheet = [["Date", "Total"], ["2025-03-14", 231]]
    await offer(player, xlsx(Home=sheet, Away=[sheet[0], ["2025-03-14", 199]]))
    assert "Are these players: Away, Home?" in player.words()
    assert counts(await tap(player, "No, the totals are mine")) == (2, 0, 0)
