"""An import in words: the roles of its columns, and what becomes of each row and game."""

import json
from collections.abc import Iterator

from ..files.importing.boxes import BONUS, EXTRA
from ..files.importing.changes import Facts, Found, Plan
from ..files.importing.roles import Role
from ..files.importing.tables import Row as SheetRow
from ..files.importing.tables import Table
from ..files.importing.words import words_in
from ..game import People
from ..rules import RULE_SETS, rule_set
from ..text import C_, Text
from .games import Row, row_of
from .scene import Scene


def column_name(text: Text, table: Table, column: int) -> str:
    letters = chr(64 + column // 26) * (column > 25) + chr(65 + column % 26)
    return " ".join(table.headings[column]).strip()[:40] or text("Column {letter}", letter=letters)


def row_name(text: Text, row: SheetRow) -> str:
    return " · ".join(filter(None, [row.sheet, text(C_("spreadsheet", "Row {n}"), n=row.number)]))


def role_options(text: Text, table: Table, roles: list[Role], column: int, rules: str) -> dict[str, str]:
    """What a column can be, each as the answer that says so."""
    own, names = roles[column], [at for at, role in enumerate(roles) if role.kind == "name" and at != column]
    options = {Role("unknown"): text("What is this?")} if own.kind == "unknown" else {}
    options |= {Role("unused"): text("Not used"), Role("date"): text("Date")}
    options[Role("name")] = text(C_("column", "Name"))
    people = [own.who, *(words_in(each).rest for each in table.headings[column]), *(r.who for r in roles)]
    for who in filter(None, people[:12]):
        options[Role("total", who)] = text("{name}’s total", name=who)
    for at in names[:8]:
        label = text("Total for “{column}”", column=column_name(text, table, at))
        options[Role("total", of=table.columns[at])] = label
    options |= {Role("total"): text("My total"), Role("someone"): text("Someone else’s total…")}
    options |= {Role("game"): text("Game number"), Role("rules"): text("Rules"), Role("note"): text("Note")}
    options |= {Role("status"): text("Finished or not"), Role("box name"): text("Name of a box")}
    # A box is the same player's as the nearest total.
    scored = sorted((abs(at - column), r) for at, r in enumerate(roles) if r.kind in ("total", "box"))
    whose = scored[0][1] if scored else Role("box", of=table.columns[names[0]] if names else "")
    boxes = {BONUS: text("Upper bonus"), EXTRA: text("Extra bonus")}
    for each in (rule_set(rules), *RULE_SETS.values()):
        boxes = {k: text.box(each.key, k) for k in each.boxes if "." not in k or k == own.box} | boxes
    for key in [own.box] if len(roles) > 40 and own.box else boxes:  # So many full lists would swamp a page.
        options[whose._replace(kind="box", box=key)] = boxes.get(key, key)
    options.setdefault(own, own.box or own.kind)
    return {json.dumps(role): label for role, label in options.items()}


def state_of(text: Text, found: Found) -> str:
    if found.state == "changed" and (was := found.was):
        new = found.facts
        old = [str(total) for person, total in was.scores if (person, total) not in new.scores]
        old += [was.day] * (new.day not in ("", was.day))
        old += [text.rules(was.rules)] * (new.rules not in ("", was.rules))
        old += [f"“{was.note}”"] * bool(was.note and new.note not in ("", was.note))
        return text("Was {before}", before=", ".join(old)) if old else text("Changed")
    if found.state == "new":
        if found.game.has_boxes:
            return text("New, with its boxes") if found.game.cards else text("New, without its boxes")
        return text(C_("game", "New"))
    return text("Deleted here") if found.state == "deleted" else text("Here already")


def remarks(text: Text, plan: Plan, rows: list[SheetRow]) -> dict[SheetRow, tuple[str, str]]:
    """What becomes of each row, as a word for the stylesheet and in the user's words."""
    said: dict[SheetRow, dict[str, str]] = {row: {} for row in rows}
    for found in plan.found:
        for row in filter(said.__contains__, found.game.rows):
            said[row][state_of(text, found)] = found.state
    for row in filter(plan.reading.remarks.__contains__, rows):
        state = "trouble" if plan.reading.is_trouble(row) else "out"
        said[row][text.refusal(plan.reading.remarks[row])] = state
    rank = ["trouble", "changed", "new", "kept", "known", "deleted", "out"].index
    return {row: (min(of.values(), key=rank, default="out"), " · ".join(of)) for row, of in said.items()}


def notes(text: Text, plan: Plan) -> Iterator[str]:
    if known := plan.count("known") + plan.count("kept"):
        yield text.plural("{n} game is here already.", "{n} games are here already.", known)
    if odd := sum(each.state == "new" and each.game.has_boxes and not each.game.cards for each in plan.found):
        yield text.plural(
            "{n} game keeps only its totals: its boxes do not add up.",
            "{n} games keep only their totals: their boxes do not add up.",
            odd,
        )


def game_row(text: Text, people: People, found: Found, usual_rules: str) -> Row:
    """The game as the history will show it."""
    people, match = people.seating(found.result.as_match())
    row = row_of(Scene(match=match, people=people, text=text, live=False), usual_rules, dated=True)
    return row._replace(id="", remark=" · ".join(filter(None, [state_of(text, found), row.remark])))


def in_short(text: Text, people: People, plan: Plan, facts: Facts) -> str:
    names = {seat.person: seat.name for seat in plan.seats.values() if seat}
    scores = (f"{names.get(who) or text.person(people, people.with_id(who))} {n}" for who, n in facts.scores)
    return " · ".join(filter(None, [facts.day, *scores, facts.note]))
