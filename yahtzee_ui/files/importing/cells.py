"""The cells of a workbook or a text file, each as text.

The libraries are imported when a file comes, since they would add a fifth to every start.
"""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from ...rules import Reason, Refused

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_UNPACKED_MEGABYTES = 100
MOST_ROWS = 100_000
MOST_COLUMNS = 100
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp949", "cp1252")  # Excel's, in our languages
_LEAST_ROW_BYTES = 50
_SAMPLE = 8000  # characters from which the separator is told

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read


class Row(NamedTuple):
    sheet: str  # its name, in a workbook of several
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


_Raw = tuple[str, int, Sequence[object]]


def rows_in(data: bytes) -> list[Row]:
    """Every row that is not empty. Raises `Refused` for what is no spreadsheet, or is past a limit."""
    if len(data) > MOST_BYTES:
        raise Refused(Reason.FILE_TOO_BIG, MOST_MEGABYTES)
    rows: list[Row] = []
    for sheet, number, values in _workbook_rows(data) if data.startswith(b"PK\3\4") else _text_rows(data):
        if not any(values):
            continue
        if any(values[MOST_COLUMNS:]):
            raise Refused(Reason.FILE_TOO_MANY_COLUMNS, MOST_COLUMNS)
        if len(rows) == MOST_ROWS:
            raise Refused(Reason.FILE_TOO_MANY_ROWS, MOST_ROWS)
        cells = tuple(
            "" if value is None else " ".join(str(value).split()) for value in values[:MOST_COLUMNS]
        )
        if any(cells):
            rows.append(Row(sheet, number, cells))
    if not rows:
        raise Refused(Reason.FILE_EMPTY)
    return rows


def _text_rows(data: bytes) -> Iterator[_Raw]:
    import chardet
    import clevercsv

    if data.count(b"\n") > MOST_ROWS:
        raise Refused(Reason.FILE_TOO_MANY_ROWS, MOST_ROWS)
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES)["encoding"]
    if not encoding:
        raise Refused(Reason.FILE_NOT_SPREADSHEET)
    try:
        text = data.decode(encoding)
        if text.lstrip().startswith("{"):
            raise Refused(Reason.FILE_IS_BACKUP)
        dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=",;\t")
        separator = (dialect and dialect.delimiter) or ","
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        yield from (("", number, row) for number, row in enumerate(rows, 1))
    except (UnicodeError, csv.Error, clevercsv.Error):
        raise Refused(Reason.FILE_NOT_SPREADSHEET) from None


def _workbook_rows(data: bytes) -> Iterator[_Raw]:
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MOST_UNPACKED_MEGABYTES * 1_000_000:
            raise Refused(Reason.FILE_UNPACKS_TOO_BIG, MOST_UNPACKED_MEGABYTES)
        with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            # One formatted cell far down makes a small workbook claim as many rows.
            if min(sum(sheet.max_row or 0 for sheet in sheets), unpacked // _LEAST_ROW_BYTES) > MOST_ROWS:
                raise Refused(Reason.FILE_TOO_MANY_ROWS, MOST_ROWS)
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs understate them
                for number, row in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True), 1):
                    yield sheet.title if len(sheets) > 1 else "", number, row
    except Refused:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part makes its parsers raise
        raise Refused(Reason.FILE_NOT_SPREADSHEET) from None
