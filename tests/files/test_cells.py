"""From bytes to cells, within the limits."""

import io
import os
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
import xlsxwriter
from python_calamine import load_workbook

from tests.files.sheets import NOW, asked, cells, games, plan, xlsx
from yahtzee_ui.files.importing.cells import MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from yahtzee_ui.files.workbook import workbook_of
from yahtzee_ui.rules import Reason, Refused

BOOK = xlsx(Games=[["Date", "Mina", "Tom"], ["2025-03-14", 231, 262], ["2025-03-15", 199, 240]])


def edited(old, new, part="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(io.BytesIO(BOOK)) as book, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as copy:
        assert old.encode() in book.read(part)
        for name in book.namelist():
            data = book.read(name)
            copy.writestr(name, data.replace(old.encode(), new.encode()) if name == part else data)
    return out.getvalue()


def with_row(row):
    return edited("</sheetData>", f"{row}</sheetData>")


def ods(rows):
    names = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table")
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="Games">{rows}</table:table>'
        book.writestr("content.xml", f"<office:document-content {names}>{table}</office:document-content>")
    return out.getvalue()


def ods_row(*values, times=1):
    cell = '<table:table-cell office:value-type="string" office:string-value="{}"/>'
    row = "".join(cell.format(value) if value else "<table:table-cell/>" for value in values)
    return f'<table:table-row table:number-rows-repeated="{times}">{row}</table:table-row>'


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((names, "cp949") for names in ("민아,준호", "엄마,아빠", "서연,Tom", "나,수", "할머니,지우")),
        *((names, "cp1252") for names in ("Jürgen,Käthe", "Åsa,Björn", "Märta,Tom", "Zoë,André", "Süß,Öz")),
        *(("민아,Åsa", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_names_survive_each_of_excels_encodings(names, encoding):
    assert cells(f"Date,{names}\r\n2025-03-14,231,262\r\n".encode(encoding))[""][0][1:] == (
        *names.split(","),
    )


def test_a_workbook_of_excel_97_is_read():
    data = Path(__file__).with_name("excel-97.xls").read_bytes()
    assert games(plan(data)) == ["2025-03-14 엄마 231 아빠 262"]


def test_an_open_document_sheet_is_read():
    data = ods(ods_row("Date", "Mina") + ods_row("2025-03-14", 231) + ods_row("", times=1_000_000))
    assert games(plan(data)) == ["2025-03-14 Mina 231"]


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ('<c r="B3"><f>SUM(X1:X9)</f><v></v></c>', Reason.CELL_WITHOUT_VALUE),
        ('<c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c>', Reason.BAD_TOTAL),
    ],
)
def test_a_formula_without_a_number_is_no_blank(cell, reason):
    made = plan(edited('<c r="B3"><v>199</v></c>', cell))
    assert (games(made), asked(made)) == (["2025-03-14 Mina 231 Tom 262"], ["rows"])
    assert [(row.number, why.reason) for row, why in made.troubles.items()] == [(3, reason)]


def test_merged_cells_stand_for_all_that_they_cover():
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["Date", "Player", "Total"])
        sheet.merge_range("B3:B6", "2025-03-14")
        sheet.merge_range("C3:C4", "Mina")
        sheet.merge_range("C5:C6", "Tom")
        sheet.write_column("D3", [231, 199, 262, 240])
    assert games(plan(out.getvalue())) == ["2025-03-14 Mina 231 Tom 262", "2025-03-14 Mina 199 Tom 240"]


def test_what_the_readers_start_takes_is_not_held_against_a_workbook(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("len(b'x' * 400_000_000)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert len(games(plan(with_row("")))) == 2


@pytest.mark.parametrize("fault", ["os._exit(1)", "time.sleep(600)"])
def test_a_reader_that_does_not_start_holds_nothing_up(tmp_path, monkeypatch, fault):
    start = f"import os, sys, time\nif '--multiprocessing-fork' in sys.orig_argv: {fault}"
    (tmp_path / "sitecustomize.py").write_text(start)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr("yahtzee_ui.files.importing.cells.MOST_SECONDS_TO_START", 0.5)
    with zipfile.ZipFile(large := io.BytesIO(BOOK), "a") as book:
        book.writestr("xl/media/photo.png", os.urandom(500_000))
    with pytest.raises(Refused, match="reader_not_started"):
        plan(large.getvalue())


def test_a_formatted_cell_far_down_is_no_row():
    assert len(games(plan(with_row('<row r="900000"><c r="A900000" s="0"/></row>')))) == 2


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", Reason.FILE_EMPTY),
        (lambda: b"Date,Mina\n", Reason.FILE_NO_GAMES),
        (lambda: b"Date,Scores\n2025-08-03,Mina 236 / Tom 219\n", Reason.CELL_WITH_SCORES),
        (lambda: b'{"format": "yahtzee-ui backup"}', Reason.FILE_IS_BACKUP),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), Reason.FILE_NOT_SPREADSHEET),
        (lambda: BOOK[:-200], Reason.FILE_NOT_SPREADSHEET),
        (lambda: b"," * (MOST_BYTES + 1), Reason.FILE_TOO_BIG),
        (lambda: b"a,b\n" * (MOST_ROWS + 1), Reason.FILE_TOO_MANY_ROWS),
        (lambda: b"a," * (MOST_COLUMNS + 1), Reason.FILE_TOO_MANY_COLUMNS),
        (lambda: b"a," * 100 + b"\n" * 50_000, Reason.FILE_TOO_MUCH),
        (
            lambda: "\n".join(",".join(f"{n}x{m}" for m in range(20)) for n in range(20_001)),
            Reason.FILE_TOO_MUCH,
        ),
        (lambda: ("1000," * 100 + "\n") * 2001, Reason.FILE_TOO_MUCH),
        (lambda: with_row(" " * 20_000_000), Reason.FILE_TOO_MUCH),
        (lambda: with_row('<row r="4"><c r="XFD4"><v>1</v></c></row>'), Reason.FILE_TOO_MANY_COLUMNS),
        (lambda: with_row('<row r="999999"><c r="CV999999"><v>1</v></c></row>'), Reason.FILE_TOO_MUCH),
        (
            lambda: "Date,Name,Total\n" + "".join(f"2025-03-{n % 28 + 1},P{n}x,200\n" for n in range(201)),
            Reason.FILE_TOO_MANY_NAMES,
        ),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, reason):
    with pytest.raises(Refused) as refused:
        plan(make())
    assert refused.value.reason == reason


def test_a_written_workbook_has_dates_and_numbers_and_its_names_stay_text():
    data = workbook_of(
        "Games", ["date", "player", "total"], [[NOW, "=1+1", 231], [NOW, "007", None], ["<r>&</r>"]]
    )
    sheet = load_workbook(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False)
    at = datetime.fromisoformat("2026-06-01T09:00")
    assert sheet.to_python()[1:] == [[at, "=1+1", 231], [at, "007", ""], [" <r>&</r>", "", ""]]


def test_a_reader_that_the_system_cannot_start_is_refused(monkeypatch):
    def start(process):
        raise OSError("no more processes")

    monkeypatch.setattr("multiprocessing.context.SpawnProcess.start", start)
    with pytest.raises(Refused, match="reader_not_started"):
        plan(BOOK)
