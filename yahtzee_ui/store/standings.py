"""Who wins most: the ledger's finished games, added up for each person."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate
from typing import NamedTuple

from ..game import People, Person, Seat
from .history import StoredHistory

FORM = 5  # games
RACE_STEPS = 40
RACERS = 8

_CHOSEN = (
    "scoreboard = :scoreboard AND rules IN (SELECT value FROM json_each(:rules)) AND status = 'finished'"
    " AND time >= :since AND time < :until"
)
_WON = "(rivals != '' AND NOT instr(rivals, ':-1'))"  # a shared first counts


class Filter(NamedTuple):
    rules: str | None = None
    since: float = 0.0  # timestamps
    until: float = 1e11


@dataclass(frozen=True, kw_only=True)
class Standing:
    person: Person
    games: int
    contests: int  # games against someone
    wins: int
    average: float
    best: int
    form: tuple[bool, ...]  # whether they won their last contests, oldest first

    @property
    def win_rate(self) -> float:
        return self.wins / self.contests if self.contests else 0.0


class Standings(NamedTuple):
    ranked: list[tuple[int, Standing]]  # by wins, then win rate. Those level on both share a rank
    times: list[datetime]
    race: dict[Person, list[int]]  # the leaders' wins up to each of `times`


def standings(stored: StoredHistory, people: People, chosen: Filter) -> Standings:
    db, values = stored.db, chosen._asdict() | {"scoreboard": stored.scoreboard}
    values["rules"] = json.dumps([chosen.rules] if chosen.rules else stored.rule_sets())
    # The grouping follows the table's own order, so it needs no sorting.
    groups = db.execute(
        f"SELECT person, rivals != '' AS contest, {_WON} AS won, count(*) AS games, total(total) AS points,"
        " max(total) AS best, min(time) AS first, max(time) AS last"
        f" FROM cards INDEXED BY sqlite_autoindex_cards_1 WHERE {_CHOSEN} GROUP BY rules, person, rivals",
        values,
    ).fetchall()
    by_person: dict[Person, list[sqlite3.Row]] = defaultdict(list)
    for group in groups:
        by_person[people.at(Seat("", group["person"]))].append(group)

    def standing(person: Person, rows: list[sqlite3.Row]) -> Standing:
        games, contests = sum(row["games"] for row in rows), [row for row in rows if row["contest"]]
        form = db.execute(
            f"SELECT {_WON} FROM cards INDEXED BY cards_by_time WHERE {_CHOSEN} AND rivals != ''"
            f" AND person IN (SELECT value FROM json_each(:ids)) ORDER BY time DESC LIMIT {FORM}",
            values | _span(contests) | {"ids": json.dumps(people.ids_of(person))},
        )
        return Standing(
            person=person,
            games=games,
            contests=sum(row["games"] for row in contests),
            wins=sum(row["games"] for row in rows if row["won"]),
            average=sum(row["points"] for row in rows) / games,
            best=max(row["best"] for row in rows),
            form=tuple(bool(won) for (won,) in form)[::-1],
        )

    everyone = sorted(
        (standing(person, rows) for person, rows in by_person.items()),
        key=lambda each: (-each.wins, -each.win_rate, -each.average, each.person.name),
    )
    merits = [(each.wins, each.win_rate) for each in everyone]
    ranked = [(merits.index(merit) + 1, each) for merit, each in zip(merits, everyone, strict=True)]

    span = _span([group for group in groups if group["won"]])
    step = (span["until"] - span["since"]) / RACE_STEPS
    wins: dict[Person, Counter[int]] = defaultdict(Counter)
    for person_id, index, count in db.execute(
        "SELECT person, CAST((time - :since) / :step AS INTEGER), count(*)"
        f" FROM cards INDEXED BY cards_by_time WHERE {_CHOSEN} AND {_WON} GROUP BY 1, 2",
        values | span | {"step": step},
    ):
        wins[people.at(Seat("", person_id))][index] += count
    steps = sorted({index for counts in wins.values() for index in counts})
    times = [datetime.fromtimestamp(span["since"] + (index + 1) * step - 1, UTC) for index in steps]
    racers = [each.person for each in everyone[:RACERS] if each.contests]
    return Standings(ranked, times, {p: list(accumulate(wins[p][index] for index in steps)) for p in racers})


def _span(groups: list[sqlite3.Row]) -> dict[str, float]:
    """The stretch of time in which these groups' games lie."""
    return {
        "since": min((group["first"] for group in groups), default=0),
        "until": max((group["last"] for group in groups), default=-1) + 1,
    }
