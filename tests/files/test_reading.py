import io
import zipfile
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime

import openpyxl
import pytest

from yahtzee_ui.files.importing import cells
from yahtzee_ui.files.importing.dates import date_in
from yahtzee_ui.files.importing.lines import read
from yahtzee_ui.files.importing.preview import Held, fingerprint, first_answers, preview_of
from yahtzee_ui.files.workbook import workbook_of
from yahtzee_ui.game import People, Person
from yahtzee_ui.rules import Reason, Refused

NOW = datetime(2026, 6, 1, 9, tzinfo=UTC)
PEOPLE = People("0" * 32, (Person("1" * 32, "Mina"), Person("2" * 32, "Tom")))
NOTHING = Held((), Counter())
CLEAN = "Date,Mina,Tom,Oma\n2025-03-14,231,262,\n2025-03-14,347,240,130\n2025-04-02,,206,190\n"
GAMES = ["2025-03-14 Mina 231 Tom 262", "2025-03-14 Mina 347 Tom 240 Oma 130", "2025-04-02 Tom 206 Oma 190"]


def preview(data, held=NOTHING, **answered):
    sheet = read(data.encode() if isinstance(data, str) else data)
    answers, _ = first_answers(sheet, PEOPLE, "yahtzee", NOW)
    return preview_of(sheet, replace(answers, **answered), held, NOW)


def games(data, **answered):
    results = sorted(preview(data, **answered).new.values(), key=lambda result: result.at)
    return [
        " ".join([str(r.at.date()), *(f"{seat.name} {total}" for seat, total in r.scores)]) for r in results
    ]


