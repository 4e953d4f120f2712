"""Small spreadsheets, and what an import makes of them."""

import io
import json
from datetime import UTC, datetime

import xlsxwriter

from yahtzee_ui.files.importing.cells import sheets_in
from yahtzee_ui.files.importing.names import NO_PLAYER
from yahtzee_ui.files.importing.steps import lack_of, plan_of
from yahtzee_ui.files.importing.tables import Role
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
    return plan_of(sheets, answers or {}, "yahtzee", history or {}, people, NOW)


def games(made):
    results = sorted((each.result for each in made.games), key=lambda result: result.at)
    return [
        " ".join([str(r.at.date()), *(f"{seat.name or 'Me'} {total}" for seat, total in r.scores)])
        for r in results
    ]


def asked(made):
    """The heading of each column that is asked about, and the topic of each other question."""
    columns = [" ".join(table.headings[at]).strip() for table in made.tables for at in table.asked]
    return (
        columns
        + [each.key[0] for each in made.questions if each.key not in made.answers]
        + ["rows"] * bool(made.troubles)
    )


def confirmed(made, **roles):
    """The answers that agree with every guess, but give the columns A, B and so on these roles."""
    answers = {row.key: "seen" for row in made.troubles}
    answers |= {each.key: NO_PLAYER for each in made.questions if each.key[0] == "who"}
    for table in made.tables:
        said = {at: table.roles[at] for at in table.asked}
        said |= {ord(at) - 65: Role(*role) for at, role in roles.items()}
        answers |= {table.role_key(at): json.dumps(role) for at, role in said.items()}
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
