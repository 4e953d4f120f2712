"""What each column of a table holds. Each role is guessed, and one that is not plain is asked about."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from math import gcd
from typing import NamedTuple

from ...game import People, name_key
from ...game.names import is_default
from .boxes import box_columns, box_in, rules_in
from .dates import NO_YEAR, readings
from .tables import Answers, Role, Table
from .words import is_label_of_sums, name_and_total, number_in, sat_out, words_in

UNUSED = Role("unused")
_SAMPLE = 200  # cells of a column
_LIKE_A_TOTAL = re.compile(r"(?<!\d)(?:[89]\d|[1-6]\d\d)(?!\d)")
_VAGUE = {"high", "low", "top", "max", "min", "team", "my", "our", "their"}  # hardly names before "score"
_OUR_EXPORT = {"match:0", "status:0", "person:0", "player:0"}  # `person` is today's name of `player`
_OUR_ROLES = {"match:0": Role("game"), "player:0": UNUSED, "total:0": Role("total", of="person:0")}

_Guess = tuple[Role, bool]  # a role, and whether it is plain, which means sure enough to need no question
_Guesses = dict[int, _Guess]


class _Column(NamedTuple):
    at: int
    key: str  # as in `Table.columns`
    heading: str
    kinds: frozenset[str]  # of the heading's known words
    who: str  # its other words, which may be a name
    number: str  # as in "Game 2"
    cells: list[str]  # the first that are filled, apart from those in rows of sums
    has_numbers: bool
    is_text: bool  # whether most of its cells are no numbers
    is_like_totals: bool
    is_unique: bool  # whether each row has another cell

    @property
    def person(self) -> str:
        """The name in its heading. That may be made of known words, as "Player 2" and "Dag" are."""
        is_all_name = is_default(self.heading) or (not self.who and self.kinds <= {"date", "name"})
        return self.heading if is_all_name else self.who


def give_roles(table: Table, answers: Answers, known: People) -> None:
    """Set the table's `roles`, and list in `asked` the columns whose roles are not plain.

    The user's answers come first, then the columns that their words explain, then the boxes. Of the rest,
    those with numbers are given to players if they look like totals.
    """
    columns = list(_columns(table, known))
    said = {at: (role, True) for at, role in _said(table, answers).items()}
    guesses = {each.at: guess for each in columns if (guess := _by_words(each, columns, table, said))} | said
    boxes = {at: box for at, box in box_columns(table.headings).items() if at not in said}
    kinds = [guesses[at][0].kind if at in guesses else "" for at in range(len(columns))]
    others = [each for each in columns if not kinds[each.at] and each.at not in boxes]
    numeric = [each for each in others if each.has_numbers]
    # These have totals among words, as in "Bob 210".
    worded = [each for each in others if not each.has_numbers and any(map(_LIKE_A_TOTAL.search, each.cells))]
    # These may hold the players' names, though no heading says so.
    texts = [each for each in others if each.is_text and each.kinds <= {"side"} and each not in worded]

    # What lies beyond an empty column, with no dates of its own, is likely a summary.
    start = max((each.at for each in columns if kinds[each.at] == "date" or each in numeric[:1]), default=0)
    edge = next((each.at for each in columns[start:] if not (each.cells or each.heading)), len(columns))
    guesses |= {each.at: (UNUSED, False) for each in columns[edge:] if kinds[each.at] == "name"}
    names = [each for each in columns if kinds[each.at] == "name" and (each.at < edge or each.at in said)]
    totals = [each for each in numeric if each.at < edge and not each.kinds & {"count", "part", "figure"}]
    if "box name" in kinds:  # The numbers of a paper card are small, and say nothing of whose they are.
        totals = [each._replace(is_like_totals=True) for each in totals]
    elif totals and not names:
        # Texts may be the players, as "Winner" and "Loser" are, unless the headings name those.
        are_paired = len(texts) == len(totals) and all(each.kinds or not each.who for each in totals)
        if are_paired:
            names = texts
        elif not any(each.who for each in totals[1:]):
            names = texts[:1]
        guesses |= {each.at: (Role("name"), False) for each in names}
    # A row of headings with a date in it may really be a day without a game, such as "3 May, ill, away".
    is_dated = "date" in kinds and any(readings(c) for b in table.blocks for r in b.headings for c in r.cells)
    # "Guest name" names the player of "Guest" alone, and leaves "Mina" and "Sam" to their headings.
    guest = names[0].who if len(names) == 1 else ""
    guests = [each for each in columns if guest and each.who == guest and each.has_numbers]
    # Once the user has picked a column of totals for a column of names, no other is guessed for it.
    is_chosen = any(role.kind == "total" and role.of for role, _ in said.values())
    for each in totals:
        if names and (each in guests or not guests):
            role, is_plain = _for_name(each, guests or totals, names, is_chosen)
        else:
            role, is_plain = _for_person(each, totals, kinds)
        # Beside an unexplained text, "Home score" may be of the one whom that names.
        is_vague = not names and each.kinds and each.who and any(not text.kinds for text in texts)
        guesses[each.at] = role, is_plain and not (is_dated or is_vague or guests)
    for at, (who, box) in boxes.items():
        role = Role("box", of=_nearest(names, at).key, box=box) if names else Role("box", who, box=box)
        guesses[at] = role, True

    # A number that is not used needs a heading that explains it, such as "Rank" or "Mina upper".
    people = {"", *(name_key(role.who) for role, _ in guesses.values())}
    for each in numeric:
        is_explained = bool(each.kinds) and name_key(each.who) in people and each.at < edge
        guesses.setdefault(each.at, (UNUSED, is_explained))
    for each in worded:  # One among words may be a guest's total.
        has_names = each.kinds <= {"side"} and all(name_and_total(cell)[0] for cell in each.cells)
        guesses[each.at] = Role("total", of=each.key) if has_names else UNUSED, False
    final = [said.get(at) or guesses.get(at, (UNUSED, True)) for at in range(len(columns))]
    table.roles = [role for role, _ in final]
    table.asked = [at for at, (_, is_plain) in enumerate(final) if not is_plain]


def _columns(table: Table, known: People) -> Iterator[_Column]:
    rows = [row.cells for row in table.rows]
    sample = rows[:_SAMPLE]
    rules = [at for at, cells in enumerate(zip(*sample, strict=True)) if any(map(rules_in, cells))]
    for at, heading in enumerate(table.headings):
        upper, lower = map(words_in, heading)
        later = (row for row in rows if not sat_out(row[at]))
        filled = list(islice(later, _SAMPLE))
        if not any(number_in(row[at]) for row in filled):  # A total may come after many words.
            filled += islice((row for row in later if _LIKE_A_TOTAL.search(row[at])), _SAMPLE)
        games = [row for row in filled if not is_label_of_sums(next(filter(None, row)))]
        cells = [row[at] for row in games]
        count = sum(number_in(cell) is not None for cell in cells)
        # A log may also hold Scrabble, whose totals say nothing about the column.
        ours = [row[at] for row in games if all(rules_in(row[each]) or not row[each] for each in rules)]
        numbers = [number for number in map(number_in, ours) if number is not None]
        is_usual = 4 * sum(80 <= number <= 700 for number in numbers) >= 3 * len(numbers)
        # Stakes and fines are all alike, or so round that only one column of totals in 2,500 would be.
        unit = gcd(100, *map(int, numbers))
        is_round = (unit > 4 and unit ** len(numbers) >= 2500) or (len(numbers) > 2 and len({*numbers}) == 1)
        is_stake = is_round and len(rows) > 2 and not lower.kinds and not known.called(lower.rest)
        yield _Column(
            at,
            table.columns[at],
            heading=" ".join(heading).strip(),
            kinds=upper.kinds | lower.kinds,
            who=lower.rest or upper.rest,
            number=upper.number + lower.number,
            cells=cells,
            has_numbers=count > 0,
            is_text=2 * count < len(cells),
            is_like_totals=is_usual and not is_stake and not (upper.rest and lower.rest),
            is_unique=len({row[at] for row in sample} - {""}) == len(sample),
        )


def _said(table: Table, answers: Answers) -> dict[int, Role]:
    """Return the roles that the user has given, in this table or before it gained or renamed a column."""
    own, earlier = {}, dict(_OUR_ROLES) if _OUR_EXPORT.issubset(table.columns) else {}
    for key in (key for key in answers if key[0] == "role"):
        column, of_table, role = key[1], key[2:], Role(*json.loads(answers[key]))
        has_heading = not column.startswith(":")
        may_lack = 1 if len(of_table) > 3 else 0  # A wide table is still the same with one column renamed.
        if of_table == table.key:
            own[column] = role
        elif has_heading and len({*of_table} - {*table.columns}) <= may_lack:
            earlier[column] = role
    said = earlier | own
    return {at: said[column] for at, column in enumerate(table.columns) if column in said}


def _by_words(column: _Column, columns: list[_Column], table: Table, said: _Guesses) -> _Guess | None:
    """Guess the role of a column that says when, what or who."""
    kinds, cells, is_text = column.kinds - {"count"}, column.cells, column.is_text
    has_only_known_words = not column.who and not column.number
    dates = [next(iter(each.values())) for each in map(readings, cells) if each]
    if kinds & {"note", "status"}:
        return Role("note" if "note" in kinds else "status"), True
    if dates and ("date" in kinds or (is_text and 2 * len(dates) > len(cells))):
        if column.who and not kinds and all(date.year == NO_YEAR for date in dates):
            return UNUSED, False  # "3/4" may be three wins of four.
        # Further dates count only where they begin a table beside the first, or the user has chosen them.
        dated = [c for c in columns[: column.at] if c.at not in said and any(map(readings, c.cells[:3]))]
        dated += [columns[at] for at, (role, _) in said.items() if role.kind == "date"]
        is_apart = column.at > 0 and not columns[column.at - 1].cells
        if not dated or is_apart or column.heading in (each.heading for each in dated):
            return Role("date"), True
        pairs = ([readings(row.cells[c.at]).values() for c in (column, dated[0])] for row in table.rows)
        return UNUSED, all({at.date() for at in a} & {at.date() for at in b} for a, b in pairs if a)
    if is_text and len(set(map(box_in, cells))) > 5:
        return Role("box name"), True
    if "rules" in kinds or (is_text and any(map(rules_in, cells))):
        return Role("rules"), True
    if kinds == {"name"} and (is_text or (has_only_known_words and column.kinds == kinds)):
        return Role("name"), True
    if kinds != {"game"} or not has_only_known_words:
        return None
    if cells and not any(map(str.isdigit, "".join(cells))):
        return Role("rules"), True
    # Beside one column of names, a number that never comes twice may only count the rows.
    names = [each for each in columns if each.kinds == {"name"} and len(set(each.cells)) > 1]
    return Role("game"), not (column.is_unique and len(names) == 1)


def _nearest(names: list[_Column], at: int) -> _Column:
    return next((name for name in reversed(names) if name.at < at), names[0])


def _for_name(column: _Column, totals: list[_Column], names: list[_Column], is_chosen: bool) -> _Guess:
    """Give a column of numbers to a column of names. That is plain only if no numbers are left over."""
    used = [each for each in totals if each.number] if len(names) == 1 else totals
    if not used and not is_chosen:
        likely = [each for each in totals if each.is_like_totals] or totals
        used = [each for each in likely if each.kinds][:1] or likely
    if column not in used:
        return UNUSED, False
    # "A Score" goes with "Player A", and "Score 2" with "Player 2", wherever they stand.
    tagged = {(name_key(name.who), name.number): name for name in names if name.who or name.number}
    beside = names[used.index(column)] if len(used) == len(names) else _nearest(names, column.at)
    name = tagged.get((name_key(column.who), column.number), beside)
    # Only among several names can a total's heading need a further word, as "Home score" does.
    are_plain = all(c.is_like_totals and c.kinds and (len(names) > 1 or not c.who) for c in totals)
    return Role("total", of=name.key), are_plain and used == totals and len(names) in (1, len(totals))


def _for_person(column: _Column, totals: list[_Column], kinds: list[str]) -> _Guess:
    """Give a column of numbers to the person whom its heading names, or else to the user."""
    if not column.heading or not column.is_like_totals:
        return Role("unknown"), False
    people = [each.person for each in totals]
    if not (who := column.person):
        is_own = not any(people) and (column.number or column is totals[0])
        return (Role("total"), bool(column.number) or len(totals) == 1) if is_own else (UNUSED, False)
    first_word = who.partition(" ")[0]
    has_namesake = any(each.who == column.who and each.heading != column.heading for each in totals)
    if (who != first_word and first_word in people) or (column.kinds and has_namesake and not column.number):
        return UNUSED, False  # "Mina so far" or "Mina total", beside "Mina"
    # Tables that stand side by side each have their "Mina".
    alike = sum(name_key(each.partition(" ")[0]) == name_key(first_word) for each in people)
    comes_twice = not column.number and alike > max(kinds.count("date"), 1)
    return Role("total", who), not comes_twice and not (column.kinds and name_key(who) in _VAGUE)
