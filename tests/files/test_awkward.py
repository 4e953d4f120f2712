"""Sheets that invite a wrong reading. None may give wrong games without a question."""

import pytest

from tests.files.sheets import asked, confirmed, games, plan

TWO = [{"Ada": 244, "Bo": 187}, {"Ada": 176, "Bo": 291}]
THREE = [*TWO, {"Ada": 312, "Bo": 205}]
AWKWARD = {
    "no dates": ("Round;Name;Points\n1;Ada;244\n1;Bo;187\n2;Bo;291\n2;Ada;176", TWO),
    "no headings": ("2025-01-04,Ada,244\n2025-01-04,Bo,187\n2025-01-05,Ada,176\n2025-01-05,Bo,291", TWO),
    "odd total heading": (
        "when,who,pts_final\n2025-01-04,Ada,244\n2025-01-04,Bo,187\n2025-01-05,Ada,176\n2025-01-05,Bo,291",
        TWO,
    ),
    "score is a place": (
        "Date,Name,Score,Sum of card\n2025-01-04,Ada,1,244\n2025-01-04,Bo,2,187\n"
        "2025-01-05,Ada,2,176\n2025-01-05,Bo,1,291",
        TWO,
    ),
    "running totals, wide": (
        "Date,Ada,Bo,Ada so far,Bo so far\n2025-01-04,244,187,244,187\n2025-01-05,176,291,420,478",
        TWO,
    ),
    "winner and loser": (
        "Date,Winner,Loser,Winning score,Losing score\n2025-01-04,Ada,Bo,244,187\n2025-01-05,Bo,Ada,291,176",
        TWO,
    ),
    "crossed pairs": (
        "Date,Player 1,Player 2,Score 2,Score 1\n2025-01-04,Ada,Bo,187,244\n2025-01-05,Bo,Ada,176,291",
        TWO,
    ),
    "halves": (
        "Date,Ada top,Ada bottom,Ada,Bo top,Bo bottom,Bo\n2025-01-04,100,144,244,57,130,187\n"
        "2025-01-05,56,120,176,101,190,291",
        TWO,
    ),
    "a sum and a margin": (
        "Date,Ada,Bo,Together,Gap\n2025-01-04,244,187,431,57\n2025-01-05,176,291,467,115",
        TWO,
    ),
    "a high score": ("Date,Ada,Bo,Topp\n2025-01-04,244,187,244\n2025-01-05,176,291,291", TWO),
    "a sum in front": ("Date,Pot,Ada,Bo\n2025-01-04,431,244,187\n2025-01-05,467,176,291", TWO),
    "two figures": ("Date,Ada,Bo,Pot,Peak\n2025-01-04,244,187,431,244\n2025-01-05,176,291,467,291", TWO),
    "minutes": ("Date,Ada,Bo,Minutes\n2025-01-04,244,187,35\n2025-01-05,176,291,41", TWO),
    "two heading rows": (
        ",Ada,Ada,Bo,Bo\nDate,Bonus,Score,Bonus,Score\n2025-01-04,35,244,0,187\n2025-01-05,0,176,35,291",
        TWO,
    ),
    "games in a row": (
        "Date,Name,1st,2nd,3rd,Avg\n2025-01-04,Ada,244,176,312,244\n2025-01-04,Bo,187,291,205,228",
        THREE,
    ),
    "summary beside": (
        "Date,Ada,Bo,,,Best\n2025-01-04,244,187,,Ada,312\n2025-01-05,176,291,,Bo,291\n2025-01-06,312,205,,,",
        THREE,
    ),
    "summary rows": ("Date,Ada,Bo\n2025-01-04,244,187\n2025-01-05,176,291\nTypical,210,239\n,420,478", TWO),
    "a sum without a label": ("Date,Ada,Bo\n2025-01-04,244,187\n2025-01-05,176,291\n,420,478", TWO),
    "an average without a label": ("Date,Ada,Bo\n2025-01-04,244,187\n2025-01-05,176,291\n\n,210,239", TWO),
    "a summary among names": (
        "Date,Player,Total\n2025-01-04,Ada,244\n2025-01-04,Bo,187\n2025-01-04,Both,431\n"
        "2025-01-05,Ada,176\n2025-01-05,Bo,291\n2025-01-05,Both,467",
        TWO,
    ),
    "side by side": (
        "2023,,,2024,,\nDay,Ada,Bo,Day,Ada,Cy\n2023-01-04,244,187,2024-01-05,176,291",
        [{"Ada": 244, "Bo": 187}, {"Ada": 176, "Cy": 291}],
    ),
    "new names below": ("Date,Ada,Bo\n2025-01-04,244,187\nDate,Bo,Ada\n2025-01-05,291,176", TWO),
    "new names, dated": (
        "Date,Ada,Bo\n2025-01-04,244,187\n2025-01-05,Ada,Cy\n2025-01-05,176,291",
        [{"Ada": 244, "Bo": 187}, {"Ada": 176, "Cy": 291}],
    ),
    "dates across": ("Player,2025-01-04,2025-01-05,Wins\nAda,244,176,1\nBo,187,291,1", TWO),
    "other games": (
        "Date,What,Ada,Bo\n2025-01-04,Yahtzee,244,187\n2025-01-04,Carcassonne,122,141\n"
        "2025-01-05,Yahtzee,176,291",
        TWO,
    ),
    "other games, long": (
        "Date,Game,Player,Score\n2025-01-04,Kniffel,Ada,244\n2025-01-04,Kniffel,Bo,187\n"
        "2025-01-04,Rummy,Ada,310\n2025-01-04,Rummy,Bo,255",
        [{"Ada": 244, "Bo": 187}],
    ),
    "a sum for each night": (
        "Date,Ada,Bo\n2025-01-04,244,187\n,176,291\n,420,478\n2025-01-05,312,205\n,244,187\n,556,392",
        [{"Ada": 244, "Bo": 187}, {"Ada": 176, "Bo": 291}, {"Ada": 312, "Bo": 205}, {"Ada": 244, "Bo": 187}],
    ),
    "a second night's sum, dated": (
        "Date,Ada,Bo\n2025-01-04,312,205\n2025-01-05,244,187\n2025-01-05,176,291\n2025-01-05,420,478",
        [{"Ada": 312, "Bo": 205}, {"Ada": 244, "Bo": 187}, {"Ada": 176, "Bo": 291}],
    ),
}


