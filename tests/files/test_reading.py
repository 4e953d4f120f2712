"""The layouts that people keep: each gives the right games, at once or after a question."""

from datetime import date

import pytest

from tests.files.sheets import PEOPLE, asked, confirmed, games, plan, xlsx
from yahtzee_ui.rules import Reason

CLEAN = "Date,Mina,Tom,Oma\n2025-03-14,231,262,\n2025-03-14,347,240,130\n2025-04-02,,206,190\n"
GAMES = ["2025-03-14 Mina 231 Tom 262", "2025-03-14 Mina 347 Tom 240 Oma 130", "2025-04-02 Tom 206 Oma 190"]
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
    "a form's time stamps": "Timestamp,Name,Score\n3/14/2025 20:01:05,Mina,231\n3/14/2025 20:01:40,Tom,262\n"
    "3/14/2025 20:30:00,Mina,347\n3/14/2025 20:33:00,Tom,240\n3/14/2025 20:36:00,Oma,130\n"
    "4/2/2025 9:00:00,Tom,206\n4/2/2025 9:00:30,Oma,190\n",
    "marks and words": CLEAN.replace("262,", "262 🏆,불참").replace("347", "347*"),
    "notes like labels": CLEAN.replace("Oma\n", "Oma,Notes\n").replace(
        "2025-03-14,347,240,130", ",347,240,130,best game\n,-,-,-,no game this day"
    ),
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
        Hidden=[["Date", "Mina"], ["2025-01-01", 200]],
        Averages=[["Month", "Mina", "Tom"], [date(2025, 3, 1), 289, 251]],
    ),
    "other names below": CLEAN.replace("2025-04-02,,", "\n,Tom,Oma\n2025-04-02,"),
    "side by side": "Date,Mina,Tom,Oma,,Date,Tom,Oma\n2025-03-14,231,262,,,2025-04-02,206,190\n"
    ",347,240,130\n",
    "dates across": "Name,2025-03-14,2025-03-14,2025-04-02\nMina,231,347,\nTom,262,240,206\nOma,,130,190\n",
    "two rows of headings": "Date,Mina,,Tom,,Oma,\n,Upper,Total,Upper,Total,Upper,Total\n"
    "2025-03-14,63,231,70,262\n2025-03-14,80,347,61,240,40,130\n2025-04-02,,,55,206,50,190\n",
    "games under each name": "Date,Mina,,Tom,,Oma,\n,Game 1,Game 2,Game 1,Game 2,Game 1,Game 2\n"
    "2025-03-14,231,347,262,240,,130\n2025-04-02,,,206,,190\n",
    "names under each game": ",1판,,,2판,,\n날짜,Mina,Tom,Oma,Mina,Tom,Oma\n2025-03-14,231,262,,347,240,130\n"
    "2025-04-02,,206,190\n",
    "numbers as headings": "Datum,Name,1,2\n2025-03-14,Mina,231,347\n,Tom,262,240\n,Oma,,130\n"
    "2025-04-02,Tom,206\n,Oma,190\n",
    "subtotals": "Date,Mina upper,Mina total,tom_upper,Tom_total,Oma\n2025-03-14,63,231,70,262\n"
    "2025-03-14,80,347,61,240,130\n2025-04-02,,,55,206,190\n",
    "letters in another order": "Date,Player A,Player B,Player C,C Score,B Score,A Score\n"
    "2025-03-14,Mina,Tom,,,262,231\n2025-03-14,Mina,Tom,Oma,130,240,347\n2025-04-02,Tom,Oma,,,190,206\n",
    "a total in two words": "played_at,playerName,finalScore\n"
    + LONG.replace(";", ",")
    + "2.4.2025,Tom,206\n2.4.2025,Oma,190\n",
    "labelled rows": CLEAN + "\nGames won,1,2,0\n,347,262,190,Best\n",
    "a date above its games": "Date,Mina,Tom,Oma\n2025-03-14\n"
    ",231,262\n,347,240,130\n2025-04-02\n,,206,190\n",
    "dates in the titles": "Game night 14 March 2025\nMina,Tom,Oma\n231,262\n347,240,130\n\n"
    "Game night 2 April 2025\nMina,Tom,Oma\n,206,190\n",
    "a sheet for each day": {
        "2025-03-14": "Mina,Tom,Oma\n231,262\n347,240,130",
        "2.4.2025": "Tom,Oma\n206,190",
    },
    "a sheet for each person": {
        "Mina": "Date,Score\n2025-03-14,231\n2025-03-14,347",
        "Tom": "Date,Score\n2025-03-14,262\n2025-03-14,240\n2025-04-02,206",
        "Oma": "Date,Score\n2025-03-14,-\n2025-03-14,130\n2025-04-02,190",
    },
    "years from the neighbours": CLEAN.replace("2025-03-14,347", "3월 14일,347").replace(
        "2025-04-02", "4월 2일"
    ),
    "a day's sum among the players": "Datum;Spieler;Punkte\n"
    + LONG
    + "14.03.2025;Summe;1210\n2.4.2025;Tom;206\n2.4.2025;Oma;190",
    "who won, in words": "Date,Mina,Tom,Oma,Result\n2025-03-14,231,262,,Tom wins\n,347,240,130,Mina wins\n"
    "Urlaub,,,,letzter Tag\n2025-04-02,,206,190,Tom wins\n",
    "a row of dashes": CLEAN.replace("Oma\n", "Oma\n,-,-,-\n"),
    "a row of units": CLEAN.replace("Oma\n", "Oma\n,points,points,points\n"),
    "newest first": "Date,Mina,Tom,Oma\n25. 4. 2.,,206,190\n25. 3. 14.,231,262\n25. 3. 14.,347,240,130\n",
}
UNCLEAR = {
    "games along a row": "Date,Player,R1,R2,Sum\n2025-03-14,Mina,231,347,578\n2025-03-14,Tom,262,240,502\n"
    "2025-03-14,Oma,,130,130\n2025-04-02,Tom,206,,206\n2025-04-02,Oma,190,,190\n",
    "other columns": "Nr,Date,Where,Mina,Tom,Oma,Total,Diff,Winner,Rounds\n"
    "101,2025-03-14,home,231,262,,493,31,Tom,13\n102,2025-03-14,,347,240,130,717,107,Mina,13\n"
    "103,2025-04-02,cabin,,206,190,396,16,Tom,13\n",
    "running totals": "Date,Mina,Tom,Oma,Mina total\n2025-03-14,231,262,,231\n2025-03-14,347,240,130,578\n"
    "2025-04-02,,206,190,578\n",
    "worked-out columns": "Date,Mina's score,Tom점수,Oma,Top,Both\n2025-03-14,231,262,,262,493\n"
    "2025-03-14,347,240,130,347,717\n2025-04-02,,206,190,206,396\n",
    "statistics beside the games": CLEAN.replace("Oma\n", "Oma,,Stats,Mina,Tom\n").replace(
        "262,\n", "262,,,Average,289,236\n"
    ),
    "a bare row of averages": CLEAN.replace("2025-04-02", ",289,251,\n2025-04-02"),
    "a summary beside": "Date,Mina,Tom,Oma,,Player,Total\n2025-03-14,231,262,,,Mina,578\n"
    "2025-03-14,347,240,130,,Tom,708\n2025-04-02,,206,190,,Oma,320\n",
    "a running total": "Date,Player,Score,Total\n2025-03-14,Mina,231,231\n,Tom,262,262\n,Mina,347,578\n"
    ",Tom,240,502\n,Oma,130,130\n2025-04-02,Tom,206,708\n,Oma,190,320\n",
    "won or lost": "Date,Player,Result,Final\n2025-03-14,Mina,0,231\n,Tom,1,262\n,Mina,1,347\n"
    ",Tom,0,240\n,Oma,0,130\n2025-04-02,Tom,1,206\n,Oma,0,190\n",
    "names under a strange heading": "Datum;Kind;Punkte\n" + LONG + "2.4.2025;Tom;206\n2.4.2025;Oma;190\n",
    "other games": "Date,Game,Mina,Tom,Oma\n2025-03-14,Yahtzee,231,262\n2025-03-14,Azul,71,84\n"
    "2025-03-14,Yatzy,347,240,130\n2025-04-02,yahtzee-forced,,206,190\n",
    "pairs without headings": "2025-03-14,Mina,231,Tom,262,,\n"
    "2025-03-14,Mina,347,Tom,240,Oma,130\n2025-04-02,Tom,206,Oma,190",
    "a sum with a date": CLEAN + "2025-04-02,578,708,320\n",
    "minutes": CLEAN.replace("Oma\n", "Oma,Minutes\n").replace("190\n", "190,45\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_plain_sheet_needs_no_answer(form):
    made = plan(FORMS[form])
    assert (games(made), asked(made)) == (GAMES, [])


@pytest.mark.parametrize("form", UNCLEAR)
def test_an_unclear_sheet_asks_and_its_guesses_are_right(form):
    first = plan(UNCLEAR[form])
    made = plan(UNCLEAR[form], confirmed(first))
    assert first.open_questions
    assert (games(made), asked(made)) == (GAMES, [])


def test_a_sheet_without_headings_asks_for_the_names():
    first = plan(sheet := "6/14/2025,221,248\n6/21/2025,267,213")
    assert (games(first), first.open_questions) == ([], 2)
    made = plan(sheet, confirmed(first, B=("total", "Mina"), C=("total", "Ivo")))
    assert games(made) == ["2025-06-14 Mina 221 Ivo 248", "2025-06-21 Mina 267 Ivo 213"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Player,Total\n1,Mina,226\n1,Tom,259\n2,Mina,301\n2,Tom,184",
        "Mina,Tom\n226,259\n301,184",
        "Name,G1,G2\nMina,226,301\nTom,259,184",
        ",Game 1,Game 2\nMina,226,301\nTom,259,184",
        "Runde;Mina;Tom\n1;226;259\n2;301;184\n;527;443",
        "Game,Mina,Tom\nGame 1,226,259\nGame 2,301,184\nMax,301,259",
    ],
)
def test_games_without_a_date_keep_their_order_on_the_day_that_is_given(sheet):
    first = plan(sheet)
    assert "day" in asked(first)
    made = plan(sheet, confirmed(first) | {("day",): "2025-05-05"})
    assert (games(made), asked(made)) == (["2025-05-05 Mina 226 Tom 259", "2025-05-05 Mina 301 Tom 184"], [])


def test_the_user_can_turn_a_sheet_choose_its_headings_and_leave_a_row_out():
    sheet = "Date,2025-03-14,,\nMina,231,199,250\nTom,262,240,251"
    key = plan(sheet).tables[0].blocks[0].sheet_key
    answers = {("turned", *key): "yes", ("headings", *key): "1"}
    last = plan(sheet, answers).tables[0].rows[-1]
    made = plan(sheet, answers | {last.key: "out"})
    assert games(made) == ["2025-03-14 Mina 231 Tom 262", "2025-03-14 Mina 199 Tom 240"]


def test_an_answer_about_a_column_holds_for_every_sheet_and_after_a_column_is_added():
    sheet = "Date,Mina,Tom,Gap\n2025-03-14,231,262,31\n"
    answers = confirmed(plan(sheet), D=("unused",))
    assert asked(plan({"2024": sheet, "2025": sheet})) == ["Gap"]
    assert asked(plan(sheet.replace("Date,", "Date,Oma,").replace("14,", "14,200,"), answers)) == []
    assert asked(plan("Date,Gap\n2025-03-14,31", answers)) == ["Gap"]


def test_a_long_sheet_is_as_plain_as_a_short_one_and_keeps_a_rare_player():
    rows = [f"2025-03-14,{200 + n % 50},{300 - n % 70},{'130' * (n == 301)}" for n in range(500)]
    made = plan("\n".join(["Date,Mina,Tom,Oma", *rows]))
    assert (games(made)[301], asked(made)) == ("2025-03-14 Mina 201 Tom 279 Oma 130", [])
    rows = [f"2025-03-14,{n // 2},{('Mina', 'Tom')[n % 2]},{200 + n % 50}" for n in range(500)]
    assert asked(plan("\n".join(["Date,Game,Player,Total", *rows]))) == []


def test_names_beyond_an_empty_column_are_not_passed_over():
    assert asked(plan("Date,Score,,Player\n2025-03-14,231,,Mina")) == ["Player"]


def test_rows_sorted_by_player_find_their_games():
    rows = "2025-03-14,Mina,231\n2025-03-14,Mina,347\n2025-03-14,Tom,262\n2025-03-14,Tom,240\n"
    two_days = games(plan(f"date,player,score\n{rows}{rows.replace('-14', '-15')}"))
    assert [game[11:] for game in two_days] == ["Mina 231 Tom 262", "Mina 347 Tom 240"] * 2


@pytest.mark.parametrize("name", ["Leo (9)", "Sam Low", "McDonald", "Dag", "Won", "Chance", "Player 2"])
def test_a_player_is_not_taken_for_a_figure(name):
    made = plan(f"Date,Mina,Tom,{name}\n2025-03-14,231,262,250\n2025-03-15,200,210,211")
    assert (games(made)[0], asked(made)) == (f"2025-03-14 Mina 231 Tom 262 {name} 250", [])


@pytest.mark.parametrize("heading", ["Mina", "Mina 2", "George Best", "Mina Yahtzee", "High score"])
def test_a_heading_that_may_or_may_not_be_a_player_is_asked_about(heading):
    assert heading in asked(plan(f"Date,Mina,Tom,{heading}\n2025-03-14,231,262,250"))


def test_the_row_of_one_who_sat_out_keeps_two_games_apart():
    rows = ["Mina,231", "Tom,", "George Best,200", "Mina,", "Tom,250", "George Best,210"]
    assert games(plan("Date,Name,Score\n" + "".join(f"2025-03-14,{row}\n" for row in rows))) == [
        "2025-03-14 Mina 231 George Best 200",
        "2025-03-14 Tom 250 George Best 210",
    ]


@pytest.mark.parametrize("headings", ["날짜,승자,점수,패자,점수", "Date,Home,Home score,Away,Away score"])
def test_sides_name_the_players(headings):
    first = plan(sheet := f"{headings}\n2025-03-14,Tom,262,Mina,231")
    made = plan(sheet, confirmed(first))
    assert (games(made), asked(made)) == (["2025-03-14 Tom 262 Mina 231"], [])


def test_dates_next_to_each_other_are_read_as_one():
    first = plan(sheet := "Year,Month,Day,Mina,Tom\n2025,3,14,231,262")
    made = plan(sheet, confirmed(first, A=("date",), B=("date",), C=("date",)))
    assert asked(first) == ["Year", "Month", "Day", "day"]
    assert (games(made), asked(made)) == (["2025-03-14 Mina 231 Tom 262"], [])


def test_a_bare_row_of_wins_and_a_log_of_winners_are_asked_about():
    assert asked(plan(CLEAN + "2025-04-03,201,202,203\n" * 2 + "2025-04-04,210,220\n,12,9")) == ["rows"]
    assert asked(plan("Date,Winner,Score\n2025-01-01,Mina,250")) == ["Winner"]


def test_scores_without_a_name_are_the_owners():
    (game,) = plan("Date,Score\n2025-03-14,231\n").games
    assert game.facts.scores == ((PEOPLE.owner_id, 231),)


def test_each_row_that_gives_no_game_says_why_and_a_faulty_one_has_to_be_seen():
    made = plan(
        "Ours\nDate,Mina,Tom,Rules\n2025-03-14,231,262,Kniffel\n2025-03-15,#REF!,240\nMarch,200,210\n"
        "2027-01-01,200,210\n2025-03-16,340,210,yacht\n2025-03-17,200,210,poker\n2025-03-18,,\nTotal,1,2\n"
    )
    assert sorted((row.number, why.reason, row in made.troubles) for row, why in made.remarks.items()) == [
        (1, Reason.ROW_ABOVE_HEADINGS, False),
        (4, Reason.BAD_TOTAL, True),
        (5, Reason.BAD_DATE, True),
        (6, Reason.DATE_OUT_OF_RANGE, True),
        (7, Reason.IMPOSSIBLE_TOTAL, True),
        (8, Reason.UNKNOWN_RULES, True),
        (9, Reason.ROW_WITHOUT_TOTALS, False),
        (10, Reason.ROW_OF_SUMS, False),
    ]
