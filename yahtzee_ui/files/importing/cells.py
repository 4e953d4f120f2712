"""The cells of a workbook or a text file, each as text.

The libraries are imported when a file comes, since they would slow every start.
"""

import contextlib
import csv
import io
import multiprocessing
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, cast
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

from ...rules import Reason, Refused

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_ROWS, MOST_COLUMNS, MOST_CELLS, MOST_VALUES = 100_000, 200, 4_000_000, 400_000
MOST_UNPACKED = 150_000_000  # bytes of a workbook
MOST_SECONDS_TO_START = 60  # for the process that reads a workbook
NO_VALUE = "=?"  # stands for a formula whose value was not stored
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp949", "cp1252")  # Excel's, in our languages
_BARE_FORMULA = re.compile(
    rb'<c (r="\w+")(?![^>]*t="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_ONE_AT_A_TIME = threading.Lock()

Sheets = dict[str, list[tuple[str, ...]]]  # by name; a sheet's rows are all of one length


def sheets_in(data: bytes) -> Sheets:
    """Return the file's sheets, or raise `Refused` if it is no spreadsheet or is past a limit."""
    if len(data) > MOST_BYTES:
        raise Refused(Reason.FILE_TOO_BIG, MOST_MEGABYTES)
    with _ONE_AT_A_TIME:
        is_workbook = data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
        sheets = _read_apart(data) if is_workbook else _as_text([("", _text_rows(data))])
    if not sheets:
        raise Refused(Reason.FILE_EMPTY)
    return sheets


def _as_text(raw: Iterable[tuple[str, Iterable[Sequence[object]]]]) -> Sheets:
    sheets, count, width = Sheets(), 0, 0
    text_of = lru_cache(maxsize=None, typed=True)(_cell)  # Cells that are alike then share one string.
    for name, values_of_rows in raw:
        rows = []
        for values in values_of_rows:
            if any(values[MOST_COLUMNS:]):
                raise Refused(Reason.FILE_TOO_MANY_COLUMNS, MOST_COLUMNS)
            if (count := count + 1) > MOST_ROWS:
                raise Refused(Reason.FILE_TOO_MANY_ROWS, MOST_ROWS)
            row = list(map(text_of, values[:MOST_COLUMNS]))
            while row and not row[-1]:
                row.pop()
            width = max(width, len(row))
            if count * width > MOST_CELLS or text_of.cache_info().currsize > MOST_VALUES:
                raise Refused(Reason.FILE_TOO_MUCH)
            rows.append(tuple(row))
        if longest := max(map(len, rows), default=0):
            sheets[name] = [row + ("",) * (longest - len(row)) for row in rows]
    return sheets


def _cell(value: object) -> str:
    written = f"{value:.12g}" if isinstance(value, float) else " ".join(str(value)[:400].split())
    # Our own exports put an apostrophe before what could be taken for a formula.
    return re.sub(r"^'(?=[=+\-@＝＋－＠])", "", written) if written[:1] == "'" else written


def _text_rows(data: bytes) -> Iterator[list[str]]:
    import chardet

    if not (encoding := chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES)["encoding"]):
        raise Refused(Reason.FILE_NOT_SPREADSHEET)
    try:
        file = io.TextIOWrapper(io.BytesIO(data), encoding)
        if (start := file.read(8000)).lstrip().startswith("{"):
            raise Refused(Reason.FILE_IS_BACKUP)
        # The separator is the one that most lines have outside quotes.
        lines = re.sub('"[^"]*"', "", start).splitlines()
        separator = max("\t;,|", key=lambda each: sum(each in line for line in lines))
        file.seek(0)
        pieces = iter(lambda: file.readline(100_000), "")  # so that one endless line is not held whole
        yield from csv.reader(pieces, delimiter=separator, skipinitialspace=True)
    except (UnicodeError, csv.Error):
        raise Refused(Reason.FILE_NOT_SPREADSHEET) from None


