"""What each column of a table is. Where its heading and its cells leave a doubt, the user is asked."""

import json
from collections import Counter
from typing import NamedTuple

from ...game import name_key
from ...game.names import is_default
from .boxes import box_columns, box_in, rules_in
from .dates import NO_YEAR, readings
from .tables import Answers, Key, Table
from .words import Words, is_label_of_sums, number_in, sat_out, words_in

_SAMPLE = 200  # rows
_DATE_PIECES = {"year", "month", "day", "jahr", "monat", "tag", "år", "månad", "dag", "년", "월", "일"}
_VAGUE = {"high", "low", "top", "max", "min", "team", "my", "our", "their"}  # hardly names before "score"
_FIGURES = {"count", "part", "figure", "winner", "loser"}


class Role(NamedTuple):
    kind: str  # date, game, rules, status, note, name, box name, total, box, unused or unknown
    who: str = ""  # whose total or box it is,
    of: str = ""  # or else the column that says so. With neither it is the user's own.
    box: str = ""


UNUSED = Role("unused")


def role_key(table: Table, column: int) -> Key:
    return "role", table.columns[column], *table.key


def roles_of(table: Table, answers: Answers) -> tuple[list[Role], list[int]]:
    """Each column's role, and the columns to ask about."""
    guess = _Guess(table, answers)
    guess.read_words()
    guess.read_numbers()
    roles = [guess.given.get(column) or guess.roles.get(column, UNUSED) for column in guess.columns]
    return roles, sorted(guess.doubts - set(guess.given))


def words_of(heading: tuple[str, str]) -> Words:
    upper, lower = map(words_in, heading)
    return Words(upper.kinds | lower.kinds, lower.rest or upper.rest, upper.number + lower.number)


