"""Records and figures, read from the ledger's `cards`."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from math import inf

import msgspec

from ..game import Match, People, Person, Seat
from ..game.computers import LEVEL_OF
from ..game.outcomes import won_among_people
from ..game.people import NOBODY, is_nobody
from ..store.cards import box_order, rivals_in
from ..store.database import ONE_OF, ScoreboardRows
from ..store.entries import PLAYED
from .scores import Rival, Score, Stats
from .standings import Filter, rule_sets_finished

CHARTED_GAMES = 500
LOWEST = 5
_FINISHED = "rules = ? AND status = 'finished'"
_THEIRS = f"person {ONE_OF} AND time >= ? AND time < ?"
_BY_MATCH = (  # The finished cards, which these indexes give in the order of their matches without sorting.
    "entries m INDEXED BY entries_by_time CROSS JOIN cards c INDEXED BY cards_by_match USING (scoreboard)"
    f" WHERE m.scoreboard = ? AND match_id = id AND {PLAYED} AND status = 'finished'"
)


def games_by_person(stored: ScoreboardRows) -> Counter[str]:
    """Count the finished games by the id that they were played under. Each id with any card is a key."""
    query = "SELECT person, sum(status = 'finished') FROM cards WHERE scoreboard = ? GROUP BY person"
    return Counter(dict(stored.query(query)))


def players(stored: ScoreboardRows, people: People) -> list[Person]:
    """Return everyone who has finished a game, the computer included."""
    ids = stored.distinct("cards", "person", "status = 'finished'")
    return list(dict.fromkeys(filter(None, map(people.get, ids))))


def rule_sets_of(stored: ScoreboardRows, people: People, person: Person) -> list[str]:
    query = (
        "SELECT 1 FROM cards INDEXED BY cards_by_rivals"
        f" WHERE scoreboard = ? AND {_FINISHED} AND person {ONE_OF} LIMIT 1"
    )
    return [
        key for key in rule_sets_finished(stored) if stored.query(query, key, _ids(people, person)).fetchone()
    ]


def last_rivals(stored: ScoreboardRows, people: People, person: Person | None) -> list[Person]:
    """Return who finished the latest game of several people. With `person`, it is their latest."""
    cards = stored.query(f"SELECT person, rivals FROM {_BY_MATCH} AND rivals != '' ORDER BY played DESC")
    for first, rivals in cards:
        met = list(filter(None, map(people.get, [first, *dict(rivals_in(rivals))])))
        if len(met) > 1 and person in (None, *met):
            return met
    return []


def has_played(stored: ScoreboardRows, people: People, person: Person) -> bool:
    """Say whether the person has any card, finished or not."""
    query = f"SELECT 1 FROM cards WHERE scoreboard = ? AND person {ONE_OF} LIMIT 1"
    return bool(stored.query(query, _ids(people, person)).fetchone())


def has_twin(stored: ScoreboardRows, people: People, match: Match) -> bool:
    """Say whether a finished game of the same day has the people and totals of this match's last game."""
    scores = {(people.at(match.seats[seat]).id, total) for seat, total in match.game.results.items()}
    games, time = defaultdict[object, set[tuple[str, int]]](set), match.played.timestamp()
    where = f"{_FINISHED} AND time BETWEEN ? AND ? AND at LIKE ?"
    day = match.rules, time - 2 * 86400, time + 2 * 86400, f"{match.played.date()}%"
    for card in stored.select("cards INDEXED BY cards_by_time", where, *day):
        games[card["match_id"], card["game"]].add((people.with_id(card["person"]).id, card["total"]))
    return scores in games.values()


def tally(stored: ScoreboardRows, people: People, seats: Sequence[Seat]) -> tuple[int, ...]:
    """Count each seat's wins in the games that exactly these people finished, or sat down to.

    So a game still counts for the whole table when one of them retired from it, or came late. As in the
    standings, the computer counts only against someone who has no other rival.
    """

    def contenders(ids: Iterable[str]) -> set[str]:
        everyone = {people.with_id(each).id for each in ids}
        persons = everyone - LEVEL_OF.keys()
        return persons if len(persons) > 1 else everyone

    wins, seated = Counter[str](), [people.at(seat) for seat in seats]
    table = contenders(person.id for person in seated)
    query = (
        "SELECT person, rivals, won_among, count(*) FROM cards INDEXED BY cards_that_won"
        f" WHERE won_among IS NOT NULL AND scoreboard = ? AND person {ONE_OF} GROUP BY 1, 2, 3"
    )
    for winner, rivals, line_up, count in stored.query(query, _ids(people, *seated)):
        groups = (winner, *dict(rivals_in(rivals))), line_up.split()
        if table in map(contenders, groups):
            wins[people.with_id(winner).id] += count
    return tuple(wins[person.id] for person in seated)


def latest(stored: ScoreboardRows, person: Sequence[str] | None = None) -> sqlite3.Row | None:
    """Return a finished card of the latest match, or of the latest that the person with these ids played."""
    card: sqlite3.Row | None = stored.query(
        f"SELECT c.* FROM {_BY_MATCH} AND (person {ONE_OF} OR ?)"
        f" ORDER BY played DESC, person LIKE '{NOBODY}%', own DESC, seat LIMIT 1",
        json.dumps(person or ()),
        person is None,
    ).fetchone()
    return card


