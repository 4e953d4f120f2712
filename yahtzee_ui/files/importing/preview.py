"""What importing a spreadsheet would add, given the answers to what it leaves open."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from ...game import LEVELS, People, Person, Seat, name_key
from ...game.computers import IDS
from ...game.people import derived_id
from ...game.results import MOST_NOTE_LENGTH, Result
from ...rules import RULE_SETS, Reason, Refused, rule_set
from ...text import LANGUAGES
from .dates import ORDERS, Doubt, Order, any_date_in, date_in, lacks_year, order_of
from .lines import LeftOut, Line, Spreadsheet, is_sums, total_in

_RULE_NAMES = {name_key(text.rules(key)): key for text in LANGUAGES.values() for key in RULE_SETS}
_SAME_GAME = timedelta(minutes=5)

Fingerprint = tuple[str, frozenset[tuple[str, int]]]  # a game's day, and each name with its total


@dataclass(frozen=True)
class Answers:
    rules: str  # of the rows that name none
    order: Order | None  # None while the question about dates is open
    year: int | None  # of the dates that have none; 0 for the last twelve months, None if there are none
    who: Mapping[str, Person | None]  # for each name of the file; None if it is no player


class Held(NamedTuple):
    """What the history has already."""

    ids: Container[str]  # of its matches, and of its finished games as an export names them
    games: Counter[Fingerprint]


class Preview(NamedTuple):
    new: dict[str, Result]  # by the id that each will have
    known: int
    left_out: list[LeftOut]


def fingerprint(day: str, scores: Iterable[tuple[str, int]]) -> Fingerprint:
    return day, frozenset((name_key(name), total) for name, total in scores)


def first_answers(
    sheet: Spreadsheet, people: People, rules: str, now: datetime
) -> tuple[Answers, Doubt | None]:
    """The likeliest answers, and the date to ask about if there is one."""
    unnamed = [people.owner, *filter(None, (people.get(IDS[level]) for level in LEVELS))]
    called = {name_key(text.person(people, each)): each for text in LANGUAGES.values() for each in unnamed}
    who: dict[str, Person | None] = {}
    for name, plays in sheet.names.items():
        known = people.called(name) or called.get(name_key(name)) if name else people.owner
        who[name] = (known or Person("", name)) if plays else None
    dates = dict.fromkeys(line.date for line in sheet.lines)
    titles = " ".join(cell for row, _ in sheet.left_out for cell in row.cells)
    years = {int(year) for year in re.findall(r"(?<!\d)20\d\d(?!\d)", titles) if int(year) <= now.year}
    year = (years.pop() if len(years) == 1 else 0) if any(map(lacks_year, dates)) else None
    order = order_of(dates, now)
    if not isinstance(order, Doubt):
        return Answers(rules, order, year, who), None
    # Nobody writes the month first with dots, so that answer is ticked beforehand.
    dotted = re.search(r"\d\. ?\d\d?\. ?\d{4}", order.written)
    return Answers(rules, "day" if dotted else None, year, who), order


def preview_of(sheet: Spreadsheet, answers: Answers, held: Held, now: datetime) -> Preview:
    new: dict[str, Result] = {}
    known, left_out, unmatched = 0, list(sheet.left_out), held.games.copy()
    seen, of_the_day = Counter[str](), Counter[datetime]()
    for lines in _games(list(_with_scores(sheet, answers, left_out))):
        try:
            result = _result(lines, answers, now)
        except Refused as why:
            left_out += (LeftOut(line.row, why) for line in lines)
            continue
        # The id comes from the file's own words and from no answer, so the file is known again whatever
        # was answered or corrected.
        scores = sorted(
            f"{name_key(n)}={total_in(cell)}" for line in lines for n, cell in line.scores.items() if cell
        )
        seen[words := f"{any_date_in(lines[0].date):%Y-%m-%d} {' '.join(scores)}"] += 1
        match_id, day = derived_id(f"result {words} {seen[words]}"), result.at.date().isoformat()
        game = fingerprint(day, ((seat.name, total) for seat, total in result.scores))
        if unmatched[game] > 0 or match_id in held.ids or lines[0].game in held.ids:
            unmatched[game] -= 1
            known += 1
        else:
            new[match_id] = result._replace(at=result.at + timedelta(milliseconds=of_the_day[result.at]))
        of_the_day[result.at] += 1  # the games of one day keep their order
    by_row = {each.row: each for each in left_out}
    return Preview(new, known, [by_row[row] for row in sorted(by_row)])


def _with_scores(sheet: Spreadsheet, answers: Answers, left_out: list[LeftOut]) -> Iterator[Line]:
    """The lines that hold players' totals. One without a date has that of the game above it."""
    above: Line | None = None
    sums, count, stamp = Counter[str](), 0, ""
    for line in sheet.lines:
        totals = {name: total_in(cell) or 0 for name, cell in _played(line, answers)}
        adds_up = count > 1 and bool(totals) and not line.date and not line.alone
        if is_sums(line) or (
            adds_up and all(total in (sums[n], round(sums[n] / count)) for n, total in totals.items())
        ):
            why, above, sums, count = Reason.ROW_OF_SUMS, None, Counter(), 0
        elif not totals and not (line.alone and any(map(answers.who.get, line.scores))):
            why = Reason.ROW_WITHOUT_TOTALS  # but the row of one who sat out still marks where a game begins
        elif line.status and line.status.casefold() in ("stopped", "unfinished"):
            why = Reason.ROW_UNFINISHED
        else:
            before, stamp = stamp, line.date or stamp
            if above and above.row.sheet == line.row.sheet and _goes_on(line, before):
                line = line._replace(date=above.date, game=line.game or above.game)
            above, count = line, count + 1
            sums.update(totals)
            yield line
            continue
        left_out.append(LeftOut(line.row, Refused(why)))


