from datetime import date

import pytest

from tests.files.sheets import asked, confirmed, games, plan
from yahtzee_ui.files.importing.dates import readings


def sheet_of(dates):
    return "Date;Mina\n" + "".join(f"{each};{200 + n}\n" for n, each in enumerate(dates.split(";")))


def days(made):
    return " ".join(str(each.result.at.date()) for each in made.games)


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-04", "2025/3/4", "2025.03.04"),
        *("2025. 3. 4.", "2025. 3. 4", "2025년 3월 4일"),
        *("25년 3월 4일", "2025년 3월 4일 화요일", "2025-03-04 (화)"),
        *("2025. 3. 4. 오후 9:30", "2025-03-04 21:30", "2025-03-04T21:30:00+09:00"),
        *("20250304", "45720", "4.3.2025"),
        *("04.03.25", "4. 3. 2025", "Di, 04.03.2025"),
        *("4. März 2025", "04. Mrz 25", "Dienstag, 4. März 2025"),
        *("4 mars 2025", "den 4 mars 2025", "tis 4 mars 2025"),
        *("4 Mar 2025", "04-Mar-25", "March 4, 2025"),
        *("Tuesday, 4th March 2025", "04/03/2025 21:30", "２０２５－０３－０４"),
    ],
)
def test_each_languages_dates(written):
    assert readings(written)["dmy"].date() == date(2025, 3, 4)


@pytest.mark.parametrize("written", ["3월", "4", "March 2025", "2025", "31.02.2025", "soon", "231", "63.5"])
def test_no_part_of_a_date_is_made_up(written):
    assert not readings(written)


@pytest.mark.parametrize(
    ("dates", "read"),
    [
        ("03/04/2025;14/04/2025", "2025-04-03 2025-04-14"),
        ("03/04/2025;4/14/2025", "2025-03-04 2025-04-14"),
        ("03.04.2025", "2025-04-03"),
        ("24. 3. 5.;25. 1. 4.", "2024-03-05 2025-01-04"),
        ("2024. 3. 5.;3월 9일;12월 28일;1월 4일", "2024-03-05 2024-03-09 2024-12-28 2025-01-04"),
        ("Dec 28;Jan 4;2025-01-05;Jan 3", "2024-12-28 2025-01-04 2025-01-05 2025-01-03"),
        ("2025-02-01;Jan 4;Dec 28;2024-11-01", "2025-02-01 2025-01-04 2024-12-28 2024-11-01"),
    ],
)
def test_a_column_has_one_order_and_lends_its_years(dates, read):
    made = plan(sheet_of(dates))
    assert (days(made), asked(made)) == (read, [])


@pytest.mark.parametrize("dates", ["01/01/2025;03/04/2025", "25.03.14", "14/3/2025;3/15/2025"])
def test_an_order_that_the_column_does_not_settle_is_asked(dates):
    assert "order" in asked(plan(sheet_of(dates)))


def test_the_answer_about_the_order_holds_for_the_whole_column():
    (question,) = plan(sheet := sheet_of("03/04/2025;2025-05-06;05/06/2025")).questions
    assert days(plan(sheet, {question.key: "mdy"})) == "2025-03-04 2025-05-06 2025-05-06"


@pytest.mark.parametrize(
    "dates", ["12월 26일;3월 4일", "12/26(금);3/4(수)", "26-Dec;4-Mar", "Dec 26;March 4", "26.12.;4.3."]
)
def test_a_column_without_any_year_asks_for_the_first(dates):
    first = plan(sheet := sheet_of(dates))
    (question,) = first.questions
    assert days(first) == "2025-12-26 2026-03-04"
    assert days(plan(sheet, {question.key: "2023"})) == "2023-12-26 2024-03-04"
    assert games(plan({"2023": sheet})) == ["2023-12-26 Mina 200", "2024-03-04 Mina 201"]


@pytest.mark.parametrize(
    ("dates", "read"),
    [
        ("2월 10일;9월 17일", "2024-02-10 2024-09-17"),
        ("Jan 4;Dec 28", "2024-01-04 2024-12-28"),
        ("2024-01-04;Dec 28", "2024-01-04 2024-12-28"),
        ("Dec 25;Nov 28;Feb 10", "2024-12-25 2024-11-28 2024-02-10"),
        ("Mar 2;Dec 25;Jan 1", "2024-03-02 2024-12-25 2025-01-01"),
        ("Jan 1;Dec 25;Nov 2;Oct 9", "2025-01-01 2024-12-25 2024-11-02 2024-10-09"),
        ("2022-03-05;Mar 9", "2022-03-05 2022-03-09"),
    ],
)
def test_a_stated_year_holds_unless_the_rows_plainly_leave_it(dates, read):
    for made in (plan("2024년 야찌\n" + sheet_of(dates)), plan({"2024년": sheet_of(dates)})):
        assert (days(made), asked(made)) == (read, [])


