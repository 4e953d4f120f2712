"""Two people, over the games that both finished."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game import People, Person
from ..store.database import ScoreboardRows
from ..store.listing import month_span
from .standings import Filter

LAST_GAMES = 10
LEAD_STEPS = 300

Numbers = NDArray[np.int_]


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
    # One statement reads both people's cards at the same moment, so their lists have the same games.
    found = stored.query(
        "SELECT * FROM (SELECT group_concat(CAST(time AS INTEGER)), group_concat(match_id),"
        f" group_concat(game), {_figures_against(ours, theirs)}), (SELECT {_figures_against(theirs, ours)})",
        *(*ours, *theirs, *chosen, alone, *theirs, *ours, *chosen, alone),
    ).fetchone()
    if pair[0] == pair[1] or not found[0]:
        return None
    first, second = found[3:6], found[6:]  # Each has their totals, their bonus rate and their Yahtzees.
    times, ids, games = _numbers(found[0]), found[1].split(","), _numbers(found[2])
    totals = _numbers(first[0]), _numbers(second[0])
    margins = totals[0] - totals[1]
    outcomes = np.sign(margins)
    leads = np.cumsum(np.append(0, outcomes))
    # Each run of like outcomes is added up, so three losses in a row give -3. No outcome is 2.
    runs = np.add.reduceat(outcomes, np.flatnonzero(np.diff(outcomes, prepend=2)))
    months = np.diff(leads[_month_starts(times, zone)])  # by how many games the first won each month
    decided = np.flatnonzero(margins)[::-1]  # latest first
    narrowest = decided[np.argmin(abs(margins[decided]))] if len(decided) else 0

    def record(values: Numbers, index: int | np.intp) -> Record:
        return Record(int(values[index]), ids[index], int(games[index]))

    def win(sign: int, index: int | np.intp) -> Record | None:
        return record(sign * margins, index) if outcomes[index] == sign else None

    def side(sign: int, totals: Numbers, upper_bonus_rate: float | None, yahtzees: int) -> Side:
        return Side(
            wins=int(np.sum(outcomes != -sign)),  # A tie is a win for each.
            average=float(totals.mean()),
            best=record(totals, totals.argmax()),
            biggest_win=win(sign, np.argmax(sign * margins)),
            closest=win(sign, narrowest),
            longest_streak=int(np.max(sign * runs, initial=0)),
            months=int(np.sum(sign * months > 0)),
            upper_bonus_rate=upper_bonus_rate,
            yahtzees=yahtzees,
        )

    steps = sorted({(len(times) - 1) * step // LEAD_STEPS for step in range(LEAD_STEPS + 1)})
    return Rivalry(
        sides=(side(1, totals[0], *first[1:]), side(-1, totals[1], *second[1:])),
        ties=int(np.sum(outcomes == 0)),
        last=outcomes[-LAST_GAMES:].tolist(),
        streak=int(runs[-1]),
        lead=[(datetime.fromtimestamp(times[index], zone), int(leads[index + 1])) for index in steps],
    )


def _numbers(listed: str) -> Numbers:
    return np.fromstring(listed, int, sep=",")


def _figures_against(ids: Sequence[str], rival_ids: Sequence[str]) -> str:
    """Return the end of a query about one person's games against the other, oldest first.

    After the scoreboard, its values are both people's ids, the `Filter`, and whether games with a third
    player are left out. Someone who has come to hold two seats of a game counts once, with the better one.
    The column `rivals` has a space between its entries, so only those games have a space there.
    """
    is_rival = ", ".join(["instr(rivals, ?) > 0"] * len(rival_ids))
    return (
        "group_concat(total), avg(bonus_share), sum(yahtzees) FROM (SELECT time, match_id, game,"
        " max(total) AS total, bonus_share, yahtzees FROM cards INDEXED BY cards_by_person"
        " WHERE scoreboard = ?1"
        f" AND status = 'finished' AND person IN ({','.join('?' * len(ids))}) AND TRUE IN ({is_rival})"
        " AND rules = ifnull(?, rules) AND time >= ? AND time < ? AND NOT (? AND instr(rivals, ' '))"
        " GROUP BY time, match_id, game ORDER BY time, match_id, game)"
    )


def _month_starts(times: Numbers, zone: tzinfo) -> list[int]:
    """Return the index of each month's first game, and then the number of games."""
    starts = [0]
    while (start := starts[-1]) < len(times):
        month_end = month_span(datetime.fromtimestamp(times[start], zone), zone)[1]
        starts.append(bisect_left(times, month_end, start + 1))
    return starts