def _goes_on(line: Line, date_above: str) -> bool:
    """Whether a line is of the same time as the one above. A form stamps each player's row a little later."""
    if line.date in ("", date_above):
        return True
    if not line.alone or line.game:
        return False
    at, before = any_date_in(line.date), any_date_in(date_above)
    return bool(at and before and abs(at - before) <= _SAME_GAME)


def _played(line: Line, answers: Answers) -> list[tuple[str, str]]:
    return [(name, cell) for name, cell in line.scores.items() if cell and answers.who.get(name)]


def _games(lines: list[Line]) -> list[list[Line]]:
    """Rows of one player each are one game until a name comes again, unless they are sorted by name."""
    of_key: dict[object, list[Line]] = defaultdict(list)
    for line in lines:
        of_key[(line.date, line.game, name_key(line.rules)) if line.alone else line.row].append(line)
    all_by_name, games = _sorted_runs(lines), list[list[Line]]()
    for of_day in of_key.values():
        by_name, begun = all_by_name or len(set(_sorted_runs(of_day))) == 1, list[list[Line]]()
        turns = Counter[object]()
        for line in of_day:
            if by_name:
                index = turns[tuple(line.scores)]
                turns[tuple(line.scores)] += 1
            else:
                again = not begun or any(line.scores.keys() == other.scores.keys() for other in begun[-1])
                index = len(begun) if again else len(begun) - 1
            if index == len(begun):
                begun.append([])
            begun[index].append(line)
        games += begun
    return games


def _sorted_runs(lines: list[Line]) -> list[int]:
    """How many rows each name has, if they are sorted by name."""
    runs = [len(list(run)) for _, run in groupby(lines, key=lambda line: tuple(line.scores))]
    return runs if runs and runs[0] > 1 and len(runs) == len({tuple(line.scores) for line in lines}) else []


def _moment(written: str, answers: Answers, now: datetime) -> datetime | None:
    """While the order is open it takes any that fits, so that the preview can count the games."""
    orders = [answers.order] if answers.order else ORDERS
    years = [answers.year] if answers.year else [now.year, now.year - 1]
    readings = [at for order in orders for year in years if (at := date_in(written, order, year))]
    return min(readings, key=lambda at: at.date() > now.date(), default=None)  # the first that is past


def _result(lines: list[Line], answers: Answers, now: datetime) -> Result:
    first, scores = lines[0], []
    if not (at := _moment(first.date, answers, now)):
        raise Refused(Reason.BAD_DATE, first.date) if first.date else Refused(Reason.DATE_NEEDED)
    for line in lines:
        for name, cell in _played(line, answers):
            person, total = answers.who[name], total_in(cell)
            assert person
            if total is None:
                raise Refused(Reason.BAD_TOTAL, cell)
            scores.append((Seat(person.name, person.id), total))
    if not scores:
        raise Refused(Reason.ROW_WITHOUT_TOTALS)
    rules = _RULE_NAMES.get(name_key(first.rules)) or rule_set(first.rules or answers.rules).key
    note = " · ".join(dict.fromkeys(line.note for line in lines if line.note))
    note = note if len(note) <= MOST_NOTE_LENGTH else note[: MOST_NOTE_LENGTH - 1] + "…"
    return Result(at.replace(tzinfo=now.tzinfo), rules, tuple(scores), note).checked(now)