def test_rows_that_may_or_may_not_leave_a_stated_year_are_asked_about():
    (question,) = plan(sheet := {"2024": sheet_of("Sep 17;Feb 10")}).questions
    assert (question.about, list(question.options)) == ("Feb 10", ["2024", "2025"])
    assert days(plan(sheet, {question.key: "2024"})) == "2024-09-17 2024-02-10"
    assert days(plan(sheet, {question.key: "2025"})) == "2024-09-17 2025-02-10"


def test_a_sheet_may_begin_just_before_its_stated_year():
    first = plan(sheet := {"2025": sheet_of("Dec 28;Jan 4;Feb 3")}).questions[0]
    made = plan(sheet, {first.key: "2024"})
    assert (days(made), made.open_questions) == ("2024-12-28 2025-01-04 2025-02-03", 0)


def test_neighbours_that_are_years_apart_leave_the_year_to_a_question():
    (question,) = plan(sheet := sheet_of("2022-03-05;Mar 9;Mar 12;2024-07-01")).questions
    assert days(plan(sheet, {question.key: "2023"})) == "2022-03-05 2023-03-09 2023-03-12 2024-07-01"


def test_a_long_gap_does_not_turn_the_dates_round():
    assert days(plan(sheet_of("2024-02-10;Sep 17"))) == "2024-02-10 2024-09-17"


@pytest.mark.parametrize("divider", ["{}", "{}년", "Christmas {}", "{}\nDate,Mina,Tom"])
def test_a_row_with_only_a_year_gives_it_to_the_rows_below(divider):
    rows = [divider.format(2022), "Dec 24,231,198", "Dec 25,187,243", divider.format(2024), "Dec 24,265,201"]
    made = plan("\n".join(["Date,Mina,Tom"] * ("Date" not in divider) + rows))
    assert (days(made), asked(made)) == ("2022-12-24 2022-12-25 2024-12-24", [])


def test_ditto_marks_and_six_digits_are_dates():
    made = plan(sheet_of("2024년 2월 10일;〃;241225;25.1.29"))
    assert (days(made), asked(made)) == ("2024-02-10 2024-02-10 2024-12-25 2025-01-29", [])
    assert asked(plan(sheet_of("241225"))) == ["order"]


@pytest.mark.parametrize(
    "text", ["We first played in 2019", "First to 2000 points", "Yahtzee since 2019", "Season 2024/25"]
)
def test_a_year_that_is_only_mentioned_is_asked_about_and_written_years_win(text):
    for sheet in (f"{text}\n" + sheet_of("Mar 2;Mar 9"), {text: sheet_of("Mar 2;Mar 9")}):
        (question,) = plan(sheet).questions
        assert days(plan(sheet, {question.key: "2023"})) == "2023-03-02 2023-03-09"
    made = plan(f"Date,Mina,Tom\n2025-03-02,231,198\n{text}\nMar 9,187,243")
    assert (days(made), asked(made)) == ("2025-03-02 2025-03-09", [])
    assert asked(plan(f"Yahtzee 2025\nDate,Mina,Tom\nMar 2,231,198\n{text}\nMar 9,187,243")) == ["year"]


@pytest.mark.parametrize("title", ["March 2024", "2024년 3월", "Maxi Yatzy 2024", "Our scores, 2024"])
def test_a_title_that_plainly_gives_the_year_needs_no_answer(title):
    made = plan(f"{title}\n" + sheet_of("Mar 2;Mar 9"))
    assert (days(made), asked(made)) == ("2024-03-02 2024-03-09", [])


def test_dates_stay_between_their_written_neighbours():
    made = plan(sheet_of("14 Mar 2024;20 May;2 Apr;25 May;1 Jul 2024"))
    assert (days(made), asked(made)) == ("2024-03-14 2024-05-20 2024-04-02 2024-05-25 2024-07-01", [])
    made = plan(sheet_of("1 Oct 2024;5 Apr;1 Jul 2025"))
    assert (days(made), asked(made)) == ("2024-10-01 2025-04-05 2025-07-01", [])


@pytest.mark.parametrize("year", ["2024", "2025"])
def test_a_year_changes_unasked_only_just_over_new_year(year):
    (question,) = plan(sheet := sheet_of("14 Mar 2024;20 May;2 Apr;25 May")).questions
    assert days(plan(sheet, {question.key: year})) == f"2024-03-14 2024-05-20 {year}-04-02 {year}-05-25"


def test_an_unsorted_sheet_of_one_year_asks_once():
    made = plan({"2024": sheet_of("Jan 5;Mar 2;May 9;Jul 1;Sep 9;Feb 4;Jun 6;Apr 4")})
    assert ({each.result.at.year for each in made.games}, asked(made)) == ({2024}, ["year"])


def test_a_further_column_of_dates_is_asked_about_if_its_days_differ():
    sheet = "Timestamp,Mina,Tom,Date played\n3/14/2025 20:01,231,198,2025-03-{}"
    assert asked(plan(sheet.format(14))) == []
    first = plan(sheet.format(12))
    assert asked(first) == ["Date played"]
    chosen = confirmed(first, D=("date",))
    made = plan(sheet.format(12), chosen | confirmed(plan(sheet.format(12), chosen)))
    assert (games(made), asked(made)) == (["2025-03-12 Mina 231 Tom 198"], [])
