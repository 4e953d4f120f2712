"""Small spreadsheets, and what an import makes of them."""

import io
import json
from datetime import UTC, datetime

import xlsxwriter

from yahtzee_ui.files.importing.cells import sheets_in
from yahtzee_ui.files.importing.changes import plan_of
from yahtzee_ui.files.importing.games import lack_of, read
from yahtzee_ui.files.importing.names import NO_PLAYER
from yahtzee_ui.files.importing.roles import Role, role_key
from yahtzee_ui.game import People, Person

NOW = datetime(2026, 6, 1, 9, tzinfo=UTC)
PEOPLE = People("0" * 32, (Person("1" * 32, "Mina"), Person("2" * 32, "Tom")))


def cells(data):
    """A workbook may be given as the text of each sheet, which saves starting the process that reads one."""
    if isinstance(data, dict):
        return {name: cells(text)[""] for name, text in data.items()}
    return sheets_in(data.encode() if isinstance(data, str) else data)


def plan(data, answers=None, history=None, people=PEOPLE):
    if lack := lack_of(sheets := cells(data)):
        raise lack
    return plan_of(read(sheets, answers or {}, "yahtzee", NOW), history or {}, people)


def games(made):
    results = sorted((each.result for each in made.found), key=lambda result: result.at)
    return [
        " ".join([str(r.at.date()), *(f"{seat.name or 'Me'} {total}" for seat, total in r.scores)])
        for r in results
    ]


def asked(made):
    """The heading of each column that is asked about, and the topic of each other question."""
    reading = made.reading
    columns = [" ".join(table.headings[at]).strip() for table, _, doubts in reading.tables for at in doubts]
    return (
        columns
        + [each.key[0] for each in reading.questions if each.key not in reading.answers]
        + ["rows"] * bool(reading.troubles)
    )


def confirmed(made, **roles):
    """The answers that agree with every guess, but give the columns A, B and so on these roles."""
    answers = {row.key: "seen" for row in made.reading.troubles}
    answers |= {each.key: NO_PLAYER for each in made.reading.questions if each.key[0] == "who"}
    for table, guesses, doubts in made.reading.tables:
        said = {at: guesses[at] for at in doubts} | {ord(at) - 65: Role(*role) for at, role in roles.items()}
        answers |= {role_key(table, at): json.dumps(role) for at, role in said.items()}
    return answers


def xlsx(**sheets):
    with xlsxwriter.Workbook(out := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if title == "Hidden":
                sheet.hide()
    return out.getvalue()
