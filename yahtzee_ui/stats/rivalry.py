"""Two people, over the games that both finished."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, tzinfo
from itertools import accumulate, groupby
from operator import sub
from typing import NamedTuple

from ..game import People, Person
from ..store.database import ONE_OF, ScoreboardRows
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
    """Return None if they never met. Of the two, the higher total won, whatever others scored.

    With `alone`, only the games count that nobody else finished.
    """
    found = stored.query(
        "SELECT a.time, a.match_id, a.game, a.total, a.bonus_share, a.yahtzees,"
        " b.total, b.bonus_share, b.yahtzees"
        " FROM cards a INDEXED BY cards_by_person CROSS JOIN cards b INDEXED BY cards_by_person"
        " USING (scoreboard, time, match_id, game)"
        f" WHERE a.scoreboard = ? AND a.status = 'finished' AND b.status = 'finished' AND a.person {ONE_OF}"
        f" AND b.person {ONE_OF} AND a.rules = ifnull(?, a.rules) AND a.time >= ? AND a.time < ?"
        " AND NOT (? AND instr(a.rivals, ' ')) ORDER BY 1",
        *(json.dumps(people.ids_of(person)) for person in pair),
        *chosen,
        alone,
    )
    found.row_factory = None  # plain tuples are quicker
    if pair[0] == pair[1] or not (rows := found.fetchall()):
        return None
    times, ids, games, *columns = zip(*rows, strict=True)
    margins = list(map(sub, columns[0], columns[3]))
    outcomes = [(margin > 0) - (margin < 0) for margin in margins]
    runs = [outcome * len(list(run)) for outcome, run in groupby(outcomes)]
    leads = [0, *accumulate(outcomes)]
    months = _leads_by_month(times, leads, zone)
    narrowest = min(filter(None, reversed(margins)), key=abs, default=0)

    def record(points: int, index: int) -> Record:
        return Record(points, ids[index], games[index])

    def side(
        sign: int, totals: Sequence[int], bonuses: Sequence[float | None], yahtzees: Sequence[int]
    ) -> Side:
        widest, with_boxes = max(margins) if sign > 0 else min(margins), len(bonuses) - bonuses.count(None)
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
            upper_bonus_rate=sum(filter(None, bonuses)) / with_boxes if with_boxes else None,
            yahtzees=sum(yahtzees),
        )

    steps = sorted({(len(times) - 1) * step // LEAD_STEPS for step in range(LEAD_STEPS + 1)})
    return Rivalry(
        sides=(side(1, *columns[:3]), side(-1, *columns[3:])),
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
