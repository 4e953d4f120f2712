"""An import in words: the roles of its columns, and what becomes of each row and game."""

import json
from collections.abc import Container, Iterator

from ..files.importing.boxes import BONUS, EXTRA
from ..files.importing.changes import Facts, Found, Plan
from ..files.importing.roles import Role
from ..files.importing.tables import Row, Table
from ..files.importing.words import words_in
from ..game import People, name_key
from ..rules import RULE_SETS, rule_set
from ..text import C_, Text
from . import games
from .scene import Scene


def column_name(text: Text, table: Table, column: int) -> str:
    letters = chr(64 + column // 26) * (column > 25) + chr(65 + column % 26)
    return " ".join(table.headings[column]).strip()[:40] or text("Column {letter}", letter=letters)


def row_name(text: Text, row: Row) -> str:
    return " · ".join(filter(None, [row.sheet, text(C_("spreadsheet", "Row {n}"), n=row.number)]))


def role_options(text: Text, table: Table, roles: list[Role], column: int, rules: str) -> dict[str, str]:
    """What a column can be, each as the answer that says so."""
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
    """A change to the totals of `others`, who stand in other rows, is no news."""
    if found.state == "changed" and (was := found.was):
        new, differing = found.facts, {*was.scores} ^ {*found.facts.scores}
        old = [str(n) for who, n in was.scores if (who, n) in differing and who not in others]
        old += [was.day] * (new.day not in ("", was.day))
        old += [text.rules(was.rules)] * (new.rules not in ("", was.rules))
        old += [f"“{was.note}”"] * bool(was.note and new.note not in ("", was.note))
        if old or not differing or any(who not in others for who, _ in differing):
            return text("Was {before}", before=", ".join(old)) if old else text("Changed")
    if found.state == "new":
        if found.game.has_boxes:
            return text("New, with its boxes") if found.game.cards else text("New, without its boxes")
        return text(C_("game", "New"))
    return text("Deleted here") if found.state == "deleted" else text("Here already")


def remarks(text: Text, people: People, plan: Plan, rows: list[Row]) -> dict[Row, tuple[str, str]]:
    """What becomes of each row, as a word for the stylesheet and in the user's words."""
    said: dict[Row, dict[str, str]] = {row: {} for row in rows}
    known = text("Here already")
    for found in plan.found:
        for row in filter(said.__contains__, found.game.rows):
            places = zip(found.game.scores, found.game.places, strict=True)
            seats = (plan.seats[name_key(name)] for (name, _), place in places if row not in place)
            words = state_of(text, found, {people.at(seat).id for seat in seats if seat})
            said[row][words] = "known" if words == known else found.state
    for row in filter(plan.reading.remarks.__contains__, rows):
        state = "trouble" if plan.reading.is_trouble(row) else "out"
        said[row][text.refusal(plan.reading.remarks[row])] = state
    rank = ["trouble", "changed", "new", "kept", "known", "deleted", "out"].index
    news = {row: " · ".join([words for words in of if words != known] or of) for row, of in said.items()}
    return {row: (min(of.values(), key=rank, default="out"), news[row]) for row, of in said.items()}


def notes(text: Text, plan: Plan) -> Iterator[str]:
    if known := plan.count("known") + plan.count("kept"):
        yield text.plural("{n} game is here already.", "{n} games are here already.", known)
    if odd := sum(each.state == "new" and each.game.has_boxes and not each.game.cards for each in plan.found):
        yield text.plural(
            "{n} game keeps only its totals: its boxes do not add up.",
            "{n} games keep only their totals: their boxes do not add up.",
            odd,
        )


def game_row(text: Text, people: People, found: Found, usual_rules: str) -> games.Row:
    """The game as the history will show it."""
    people, match = people.seating(found.result.as_match())
    row = games.row_of(Scene(match=match, people=people, text=text, live=False), usual_rules, dated=True)
    return row._replace(id="", remark=" · ".join(filter(None, [state_of(text, found), row.remark])))


def in_short(text: Text, people: People, plan: Plan, facts: Facts) -> str:
    names = {people.at(seat).id: seat.name for seat in plan.seats.values() if seat}
    scores = (f"{names.get(p) or text.person(people, people.with_id(p))}\xa0{n}" for p, n in facts.scores)
    return " · ".join(filter(None, [facts.day, facts.note])) + "\n" + " · ".join(scores)
