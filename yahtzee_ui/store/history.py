"""What the ledger holds for one scoreboard: reading it, writing it, and merging copies into it."""

import json
import re
import sqlite3
import uuid
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from math import inf
from typing import Any, Literal, NamedTuple

from ..game import Match, People, Person, Seat, Sharing
from ..game.match import ranks
from ..game.people import derived_id
from ..game.trail import covers, holds
from ..stats import Score, Stats, Sums, is_yahtzee, stats_of, won_among_people
from .database import BOXES, Damaged, checked, put, select
from .format import Unreadable, decode, encode

PAGE = 20
CHARTED_GAMES = 500
_ONE_OF = "IN (SELECT value FROM json_each(?))"
_FINISHED = "scoreboard = ? AND rules = ? AND status = 'finished'"

Outcome = Literal["added", "updated", "diverged", "known"]


class Copy(NamedTuple):
    """A match as one scoreboard keeps it."""

    match: Match
    own_seat: int | None = None  # set in a guest's copy, and `WATCHING` in a keeper's


class Page(NamedTuple):
    copies: list[Copy]
    more: bool


class Notice(NamedTuple):
    """Damage that the scoreboard's owner has not yet been told about."""

    kind: Literal["recovered", "set_aside"]
    detail: str = ""


class _Relative(NamedTuple):
    id: str
    trail: str
    revision: int


