"""The preview of an import, in words."""

from ..files.importing.preview import Preview
from ..game import People
from ..text import C_, Text
from .games import Row, row_of
from .scene import Scene

SAMPLE = 3  # games from each end of the file
MOST_LEFT_OUT = 200


def span_of(text: Text, preview: Preview) -> str:
    """From when to when the new games were played, and how much of the file is not new."""
    times = [result.at for result in preview.new.values()]
    span = " – ".join(dict.fromkeys(map(text.date, (min(times), max(times))))) if times else ""
    known = text.plural("{n} game is here already.", "{n} games are here already.", preview.known)
    left_out = text.plural("{n} row is left out", "{n} rows are left out", len(preview.left_out))
    lines = [span, preview.known and known, preview.left_out and left_out]
    return "\n".join(str(line) for line in lines if line)


def sample_rows(text: Text, people: People, preview: Preview, usual_rules: str) -> list[Row]:
    """The first and the last of the new games, as the history will show them."""
    results, rows = list(preview.new.values()), []
    for result in results[:SAMPLE] + results[SAMPLE:][-SAMPLE:]:
        people, match = people.seating(result.as_match())
        scene = Scene(match=match, people=people, text=text, live=False)
        rows.append(row_of(scene, usual_rules, dated=True)._replace(id=""))
    return rows


def left_out_lines(text: Text, preview: Preview) -> list[tuple[str, str]]:
    """What each row holds, and its number with the reason."""
    lines = []
    for row, why in preview.left_out[:MOST_LEFT_OUT]:
        place = [row.sheet, text(C_("spreadsheet", "Row {n}"), n=row.number)]
        held, said = (" · ".join(filter(None, parts)) for parts in (row.cells, place))
        lines.append((held[:100], f"{said}: {text.refusal(why)}"))
    return lines
