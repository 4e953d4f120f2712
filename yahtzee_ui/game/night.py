"""A game night: who came, the draw of each round, and the ranking. The scores are in the tables' matches."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, permutations
from random import Random
from typing import NamedTuple

from ..rules import RuleSet
from .match import Match, Seat
from .people import People, Person, is_nobody

FEWEST_PEOPLE, MOST_PEOPLE = 4, 64
MOST_ROUNDS = 20
FULL_TABLE = 4
TRIES = 40  # The draw is the best of this many at most.


@dataclass(frozen=True)
class DrawnTable:
    match: str  # an id
    people: tuple[str, ...]  # their ids as drawn, or as seated when totals were typed


@dataclass(frozen=True)
class Round:
    rules: str
    tables: tuple[DrawnTable, ...]


@dataclass(frozen=True)
class Night:
    id: str
    name: str
    at: float  # when it was set up, as a timestamp
    rules: str  # Each new round starts with these.
    length: int  # in rounds
    names: dict[str, str]  # of everyone who came, by their id
    left: tuple[str, ...] = ()  # the ids of those who are in no further draw
    rounds: tuple[Round, ...] = ()  # those drawn so far
    revision: int = 0

    @property
    def match_ids(self) -> list[str]:
        return [table.match for each in self.rounds for table in each.tables]

    def person(self, people: People, person_id: str) -> Person:
        """Return whom an id stands for today, after renames and merges."""
        return people.at(Seat(self.names.get(person_id, ""), person_id))

    def present(self, people: People) -> list[Person]:
        return list(dict.fromkeys(self.person(people, each) for each in self.names if each not in self.left))

    def table_of(self, match_id: str) -> tuple[int, int]:
        """Return the round and the table at which this match is played."""
        ids = [[table.match for table in each.tables] for each in self.rounds]
        return next((number, each.index(match_id)) for number, each in enumerate(ids) if match_id in each)

    def with_round(self, number: int, new: Round) -> "Night":
        return replace(self, rounds=(*self.rounds[:number], new, *self.rounds[number + 1 :]))

    def with_match(self, old: str, new: str) -> "Night":
        """Return the night with another match at the table that had the `old` one."""
        return self._with_table(old, lambda table: replace(table, match=new))

    def with_people_of(self, match: Match) -> "Night":
        """Note who sits at this table now, latecomers too, since a result keeps only those with a total."""
        seated = (match.seats[at] for at in leavers_last(match))
        ids = tuple(seat.person for seat in seated if not is_nobody(seat.person))
        return self._with_table(match.id, lambda table: replace(table, people=ids or table.people))

    def _with_table(self, match_id: str, changed: Callable[[DrawnTable], DrawnTable]) -> "Night":
        def tables(each: Round) -> tuple[DrawnTable, ...]:
            return tuple(changed(one) if one.match == match_id else one for one in each.tables)

        return replace(self, rounds=tuple(replace(each, tables=tables(each)) for each in self.rounds))


Played = Sequence[Sequence[Match | None]]  # The match at each table of each round, unless it is gone.


class Place(NamedTuple):
    place: int
    person: Person
    points: int
    rounds: tuple[int | None, ...]  # their points in each, or None if they missed it
    is_playing: bool  # Some of the points are from a game under way.
    climbed: int  # places since the round before


def table_sizes(count: int) -> list[int]:
    """Seat people in fours, with as few tables of three as needed. Five share one table."""
    tables = 1 if count <= FULL_TABLE + 1 else -(-count // FULL_TABLE)
    return [count // tables + (index < count % tables) for index in range(tables)]


def draw(people: Sequence[str], earlier: Iterable[Sequence[str]], random: Random) -> list[list[str]]:
    """Seat people with those whom they have met least at the `earlier` tables."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    cost = {one: {other: met[one, other] ** 2 for other in people} for one in people}

    def repeats(person: str, table: list[str]) -> int:
        return sum(map(cost[person].__getitem__, table))

    def improve(tables: list[list[str]]) -> bool:
        """Swap any two people for whom that means fewer repeats, and say whether there were any."""
        swapped = False
        for here, there in permutations(tables, 2):
            for seat in (seat for seat, person in enumerate(here) if repeats(person, here)):
                for other_seat, b in enumerate(there):
                    a = here[seat]
                    after = repeats(a, there) + repeats(b, here) - 2 * cost[a][b]
                    if after < repeats(a, here) + repeats(b, there):
                        here[seat], there[other_seat], swapped = b, a, True
        return swapped

    tries = []
    for _ in range(min(TRIES, 1 + 10_000 // len(people) ** 2)):  # A crowd leaves more room, and takes longer.
        order = random.sample(people, len(people))
        tables = [order[start:end] for start, end in pairwise([0, *accumulate(table_sizes(len(order)))])]
        while improve(tables):
            pass
        tries.append((sum(repeats(person, table) for table in tables for person in table), tables))
        if not tries[-1][0]:
            break
    return min(tries, key=lambda each: each[0])[1]


def leavers_last(match: Match) -> list[int]:
    """Return a table's seats in the order in which their totals are typed."""
    return sorted(match.people_seats, key=lambda at: match.seats[at].retired)


def points_at(match: Match) -> dict[int, int]:
    """Return by seat the points that count. As everywhere, a card that was given up counts for nothing."""
    game = match.game
    seats = (seat for seat in match.people_seats if seat in match.playing or game.is_full(seat))
    counted = game.results if game.end else {seat: game.totals(seat).total for seat in seats}
    return {seat: points for seat, points in counted.items() if seat in match.people_seats}


def ranking(night: Night, played: Played, people: People) -> list[Place]:
    """Rank everyone by their points over all rounds. Equal points share a place."""
    rounds, playing = [Counter[Person]() for _ in played], set()
    for scores, matches in zip(rounds, played, strict=True):
        for match in filter(None, matches):
            for seat, points in points_at(match).items():
                scores[person := people.at(match.seats[seat])] += points
                if match.begun and not match.over:
                    playing.add(person)
    everyone = {*night.present(people), *(person for scores in rounds for person in scores)}

    def places(counted: Sequence[Counter[Person]]) -> dict[Person, int]:
        totals = {person: sum(scores[person] for scores in counted) for person in everyone}
        order = sorted(totals.values(), reverse=True)
        return {person: order.index(total) + 1 for person, total in totals.items()}

    now, before = places(rounds), places(rounds[:-1] or rounds)
    return [
        Place(
            now[person],
            person,
            sum(scores[person] for scores in rounds),
            tuple(scores.get(person) for scores in rounds),
            person in playing,
            before[person] - now[person],
        )
        for person in sorted(everyone, key=lambda person: (now[person], person.name.casefold(), person.id))
    ]


def is_unlikely(total: int, rules: RuleSet) -> bool:
    """Say whether a total is so far from the usual ones that it may have a digit too many or too few."""
    best_boxes = sum(box.holds[-1] * rules.weights[box.column] for box in rules.boxes.values())
    return not best_boxes / 7 < total < best_boxes * 1.5


def unfinished(played: Played) -> list[tuple[int, int]]:
    """Return the round and the table of each match that is not over."""
    return [
        (n, at) for n, each in enumerate(played) for at, match in enumerate(each) if match and not match.over
    ]


def is_over(night: Night, played: Played) -> bool:
    return len(played) >= night.length and not unfinished(played)
