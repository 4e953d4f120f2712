"""Writing an .xlsx file."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


class Workbook:
    """One sheet, in which dates are dates, numbers are numbers, and no text is taken for a formula."""

    def __init__(self, title: str, headings: Sequence[str]) -> None:
        self._book = openpyxl.Workbook(write_only=True)
        self._sheet = sheet = self._book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, heading in enumerate(headings, 1):
            sheet.column_dimensions[get_column_letter(number)].width = (
                17 if heading == "date" else len(heading) + 5
            )
        self.add([headings])

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        for row in rows:
            self._sheet.append(list(map(self._cell, row)))

    def finish(self) -> bytes:
        self._book.save(out := io.BytesIO())
        return out.getvalue()

    def _cell(self, value: object) -> object:
        if isinstance(value, datetime):
            cell = WriteOnlyCell(self._sheet, value.replace(tzinfo=None, microsecond=0))
            cell.number_format = "yyyy-mm-dd hh:mm"
        elif isinstance(value, str) and value:
            cell = WriteOnlyCell(self._sheet, _NOT_IN_XML.sub("", value))
            cell.data_type = "s"
        else:
            return None if value == "" else value
        return cell