@dataclass(frozen=True)
class StoredHistory:
    """Every method can raise `sqlite3.Error`. Those that write belong in a transaction."""

    db: sqlite3.Connection
    scoreboard: str

    # The scoreboard itself

    def table(self) -> tuple[Match | None, Sharing | None]:
        """The match in play, and how it is shared."""
        for row in select(self.db, "scoreboards", "id = ?", self.scoreboard):
            copy, shared = self.copy(row["match_id"]), json.loads(row["sharing"] or "null")
            sharing = shared and Sharing(
                row["code"], **shared | {"active": datetime.fromisoformat(shared["active"])}
            )
            return copy and copy.match, sharing
        return None, None

    def put_table(self, match_id: str | None, sharing: Sharing | None, moved_to: str | None = None) -> None:
        facts = sharing and {name: value for name, value in vars(sharing).items() if name != "code"}
        shared = facts and json.dumps(facts, default=datetime.isoformat)
        put(self.db, "scoreboards", (self.scoreboard, match_id, sharing and sharing.code, shared, moved_to))
        unplayed = "DELETE FROM matches WHERE scoreboard = ? AND listed = 0 AND id IS NOT ?"
        self.db.execute(unplayed, (self.scoreboard, match_id))

    def people(self) -> People:
        rows = select(self.db, "people", "scoreboard = ?", self.scoreboard)
        return People(derived_id(self.scoreboard), tuple(Person(*row[2:]) for row in rows))

    def put_people(self, people: People) -> None:
        self.db.execute("DELETE FROM people WHERE scoreboard = ?", (self.scoreboard,))
        put(self.db, "people", *((self.scoreboard, *person) for person in people.entries))

    def notices(self) -> list[Notice]:
        return [Notice(*row[2:]) for row in select(self.db, "notices", "scoreboard = ?", self.scoreboard)]

    def put_notices(self, notices: Sequence[Notice]) -> None:
        self.db.execute("DELETE FROM notices WHERE scoreboard = ?", (self.scoreboard,))
        put(self.db, "notices", *((self.scoreboard, *notice) for notice in notices))

    # Matches

    def ids(self) -> list[str]:
        """Every match with a locked box, oldest first."""
        query = "SELECT id FROM matches WHERE scoreboard = ? AND listed = 1 ORDER BY played"
        return [row[0] for row in self.db.execute(query, (self.scoreboard,))]

    def rule_sets(self) -> list[str]:
        """The key of each that has been played, latest first."""
        query = "SELECT rules FROM matches WHERE scoreboard = ? AND listed = 1 GROUP BY 1"
        return [row[0] for row in self.db.execute(f"{query} ORDER BY max(played) DESC", (self.scoreboard,))]

    def rows(self, ids: Sequence[str]) -> list[sqlite3.Row]:
        return select(
            self.db, "matches", f"scoreboard = ? AND id {_ONE_OF} ORDER BY +played", *self._mine(ids)
        )

    def copies(self, ids: Sequence[str]) -> list[Copy]:
        return list(map(_copy_in, self.rows(ids)))

    def copy(self, match_id: str) -> Copy | None:
        return next(iter(self.copies([match_id])), None)

    def page(self, number: int, person: Sequence[str] | None, rules: str | None, hide: str) -> Page:
        """Newest first, counting pages from 1. `person` is all the ids of one person."""
        found = self.db.execute(
            "SELECT id FROM matches m WHERE scoreboard = ? AND listed = 1 AND id != ?"
            " AND rules = ifnull(?, rules) AND (? OR EXISTS (SELECT 1 FROM cards INDEXED BY cards_by_origin"
            " WHERE scoreboard = m.scoreboard"
            f" AND origin = m.origin AND match_id = m.id AND person {_ONE_OF}))"
            " ORDER BY played DESC LIMIT ? OFFSET ?",
            (self.scoreboard, hide, rules, person is None, json.dumps(person), PAGE + 1, (number - 1) * PAGE),
        ).fetchall()
        return Page(self.copies([row[0] for row in found[:PAGE]])[::-1], more=len(found) > PAGE)

    def put(self, copy: Copy, body: str | None = None) -> None:
        """Write a match over whatever has its id. `body` is its saved form, if that is at hand."""
        match, listed = copy.match, int(copy.match.begun)
        facts = match.origin, match.revision, match.played.timestamp(), match.rules, listed, copy.own_seat
        put(self.db, "matches", (self.scoreboard, match.id, *facts, match.trail, body or encode(match)))
        self._derive(match.origin, copy)

    def is_known(self, match: Match) -> bool:
        """Whether the trail of a stored copy covers this one. It reads no match, so it is quick."""
        return any(covers(each, match) for each in self._relatives(match))

    def holder_of(self, match: Match) -> Copy | None:
        """A stored copy that holds all that `match` does."""
        return next((copy for copy in self._copies_like(match) if holds(copy.match, match)), None)

    def merge(self, copy: Copy, in_play: str = "") -> Outcome:
        """Take in a copy from elsewhere. It replaces only one that it grew out of, and never `in_play`."""
        match, relatives = copy.match, [each.match for each in self._copies_like(copy.match)]
        if any(holds(each, match) for each in relatives):
            return "known"
        older = next((each.id for each in relatives if each.id != in_play and holds(match, each)), None)
        match_id = older or (uuid.uuid4().hex if self.rows([match.id]) else match.id)
        self.put(copy._replace(match=replace(match, id=match_id)))
        return "updated" if older else "diverged" if relatives else "added"

    def delete(self, ids: Sequence[str]) -> None:
        where = f"FROM matches WHERE scoreboard = ? AND id {_ONE_OF}"
        origins = {row[0] for row in self.db.execute(f"SELECT origin {where}", self._mine(ids))}
        self.db.execute(f"DELETE {where}", self._mine(ids))
        for origin in origins:
            self._derive(origin)

    # Cards: a row for each player and game

    def cards(self, ids: Sequence[str]) -> list[dict[str, Any]]:
        query = (
            "SELECT c.* FROM matches m CROSS JOIN cards c INDEXED BY cards_by_origin"
            f" USING (scoreboard, origin) WHERE m.scoreboard = ? AND m.id {_ONE_OF} AND match_id = m.id"
            " ORDER BY +played, m.id, game, seat"
        )
        found = self.db.execute(query, self._mine(ids))
        names = [column[0] for column in found.description]  # a `Row` would search them for every value
        return [dict(zip(names, row, strict=True)) for row in checked(found.fetchall())]

    def games_by_person(self) -> dict[str, int]:
        """Finished games, for everyone who has any card."""
        query = "SELECT person, sum(status = 'finished') FROM cards WHERE scoreboard = ? GROUP BY person"
        return dict(map(tuple, self.db.execute(query, (self.scoreboard,))))

    def have_met(self, person: Sequence[str], other: Sequence[str]) -> bool:
        matches = f"SELECT match_id FROM cards WHERE scoreboard = ? AND person {_ONE_OF}"
        query = f"{matches} INTERSECT {matches}"
        return bool(self.db.execute(query, (*self._mine(person), *self._mine(other))).fetchone())

    def tally(self, people: People, seated: Sequence[Person]) -> tuple[int, ...]:
        wins = Counter[Person]()
        ids = [each for person in seated for each in people.ids_of(person)]
        query = (
            "SELECT person, rivals, count(*) FROM cards INDEXED BY cards_that_won"
            f" WHERE won AND scoreboard = ? AND person {_ONE_OF} GROUP BY person, rivals"
        )
        for winner, rivals, count in self.db.execute(query, self._mine(ids)):
            if {people.get(winner), *(people.get(rival) for rival, _ in rivals_in(rivals))} == set(seated):
                wins[people.at(Seat("", winner))] += count
        return tuple(wins[person] for person in seated)

    def latest(self, person: Sequence[str] | None) -> sqlite3.Row | None:
        """The last finished card of a person, or with None of anyone, the scoreboard's own first."""
        rows = self.db.execute(
            "SELECT c.* FROM matches m CROSS JOIN cards c INDEXED BY cards_by_origin"
            " USING (scoreboard, origin) WHERE m.scoreboard = ? AND listed = 1"
            f" AND status = 'finished' AND (person {_ONE_OF} OR ?)"
            " ORDER BY played DESC, own DESC, seat LIMIT 1",
            (*self._mine(person or ()), person is None),
        ).fetchall()
        return next(iter(checked(rows)), None)

    def best(self, rules: str, besides: str = "", before: float = inf) -> Score | None:
        """The best record outside the match `besides`, or as it stood `before` some time."""
        where = "own AND match_id != ? AND time < ? ORDER BY total DESC, time LIMIT 1"
        return next(iter(self._scores("cards_by_total", rules, where, besides, before)), None)

    def stats(self, people: People, person: Person, rules: str) -> Stats | None:
        ids = json.dumps(people.ids_of(person))
        # Games against the same people with the same outcome lie together, so SQL adds them up in one pass.
        groups = self.db.execute(
            f"SELECT rivals, count(*), total(total), total(upper_bonus > 0), total(yahtzees),"
            f" {', '.join(f'total({box})' for box in BOXES)} FROM cards"
            f" WHERE {_FINISHED} AND person {_ONE_OF} GROUP BY person, rivals",
            (self.scoreboard, rules, ids),
        )
        sums = [
            Sums(
                rivals_in(rivals),
                games,
                total,
                upper_bonuses,
                yahtzees,
                dict(zip(BOXES, boxes, strict=True)),
            )
            for rivals, games, total, upper_bonuses, yahtzees, *boxes in groups
        ]
        top_ten = self._scores(
            "cards_by_total", rules, f"person {_ONE_OF} ORDER BY total DESC, time LIMIT 10", ids
        )
        latest = self._scores(
            "cards_by_time", rules, f"person {_ONE_OF} ORDER BY time DESC LIMIT {CHARTED_GAMES}", ids
        )
        return stats_of(people, sums, top_ten, latest[::-1])

    def _scores(self, index: str, rules: str, where: str, *values: object) -> list[Score]:
        rows = select(
            self.db, f"cards INDEXED BY {index}", f"{_FINISHED} AND {where}", self.scoreboard, rules, *values
        )
        return [
            Score(r["match_id"], r["game"], r["seat"], r["total"], datetime.fromisoformat(r["at"]))
            for r in rows
        ]

    def _copies_like(self, match: Match) -> list[Copy]:
        ids = [each.id for each in self._relatives(match)]
        return self.copies(ids) if ids else []

    def _relatives(self, match: Match) -> list[_Relative]:
        query = "SELECT id, trail, revision FROM matches WHERE scoreboard = ? AND origin = ?"
        return [_Relative(*row) for row in self.db.execute(query, (self.scoreboard, match.origin))]

    def _derive(self, origin: str, written: Copy | None = None) -> None:
        """Write the cards of all copies of a match again. A game that several of them hold counts once."""
        mine = self.scoreboard, origin
        others = select(
            self.db,
            "matches",
            "scoreboard = ? AND origin = ? AND id != ?",
            *mine,
            written.match.id if written else "",
        )
        copies = [*map(_copy_in, others), *([written] if written else [])]
        self.db.execute(
            "DELETE FROM cards INDEXED BY cards_by_origin WHERE scoreboard = ? AND origin = ?", mine
        )
        counted: set[datetime] = set()
        for copy in sorted(copies, key=lambda copy: (-len(copy.match.trail), -copy.match.revision)):
            put(self.db, "cards", *((self.scoreboard, *card.values()) for card in cards_of(copy, counted)))
            counted |= {game.end.at for game in copy.match.games if game.end}

    def _mine(self, values: Sequence[str]) -> tuple[str, str]:
        return self.scoreboard, json.dumps(values)


