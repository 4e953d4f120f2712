"""Writing an .xlsx file."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def workbook_of(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, in which dates are dates, numbers are numbers, and no text is taken for a formula."""
    import openpyxl  # only now, since it is slow to load
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, heading in enumerate(headings, 1):
        sheet.column_dimensions[get_column_letter(number)].width = (
            17 if heading == "date" else len(heading) + 5
        )

    def cell_of(value: object) -> object:
        if isinstance(value, datetime):
            cell = WriteOnlyCell(sheet, value.replace(tzinfo=None, microsecond=0))
            cell.number_format = "yyyy-mm-dd hh:mm"
        elif isinstance(value, str) and value:
            cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value))
            cell.data_type = "s"
        else:
            return None if value == "" else value
        return cell

    for row in (headings, *rows):
        sheet.append(list(map(cell_of, row)))
    book.save(out := io.BytesIO())
    return out.getvalue()
