from datetime import date

import pytest

from tests.files.sheets import asked, games, plan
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
