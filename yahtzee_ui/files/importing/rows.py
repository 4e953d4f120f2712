"""Which rows of a block may hold games, and why the others do not."""

from collections.abc import Iterator
from datetime import timedelta

from ...rules import Reason, Refused
from .boxes import box_in
from .dates import readings, states_year, year_in
from .figures import Tally
from .plan import IN, OUT, PARTLY, About, Plan
from .tables import Block, Role, Row
from .words import is_label_of_sums, mentions_sums, number_in, words_in

_SAME_GAME = timedelta(minutes=5)
_DITTO = {"〃", '"', "''", "″", "”", "“", "„", '-"-', "ditto", "dito", "상동"}
_ABOUT = ("date", "game", "rules", "status", "note", "box name")

Part = dict[int, Role]  # the columns of one of the tables that stand side by side


def game_rows(plan: Plan, block: Block, part: Part, shares_game: bool) -> Iterator[tuple[Row, About]]:
    """Yield each row that may hold games, with its date, rules and so on filled in from the rows above.

    The other rows get a remark in the plan. With `shares_game`, several rows can make one game.
    """
    said_in = {kind: ats for kind in _ABOUT if (ats := [at for at in part if part[at].kind == kind])}
    said_in |= {f"name {at}": [at] for at in part if part[at].kind == "name"}
    totals = [at for at, role in part.items() if role.kind == "total"]
    titles = [*(cell for row in (*block.headings, *block.titles[::-1]) for cell in row.cells), block.sheet]
    above = {"date": next(filter(readings, titles), "")}  # what a blank cell stands for
    last = dict.fromkeys(part, "")  # what a ditto mark stands for, by column
    lines = (" ".join(row.cells[at] for at in part) for row in block.titles)
    year = max(filter(year_in, lines), key=states_year, default="")  # the title that gives the year
    last_stamp, tally = "", Tally(len(totals))
    plan.leave_out(block.titles, Refused(Reason.ROW_ABOVE_HEADINGS))
    for row in block.rows:
        filled = [at for at in part if row.cells[at]]
        last |= {at: row.cells[at] for at in filled if row.cells[at] not in _DITTO}
        about = {kind: " ".join(last[at] for at in ats if row.cells[at]) for kind, ats in said_in.items()}
        if about.get("date") and not readings(about["date"]) and row.as_above in plan.answers:
            about["date"] = above["date"]
        date, numbers = about.get("date", ""), [number_in(row.cells[at]) or 0 for at in totals]
        # A text that stands alone, where a date or a title would, may give the year of the rows below.
        if len(filled) == 1 and not any(numbers):
            year = next((c for c in (row.cells[min(part)], date) if year_in(c) and not readings(c)), year)
        about["year"] = year
        # On the same day, what is left blank is the same as above.
        if date in ("", above["date"]) or (shares_game and _is_soon_after(date, last_stamp)):
            about |= {kind: about.get(kind) or above.get(kind, "") for kind in ("game", "rules")}
            about["date"] = above["date"]
        answer, why = plan.answers.get(row.key), None
        if answer == OUT:
            why = Reason.ROW_LEFT_OUT
        elif about.get("box name"):
            why = _why_no_box(about["box name"], any(numbers))
        elif answer not in (IN, PARTLY) and not about.get("status"):
            # In a log without dates, only the last rows are likely to be figures.
            is_like_a_game = bool(date) if "date" in said_in else row not in block.rows[-3:]
            is_sum = not shares_game and not is_like_a_game and tally.is_sum_of_all(numbers)
            if is_sum or _is_labelled(row, part, has_date=bool(readings(date))):
                why = Reason.ROW_OF_SUMS
            elif not shares_game and tally.may_be_figures(numbers, is_like_a_game):
                why = Reason.ROW_LIKE_SUMS
        if not why or readings(date) or (answer == OUT and not date):  # The rows below may rely on it.
            above = about
        if why:
            plan.leave_out([row], Refused(why))
            continue
        last_stamp = date or last_stamp
        tally.add(numbers)
        if filled:
            yield row, about


def _why_no_box(label: str, has_points: bool) -> Reason | None:
    """Return why a row of a paper card is left out, unless its label is a box or the total."""
    kinds = words_in(label).kinds
    if box_in(label) or kinds == {"total"}:
        return None
    return Reason.UNKNOWN_BOX if has_points and not kinds else Reason.ROW_OF_SUMS


def _is_labelled(row: Row, part: Part, has_date: bool) -> bool:
    """Say whether a cell calls the row a sum or an average. In a dated row, only a name can."""
    scores = [at for at, role in part.items() if role.kind in ("total", "box")] or [0]
    for at, role in part.items():
        if (has_date and role.kind != "name") or (at > scores[-1] + 1 and role.kind != "note"):
            continue
        # A label before the totals may have further words, but a name or a note is no label if it has.
        is_margin = at <= scores[0] and role.kind not in ("name", "note")
        if mentions_sums(row.cells[at]) if is_margin else is_label_of_sums(row.cells[at]):
            return True
    return False


def _is_soon_after(date: str, before: str) -> bool:
    """Say whether two rows could be of one game in a form, which stamps each player's a little later."""
    earlier, later = readings(before), readings(date)
    return any(abs(later[order] - earlier[order]) <= _SAME_GAME for order in earlier.keys() & later)