class _Guess:
    def __init__(self, table: Table, answers: Answers) -> None:
        self.table, self.columns = table, range(len(table.headings))
        self.words = [words_of(heading) for heading in table.headings]
        rows = [row.cells for row in table.rows[:: len(table.rows) // _SAMPLE + 1]]
        self.rows = [row for row in rows if not is_label_of_sums(next(filter(None, row)), whole=True)] or rows
        self.cells = [[row[at] for row in self.rows if not sat_out(row[at])] for at in self.columns]
        self.numbers = [[n for n in map(number_in, cells) if n is not None] for cells in self.cells]
        self.given: dict[int, Role] = {}
        # What was said of a table holds after a column has been added or renamed, but its own answers win.
        said = sorted((key for key in answers if key[0] == "role"), key=lambda key: key[2:] == table.key)
        for key in said:
            is_alike = len({*key[2:]} - {*table.columns}) <= (len(key) > 5) and key[1][0] != ":"
            if key[1] in table.columns and (is_alike or key[2:] == table.key):
                self.given[table.columns.index(key[1])] = Role(*json.loads(answers[key]))
        self.roles, self.doubts = dict(self.given), set[int]()

    def having(self, kind: str) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role.kind == kind)

    def read_words(self) -> None:
        """Give a role to the columns that say when, what and who."""
        has_sides = any("loser" in each.kinds for each in self.words)
        scored = {name_key(each.rest) for each in self.words if "total" in each.kinds and each.rest}
        pieces = [
            column for column in self.columns if name_key(self.table.headings[column][1]) in _DATE_PIECES
        ]
        for column in (column for column in self.columns if column not in self.given):
            (kinds, rest, number), cells = self.words[column], self.cells[column]
            is_text = 2 * len(self.numbers[column]) < len(cells)
            dates = [at for cell in cells for at in list(readings(cell).values())[:1]]
            kind = ""
            if column in pieces and len(pieces) == 3:
                kind = "date"
            elif kinds == {"name"} and not (rest or number) and not dates:
                kind = "name"
            elif "note" in kinds or "status" in kinds:
                kind = "note" if "note" in kinds else "status"
            elif dates and ("date" in kinds or (is_text and 2 * len(dates) > len(cells))):
                dated = [self.table.headings[each] for each in self.having("date")]
                is_first = not dated or self.table.headings[column] in dated or not self.cells[column - 1]
                kind = "date" if is_first else "unused"
                if "date" not in kinds and rest and all(at.year == NO_YEAR for at in dates):
                    kind, self.doubts = "unused", self.doubts | {column}
            elif is_text and len({box_in(cell) for cell in cells}) > 5:
                kind = "box name"
            elif "rules" in kinds or (is_text and any(map(rules_in, cells))):
                kind = "rules"
            elif kinds - {"count"} == {"game"} and not (rest or number):
                words_are = "name" if any(each.number for each in self.words) else "rules"
                kind = "game" if any(map(str.isdigit, "".join(cells))) or not cells else words_are
                self.doubts |= {column} if kind == "name" else set()
            elif is_text and not kinds & {"total", "figure"}:
                is_side = has_sides and kinds & {"winner", "loser"}
                is_name = "name" in kinds and "winner" not in kinds
                kind = "name" if is_side or is_name or name_key(rest) in scored else ""
            if kind:
                self.roles[column] = Role(kind)
        if {"person:0", "player:0"} <= {*self.table.columns}:  # our own export has today's name as well
            self.roles[self.table.columns.index("player:0")] = UNUSED
        self.roles |= self.given

    def read_numbers(self) -> None:
        """Give a role to the columns of boxes and totals."""
        names, boxes = self.having("name"), box_columns(self.table.headings)
        free = [column for column in self.columns if column not in self.roles and column not in boxes]
        numeric = [column for column in free if self.numbers[column]]
        texts = [column for column in free if self.cells[column] and not self.numbers[column]]
        texts = [column for column in texts if self.words[column].kinds <= {"winner"}]
        figures = _FIGURES - ({"winner", "loser"} if len(names) > 1 else set())
        totals = [column for column in numeric if not self.words[column].kinds & figures]
        self.doubts |= {column for column in totals if not self._looks_like_totals(column)}
        has_people = len(totals) > 1 and any(self.words[c].rest for c in totals if c not in self.doubts)
        are_pairs = len(texts) > 1 and [column + 1 for column in texts] == totals
        if totals and (are_pairs or not has_people) and not (names or self.having("box name")):
            names = texts if are_pairs else texts[:1]
            self.roles |= dict.fromkeys(names, Role("name"))
            self.doubts |= set(names)
        # Columns beyond an empty one, with no dates of their own, are likely a summary.
        gaps = [at for at in self.columns if not (self.cells[at] or any(self.table.headings[at]))]
        edge = next(
            (at for at in gaps if at > max([*self.having("date"), *totals[:1], 0])), len(self.columns)
        )
        if beside := [column for column in names if column > edge and names[0] > edge]:
            self.roles |= dict.fromkeys(beside, UNUSED)
            names = []
        self.doubts |= {column for column in totals if column > edge}
        totals = [column for column in totals if column < edge or len(names) > 1]
        if names:
            self._give_to_names(totals, names)
        else:
            self._give_to_people(totals, any(not self.words[column].kinds for column in texts))
        whose = {name_key(role.who) for role in self.roles.values()}
        self.doubts |= {c for c in numeric if c not in totals and name_key(self.words[c].rest) not in whose}
        for column, (who, box) in boxes.items():
            of = self.table.columns[max((c for c in names if c < column), default=names[0])] if names else ""
            self.roles[column] = Role("box", "" if names else who, of, box)
        if any(readings(cell) for block in self.table.blocks for row in block.headings for cell in row.cells):
            self.doubts |= set(totals) if self.having("date") else set()  # it may be a day without a game

    def _give_to_names(self, totals: list[int], names: list[int]) -> None:
        tags = {(name_key(self.words[name].rest), self.words[name].number): name for name in names}
        known = [c for c in totals if self.words[c].kinds and (not self.words[c].rest or len(names) > 1)]
        numbered = [column for column in known if self.words[column].number]
        chosen = (
            known or totals if len(names) > 1 else numbered or [c for c in known if c not in self.doubts][:1]
        )
        chosen = chosen or known[:1] or [column for column in totals if column not in self.doubts]
        if len(names) == 1 and self.having("total") and not numbered:
            chosen = []
        self.doubts |= {c for c in totals if c not in known or (len(known) > len(names) and not numbered)}
        for index, column in enumerate(chosen):
            tag = name_key(self.words[column].rest), self.words[column].number
            name = (
                names[index]
                if len(chosen) == len(names)
                else max(n for n in names if n <= max(column, names[0]))
            )
            self.roles[column] = Role(
                "total", of=self.table.columns[tags.get(tag, name) if any(tag) else name]
            )
        if len(names) > 1 and len(chosen) != len(names):
            self.doubts |= set(chosen)
        if "match:0" in self.table.columns and self.having("status"):  # our own export
            self.doubts -= set(known)
        elif len(names) == 1 < len(set(self.cells[names[0]])):  # A game's number may only count the rows.
            self.doubts |= {c for c in self.having("game") if len(set(self.cells[c])) == len(self.rows)}

    def _give_to_people(self, totals: list[int], has_texts: bool) -> None:
        people = {column: self.words[column].rest for column in totals if self.words[column].rest}
        for column in totals:
            lower, kinds = self.table.headings[column][1], self.words[column].kinds
            if is_default(lower) or not (kinds & {"total", "game"} or column in people):
                people[column] = lower  # a name such as "Player 2" or "Dag"
        numbered = [column for column in totals if self.words[column].number]
        if not people:
            self.roles |= dict.fromkeys(numbered or totals[:1], Role("total"))
            self.doubts |= set(totals) if len(totals) > 1 and not numbered else set()
            return
        self.doubts |= set(totals) if len(people) == 1 < len(totals) else set()
        first_words = Counter(name_key(who.partition(" ")[0]) for who in people.values())
        for column, who in people.items():
            (kinds, _, number), first = self.words[column], who.partition(" ")[0]
            is_odd = column in self.doubts or self._follows_from(column, [c for c in people if c < column])
            is_again = first_words[name_key(first)] > max(len(self.having("date")), 1) and not number
            is_second = is_again and (first in people.values() if who != first else bool(kinds))
            is_vague = bool(kinds) and (has_texts or name_key(who) in _VAGUE)
            has_two_names = all(words_in(heading).rest for heading in self.table.headings[column])
            if is_odd or is_again or is_vague or has_two_names or not who:
                self.doubts.add(column)
            self.roles[column] = (
                UNUSED if is_second else Role("unknown") if is_odd or not who else Role("total", who)
            )

    def _looks_like_totals(self, column: int) -> bool:
        """It only decides whether to ask. Rows of other games, and cards box by box, do not tell."""
        if self.having("box name"):
            return True
        rows = [
            row for row in self.rows if all(rules_in(row[at]) or not row[at] for at in self.having("rules"))
        ]
        numbers = [number for row in rows if (number := number_in(row[column]))]
        is_constant = len(numbers) > 2 and len(set(numbers)) == 1 and not self.words[column].kinds
        return not is_constant and 4 * sum(80 <= number <= 700 for number in numbers) >= 3 * len(numbers)

    def _follows_from(self, column: int, others: list[int]) -> bool:
        """Whether every row could have been worked out from the players before it. It too leads to asking."""
        rows = [
            (number_in(row[column]), [n for at in others if (n := number_in(row[at]))]) for row in self.rows
        ]
        fits = [own in (sum(n), max(n), min(n), sum(n) / len(n)) for own, n in rows if own and n[1:]]
        return bool(fits) and all(fits) and all(own in n for own, n in rows if own and not n[1:])