def best(stored: ScoreboardRows, rules: str, besides: str = "", before: float = inf) -> Score | None:
    """Return the best record outside the match `besides`, or as it stood `before` some time."""
    where = "own AND match_id != ? AND time < ? ORDER BY total DESC, time LIMIT 1"
    return next(iter(_scores(stored, "cards_by_total", rules, where, besides, before)), None)


def top_ten_places(stored: ScoreboardRows, people: People, match: Match) -> dict[int, int]:
    """Return by seat where the last game ranks in that person's top ten, unless it is their worst game."""
    places = {}
    for seat in match.people_seats:
        person = people.at(match.seats[seat])
        if is_nobody(person.id):
            continue
        # The last of these is either their eleventh or their worst.
        scores = _highest(stored, Filter(match.rules), _ids(people, person), 11)
        for place, score in enumerate(scores[:-1], 1):
            if (score.match, score.game, score.seat) == (match.id, match.game_index, seat):
                places[seat] = place
    return places


def stats(
    stored: ScoreboardRows, people: People, person: Person, chosen: Filter, hidden: Iterable[str] = ()
) -> Stats | None:
    """Return one person's figures under the rule set that `chosen` names, or None if they have no game.

    Of the `hidden` matches only the totals count.
    """
    rules, values = chosen.rules or "", (_ids(people, person), chosen.since, chosen.until)
    theirs = f"SELECT rowid FROM cards INDEXED BY cards_by_match WHERE scoreboard = ? AND match_id {ONE_OF}"
    rows = ",".join(str(row[0]) for row in stored.query(theirs, json.dumps(list(hidden))))
    shown = f"FILTER (WHERE rowid NOT IN ({rows}))"
    # Games against the same people with the same outcome lie together, so SQL adds them up in one pass.
    groups = stored.query(
        "SELECT rivals, count(*) AS games, total(total) AS points,"
        f" count(bonus_share) {shown} AS with_boxes, total(bonus_share) {shown} AS bonuses,"
        f" total(yahtzees) {shown} AS yahtzees, group_concat(nullif(boxes, '')) {shown} AS boxes"
        " FROM cards INDEXED BY cards_by_rivals"
        f" WHERE scoreboard = ? AND {_FINISHED} AND {_THEIRS} GROUP BY person, rivals",
        rules,
        *values,
    ).fetchall()
    if not groups:
        return None
    counted = ("games", "with_boxes", "points", "bonuses", "yahtzees")
    sums = {name: sum(group[name] for group in groups) for name in counted}
    boxes = box_order(rules)
    # This is one flat list of every card's points, each card in the order of `boxes`.
    points = msgspec.json.decode(f"[{','.join(group['boxes'] for group in groups if group['boxes'])}]")
    with_boxes, duels = max(sums["with_boxes"], 1), defaultdict[Person, Counter[int]](Counter)
    results = Counter[bool | None]()
    for group in groups:
        results[won_among_people(rivals_in(group["rivals"]))] += group["games"]
        for rival, outcome in rivals_in(group["rivals"]):
            if not is_nobody(people.with_id(rival).id):
                duels[people.with_id(rival)][outcome] += group["games"]
    rivals = sorted(duels.items(), key=lambda duel: -duel[1].total())
    last = _scores(
        stored, "cards_by_time", rules, f"{_THEIRS} ORDER BY time DESC LIMIT {CHARTED_GAMES}", *values
    )
    count = min(sums["games"] - 1, LOWEST)
    lowest = _scores(
        stored, "cards_by_total", rules, f"{_THEIRS} ORDER BY total, time DESC LIMIT {count}", *values
    )
    return Stats(
        games=sums["games"],
        contests=results[True] + results[False],
        wins=results[True],
        average=sums["points"] / sums["games"],
        with_boxes=sums["with_boxes"],
        upper_bonus_rate=sums["bonuses"] / with_boxes,
        yahtzees=round(sums["yahtzees"]),
        box_averages={box: sum(points[at :: len(boxes)]) / with_boxes for at, box in enumerate(boxes)},
        rivals=[Rival(rival, games[1], games[0], games[-1]) for rival, games in rivals],
        top_ten=_highest(stored, chosen, values[0], 10),
        lowest=lowest,
        latest=last[::-1],
    )


def _highest(stored: ScoreboardRows, chosen: Filter, ids: str, count: int) -> list[Score]:
    where = f"{_THEIRS} ORDER BY total DESC, time LIMIT {count}"
    return _scores(stored, "cards_by_total", chosen.rules or "", where, ids, chosen.since, chosen.until)


def _scores(stored: ScoreboardRows, index: str, rules: str, where: str, *values: object) -> list[Score]:
    """Return the finished games under these rules that `where` picks, read by the named index."""
    query = f"SELECT match_id, game, seat, total, at FROM cards INDEXED BY {index} WHERE scoreboard = ?"
    rows = stored.query(f"{query} AND {_FINISHED} AND {where}", rules, *values)
    return [Score._make((*score, datetime.fromisoformat(at))) for *score, at in rows]


def _ids(people: People, *persons: Person) -> str:
    return json.dumps([each for person in persons for each in people.ids_of(person)])
