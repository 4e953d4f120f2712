"""Lines made into games, with a remark on the rows of each that cannot have been played."""

from collections import Counter
from datetime import datetime, timedelta

from ...game import name_key
from ...game.people import derived_id
from ...game.results import MOST_NOTE_LENGTH, Result
from ...rules import Reason, Refused, rule_set
from .boxes import TOTAL, card_of, total_of
from .cells import NO_VALUE
from .plan import OF_A_TOTAL, PARTLY, RUNNING, Facts, Line, Plan, Question, SheetGame, rows_of
from .tables import Table
from .words import sat_out, total_in

# These cells give no total. Each is a fault of this kind, unless the boxes add up to one.
_NO_TOTAL = {"": Reason.ROW_ODD_BOXES, NO_VALUE: Reason.CELL_WITHOUT_VALUE}
_ORDINARY = 150  # a total on which a game can end under any rules
_LEAST_USUAL = 80  # Hardly any game ends on fewer points.


def undo_running_totals(plan: Plan, table: Table, lines: list[Line]) -> None:
    """Ask whether totals that only ever rise by a game's worth are running ones. If so, keep each rise."""
    scored = [(line, total) for line in lines if (total := total_in(line.cells.get(TOTAL, "")))]
    if table.asked or not scored or any(line.status or len(line.cells) > 1 for line, _ in scored):
        return
    if (first := scored[0][0].at) and (last := scored[-1][0].at) and first > last:
        scored.reverse()
    so_far, rises = dict[str, int](), list[int]()
    for line, total in scored:
        rises.append(total - so_far.get(name_key(line.name), 0))
        so_far[name_key(line.name)] = total
    key, games = (RUNNING, table.blocks[0].sheet, *table.key), list(filter(None, rises))
    if falls := [str(rise) for rise in games if rise < 0]:
        # Running totals never fall. If the user has called them so, a rare fall is asked about anew.
        if plan.answers.get(key) != RUNNING or 3 * len(falls) > len(games):
            return
        key = (*key, falls[0])
    if falls or key in plan.answers or (len(games) > len(so_far) + 1 and min(games) >= _LEAST_USUAL):
        example = [str(total) for line, total in scored if line.name == scored[0][0].name][:3]
        plan.questions.append(Question(key, ", ".join(example)))
    if plan.answers.get(key) == RUNNING:
        for (line, _), rise in zip(scored, rises, strict=True):
            line.cells[TOTAL] = str(rise)


def read_total(line: Line) -> None:
    """Give the line its total and its card, or a fault. Someone who sat out gets neither."""
    status, written = line.status, line.cells.get(TOTAL, "")
    # In our own export, which has a status, a 0 is a real total.
    if "status" not in line.about and all(map(sat_out, line.cells.values())):
        return
    if status == "unfinished":
        line.fault = Refused(Reason.ROW_UNFINISHED)
    elif not line.rules:
        line.fault = Refused(Reason.UNKNOWN_RULES, line.about["rules"])
    elif line.about["date"] and not line.at:
        line.fault = Refused(Reason.BAD_DATE, line.about["date"])
    if line.fault:
        return
    card = card_of(line.rules, line.cells, whole=status != "stopped") if len(line.cells) > 1 else None
    line.total = total_of(card, line.cells) if card and written in _NO_TOTAL else total_in(written)
    if line.total is None:
        line.fault = Refused(_NO_TOTAL.get(written, Reason.BAD_TOTAL), written)
    elif card and card.total == line.total:  # A card vouches for its total, even that of a stopped game.
        line.card = card
    elif status != "stopped" and not rule_set(line.rules).can_end_on(line.total):
        line.fault = Refused(Reason.IMPOSSIBLE_TOTAL, line.total)


def add_games(plan: Plan, games: list[list[Line]]) -> None:
    """Add each game that can have been played to the plan, whose names have their seats by now."""
    undated = datetime.fromisoformat(f"{plan.answers.get(('day',), plan.now.date())}T12:00")
    games_at = Counter[datetime]()
    for lines in games:
        at = lines[0].at or undated
        # The games of one day keep their order.
        in_order = at.replace(tzinfo=plan.now.tzinfo) + timedelta(milliseconds=games_at[at])
        games_at[at] += 1
        try:
            _check_faults(plan, lines)
            plan.games.append(_game(plan, lines, in_order))
        except Refused as why:
            plan.leave_out(rows_of(lines), why)


def _check_faults(plan: Plan, lines: list[Line]) -> None:
    """Raise the first fault of a player's line, unless the user has said to go on without faulty totals."""
    faulty = [line for line in lines if line.fault and plan.seats.get(name_key(line.name), "") is not None]
    is_partly = bool(faulty) and any(plan.answers.get(row.key) == PARTLY for row in rows_of(lines))
    for line in faulty:
        if line.fault and not (is_partly and line.fault.reason in OF_A_TOTAL):
            plan.faulty += faulty
            raise line.fault
    plan.dropped += faulty


def _game(plan: Plan, lines: list[Line], at: datetime) -> SheetGame:
    """Make one game of the sound lines that are players', or raise `Refused` with why they give none."""
    played, scores = [], []
    for line in lines:
        if line.total is not None and not line.fault and (seat := plan.seats[name_key(line.name)]):
            played.append(line)
            scores.append((seat, line.total))
    if not played:
        raise Refused(Reason.ROW_WITHOUT_TOTALS)
    cards = [line.card for line in played if line.card] if all(line.card for line in played) else []
    first, statuses = played[0], {line.status for line in played}
    if "stopped" in statuses and not cards:
        raise Refused(Reason.ROW_UNFINISHED)
    # Only the day, the names and the note are checked here, since a stopped game may have any total.
    result = Result(at, first.rules, tuple((s, _ORDINARY) for s, _ in scores), _note(lines)).checked(plan.now)
    cleaned = tuple((seat, total) for (seat, _), (_, total) in zip(result.scores, scores, strict=True))
    facts = Facts(
        day=at.date().isoformat() if first.at else "",
        rules=first.rules if first.about.get("rules") else "",
        note=result.note,
        scores=tuple(sorted((plan.people.at(seat).id, total) for seat, total in scores)),
        boxes=derived_id(str(sorted(sorted(card.points.items()) for card in cards))) if cards else "",
    )
    return SheetGame(lines, result._replace(scores=cleaned), cards, statuses == {"stopped"}, facts)


def _note(lines: list[Line]) -> str:
    notes = (line.about.get("note") for line in lines if line.total is not None or line.fault)
    note = " · ".join(dict.fromkeys(filter(None, notes)))
    return note if len(note) <= MOST_NOTE_LENGTH else note[: MOST_NOTE_LENGTH - 1] + "…"
