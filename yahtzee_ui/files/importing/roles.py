"""What each column of a table is. A guess fills in each role, and one that is not plain is asked about."""

import json
from collections import Counter, defaultdict
from itertools import islice
from typing import NamedTuple

from ...game import name_key
from ...game.names import is_default
from .boxes import box_columns, box_in, rules_in
from .dates import NO_YEAR, readings
from .tables import Answers, Role, Table
from .words import is_label_of_sums, number_in, sat_out, words_in

_SAMPLE = 200  # rows
_VAGUE = {"high", "low", "top", "max", "min", "team", "my", "our", "their"}  # hardly names before "score"


UNUSED = Role("unused")
_OUR_EXPORT = {"match:0", "status:0", "person:0", "player:0"}  # `person` is today's name of `player`
_OUR_ROLES = {"match:0": Role("game"), "player:0": UNUSED, "total:0": Role("total", of="person:0")}


class _Guess(NamedTuple):
    role: Role
    is_plain: bool = True  # If not, the user is asked.


_Guesses = dict[int, _Guess]  # by column
_DOUBTFUL = _Guess(UNUSED, is_plain=False)


class _Column(NamedTuple):
    at: int
    key: str
    heading: str
    kinds: frozenset[str]  # of the heading's known words
    who: str  # its other words, which may be a name
    number: str  # as in "Game 2"
    cells: list[str]  # the first that are filled
    is_text: bool
    is_like_totals: bool
    is_unique: bool  # whether each row has another cell

    @property
    def has_numbers(self) -> bool:
        return any(number_in(cell) is not None for cell in self.cells)


def give_roles(table: Table, answers: Answers) -> None:
    columns, boxes, said = _columns(table), box_columns(table.headings), _said(table, answers)
    guesses = {each.at: guess for each in columns if (guess := _by_words(each, columns))} | said
    by_kind = defaultdict[str, list[_Column]](list)
    for each in columns:
        if each.at in guesses or each.at not in boxes:
            by_kind[guesses[each.at].role.kind if each.at in guesses else "open"].append(each)
    numeric = [each for each in by_kind["open"] if each.has_numbers]
    texts = [each for each in by_kind["open"] if each.is_text and each.kinds <= {"side"}]

    # What lies beyond an empty column, with no dates of its own, is likely a summary.
    start = max((each.at for each in (*by_kind["date"], *numeric[:1])), default=0)
    edge = next((each.at for each in columns[start:] if not (each.cells or each.heading)), len(columns))
    guesses |= {each.at: _DOUBTFUL for each in by_kind["name"] if each.at > edge}
    names = [each for each in by_kind["name"] if each.at < edge]
    totals = [each for each in numeric if each.at < edge and not each.kinds & {"count", "part", "figure"}]

    if by_kind["box name"]:  # The numbers of a paper card are small, and still its players'.
        totals = [each._replace(is_like_totals=True) for each in totals]
    elif totals and not names:
        names = _likely_names(texts, totals)
        guesses |= {each.at: _Guess(Role("name"), is_plain=False) for each in names}
    if names:
        guesses |= _for_names(totals, names, has_total=bool(by_kind["total"]))
    else:
        guesses |= _for_people(totals, len(by_kind["date"]), has_texts=any(not each.kinds for each in texts))
    headings = (cell for block in table.blocks for row in block.headings for cell in row.cells)
    if by_kind["date"] and any(map(readings, headings)):  # These may be no names, but a day without a game.
        guesses |= {each.at: guesses[each.at]._replace(is_plain=False) for each in totals}
    for at, (who, box) in boxes.items():
        role = Role("box", of=_nearest(names, at).key, box=box) if names else Role("box", who, box=box)
        guesses[at] = _Guess(role)

    # A number that is not used needs a heading that explains it, such as "Rank" or "Mina upper".
    people = {"", *(name_key(each.role.who) for each in guesses.values())}
    for each in numeric:
        is_explained = bool(each.kinds) and name_key(each.who) in people and each.at < edge
        guesses.setdefault(each.at, _Guess(UNUSED, is_explained))
    final = [said.get(each.at) or guesses.get(each.at, _Guess(UNUSED)) for each in columns]
    table.roles = [each.role for each in final]
    table.asked = [at for at, each in enumerate(final) if not each.is_plain]


