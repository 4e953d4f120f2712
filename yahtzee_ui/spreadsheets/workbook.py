"""Writing an .xlsx file."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def workbook(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, in which dates are dates, numbers are numbers, and no text is taken for a formula."""
    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, heading in enumerate(headings, 1):
        sheet.column_dimensions[get_column_letter(number)].width = (
            17 if heading == "date" else len(heading) + 5
        )

    def cell(value: object) -> object:
        if isinstance(value, datetime):
            written = WriteOnlyCell(sheet, value.replace(tzinfo=None, microsecond=0))
            written.number_format = "yyyy-mm-dd hh:mm"
        elif isinstance(value, str) and value:
            written = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
            written.data_type = "s"
        else:
            return None if value == "" else value
        return written

    sheet.append(headings)
    for row in rows:
        sheet.append(list(map(cell, row)))
    book.save(out)
    return out.getvalue()