def cards_of(copy: Copy, counted: Container[datetime] = ()) -> Iterator[dict[str, Any]]:
    """The columns of `cards`, in order. `counted` has the ends of games that another copy stands for."""
    match = copy.match
    # The win of a match is marked on the winner's last finished card.
    last = {seat: number for number, game in enumerate(match.games) for seat in game.results}
    won = {(last[seat], seat) for seat, rank in ranks(match.results).items() if rank == 1 and match.over}
    for number, game in enumerate(match.games if match.begun else ()):
        at, results = game.end.at if game.end else match.played, game.results
        for index, seat in enumerate(match.seats):
            if not game.turns_of(index):
                continue
            status = "finished" if index in results else "stopped" if game.end else "unfinished"
            totals, points = game.totals(index), {turn.box: turn.points for turn in game.turns_of(index)}
            rivals = sorted(
                (match.seats[other].person, (totals.total > total) - (totals.total < total))
                for other, total in results.items()
                if other != index
            )
            first = won_among_people(rivals) if status == "finished" and not seat.computer else None
            yield {
                "rules": match.rules,
                "status": "repeat" if game.end and at in counted else status,
                "person": seat.person,
                "rivals": " ".join(f"{person}:{outcome}" for person, outcome in rivals),
                "match_id": match.id,
                "game": number,
                "seat": index,
                "origin": match.origin,
                "time": at.timestamp(),
                "at": at.isoformat(),
                "name": seat.name,
                "way": match.way_of(game.turns_of(index)),
                "coached": int(game.coached),
                "own": int(copy.own_seat in (None, index) and not seat.computer),
                "won": int((number, index) in won and at not in counted),
                "first": None if first is None else int(first),
                "yahtzees": sum(is_yahtzee(turn, match.rule_set) for turn in game.turns_of(index)),
                **dict(zip(("upper", "upper_bonus", "lower", "extra_bonus", "total"), totals, strict=True)),
                **{box: points.get(box) for box in BOXES},
            }


def rivals_in(text: object) -> list[tuple[str, int]]:
    """The column `rivals`: each one's id, and 1, 0 or -1 for a win, a tie or a loss against them."""
    return [(person, int(outcome)) for person, outcome in re.findall(r"(\w+):(-1|0|1)", str(text))]


def _copy_in(row: sqlite3.Row) -> Copy:
    try:
        return Copy(decode(row["body"]), row["own_seat"])
    except Unreadable as error:
        raise Damaged(f"match {row['id']}: {error}") from None
