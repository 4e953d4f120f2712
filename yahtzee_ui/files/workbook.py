"""Writing an .xlsx file."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime

KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def workbook_of(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return one sheet, in which dates are dates, numbers are numbers, and no text is a formula."""
    import xlsxwriter  # type: ignore[import-untyped]  # only now, since it is slow to load

    options = {"constant_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm"}
    with xlsxwriter.Workbook(out := io.BytesIO(), options) as book:
        sheet = book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        for column, heading in enumerate(headings):
            sheet.set_column(column, column, 17 if heading == "date" else len(heading) + 5)
        for number, row in enumerate((headings, *rows)):
            for column, value in enumerate(row):
                if value is None or value == "":  # as are most of a result's cells
                    continue
                if isinstance(value, str):
                    # The library would take a text that begins so for its own markup.
                    sheet.write_string(number, column, f" {value}" if value.startswith("<r>") else value)
                elif isinstance(value, datetime):
                    sheet.write_datetime(number, column, value.replace(microsecond=0))
                else:
                    sheet.write_number(number, column, value)
    return out.getvalue()