def _columns(table: Table) -> list[_Column]:
    """Describe each column by its heading and its first cells, apart from those in rows of sums."""
    rows, columns = [row.cells for row in table.rows], []
    sample = rows[:_SAMPLE]
    rules = [at for at, cells in enumerate(zip(*sample, strict=True)) if any(map(rules_in, cells))]
    for at, heading in enumerate(table.headings):
        upper, lower = map(words_in, heading)
        filled = islice((row for row in rows if not sat_out(row[at])), _SAMPLE)
        games = [row for row in filled if not is_label_of_sums(next(filter(None, row)))]
        cells = [row[at] for row in games]
        # A log may also hold Scrabble, whose totals say nothing about the column.
        ours = [row[at] for row in games if all(rules_in(row[each]) or not row[each] for each in rules)]
        numbers = [number for number in map(number_in, ours) if number is not None]
        is_usual = 4 * sum(80 <= number <= 700 for number in numbers) >= 3 * len(numbers)
        is_constant = len(numbers) > 2 and len(set(numbers)) == 1 and not lower.kinds
        has_two_names = bool(upper.rest and lower.rest)
        column = _Column(
            at,
            table.columns[at],
            heading=" ".join(heading).strip(),
            kinds=upper.kinds | lower.kinds,
            who=lower.rest or upper.rest,
            number=upper.number + lower.number,
            cells=cells,
            is_text=2 * sum(number_in(cell) is not None for cell in cells) < len(cells),
            is_like_totals=is_usual and not is_constant and not has_two_names,
            is_unique=len({row[at] for row in sample} - {""}) == len(sample),
        )
        columns.append(column)
    return columns


def _said(table: Table, answers: Answers) -> _Guesses:
    """Return the roles that the user has given, in this table or before it gained or renamed a column."""
    own, earlier = {}, dict(_OUR_ROLES) if _OUR_EXPORT.issubset(table.columns) else {}
    for key in (key for key in answers if key[0] == "role"):
        column, of_table, role = key[1], key[2:], Role(*json.loads(answers[key]))
        has_heading, may_lack = not column.startswith(":"), 1 if len(of_table) > 3 else 0
        if of_table == table.key:
            own[column] = role
        elif has_heading and len({*of_table} - {*table.columns}) <= may_lack:
            earlier[column] = role
    said = earlier | own
    return {at: _Guess(said[column]) for at, column in enumerate(table.columns) if column in said}


def _by_words(column: _Column, columns: list[_Column]) -> _Guess | None:
    """Guess the role of a column that says when, what or who."""
    kinds, cells, is_text = column.kinds, column.cells, column.is_text
    has_only_known_words = not column.who and not column.number
    dates = [next(iter(each.values())) for each in map(readings, cells) if each]
    if kinds == {"name"} and has_only_known_words and not dates:
        return _Guess(Role("name"))
    if kinds & {"note", "status"}:
        return _Guess(Role("note" if "note" in kinds else "status"))
    if dates and ("date" in kinds or (is_text and 2 * len(dates) > len(cells))):
        if column.who and not kinds and all(date.year == NO_YEAR for date in dates):
            return _DOUBTFUL  # "3/4" may be three wins of four.
        # Further dates count only where they begin a table beside the first.
        dated = [each.heading for each in columns[: column.at] if any(map(readings, each.cells[:3]))]
        begins_table = not dated or column.heading in dated or not columns[column.at - 1].cells
        return _Guess(Role("date") if begins_table else UNUSED)
    if is_text and len(set(map(box_in, cells))) > 5:
        return _Guess(Role("box name"))
    if "rules" in kinds or (is_text and any(map(rules_in, cells))):
        return _Guess(Role("rules"))
    if kinds - {"count"} == {"game"} and has_only_known_words:
        if cells and not any(map(str.isdigit, "".join(cells))):
            return _Guess(Role("rules"))
        # Beside one column of names, a number that never comes twice may only count the rows.
        names = [each for each in columns if each.kinds == {"name"} and len(set(each.cells)) > 1]
        return _Guess(Role("game"), is_plain=not (column.is_unique and len(names) == 1))
    return _Guess(Role("name")) if is_text and kinds - {"count"} == {"name"} else None