def totals(made):
    return [{seat.name: total for seat, total in each.result.scores} for each in made.games]


@pytest.mark.parametrize("kind", AWKWARD)
def test_the_right_games_come_at_once_or_after_questions(kind):
    sheet, right = AWKWARD[kind]
    first = plan(sheet)
    assert totals(first) == right or first.open_questions
    assert totals(plan(sheet, confirmed(first))) == right


def test_a_faulty_cell_of_one_who_is_no_player_costs_no_game():
    first = plan(sheet := "Date,Ada,Bo,Pot\n2025-01-04,244,187,?\n2025-01-05,176,291,467")
    assert totals(plan(sheet, confirmed(first))) == TWO


def test_of_two_columns_that_could_be_the_total_the_user_chooses():
    sheet = "Date,Player,Total,This game\n2025-01-04,Ada,244,244\n,Bo,187,187\n"
    first = plan(sheet := sheet + "2025-01-05,Ada,420,176\n,Bo,478,291")
    assert asked(first) == ["Total", "This game"]
    assert totals(plan(sheet, confirmed(first, C=("unused",), D=("total", "", "player:0")))) == TWO


def test_a_guest_in_one_cell_with_a_total_is_read_and_asked_about():
    first = plan(sheet := "Date,Ada,손님\n2025-01-04,244,210(삼촌)\n,176,\n2025-01-05,312,이모 188점")
    made = plan(sheet, confirmed(first))
    assert (asked(first), asked(made)) == (["손님"], [])
    assert totals(made) == [{"Ada": 244, "삼촌": 210}, {"Ada": 176}, {"Ada": 312, "이모": 188}]


@pytest.mark.parametrize(("cell", "questions"), [("Cy 210 and Di 188", ["Also"]), ("flat 12", [])])
def test_words_that_may_hold_a_total_are_asked_about(cell, questions):
    made = plan(f"Date,Ada,Bo,Also\n2025-01-04,244,187,{cell}\n2025-01-05,176,291,")
    assert (totals(made), asked(made)) == (TWO, questions)


def test_a_column_of_guests_names_leaves_the_other_totals_to_their_headings():
    first = plan(sheet := "Date,Ada,Bo,Guest,Guest name\n2025-01-04,244,187,210,Cy\n2025-01-05,176,291,,")
    for made in (first, plan(sheet, confirmed(first))):
        assert totals(made) == [TWO[0] | {"Cy": 210}, TWO[1]]


