"""Writing an .xlsx file of one plain sheet. The libraries for this take several times as long."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from html import escape
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
KIND = f"{_TYPE}.sheet"
DAY_ZERO = datetime.fromisoformat("1899-12-30")  # from which spreadsheets count

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_RELATIONS = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Default Extension="xml" ContentType="application/xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
        <Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
        <Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
        </Types>""",
    "_rels/.rels": f"""{_RELATIONS}
        <Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>
        </Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""{_RELATIONS}
        <Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
        <Relationship Id="rId2" Type="{_RELATION}/styles" Target="styles.xml"/>
        </Relationships>""",
    "xl/workbook.xml": f"""<workbook {_MAIN} xmlns:r="{_RELATION}">
        <bookViews><workbookView/></bookViews>
        <sheets><sheet name="{{title}}" sheetId="1" r:id="rId1"/></sheets>
        </workbook>""",
    # Style 1 shows a number as a date. Excel insists on the rest.
    "xl/styles.xml": f"""<styleSheet {_MAIN}>
        <numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm"/></numFmts>
        <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
        <fills count="2">
        <fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
        </fills>
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="2">
        <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
        <xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
        </cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
        </styleSheet>""",
}
_FIXED_HEADINGS = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
# What XML cannot hold is written by its code, as in _xFFFF_. So is the "_" of a text that looks like that.
_NEEDS_CODE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def workbook_of(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return one sheet, in which dates are dates, numbers are numbers, and no text is a formula."""
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as book:
        for name, part in _PARTS.items():
            book.writestr(name, _DECLARATION + part.format(title=escape(title)))
        with io.TextIOWrapper(book.open("xl/worksheets/sheet1.xml", "w"), "utf-8") as sheet:
            sheet.writelines(_sheet(headings, rows))
    return out.getvalue()


def column_letters(column: int) -> str:
    """Return what a spreadsheet calls a column: A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def _sheet(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    letters = list(map(column_letters, range(len(headings))))
    yield f"{_DECLARATION}<worksheet {_MAIN}>"
    yield f'<sheetViews><sheetView workbookViewId="0">{_FIXED_HEADINGS}</sheetView></sheetViews><cols>'
    for column, heading in enumerate(headings, 1):
        width = 18 if heading == "date" else len(heading) + 6
        yield f'<col min="{column}" max="{column}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    for number, row in enumerate((headings, *rows), 1):
        filled = (each for each in zip(letters, row, strict=False) if each[1] not in (None, ""))
        cells = "".join(_cell(f"{letter}{number}", value) for letter, value in filled)
        yield f'<row r="{number}">{cells}</row>'
    yield "</sheetData></worksheet>"


def _cell(place: str, value: object) -> str:
    if isinstance(value, str):
        written = _NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(value, quote=False))
        return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{written}</t></is></c>'
    if isinstance(value, datetime):
        days = (value.replace(microsecond=0, tzinfo=None) - DAY_ZERO) / timedelta(days=1)
        return f'<c r="{place}" s="1"><v>{days}</v></c>'
    return f'<c r="{place}"><v>{value}</v></c>'
