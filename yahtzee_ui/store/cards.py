"""The ledger's `cards`: a row for each player and game, derived from the matches."""

import json
import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

from ..game import Game
from ..game.line_up import without_waiting
from ..game.outcomes import is_yahtzee, rivals_of, won, won_among_people
from .database import BOXES, ONE_OF, ScoreboardRows, checked
from .format import Copy

_PARTS = ("upper", "upper_bonus", "lower", "extra_bonus")  # of a total; a result has none


def derive(stored: ScoreboardRows, origin: str, copies: Sequence[Copy]) -> None:
    """Write the cards of all copies of a match again. A game that several of them hold counts once."""
    stored.delete("cards INDEXED BY cards_by_origin", "origin = ?", origin)
    counted: set[object] = set()
    for copy in sorted(copies, key=lambda copy: (-len(copy.match.trail), -copy.match.revision)):
        stored.put("cards", *(list(card.values()) for card in cards_of(copy, counted)))
        counted |= {key for number, game in enumerate(copy.match.games) for key in _identities(number, game)}


def of_matches(stored: ScoreboardRows, ids: Sequence[str]) -> list[dict[str, Any]]:
    found = stored.query(
        "SELECT c.* FROM matches m CROSS JOIN cards c INDEXED BY cards_by_origin"
        f" USING (scoreboard, origin) WHERE m.scoreboard = ? AND m.id {ONE_OF} AND match_id = m.id"
        " ORDER BY +played, m.id, game, seat",
        json.dumps(ids),
    )
    names = [column[0] for column in found.description]  # a `Row` would search them for every value
    return [dict(zip(names, row, strict=True)) for row in checked(found.fetchall())]


def cards_of(copy: Copy, counted: Container[object] = ()) -> Iterator[dict[str, Any]]:
    """The columns of `cards`, in order. `counted` identifies the games that another copy stands for."""
    match, played = copy.match, without_waiting(copy.match)
    line_up = " ".join(sorted(seat.person for seat in played.seats))
    for number, game in enumerate(match.games if match.begun else ()):
        at, results = game.end.at if game.end else match.played, game.results
        repeat = any(key in counted for key in _identities(number, game))
        for index, seat in enumerate(match.seats):
            if not (game.turns_of(index) or game.is_result):
                continue
            status = "finished" if index in results else "stopped" if game.end else "unfinished"
            totals, points = game.totals(index), {turn.box: turn.points for turn in game.turns_of(index)}
            rivals = rivals_of(match, game, index)
            first = won_among_people(rivals) if status == "finished" and not seat.computer else None
            wins = won(rivals) if len(played.people_seats) == 1 else first
            yield {
                "rules": match.rules,
                "status": "repeat" if repeat else status,
                "person": seat.person,
                "rivals": " ".join(f"{person}:{outcome}" for person, outcome in rivals),
                "match_id": match.id,
                "game": number,
                "seat": index,
                "origin": match.origin,
                "time": at.timestamp(),
                "at": at.isoformat(),
                "name": seat.name,
                "way": "" if game.is_result else match.way_of(game.turns_of(index)),
                "coached": int(game.coached),
                "own": int(copy.own_seat in (None, index) and not seat.computer),
                "won_among": line_up if status == "finished" and not repeat and wins else None,
                "first": None if first is None else int(first),
                "yahtzees": sum(is_yahtzee(turn, match.rule_set) for turn in game.turns_of(index)),
                "note": match.note,
                "imported": match.imported and match.imported.isoformat(),
                **dict(zip(_PARTS, [None] * len(_PARTS) if game.is_result else totals, strict=False)),
                "total": totals.total,
                **{box: points.get(box) for box in BOXES},
            }


def rivals_in(text: object) -> list[tuple[str, int]]:
    """The column `rivals`: each one's id, and 1, 0 or -1 for a win, a tie or a loss against them."""
    return [(person, int(outcome)) for person, outcome in re.findall(r"(\w+):(-1|0|1)", str(text))]


def _identities(number: int, game: Game) -> list[object]:
    """Two copies hold the same game if it ended at the same moment, or with the same scores."""
    return [(number, game.end.at), (number, *(turn.score for turn in game.turns))] if game.end else []