def _read_apart(data: bytes) -> Sheets:
    """Read a workbook in a process that can be ended, since a small one can ask for any amount of work."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    reader = context.Process(target=_send_workbook, args=(theirs,), daemon=True)
    try:
        with theirs:
            reader.start()
    except OSError:
        ours.close()
        raise Refused(Reason.READER_NOT_STARTED) from None
    answer: Sheets | Refused = Refused(Reason.READER_NOT_STARTED)
    with ours, contextlib.suppress(EOFError, OSError):  # It may have ended already.
        # The limits apply once it runs, since its start can be slow and can show this process's memory.
        if ours in wait([ours, reader.sentinel], MOST_SECONDS_TO_START):
            ours.recv()
            answer = Refused(Reason.FILE_TOO_MUCH)
            ours.send_bytes(data)
            _wait_within_limits(reader.pid, ours, len(data))
            if ours.poll():
                answer = ours.recv()
    reader.kill()
    reader.join()
    if isinstance(answer, Refused):
        raise answer
    return answer


def _wait_within_limits(pid: int | None, pipe: Connection, size: int) -> None:
    """Wait until the process answers, or has taken far more than a sound workbook of this size needs."""
    with contextlib.suppress(psutil.Error):  # It may have answered and ended already.
        reader = psutil.Process(pid)
        seconds, memory = sum(reader.cpu_times()[:2]) + 3 + 5 * size / 1_000_000, 250_000_000 + 30 * size
        while reader.memory_info().rss < memory and sum(reader.cpu_times()[:2]) < seconds:
            if wait([pipe], 0.005):
                return


def _send_workbook(pipe: Connection) -> None:
    from python_calamine import SheetVisibleEnum, load_workbook

    pipe.send("started")
    data = pipe.recv_bytes()
    try:
        is_zip = data.startswith(b"PK")
        # The library cannot list the merged cells of an .ods file.
        merges = not (is_zip and "mimetype" in ZipFile(io.BytesIO(data)).namelist())
        book = load_workbook(_with_formulas_marked(data) if is_zip else io.BytesIO(data))
        shown = (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
        pipe.send(_as_text((name, _sheet_rows(book, name, merges)) for name in shown))
    except BaseException as error:  # A damaged part can even make the library panic.
        why = Reason.FILE_TOO_MUCH if "limit exceeded" in str(error) else Reason.FILE_NOT_SPREADSHEET
        pipe.send(error if isinstance(error, Refused) else Refused(why))


def _sheet_rows(book: "CalamineWorkbook", name: str, merges: bool) -> Iterator[list[object]]:
    """Yield a sheet's rows. A text that is merged downwards, such as a name, stands in each of its rows."""
    from python_calamine import CellError

    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    if not sheet.start:
        return
    ranges, above = sheet.merged_cell_ranges if merges else [], list[object]()
    covered = {(row, left) for (top, left), (bottom, _) in ranges for row in range(top + 1, bottom + 1)}
    for number, row in enumerate(sheet.iter_rows(preserve_errors=True)):
        cells: list[object] = [""] * sheet.start[1]
        cells += (each.value if isinstance(each, CellError) else each for each in cast(list[object], row))
        if covered:
            for at, cell in enumerate(above):
                if (number, at) in covered and isinstance(cell, str):
                    cells[at] = cell
        yield cells
        above = cells


def _with_formulas_marked(data: bytes) -> io.BytesIO:
    """Return a copy with `NO_VALUE` in each formula that has none, which the library would read as empty."""
    marked, out = rb'<c \1 t="str"><v>%s</v></c>' % NO_VALUE.encode(), io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        if sum(part.file_size for part in packed.infolist()) > min(10**7 + 100 * len(data), MOST_UNPACKED):
            raise Refused(Reason.FILE_TOO_MUCH)
        for name in packed.namelist():
            part = packed.read(name)
            copy.writestr(name, _BARE_FORMULA.sub(marked, part) if b"<f" in part else part)
    return io.BytesIO(out.getvalue())