def test_giving_one_column_to_a_person_leaves_the_other_guesses_alone():
    (table,) = plan(sheet := "Date,Ada,Other,Name\n2025-01-04,244,187,Bo").tables
    made = plan(sheet, {table.role_key(1): '["total", "Ada"]'})
    assert totals(made) == TWO[:1]


@pytest.mark.parametrize("stakes", [(500, 500, 300), (100, 150, "")])
def test_a_column_of_round_numbers_is_asked_about(stakes):
    made = plan("Date,Ada,Bo,Pot\n2025-01-04,244,187,{}\n,176,291,{}\n,312,205,{}".format(*stakes))
    assert (totals(made), asked(made)) == (THREE, ["Pot"])


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ada,Bo\n2025-01-04,244,187\n2025-01-05,420,478",
        "Date,Ada,Bo\n2025-01-05,420,478\n2025-01-04,244,187",
        "Date,Name,Total\n2025-01-04,Ada,244\n,Bo,187\n2025-01-05,Ada,420\n,Bo,478",
    ],
)
def test_totals_that_only_rise_may_be_running_ones(sheet):
    (question,) = plan(sheet).questions
    assert sorted(totals(plan(sheet, {question.key: "running"})), key=str, reverse=True) == TWO
    assert {"Ada": 420, "Bo": 478} in totals(plan(sheet, {question.key: "games"}))


def test_the_answer_about_running_totals_outlasts_a_correction_but_not_a_fall():
    sheet = "Date,Ada\n2025-01-04,{}\n,{}\n,{}"
    answers = {plan(sheet.format(231, 418, 683)).questions[0].key: "running"}
    made = plan(sheet.format(213, 418, 683), answers)
    assert (totals(made), asked(made)) == ([{"Ada": 213}, {"Ada": 205}, {"Ada": 265}], [])
    made = plan(sheet.format(312, 244, 176), answers)
    assert (totals(made), asked(made)) == ([{"Ada": 312}, {"Ada": 244}, {"Ada": 176}], [])
    assert asked(plan(sheet.format(231, 418, 383), answers)) == ["running"]


def test_sheets_that_name_no_known_person_may_not_be_players():
    sheets = {"Home": "Date,Total\n2025-01-04,244", "Away": "Date,Total\n2025-01-04,187"}
    (question,) = plan(sheets).questions
    assert games(plan(sheets, {question.key: "in"})) == ["2025-01-04 Home 244 Away 187"]
    assert games(plan(sheets, {question.key: "out"})) == ["2025-01-04 Me 244", "2025-01-04 Me 187"]


def test_a_ditto_mark_repeats_a_name():
    made = plan("Date,Name,Total\n2025-01-04,Ada,244\n2025-01-05,〃,176")
    assert (totals(made), asked(made)) == ([{"Ada": 244}, {"Ada": 176}], [])


def test_a_row_that_takes_the_date_above_takes_its_rules_too():
    first = plan(
        sheet := "Date,Game,Ada,Bo\n2025-01-04,Yahtzee,244,187\n2025-01-05,Scrabble,301,322\n,,311,350"
    )
    assert (totals(first), len(first.troubles)) == (TWO[:1], 2)
    assert totals(plan(sheet, {first.tables[0].rows[1].key: "out"})) == TWO[:1]


@pytest.mark.parametrize(("name", "more"), [("Ada", ""), ("Mina", "\n,300,199")])
def test_round_totals_of_two_games_or_of_a_known_person_need_no_answer(name, more):
    assert asked(plan(f"Date,{name},Tom\n2025-01-04,200,187\n2025-01-05,250,191{more}")) == []


def test_every_total_may_share_its_cell_with_a_name():
    first = plan(sheet := "Date,Winner,Loser\n2025-01-04,Ada 244,Bo 187\n2025-01-05,Bo 291,Ada 176")
    assert totals(plan(sheet, confirmed(first))) == TWO


def test_a_total_after_many_words_is_not_lost():
    rows = [f"2025-01-04,{201 + n % 50},{'none' if n < 205 else 233}" for n in range(206)]
    made = plan("\n".join(["Date,Ada,Guest", *rows]))
    assert made.open_questions
    assert totals(made)[-1] == {"Ada": 206, "Guest": 233}
