"""Who wins most: the ledger's finished games, added up for each person."""

import json
import sqlite3
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from typing import NamedTuple

import msgspec

from ..game import Level, People, Person
from ..game.computers import LEVEL_OF
from ..game.people import is_nobody
from ..store.cards import rivals_in
from ..store.database import ONE_OF, ScoreboardRows

FORM = 5  # games
RACE_STEPS = 40
RACERS = 8

_IN_PERIOD = (
    "cards INDEXED BY cards_by_time WHERE scoreboard = ? AND rules = ? AND status = 'finished'"
    " AND time >= ? AND time < ?"
)


class Filter(NamedTuple):
    rules: str | None = None
    since: float = 0.0  # timestamps
    until: float = 1e11


@dataclass(frozen=True, kw_only=True)
class Standing:
    person: Person
    games: int
    contests: int  # games against a person
    wins: int
    points: int  # of all their games
    best: int
    form: tuple[bool, ...]  # whether they won their last contests, oldest first
    computer: dict[Level, Counter[int]]  # their wins, ties and losses (1, 0, -1) against each level

    @property
    def average(self) -> float:
        return self.points / self.games

    @property
    def win_rate(self) -> float:
        return self.wins / self.contests if self.contests else 0.0


# What the standings can be sorted by. Those who are level on it share a rank.
ORDERS: dict[str, Callable[[Standing], tuple[float, ...]]] = {
    "wins": lambda each: (each.wins, each.win_rate),
    "points": lambda each: (each.points,),
    "average": lambda each: (each.average,),
    "best": lambda each: (each.best,),
}


class Standings(NamedTuple):
    ranked: list[tuple[int, Standing]]
    times: list[datetime]
    race: dict[Person, list[int]]  # the leaders' wins up to each of `times`
    hidden: int  # the period's games under other rules


def rule_sets_finished(stored: ScoreboardRows) -> list[str]:
    """Return the key of each rule set under which a game was finished."""
    return stored.distinct("cards", "rules", "status = 'finished'")


def standings(stored: ScoreboardRows, people: People, chosen: Filter, order: str = "wins") -> Standings:
    keys = json.dumps([chosen.rules] if chosen.rules else rule_sets_finished(stored))
    # The grouping follows the index's own order, so it needs no sorting. The column `first` says whether
    # they won, and is null for a game without another person.
    groups = stored.query(
        "SELECT person, rivals, first, count(*) AS games, sum(total) AS points, max(total) AS best,"
        " json_group_array(CAST(time AS INTEGER)) FILTER (WHERE first) AS won_at"
        f" FROM cards INDEXED BY cards_by_rivals WHERE scoreboard = ? AND rules {ONE_OF}"
        " AND status = 'finished' AND time >= ? AND time < ? GROUP BY rules, person, rivals",
        *(keys, chosen.since, chosen.until),
    ).fetchall()
    by_person: dict[Person, list[sqlite3.Row]] = defaultdict(list)
    for group in groups:
        if group["person"] not in LEVEL_OF and not is_nobody(people.with_id(group["person"]).id):
            by_person[people.with_id(group["person"])].append(group)

    def standing(person: Person, rows: list[sqlite3.Row]) -> Standing:
        computer = defaultdict[Level, Counter[int]](Counter)
        for row in rows:
            for rival, outcome in rivals_in(row["rivals"]):
                if rival in LEVEL_OF:
                    computer[LEVEL_OF[rival]][outcome] += row["games"]
        contests = [row for row in rows if row["first"] is not None]
        return Standing(
            person=person,
            games=sum(row["games"] for row in rows),
            contests=sum(row["games"] for row in contests),
            wins=sum(row["games"] for row in rows if row["first"]),
            points=sum(row["points"] for row in rows),
            best=max(row["best"] for row in rows),
            form=_form(stored, {row["person"] for row in contests}, chosen),
            computer=computer,
        )

    everyone = sorted(
        (standing(person, rows) for person, rows in by_person.items()),
        key=lambda each: (-each.wins, -each.win_rate, -each.average, each.person.name),
    )
    in_order = sorted(everyone, key=ORDERS[order], reverse=True)
    merits = list(map(ORDERS[order], in_order))
    ranked = [(merits.index(merit) + 1, each) for merit, each in zip(merits, in_order, strict=True)]

    wins = {
        each.person: sorted(chain(*(msgspec.json.decode(row["won_at"]) for row in by_person[each.person])))
        for each in everyone[:RACERS]
        if each.contests
    }
    return Standings(ranked, *_race(wins), _hidden(stored, chosen))


def winners(stored: ScoreboardRows, people: People, chosen: Filter) -> list[tuple[Person, int]]:
    """Count each person's wins. For a short period this is quicker than the whole standings."""
    wins = Counter[Person]()
    for key in [chosen.rules] if chosen.rules else rule_sets_finished(stored):
        query = f"SELECT person, count(*) FROM {_IN_PERIOD} AND first GROUP BY person"
        for person, count in stored.query(query, key, chosen.since, chosen.until):
            if not is_nobody(people.with_id(person).id):
                wins[people.with_id(person)] += count
    return wins.most_common()


def _form(stored: ScoreboardRows, ids: set[str], chosen: Filter) -> tuple[bool, ...]:
    """Say which of their last contests the person with these ids won, oldest first."""
    query = (
        "SELECT time, first FROM cards INDEXED BY cards_by_person WHERE scoreboard = ? AND person = ?"
        " AND status = 'finished' AND rules = ifnull(?, rules) AND time >= ? AND time < ?"
        f" AND first IS NOT NULL ORDER BY time DESC LIMIT {FORM}"
    )
    latest = sorted(tuple(row) for each in ids for row in stored.query(query, each, *chosen))
    return tuple(bool(won) for _, won in latest[-FORM:])


def _hidden(stored: ScoreboardRows, chosen: Filter) -> int:
    """Count the period's games that the choice of rules leaves out."""
    query = f"SELECT count(DISTINCT match_id || game) FROM {_IN_PERIOD}"
    others = [key for key in rule_sets_finished(stored) if chosen.rules and key != chosen.rules]
    return sum(stored.query(query, key, chosen.since, chosen.until).fetchone()[0] for key in others)


def _race(wins: dict[Person, list[int]]) -> tuple[list[datetime], dict[Person, list[int]]]:
    """Turn the times of each person's wins into running counts. Steps in which nobody won are left out."""
    ends = [time for times in wins.values() for time in times[:1] + times[-1:]]
    first, last = min(ends, default=0), max(ends, default=0)
    steps: dict[tuple[int, ...], int] = {}
    for step in range(1, RACE_STEPS + 1):
        time = first + (last - first) * step // RACE_STEPS
        steps.setdefault(tuple(bisect_right(times, time) for times in wins.values()), time)
    steps.pop((0,) * len(wins), None)
    race = {person: [counts[index] for counts in steps] for index, person in enumerate(wins)}
    return [datetime.fromtimestamp(time, UTC) for time in steps.values()], race