def xlsx(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


LONG = (
    "14.03.2025;Mina;231\n14.03.2025;Tom;262\n14.03.2025;Mina;347\n14.03.2025;tom;240\n14.03.2025;Oma;130\n"
)
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "pasted": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "mark": CLEAN.encode("utf-8-sig"),
    "title": "Kniffel, 2025\n\nExported;2025-05-01\n" + CLEAN.replace(",", ";").replace("\n", "\n;;;\n"),
    "sums": CLEAN + "Summe,578,708,320\nAverage,289,236,160\n",
    "bare sums": CLEAN + ",578,708,320\n",
    "capitals": CLEAN.replace("Date,Mina", "DATUM,MINA"),
    "korean": CLEAN.replace("Date,Mina", "날짜,Mina 점수").encode("cp949"),
    "no heading for dates": CLEAN.replace("Date", ""),
    "a day is named once": CLEAN.replace("2025-03-14,347", ",347"),
    "dashes": CLEAN.replace(",,", ",–,").replace(",\n", ",-\n"),
    "other columns": "Nr,Date,Where,Mina,Tom,Oma,Total,Diff,Winner,Rounds\n"
    "101,2025-03-14,home,231,262,,493,31,Tom,13\n102,2025-03-14,,347,240,130,717,107,Mina,13\n"
    "103,2025-04-02,cabin,,206,190,396,16,Tom,13\n",
    "headings again": CLEAN.replace("2025-04-02,,", "April\nDate,Tom,Oma\n2025-04-02,"),
    "a row each": f"Datum;Spieler;Punkte\n{LONG}02.04.2025;Tom;206\n02.04.2025;Oma;190\nSumme;;1606\n",
    "numbered games": "datum,spel,namn,poäng\n"
    "2025-03-14,1,Mina,231\n2025-03-14,2,Mina,347\n2025-03-14,1,Tom,262\n"
    "2025-03-14,2,Tom,240\n2025-03-14,2,Oma,130\n2025-04-02,1,Tom,206\n,,Oma,190\n".encode("cp1252"),
    "a game is numbered once": "Date,Game,Name,Score,Rules\n2025-03-14,1,Mina,231,Yahtzee\n"
    "2025-03-14,,Tom,262,yahtzee\n2025-03-14,2,Mina,347\n2025-03-14,２,Tom,240\n2025-03-14,,Oma,130\n"
    "2025-04-02,3,Tom,206\n2025-04-02,,Oma,190\n",
    "names beside their totals": "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner\n"
    "2025-03-14,Mina,231,Tom,262,,,Tom\n,Mina,347,Tom,240,Oma,130,Mina\n2025-04-02,Tom,206,Oma,190,,,Tom\n",
    "running totals": "Date,Mina,Tom,Oma,Mina total\n2025-03-14,231,262,,231\n2025-03-14,347,240,130,578\n"
    "2025-04-02,,206,190,578\n",
    "worked-out columns": "Date,Mina's score,Tom점수,Oma,Top,Both\n2025-03-14,231,262,,262,493\n"
    "2025-03-14,347,240,130,347,717\n2025-04-02,,206,190,206,396\n",
    "statistics beside the games": CLEAN.replace("Oma\n", "Oma,,Stats,Mina,Tom\n").replace(
        "262,\n", "262,,,Average,289,236\n"
    ),
    "a form's time stamps": "Timestamp,Name,Score\n3/14/2025 20:01:05,Mina,231\n3/14/2025 20:01:40,Tom,262\n"
    "3/14/2025 20:30:00,Mina,347\n3/14/2025 20:33:00,Tom,240\n3/14/2025 20:36:00,Oma,130\n"
    "4/2/2025 9:00:00,Tom,206\n4/2/2025 9:00:30,Oma,190\n",
    "marks and words": CLEAN.replace("262,", "262 🏆,불참").replace("347", "347*"),
    "notes like labels": CLEAN.replace("Oma\n", "Oma,Notes\n").replace(
        "2025-03-14,347,240,130", ",347,240,130,best game\n,-,-,-,no game this day"
    ),
    "a bare row of averages": CLEAN.replace("2025-04-02", ",289,251,\n2025-04-02"),
    "who won, in words": "Date,Mina,Tom,Oma,Result\n2025-03-14,231,262,,Tom wins\n,347,240,130,Mina wins\n"
    "Urlaub,,,,letzter Tag\n00000,1,2\n2025-04-02,,206,190,Tom wins\n",
    "the year in the title": "2025년 야찌\n"
    + CLEAN.replace("2025-03-14", "3월 14일").replace("2025-04-02", "2-Apr"),
    "workbook": xlsx(
        March=[
            ["Our games"],
            [],
            [None, "Date", "Mina", "Tom", "Oma"],
            [None, date(2025, 3, 14), 231, 262.0],
            [None, date(2025, 3, 14), "347", 240, 130],
            [None, "Total", "=SUM(C4:C5)"],
        ],
        April=[["Date", "Tom", "Oma"], ["2 Apr 2025", 206, 190]],
        Chart=[["Mina", 578]],
        Averages=[["Month", "Mina", "Tom"], [date(2025, 3, 1), 289, 251]],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_games_of_a_clean_file(form):
    assert games(FORMS[form]) == GAMES


def test_rows_sorted_by_player_find_their_games():
    rows = "2025-03-14,Mina,231\n2025-03-14,Mina,347\n2025-03-14,Tom,262\n2025-03-14,Tom,240\n"
    assert games(f"date,player,score\n{rows}") == [GAMES[0], "2025-03-14 Mina 347 Tom 240"]
    two_days = games(f"date,player,score\n{rows}{rows.replace('-14', '-15')}")
    assert [game[11:] for game in two_days] == ["Mina 231 Tom 262", "Mina 347 Tom 240"] * 2


def test_our_own_export_adds_nothing_though_its_match_was_corrected_since():
    exported = f"date,match,game,player,total\n2025-03-14 20:00,{'a' * 32},1,Mina,250"
    assert preview(exported, Held({"a" * 32 + "1"}, Counter()))[:2] == ({}, 1)
    assert len(preview(exported, Held({"a" * 32}, Counter())).new) == 1, "the game is not finished here"


@pytest.mark.parametrize("heading", ["Leo (9)", "Sam Low", "Tom's mum", "Mina"])
def test_a_player_is_not_taken_for_a_figure(heading):
    sheet = read(f"Date,Mina,Tom,{heading}\n2025-03-14,231,262,262\n2025-03-15,200,210,210".encode())
    assert sheet.names == {"Mina": True, "Tom": True, "Mina (4)" if heading == "Mina" else heading: True}


def test_the_only_sheet_with_games_may_have_any_name():
    data = xlsx(
        Totals=[["Date", "Mina"], ["2025-03-14", 231]], Venues=[["Date", "Place"], ["2025-03-14", "Inn"]]
    )
    assert games(data) == ["2025-03-14 Mina 231"]


def test_the_row_of_one_who_sat_out_keeps_two_games_apart():
    rows = ["Mina,231", "Tom,", "George Best,200", "Mina,", "Tom,250", "George Best,210"]
    assert games("Date,Name,Score\n" + "".join(f"2025-03-14,{row}\n" for row in rows)) == [
        "2025-03-14 Mina 231 George Best 200",
        "2025-03-14 Tom 250 George Best 210",
    ]


def test_a_file_is_known_again_whatever_was_answered():
    sheet = "Date,Mina,Bonus\n03/04/2025,231,63"
    first = preview(sheet, order="month", who={"Mina": PEOPLE.called("Mina"), "Bonus": None})
    assert preview(sheet, Held(first.new, Counter()), order="day")[:2] == ({}, 1)


def test_a_formatted_cell_far_down_is_no_row():
    book, out = openpyxl.load_workbook(io.BytesIO(FORMS["workbook"])), io.BytesIO()
    book["April"]["A200000"].number_format = "0.0"
    book.save(out)
    assert games(out.getvalue()) == GAMES


def test_winner_and_loser_name_the_players():
    assert games("날짜,승자,점수,패자,점수\n2025-03-14,Tom,262,Mina,231") == ["2025-03-14 Tom 262 Mina 231"]


@pytest.mark.parametrize(
    "dates",
    [
        "12월 26일;3월 4일",
        "12/26(금);3/4(수)",
        "26-Dec;4-Mar",
        "Dec 26;March 4",
        "26.12.;4.3.",
        "26. Dez;04. Mrz",
    ],
)
def test_dates_without_a_year_are_in_the_last_twelve_months_or_in_the_year_chosen(dates):
    sheet = "Date,Mina\n" + "".join(f"{each},200\n" for each in dates.split(";"))
    assert games(sheet) == ["2025-12-26 Mina 200", "2026-03-04 Mina 200"]
    assert games(sheet, year=2024) == ["2024-03-04 Mina 200", "2024-12-26 Mina 200"]


def test_scores_without_a_name_are_the_owners():
    (result,) = preview("Date,Score\n2025-03-14,231\n").new.values()
    assert [(seat.person, total) for seat, total in result.scores] == [(PEOPLE.owner_id, 231)]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((names, "cp949") for names in ("민아,준호", "엄마,아빠", "서연,Tom", "나,수", "할머니,지우")),
        *((names, "cp1252") for names in ("Jürgen,Käthe", "Åsa,Björn", "Märta,Tom", "Zoë,André", "Süß,Öz")),
        *(("민아,Åsa", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_names_survive_each_of_excels_encodings(names, encoding):
    assert list(read(f"Date,{names}\r\n2025-03-14,231,262\r\n".encode(encoding)).names) == names.split(",")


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
    assert date_in(written, "day").date() == date(2025, 3, 4)


@pytest.mark.parametrize(
    "written", ["3월", "4", "March 2025", "2025", "31.02.2025", "3/14/2025", "soon", "231"]
)
def test_no_part_of_a_date_is_made_up(written):
    assert date_in(written, "day") is None


def doubt_about(*dates):
    sheet = read(("Date,Mina\n" + "".join(f"{each},200\n" for each in dates)).encode())
    answers, doubt = first_answers(sheet, PEOPLE, "yahtzee", NOW)
    return answers.order, doubt and {order: str(at.date()) for order, at in doubt.readings.items()}


def test_it_asks_only_when_the_file_does_not_settle_the_order_of_a_date():
    both = {"day": "2025-04-03", "month": "2025-03-04"}
    assert doubt_about("01/01/2025", "03/04/2025") == (None, both)
    assert doubt_about("03.04.2025") == ("day", both)
    assert doubt_about("25.03.14") == (None, {"day": "2014-03-25", "year": "2025-03-14"})
    assert doubt_about("03/04/2025", "14/04/2025") == ("day", None)
    assert doubt_about("03/04/2025", "4/14/2025") == ("month", None)
    assert doubt_about("2025-03-04")[1] is None
    assert games("Date,Mina\n03/04/2025,200\n2025-05-06,210", order="month") == [
        "2025-03-04 Mina 200",
        "2025-05-06 Mina 210",
    ]


def test_each_row_that_is_left_out_says_why():
    seen = preview(
        "Ours\nDate,Mina,Tom,Rules\n,200,210\n2025-03-14,231,262,Kniffel\n2025-03-15,#REF!,240\n"
        "March,200,210\n"
        "2027-01-01,200,210\n2025-03-16,340,210,yacht\n2025-03-17,200,210,poker\n2025-03-18,,\nTotal,1,2\n"
    )
    assert [result.rules for result in seen.new.values()] == ["kniffel"]
    assert [(each.row.number, each.why.reason) for each in seen.left_out] == [
        (1, Reason.ROW_ABOVE_HEADINGS),
        (3, Reason.DATE_NEEDED),
        (5, Reason.BAD_TOTAL),
        (6, Reason.BAD_DATE),
        (7, Reason.DATE_OUT_OF_RANGE),
        (8, Reason.IMPOSSIBLE_TOTAL),
        (9, Reason.UNKNOWN_RULES),
        (10, Reason.ROW_WITHOUT_TOTALS),
        (11, Reason.ROW_OF_SUMS),
    ]


def test_a_game_is_known_by_its_id_or_by_its_day_and_totals_and_a_twin_is_still_new():
    twice = "Date,Mina,Tom\n" + "2025-03-14,231,262\n" * 2
    first = preview(twice)
    assert len(first.new) == 2
    assert preview(twice, Held(first.new, Counter()))[:2] == ({}, 2)
    played = Counter({fingerprint("2025-03-14", [("Tom", 262), ("Mina", 231)]): 1})
    again = preview(twice, Held((), played))
    assert (len(again.new), again.known) == (1, 1)


def bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(cells.MOST_UNPACKED_MEGABYTES * 1_000_000 + 1))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", Reason.FILE_EMPTY),
        (lambda: b"Date,Mina\n", Reason.FILE_NO_GAMES),
        (lambda: b"Mina,Tom\n200,210\n", Reason.FILE_NO_GAMES),
        (lambda: b'{"format": "yahtzee-ui backup"}', Reason.FILE_IS_BACKUP),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), Reason.FILE_NOT_SPREADSHEET),
        (lambda: FORMS["workbook"][:-200], Reason.FILE_NOT_SPREADSHEET),
        (lambda: b"," * (cells.MOST_BYTES + 1), Reason.FILE_TOO_BIG),
        (lambda: b"a,b\n" * (cells.MOST_ROWS + 1), Reason.FILE_TOO_MANY_ROWS),
        (lambda: b"a," * (cells.MOST_COLUMNS + 1), Reason.FILE_TOO_MANY_COLUMNS),
        (bomb, Reason.FILE_UNPACKS_TOO_BIG),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, reason):
    with pytest.raises(Refused) as refused:
        read(make())
    assert refused.value.reason == reason


def test_a_written_workbook_has_dates_and_numbers_and_its_names_stay_text():
    data = workbook_of("Games", ["date", "player", "total"], [[NOW, "=1+1", 231], [NOW, "007", None]])
    rows = openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows(min_row=2)
    at = NOW.replace(tzinfo=None)
    assert [[(cell.data_type, cell.value) for cell in row] for row in rows] == [
        [("d", at), ("s", "=1+1"), ("n", 231)],
        [("d", at), ("s", "007"), ("n", None)],
    ]
