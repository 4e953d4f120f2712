"""What each column of a table is. A guess fills in each role, and one that is not plain is asked about."""

import json
from collections import Counter
from itertools import islice
from typing import NamedTuple

from ...game import name_key
from ...game.names import is_default
from .boxes import box_columns, box_in, rules_in
from .dates import NO_YEAR, readings
from .tables import Answers, Key, Table
from .words import is_label_of_sums, number_in, sat_out, words_in

_SAMPLE = 200  # rows
_VAGUE = {"high", "low", "top", "max", "min", "team", "my", "our", "their"}  # hardly names before "score"


class Role(NamedTuple):
    kind: str  # date, game, rules, status, note, name, box name, total, box, unused or unknown
    who: str = ""  # whose total or box it is,
    of: str = ""  # or else the column that says so. With neither it is the user's own.
    box: str = ""


Guess = tuple[Role, bool]  # with whether it is plain
UNUSED = Role("unused")
_OUR_EXPORT = {"match:0", "status:0", "person:0", "player:0"}  # `person` is today's name of `player`


class _Column(NamedTuple):
    at: int
    key: str
    heading: str
    kinds: frozenset[str]  # of the heading's known words
    who: str  # its other words, which may be a name
    number: str  # as in "Game 2"
    cells: list[str]
    is_text: bool
    is_like_totals: bool
    is_unique: bool  # whether each row has another cell


def role_key(table: Table, column: int) -> Key:
    return "role", table.columns[column], *table.key


def roles_of(table: Table, answers: Answers) -> tuple[list[Role], list[int]]:
    """Return each column's role, and the columns to ask about."""
    columns, boxes, said = _columns(table), box_columns(table.headings), _said(table, answers)
    guesses = {each.at: guess for each in columns if (guess := _by_words(each, columns))} | said

    def having(kind: str) -> list[_Column]:
        return [columns[at] for at in sorted(guesses) if guesses[at][0].kind == kind]

    free = [each for each in columns if each.at not in guesses and each.at not in boxes]
    texts = [each for each in free if each.is_text and each.kinds <= {"side"}]
    numeric = [each for each in free if any(number_in(cell) is not None for cell in each.cells)]
    # What lies beyond an empty column, with no dates of its own, is likely a summary.
    start = max((each.at for each in (*having("date"), *numeric[:1])), default=0)
    edge = next((each.at for each in columns[start:] if not (each.cells or each.heading)), len(columns))
    names = [each for each in having("name") if each.at < edge]
    guesses |= {each.at: (UNUSED, False) for each in having("name") if each.at > edge}
    totals = [each for each in numeric if each.at < edge and not each.kinds & {"count", "part", "figure"}]
    are_pairs = 1 < len(texts) == len(totals) and all(each.kinds or not each.who for each in totals)
    if having("box name"):
        totals = [each._replace(is_like_totals=True) for each in totals]
    elif totals and not names and (are_pairs or not any(each.who for each in totals[1:])):
        names = texts if are_pairs else texts[:1]
        guesses |= {each.at: (Role("name"), False) for each in names}
    if names:
        guesses |= _for_names(totals, names, has_total=bool(having("total")))
    else:
        guesses |= _for_people(totals, len(having("date")), has_texts=any(not each.kinds for each in texts))
    if having("date") and any(readings(c) for b in table.blocks for row in b.headings for c in row.cells):
        # A dated row of names may as well be a day without a game.
        guesses |= {each.at: (guesses[each.at][0], False) for each in totals}
    for at, (who, box) in boxes.items():
        whose = ("", _nearest(names, at).key) if names else (who, "")
        guesses[at] = Role("box", *whose, box), True
    # A number that is not used needs a heading that explains it, such as "Rank" or "Mina upper".
    people = {"", *(name_key(role.who) for role, _ in guesses.values())}
    for each in numeric:
        is_explained = bool(each.kinds) and name_key(each.who) in people and each.at < edge
        guesses.setdefault(each.at, (UNUSED, is_explained))
    final = [said.get(each.at) or guesses.get(each.at, (UNUSED, True)) for each in columns]
    return [role for role, _ in final], [at for at, (_, is_plain) in enumerate(final) if not is_plain]


def _columns(table: Table) -> list[_Column]:
    """A column is judged by its first cells, apart from those in rows of sums."""
    rows, columns = [row.cells for row in table.rows], []
    rules = [at for at, cells in enumerate(zip(*rows[:_SAMPLE], strict=True)) if any(map(rules_in, cells))]
    for at, heading in enumerate(table.headings):
        upper, lower = map(words_in, heading)
        first = islice((row for row in rows if row[at] and not sat_out(row[at])), _SAMPLE)
        filled = [row for row in first if not is_label_of_sums(next(filter(None, row)), whole=True)]
        cells = [row[at] for row in filled]
        is_text = 2 * sum(number_in(cell) is not None for cell in cells) < len(cells)
        is_unique = len({row[at] for row in rows[:_SAMPLE]} - {""}) == len(rows[:_SAMPLE])
        # Other games have other totals.
        ours = [row[at] for row in filled if all(rules_in(row[each]) or not row[each] for each in rules)]
        numbers = [number for number in map(number_in, ours) if number is not None]
        is_constant = len(numbers) > 2 and len(set(numbers)) == 1 and not lower.kinds
        is_usual = 4 * sum(80 <= number <= 700 for number in numbers) >= 3 * len(numbers)
        is_like = is_usual and not (is_constant or (upper.rest and lower.rest))
        words = upper.kinds | lower.kinds, lower.rest or upper.rest, upper.number + lower.number
        title = " ".join(heading).strip()
        columns.append(_Column(at, table.columns[at], title, *words, cells, is_text, is_like, is_unique))
    return columns


