"""Writing an .xlsx file."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import count

KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_OPTIONS = {"constant_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm"}


class Workbook:
    """One sheet, in which dates are dates, numbers are numbers, and no text is a formula."""

    def __init__(self, title: str, headings: Sequence[str]) -> None:
        import xlsxwriter  # type: ignore[import-untyped]  # only now, since it is slow to load

        self._out, self._numbers = io.BytesIO(), count()
        self._book = xlsxwriter.Workbook(self._out, _OPTIONS)
        self._sheet = self._book.add_worksheet(title)
        self._sheet.freeze_panes(1, 0)
        for column, heading in enumerate(headings):
            self._sheet.set_column(column, column, 17 if heading == "date" else len(heading) + 5)
        self.add([headings])

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        sheet = self._sheet
        for row, number in zip(rows, self._numbers, strict=False):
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

    def close(self) -> bytes:
        """Return the file, and remove the temporary one that has held its rows."""
        self._book.close()
        return self._out.getvalue()


def workbook_of(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    book = Workbook(title, headings)
    book.add(rows)
    return book.close()
