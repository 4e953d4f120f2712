"""A block's rows as lines: one for each player and game, whatever the layout."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...game import name_key
from ...rules import Reason, Refused
from .boxes import BONUS, EXTRA, TOTAL, box_in, rules_in
from .dates import MONTHS
from .plan import OUT, Line, Plan, Question
from .rows import Part, game_rows
from .tables import Block, Role, Table
from .words import name_and_total, sat_out

_NO_COLUMN = -1


class _Player(NamedTuple):
    """Whose some columns of a row are, and of which game."""

    name_column: int  # or `_NO_COLUMN`, if the heading says who it is
    who: str
    game: int  # A player's second column for the same thing is of a second game.


def parts_of(roles: list[Role]) -> list[Part]:
    """Cut the columns at each further column of dates. Dates next to each other are read as one."""
    dates = [column for column, role in enumerate(roles) if role.kind == "date"]
    starts = [column for before, column in pairwise(dates) if column > before + 1]
    return [{at: roles[at] for at in range(start, end)} for start, end in pairwise([0, *starts, len(roles)])]


def lines_of(plan: Plan, table: Table, block: Block, part: Part, owners: set[str]) -> Iterator[Line]:
    """Yield a block's lines. `owners` are the sheets that are named after their player.

    Where each box has a row, a line is yielded at its first row, and the later rows add to it.
    """
    columns_of, owner = _columns_by_player(table, part), block.sheet if block.sheet in owners else ""
    players = sorted(columns_of, key=lambda player: player.name_column)
    name_columns = {player.name_column for player in players} - {_NO_COLUMN}
    is_one_a_row = len(name_columns) == 1 and players[0].name_column != _NO_COLUMN
    shares_game = is_one_a_row or bool(owner) or Role("box name") in part.values()
    names, begun = dict[int, str](), dict[object, Line]()
    for row, about in game_rows(plan, block, part, shares_game):
        box_name = about.get("box name", "")
        # On a card with a row for each box, the name may be written only once.
        written = {at: about.get(f"name {at}", row.cells[at]) for at in name_columns}
        names |= {at: name for at, name in written.items() if name or not box_name}
        # The blank of a player who sat out still shows where the next game begins.
        always = players if box_name else players[:1] if shares_game else []
        present = [p for p in players if p in always or any(row.cells[at] for at in columns_of[p].values())]
        if not present:
            plan.leave_out([row], Refused(Reason.ROW_WITHOUT_TOTALS))
        # A game stays within its block, unless each player has a sheet.
        within, box = None if owner else id(block), box_in(box_name)
        named_rules = about.get("rules", "")
        rules = rules_in(named_rules) if named_rules else table.rules
        place = within, about["date"], name_key(about.get("game", "")), named_rules and rules
        for player in present:
            name = names.get(player.name_column, player.who or owner)
            group = (player.game, *place) if shares_game else (player.game, row)
            cells = {box or key: row.cells[at] for key, at in columns_of[player].items()}
            if columns_of[player].get(TOTAL) == player.name_column:
                name, cells[box or TOTAL] = name_and_total(name)
            card = begun.get((group, name)) if box_name else None
            # A box that comes again begins a new card. A card may well repeat its total or its bonus.
            if card and (box in (TOTAL, BONUS, EXTRA) or box not in card.cells):
                card.rows.append(row)
                if box != TOTAL or any(cells.values()):
                    card.cells |= cells
                continue
            fault = None if name or player.name_column == _NO_COLUMN else Refused(Reason.ROW_WITHOUT_NAME)
            if not fault or not all(map(sat_out, cells.values())):
                begun[group, name] = line = Line([row], name, about, group, cells, rules, fault=fault)
                yield line


def _columns_by_player(table: Table, part: Part) -> dict[_Player, dict[str, int]]:
    """Return where each player's total and boxes stand in a row."""
    columns, seen = defaultdict[_Player, dict[str, int]](dict), Counter[Role]()
    for at, role in part.items():
        if role.kind in ("total", "box"):
            name_column = table.columns.index(role.of) if role.of in table.columns else _NO_COLUMN
            columns[_Player(name_column, role.who, seen[role])][role.box or TOTAL] = at
            seen[role] += 1
    return columns


def owners_in(plan: Plan, table: Table, part: Part) -> set[str]:
    """Return the sheets whose names say whose the totals are. That is asked unless one is a known person."""
    names_nobody = {role for role in part.values() if role.kind in ("total", "box")} == {Role("total")}
    is_one_of_several, key = table.blocks[0].sheet != table.blocks[-1].sheet, ("owners", *table.key)
    sheets = {block.sheet for block in table.blocks if names_nobody and is_one_of_several}
    owners = {sheet for sheet in sheets if not re.search(r"\d", sheet) and sheet.casefold() not in MONTHS}
    if owners and (key in plan.answers or not any(map(plan.people.called, owners))):
        plan.questions.append(Question(key, ", ".join(sorted(owners))[:100]))
    return set() if plan.answers.get(key) == OUT else owners