def _said(table: Table, answers: Answers) -> dict[int, Guess]:
    """What was said of a table holds after a column has been added or renamed, but its own answers win."""
    ours = {"match:0": Role("game"), "player:0": UNUSED, "total:0": Role("total", of="person:0")}
    said = ours if _OUR_EXPORT.issubset(table.columns) else {}
    for key in sorted((key for key in answers if key[0] == "role"), key=lambda key: key[2:] == table.key):
        is_alike = len({*key[2:]} - {*table.columns}) <= (len(key) > 5) and key[1][0] != ":"
        if is_alike or key[2:] == table.key:
            said[key[1]] = Role(*json.loads(answers[key]))
    return {at: (said[column], True) for at, column in enumerate(table.columns) if column in said}


def _by_words(column: _Column, columns: list[_Column]) -> Guess | None:
    """Guess the role of a column that says when, what or who."""
    at, _, heading, kinds, who, number, cells, is_text, _, is_unique = column
    dates = [date for cell in cells for date in list(readings(cell).values())[:1]]
    if kinds == {"name"} and not (who or number or dates):
        return Role("name"), True
    if kinds & {"note", "status"}:
        return Role("note" if "note" in kinds else "status"), True
    if dates and ("date" in kinds or (is_text and 2 * len(dates) > len(cells))):
        if who and not kinds and all(date.year == NO_YEAR for date in dates):
            return UNUSED, False  # "3/4" may be three wins of four.
        dated = [each.heading for each in columns[:at] if any(map(readings, each.cells[:3]))]
        is_first = not dated or heading in dated or not columns[at - 1].cells
        return Role("date") if is_first else UNUSED, True
    if is_text and len(set(map(box_in, cells))) > 5:
        return Role("box name"), True
    if "rules" in kinds or (is_text and any(map(rules_in, cells))):
        return Role("rules"), True
    if kinds - {"count"} == {"game"} and not (who or number):
        if cells and not any(map(str.isdigit, "".join(cells))):
            return Role("rules"), True
        # Beside one column of names, a number that never comes twice may only count the rows.
        names = [each for each in columns if each.kinds == {"name"} and len(set(each.cells)) > 1]
        return Role("game"), not (is_unique and len(names) == 1)
    return (Role("name"), True) if is_text and "name" in kinds and kinds <= {"name", "count"} else None


def _nearest(names: list[_Column], at: int) -> _Column:
    return next((name for name in reversed(names) if name.at < at), names[0])


def _for_names(totals: list[_Column], names: list[_Column], has_total: bool) -> dict[int, Guess]:
    """It is plain if each name has one total, or a row has numbered games, and no other could be meant."""
    chosen = [each for each in totals if each.number] if len(names) == 1 else totals
    if not (chosen or has_total):
        likely = [each for each in totals if each.is_like_totals] or totals
        chosen = [each for each in likely if each.kinds][:1] or likely
    is_plain = chosen == totals and len(names) in (1, len(totals))
    is_plain &= all(each.is_like_totals and each.kinds and (names[1:] or not each.who) for each in totals)
    guesses = {each.at: (UNUSED, False) for each in totals}
    tags = {(name_key(name.who), name.number): name for name in names if name.who or name.number}
    for index, each in enumerate(chosen):
        beside = names[index] if len(chosen) == len(names) else _nearest(names, each.at)
        name = tags.get((name_key(each.who), each.number), beside)
        guesses[each.at] = Role("total", of=name.key), is_plain
    return guesses


def _for_people(totals: list[_Column], dates: int, has_texts: bool) -> dict[int, Guess]:
    """It is plain if each heading names one person, or the only total names nobody."""
    # A name may be made of known words, as "Player 2" and "Dag" are.
    is_name = [is_default(each.heading) or not (each.who or each.kinds - {"date", "name"}) for each in totals]
    people = [each.heading if named else each.who for each, named in zip(totals, is_name, strict=True)]
    first_words = Counter(name_key(who.partition(" ")[0]) for who in people)
    guesses = {}
    for each, who in zip(totals, people, strict=True):
        first = who.partition(" ")[0]
        others = [other for other in totals if other.who == each.who and other.heading != each.heading]
        if not (each.heading and each.is_like_totals):
            guesses[each.at] = Role("unknown"), False
        elif not who:
            is_own = not any(people) and bool(each.number or each is totals[0])
            is_plain = is_own and bool(each.number or not totals[1:])
            guesses[each.at] = Role("total") if is_own else UNUSED, is_plain
        elif (who != first and first in people) or (each.kinds and others and not each.number):
            guesses[each.at] = UNUSED, False  # such as "Mina so far" or "Mina total" beside "Mina"
        else:
            is_vague = each.kinds and each.who and (has_texts or name_key(who) in _VAGUE)
            is_twice = first_words[name_key(first)] > max(dates, 1) and not each.number
            guesses[each.at] = Role("total", who), not (is_vague or is_twice)
    return guesses