def _likely_names(texts: list[_Column], totals: list[_Column]) -> list[_Column]:
    """Return the texts that may be players, such as "Winner" and "Loser", unless the headings name them."""
    if len(texts) == len(totals) > 1 and all(each.kinds or not each.who for each in totals):
        return texts
    return [] if any(each.who for each in totals[1:]) else texts[:1]


def _nearest(names: list[_Column], at: int) -> _Column:
    return next((name for name in reversed(names) if name.at < at), names[0])


def _for_names(totals: list[_Column], names: list[_Column], has_total: bool) -> _Guesses:
    """Give the totals to the columns of names. It is plain only if no column of numbers is left over."""
    chosen = [each for each in totals if each.number] if len(names) == 1 else totals
    if not chosen and not has_total:
        likely = [each for each in totals if each.is_like_totals] or totals
        chosen = [each for each in likely if each.kinds][:1] or likely
    # Only among several names can a total's heading need a further word, as "Home score" does.
    are_labelled = all(each.kinds and (len(names) > 1 or not each.who) for each in totals)
    are_all_used = chosen == totals and len(names) in (1, len(totals))
    is_plain = are_labelled and are_all_used and all(each.is_like_totals for each in totals)
    guesses = {each.at: _DOUBTFUL for each in totals}
    # "A Score" goes with "Player A", and "Score 2" with "Player 2", wherever they stand.
    by_tag = {(name_key(name.who), name.number): name for name in names if name.who or name.number}
    for index, each in enumerate(chosen):
        beside = names[index] if len(chosen) == len(names) else _nearest(names, each.at)
        name = by_tag.get((name_key(each.who), each.number), beside)
        guesses[each.at] = _Guess(Role("total", of=name.key), is_plain)
    return guesses


def _for_people(totals: list[_Column], dates: int, has_texts: bool) -> _Guesses:
    """Give the totals to the people whom their headings name, or else to the user."""
    people, guesses = list(map(_person_in, totals)), _Guesses()
    first_words = Counter(name_key(who.partition(" ")[0]) for who in people)
    for each, who in zip(totals, people, strict=True):
        first_word = who.partition(" ")[0]
        has_namesake = any(other.who == each.who and other.heading != each.heading for other in totals)
        if not each.heading or not each.is_like_totals:
            guesses[each.at] = _Guess(Role("unknown"), is_plain=False)
        elif not who:
            is_own = not any(people) and (each.number or each is totals[0])
            is_plain = bool(each.number) or len(totals) == 1
            guesses[each.at] = _Guess(Role("total"), is_plain) if is_own else _DOUBTFUL
        elif (who != first_word and first_word in people) or (
            each.kinds and has_namesake and not each.number
        ):  # "Mina so far" beside "Mina"
            guesses[each.at] = _DOUBTFUL
        else:
            is_vague = each.kinds and each.who and (has_texts or name_key(who) in _VAGUE)
            comes_twice = first_words[name_key(first_word)] > max(dates, 1) and not each.number
            guesses[each.at] = _Guess(Role("total", who), is_plain=not is_vague and not comes_twice)
    return guesses


def _person_in(column: _Column) -> str:
    """Return the name in a heading. It may be made of known words, as "Player 2" and "Dag" are."""
    is_all_name = is_default(column.heading) or (not column.who and column.kinds <= {"date", "name"})
    return column.heading if is_all_name else column.who
