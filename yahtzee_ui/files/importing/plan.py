"""What an import would do, given the answers so far. Each step fills in a part of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple, Self

from ...game import People, Seat
from ...game.results import Result
from ...rules import Card, Reason, Refused
from .tables import Answers, Key, Row, Table, has_numbers

# The answers about a row. `SEEN` goes on without a faulty one, and `PARTLY` only without its faulty totals.
IN, OUT, SEEN, PARTLY = "in", "out", "seen", "partly"
RUNNING = "running"  # the answer that each total includes the games before it
# The faults that concern one total, so that its game can come in without it.
OF_A_TOTAL = (Reason.BAD_TOTAL, Reason.IMPOSSIBLE_TOTAL, Reason.CELL_WITHOUT_VALUE)
# Rows that are left out for these reasons need no question.
_EXPECTED = (Reason.ROW_LEFT_OUT, Reason.ROW_OF_SUMS, Reason.ROW_WITHOUT_TOTALS, Reason.ROW_UNFINISHED)

About = dict[str, str]  # what a row says of its game, by the kind of column


class Question(NamedTuple):
    key: Key  # under which it is answered
    about: str = ""  # the sheet's own words that the question quotes
    options: Mapping[str, datetime] = {}  # for an order or a year, the answers on offer with their dates


@dataclass
class Line:
    """One player's part in one game."""

    rows: list[Row]  # several, if each box has a row
    name: str
    about: About
    group: tuple[object, ...]  # Only lines that agree in this can be of one game.
    cells: dict[str, str]  # by box, or `TOTAL`
    rules: str  # empty if its row names another game
    at: datetime | None = None
    total: int | None = None
    card: Card | None = None  # if its boxes add up to its total
    fault: Refused | None = None  # why it keeps its game out

    @property
    def status(self) -> str:
        return self.about.get("status", "").casefold()


class Facts(NamedTuple):
    """What is compared of a game. What a sheet does not say is empty."""

    day: str
    rules: str
    note: str
    scores: tuple[tuple[str, int], ...]  # each person's id and total, sorted
    boxes: str = ""  # a digest of the cards

    def filled_from(self, other: Self) -> Self:
        return other._replace(**{field: own for field, own in self._asdict().items() if own})

    def contradicts(self, other: Self) -> bool:
        """Say whether it gives another day, rules, note or scores. Boxes do not count."""
        return self.filled_from(other)._replace(boxes=other.boxes) != other


@dataclass
class SheetGame:
    """A game of the file, and what is to become of it."""

    lines: list[Line]
    result: Result
    cards: list[Card]  # empty unless every player's card adds up
    stopped: bool
    facts: Facts
    key: str = ""  # its match's id and its number, as in "3f… 1"
    after: str = ""  # the key of the game above it
    is_exported: bool = False
    words: str = ""  # its day, names and totals as they are written
    # "kept" means that the sheet differs, and the user has chosen the version that is here.
    state: Literal["new", "changed", "kept", "known", "deleted"] = "new"
    was: Facts | None = None  # what the history has, if the sheet differs
    is_unsure: bool = False  # whether it may be another game than the one that it is taken for

    @property
    def match_id(self) -> str:
        return self.key.partition(" ")[0]

    @property
    def has_boxes(self) -> bool:
        return any(box and cell for line in self.lines for box, cell in line.cells.items())


@dataclass
class Plan:
    answers: Answers
    usual_rules: str  # of the games that name none
    people: People
    now: datetime
    tables: list[Table]
    names: dict[str, str] = field(default_factory=dict)  # as each is first spelt, by its key
    seats: dict[str, Seat | None] = field(default_factory=dict)  # by a name's key; None if it is no player's
    games: list[SheetGame] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    inferred: Answers = field(default_factory=dict)  # what the sheet settles now, and may not next time
    remarks: dict[Row, Refused] = field(default_factory=dict)  # why rows give no game
    faulty: list[Line] = field(default_factory=list)  # those that keep their games out
    dropped: list[Line] = field(default_factory=list)  # those without which their games come in, by `PARTLY`

    def leave_out(self, rows: Iterable[Row], why: Refused) -> None:
        self.remarks |= {row: why for row in rows if not self.is_trouble(row)}

    def is_trouble(self, row: Row) -> bool:
        """Say whether it may have been meant as a game, so that the user has to see it before going on."""
        if not (why := self.remarks.get(row)) or why.reason in _EXPECTED:
            return False
        is_title = why.reason == Reason.ROW_ABOVE_HEADINGS and not has_numbers(row)
        return not is_title and self.answers.get(row.key) != SEEN

    @property
    def troubles(self) -> dict[Row, Refused]:
        return {row: why for row, why in self.remarks.items() if self.is_trouble(row)}

    @property
    def open_questions(self) -> int:
        columns = sum(len(table.asked) for table in self.tables)
        unanswered = sum(each.key not in self.answers for each in self.questions)
        return columns + unanswered + (1 if self.troubles else 0)  # One question covers all faulty rows.

    def count(self, state: str) -> int:
        return sum(game.state == state for game in self.games)


def rows_of(lines: list[Line]) -> list[Row]:
    return [row for line in lines for row in line.rows]


def scores_of(lines: list[Line]) -> list[tuple[str, int]]:
    """Return each name that has a total, as it is written, with that total."""
    return [(line.name, line.total) for line in lines if line.total is not None]
