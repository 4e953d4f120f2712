"""An import in words: the roles of its columns, and what becomes of each row and game."""

import json
from collections.abc import Container, Iterator, Sequence
from string import ascii_uppercase

from ..files.importing.boxes import BONUS, EXTRA, TOTAL
from ..files.importing.plan import Facts, Line, Plan, SheetGame, rows_of
from ..files.importing.tables import Role, Row, Table
from ..files.importing.words import words_in
from ..game import name_key
from ..rules import RULE_SETS, rule_set
from ..text import C_, Text
from . import games
from .scene import Scene

MOST_TOTALS_NAMED = 12  # in one sentence. Each is also named beside its row.
_STATES = ["trouble", "changed", "new", "kept", "known", "deleted", "out"]  # A row shows the first it has.


def column_name(text: Text, table: Table, column: int) -> str:
    letters = (ascii_uppercase[column // 26 - 1] if column >= 26 else "") + ascii_uppercase[column % 26]
    return " ".join(table.headings[column]).strip()[:40] or text("Column {letter}", letter=letters)


def row_name(text: Text, row: Row) -> str:
    return " · ".join(filter(None, [row.sheet, text(C_("spreadsheet", "Row {n}"), n=row.number)]))


def role_options(text: Text, table: Table, column: int, rules: str) -> dict[str, str]:
    """Return the label of each role that a column can have, by the answer that chooses it."""
    roles = table.roles
    own, names = roles[column], [at for at, role in enumerate(roles) if role.kind == "name" and at != column]
    options = {Role("unknown"): text("What is this?")} if own.kind == "unknown" else {}
    options |= {Role("unused"): text("Not used"), Role("date"): text("Date")}
    options[Role("name")] = text(C_("column", "Name"))
    people = [own.who, *(words_in(each).rest for each in table.headings[column]), *(r.who for r in roles)]
    options |= {Role("total", who): text("{name}’s total", name=who) for who in people[:12] if who}
    for at in names[:8]:
        label = text("Total for “{column}”", column=column_name(text, table, at))
        options[Role("total", of=table.columns[at])] = label
    options[Role("total", of=table.columns[column])] = text("Name and total")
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


def state_of(text: Text, plan: Plan, game: SheetGame, others: Container[str] = ()) -> str:
    """Say what becomes of a game. A change to the totals of `others`, who stand in other rows, is no news."""
    if game.state == "changed" and game.was:
        if before := _replaced(text, plan, game.was, game.facts, others):
            return text("Was {before}", before=", ".join(before))
        differing = {*game.was.scores} ^ {*game.facts.scores}
        if not differing or any(who not in others for who, _ in differing):
            return text("Changed")
    if game.state == "new":
        if game.has_boxes:
            return text("New, with its boxes") if game.cards else text("New, without its boxes")
        return text(C_("game", "New"))
    return text("Deleted here") if game.state == "deleted" else text("Here already")


def _replaced(text: Text, plan: Plan, was: Facts, new: Facts, others: Container[str]) -> list[str]:
    """Return each thing that a game loses by a change."""
    new = new.filled_from(was)
    lost = [(who, total) for who, total in was.scores if (who, total) not in new.scores and who not in others]
    old = [f"{total} ({_name_of(text, plan, who)})" for who, total in lost]
    if new.day != was.day:
        old.append(was.day)
    if new.rules != was.rules:
        old.append(text.rules(was.rules))
    if was.note and new.note != was.note:
        old.append(f"“{was.note}”")
    return old


def remarks(text: Text, plan: Plan, rows: list[Row]) -> dict[Row, tuple[str, str]]:
    """Return what becomes of each row, as a word for the stylesheet and in the user's words."""
    said: dict[Row, dict[str, str]] = {row: {} for row in rows}  # the state for each remark
    known = text("Here already")
    for game in plan.games:
        for row in (row for row in rows_of(game.lines) if row in said):
            seats = (plan.seats.get(name_key(each.name)) for each in game.lines if row not in each.rows)
            words = state_of(text, plan, game, others={plan.people.at(seat).id for seat in seats if seat})
            said[row][words] = "known" if words == known else game.state
    for row in (row for row in rows if row in plan.remarks):
        said[row][text.refusal(plan.remarks[row])] = "trouble" if plan.is_trouble(row) else "out"
    shown = {}
    for row, states in said.items():
        news = [words for words in states if words != known] or list(states)
        if dropped := [line for line in plan.dropped if line.rows[-1] == row]:
            news.append(text("Left out: {totals}", totals=totals_named(dropped)))
        shown[row] = min(states.values(), key=_STATES.index, default="out"), " · ".join(news)
    return shown


def totals_named(totals: Sequence[Line]) -> str:
    """List faulty totals as they are written, as in `Mina “dnf”, Tom “9999”`."""
    shown = totals[:MOST_TOTALS_NAMED]
    named = [f"{line.name[:40]} “{line.cells.get(TOTAL, '')[:40]}”".strip() for line in shown]
    more = len(totals) - len(named)
    return ", ".join(named) + (f" … (+{more})" if more else "")


def notes(text: Text, plan: Plan) -> Iterator[str]:
    if known := plan.count("known") + plan.count("kept"):
        yield text.plural("{n} game is here already.", "{n} games are here already.", known)
    if plan.dropped:
        yield text("Left out: {totals}", totals=totals_named(plan.dropped))
    if odd := sum(each.state == "new" and each.has_boxes and not each.cards for each in plan.games):
        yield text.plural(
            "{n} game keeps only its totals: its boxes do not add up.",
            "{n} games keep only their totals: their boxes do not add up.",
            odd,
        )


def game_row(text: Text, plan: Plan, game: SheetGame) -> games.Row:
    """Return the game as the history will show it."""
    people, match = plan.people.seating(game.result.as_match())
    row = games.row_of(Scene(match=match, people=people, text=text, live=False), plan.usual_rules, dated=True)
    return row._replace(address="", remark=" · ".join(filter(None, [state_of(text, plan, game), row.remark])))


def in_short(text: Text, plan: Plan, facts: Facts) -> str:
    scores = (f"{_name_of(text, plan, who)}\xa0{total}" for who, total in facts.scores)
    return " · ".join(filter(None, [facts.day, facts.note])) + "\n" + " · ".join(scores)


def _name_of(text: Text, plan: Plan, who: str) -> str:
    people = plan.people
    names = (seat.name for seat in plan.seats.values() if seat and people.at(seat).id == who)
    return next(names, "") or text.person(people, people.with_id(who))


def span_of_dates(text: Text, plan: Plan) -> str:
    """Return the first and the last day of the games that are added or changed."""
    days = [each.result.at.date() for each in plan.games if each.state in ("new", "changed")]
    return " – ".join(text.date_as(day, "yMMMd") for day in sorted({min(days), max(days)})) if days else ""
