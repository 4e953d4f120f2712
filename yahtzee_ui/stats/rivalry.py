"""Two people, over the games that both finished."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, tzinfo
from itertools import accumulate, groupby
from operator import sub
from typing import NamedTuple

import msgspec

from ..game import People, Person
from ..store.database import ScoreboardRows
from ..store.listing import month_span
from .standings import Filter

LAST_GAMES = 10
LEAD_STEPS = 300


class Record(NamedTuple):
    points: int
    match: str
    game: int


class Side(NamedTuple):
    wins: int
    average: float
    best: Record
    biggest_win: Record | None
    closest: Record | None  # the latest narrowest win, if it was theirs
    longest_streak: int
    months: int  # in which they won more games
    upper_bonus_rate: float | None  # of the games with boxes
    yahtzees: int


class Rivalry(NamedTuple):
    sides: tuple[Side, Side]
    ties: int
    last: list[int]  # 1, 0 or -1 as the first won, tied or lost, oldest first
    streak: int  # the games won in a row up to now, negative if by the second
    lead: list[tuple[datetime, int]]  # of the first, in games


def rivalry(
    stored: ScoreboardRows,
    people: People,
    pair: tuple[Person, Person],
    chosen: Filter,
    alone: bool,
    zone: tzinfo,
) -> Rivalry | None:
    """Compare two people, or return None if they never met.

    Of the two, the higher total won, whatever others scored. With `alone`, only the games count that
    nobody else finished.
    """
    ours, theirs = map(people.ids_of, pair)
    # SQLite gathers each column into one list, which is several times as quick as reading row by row.
    # Without `+`, it would look for the other's card in the whole period, and not at the game's own time.
    found = stored.query(
        "SELECT json_group_array(CAST(time AS INTEGER)), json_group_array(match_id), json_group_array(game),"
        " json_group_array(a_total), json_group_array(b_total),"
        " avg(a_bonus), sum(a_yahtzees), avg(b_bonus), sum(b_yahtzees)"
        " FROM (SELECT time, match_id, game, a.total AS a_total, a.bonus_share AS a_bonus,"
        " a.yahtzees AS a_yahtzees, b.total AS b_total, b.bonus_share AS b_bonus, b.yahtzees AS b_yahtzees"
        " FROM cards a INDEXED BY cards_by_person CROSS JOIN cards b INDEXED BY cards_by_person"
        " USING (scoreboard, status, time, match_id, game) WHERE scoreboard = ? AND status = 'finished'"
        f" AND a.person IN ({','.join('?' * len(ours))}) AND b.person IN ({','.join('?' * len(theirs))})"
        " AND a.rules = ifnull(?, a.rules) AND +time >= ? AND +time < ?"
        " AND NOT (? AND instr(a.rivals, ' ')) ORDER BY time, match_id, game)",
        *(*ours, *theirs, *chosen, alone),
    ).fetchone()
    times, ids, games, *totals = map(msgspec.json.decode, found[:5])
    if pair[0] == pair[1] or not times:
        return None
    margins = list(map(sub, *totals))
    outcomes = [(margin > 0) - (margin < 0) for margin in margins]
    runs = [outcome * len(list(run)) for outcome, run in groupby(outcomes)]
    leads = [0, *accumulate(outcomes)]
    months = _leads_by_month(times, leads, zone)
    narrowest = min(filter(None, reversed(margins)), key=abs, default=0)

    def record(points: int, index: int) -> Record:
        return Record(points, ids[index], games[index])

    def side(sign: int, totals: Sequence[int], upper_bonus_rate: float | None, yahtzees: int) -> Side:
        widest = max(margins) if sign > 0 else min(margins)
        return Side(
            wins=len(outcomes) - outcomes.count(-sign),  # a tie is a win for each
            average=sum(totals) / len(totals),
            best=record(max(totals), totals.index(max(totals))),
            biggest_win=record(abs(widest), margins.index(widest)) if widest * sign > 0 else None,
            closest=record(abs(narrowest), -1 - margins[::-1].index(narrowest))
            if narrowest * sign > 0
            else None,
            longest_streak=max(0, max(runs) if sign > 0 else -min(runs)),
            months=sum(lead * sign > 0 for lead in months),
            upper_bonus_rate=upper_bonus_rate,
            yahtzees=yahtzees,
        )

    steps = sorted({(len(times) - 1) * step // LEAD_STEPS for step in range(LEAD_STEPS + 1)})
    return Rivalry(
        sides=(side(1, totals[0], *found[5:7]), side(-1, totals[1], *found[7:])),
        ties=outcomes.count(0),
        last=outcomes[-LAST_GAMES:],
        streak=runs[-1],
        lead=[(datetime.fromtimestamp(times[index], zone), leads[index + 1]) for index in steps],
    )


def _leads_by_month(times: Sequence[float], leads: Sequence[int], zone: tzinfo) -> list[int]:
    """Return how the lead changed in each month that has a game."""
    changes, start = [], 0
    while start < len(times):
        end = bisect_left(times, month_span(datetime.fromtimestamp(times[start], zone), zone)[1], start + 1)
        changes.append(leads[end] - leads[start])
        start = end
    return changes
