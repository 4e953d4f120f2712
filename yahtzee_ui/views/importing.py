"""An import in words: the roles of its columns, and what becomes of each row and game."""

import json
from collections.abc import Container, Iterator, Sequence

from ..files.importing.boxes import BONUS, EXTRA
from ..files.importing.changes import Plan
from ..files.importing.found import Facts, Found
from ..files.importing.games import FaultyTotal
from ..files.importing.roles import Role
from ..files.importing.tables import Row, Table
from ..files.importing.words import words_in
from ..files.workbook import column_letters
from ..game import People, name_key
from ..rules import RULE_SETS, rule_set
from ..text import C_, Text
from . import games
from .scene import Scene

MOST_TOTALS_NAMED = 12  # in one sentence. Each is also named beside its row.
_STATES = ["trouble", "changed", "new", "kept", "known", "deleted", "out"]  # A row shows the first it has.


def column_name(text: Text, table: Table, column: int) -> str:
    return " ".join(table.headings[column]).strip()[:40] or text(
        "Column {letter}", letter=column_letters(column)
    )


def row_name(text: Text, row: Row) -> str:
    return " · ".join(filter(None, [row.sheet, text(C_("spreadsheet", "Row {n}"), n=row.number)]))


def role_options(text: Text, table: Table, roles: list[Role], column: int, rules: str) -> dict[str, str]:
    """Return the label of each role that a column can have, by the answer that chooses it."""
    own, names = roles[column], [at for at, role in enumerate(roles) if role.kind == "name" and at != column]
    options = {Role("unknown"): text("What is this?")} if own.kind == "unknown" else {}
    options |= {Role("unused"): text("Not used"), Role("date"): text("Date")}
    options[Role("name")] = text(C_("column", "Name"))
    people = [own.who, *(words_in(each).rest for each in table.headings[column]), *(r.who for r in roles)]
    options |= {Role("total", who): text("{name}’s total", name=who) for who in people[:12] if who}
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


def state_of(text: Text, found: Found, others: Container[str] = ()) -> str:
    """Say what becomes of a game. A change to the totals of `others`, who stand in other rows, is no news."""
    if found.state == "changed" and found.was:
        if before := _replaced(text, found.was, found.facts, others):
            return text("Was {before}", before=", ".join(before))
        differing = {*found.was.scores} ^ {*found.facts.scores}
        if not differing or any(who not in others for who, _ in differing):
            return text("Changed")
    if found.state == "new":
        if found.game.has_boxes:
            return text("New, with its boxes") if found.game.cards else text("New, without its boxes")
        return text(C_("game", "New"))
    return text("Deleted here") if found.state == "deleted" else text("Here already")


def _replaced(text: Text, was: Facts, new: Facts, others: Container[str]) -> list[str]:
    """Return each thing that a game loses by a change."""
    new = new.filled_from(was)
    old = [str(total) for who, total in was.scores if (who, total) not in new.scores and who not in others]
    if new.day != was.day:
        old.append(was.day)
    if new.rules != was.rules:
        old.append(text.rules(was.rules))
    if was.note and new.note != was.note:
        old.append(f"“{was.note}”")
    return old


def remarks(text: Text, people: People, plan: Plan, rows: list[Row]) -> dict[Row, tuple[str, str]]:
    """Return what becomes of each row, as a word for the stylesheet and in the user's words."""
    said: dict[Row, dict[str, str]] = {row: {} for row in rows}  # the state for each remark
    known, reading = text("Here already"), plan.reading
    for found in plan.found:
        for row in (row for row in found.game.rows if row in said):
            seats = (plan.seats[name_key(each.name)] for each in found.game.scores if row not in each.rows)
            words = state_of(text, found, others={people.at(seat).id for seat in seats if seat})
            said[row][words] = "known" if words == known else found.state
    for row in (row for row in rows if row in reading.remarks):
        said[row][text.refusal(reading.remarks[row])] = "trouble" if reading.is_trouble(row) else "out"
    shown = {}
    for row, states in said.items():
        news = [words for words in states if words != known] or list(states)
        if dropped := [each for each in reading.faulty_totals if each.is_left_out and each.row == row]:
            news.append(text("Left out: {totals}", totals=totals_named(dropped)))
        shown[row] = min(states.values(), key=_STATES.index, default="out"), " · ".join(news)
    return shown


def totals_named(totals: Sequence[FaultyTotal]) -> str:
    """List faulty totals as they are written, as in `Mina “dnf”, Tom “9999”`."""
    named = [f"{each.name[:40]} “{each.cell[:40]}”".strip() for each in totals[:MOST_TOTALS_NAMED]]
    more = len(totals) - len(named)
    return ", ".join(named) + (f" … (+{more})" if more else "")


def notes(text: Text, plan: Plan) -> Iterator[str]:
    if known := plan.count("known") + plan.count("kept"):
        yield text.plural("{n} game is here already.", "{n} games are here already.", known)
    if dropped := [each for each in plan.reading.faulty_totals if each.is_left_out]:
        yield text("Left out: {totals}", totals=totals_named(dropped))
    if odd := sum(each.state == "new" and each.game.has_boxes and not each.game.cards for each in plan.found):
        yield text.plural(
            "{n} game keeps only its totals: its boxes do not add up.",
            "{n} games keep only their totals: their boxes do not add up.",
            odd,
        )


def game_row(text: Text, people: People, found: Found, usual_rules: str) -> games.Row:
    """Return the game as the history will show it."""
    people, match = people.seating(found.result.as_match())
    row = games.row_of(Scene(match=match, people=people, text=text, live=False), usual_rules, dated=True)
    return row._replace(id="", remark=" · ".join(filter(None, [state_of(text, found), row.remark])))


def in_short(text: Text, people: People, plan: Plan, facts: Facts) -> str:
    names = {people.at(seat).id: seat.name for seat in plan.seats.values() if seat}
    scores = (f"{names.get(p) or text.person(people, people.with_id(p))}\xa0{n}" for p, n in facts.scores)
    return " · ".join(filter(None, [facts.day, facts.note])) + "\n" + " · ".join(scores)
