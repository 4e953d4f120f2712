"""The ledger's `cards`: a row for each player and game that a scoreboard lists, derived from the matches."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ..game import Match
from ..game.line_up import without_waiting
from ..game.outcomes import is_yahtzee, rivals_of, won, won_among_people
from ..rules import rule_set
from .database import ONE_OF, ScoreboardRows

_PARTS = ("upper", "upper_bonus", "lower", "extra_bonus")  # These make up a total. A result has none.


def put(stored: ScoreboardRows, match: Match, own_seat: int | None) -> None:
    """Bring a match's cards up to date. Only those that differ are written, which after a tap is one."""
    query = "SELECT rowid, * FROM cards INDEXED BY cards_by_match WHERE scoreboard = ? AND match_id = ?"
    old = {row[2:]: row[0] for row in stored.query(query, match.id)}
    new = [tuple(card.values()) for card in _cards_of(match, own_seat)]
    stored.db.executemany("DELETE FROM cards WHERE rowid = ?", [(old[card],) for card in old.keys() - new])
    stored.put("cards", *(card for card in new if card not in old))


def delete(stored: ScoreboardRows, ids: Sequence[str]) -> None:
    stored.delete("cards INDEXED BY cards_by_match", f"match_id {ONE_OF}", json.dumps(ids))


def of_matches(stored: ScoreboardRows, ids: Sequence[str]) -> list[dict[str, Any]]:
    """Return each card's columns by name, oldest first, with `boxes` as the points by box key."""
    found = stored.query(
        "SELECT c.* FROM entries e CROSS JOIN cards c INDEXED BY cards_by_match USING (scoreboard)"
        f" WHERE e.scoreboard = ? AND e.id {ONE_OF} AND match_id = e.id ORDER BY +played, e.id, game, seat",
        json.dumps(ids),
    )
    names = [column[0] for column in found.description]  # A `Row` would search them for every value.
    listed = [dict(zip(names, row, strict=True)) for row in found]
    return [card | {"boxes": _points_in(card["boxes"], card["rules"])} for card in listed]


def box_order(rules: str) -> list[str]:
    """Return the keys of the boxes whose points the column `boxes` lists, with `null` for an open one."""
    return sorted(rule_set(rules).boxes)


def _points_in(boxes: str, rules: str) -> dict[str, int]:
    listed = zip(box_order(rules), msgspec.json.decode(f"[{boxes}]"), strict=False)
    return {box: points for box, points in listed if points is not None}


def rivals_in(text: object) -> list[tuple[str, int]]:
    """Read the column `rivals`: each one's id, and 1, 0 or -1 for a win, a tie or a loss against them."""
    return [(person, int(outcome)) for person, outcome in re.findall(r"(\w+):(-1|0|1)", str(text))]


def _cards_of(match: Match, own_seat: int | None) -> Iterator[dict[str, Any]]:
    played = without_waiting(match) if any(seat.first_game for seat in match.seats) else match
    line_up = " ".join(sorted(seat.person for seat in played.seats))
    for number, game in enumerate(match.games if match.begun else ()):
        at, results = game.end.at if game.end else match.played, game.results
        for index, seat in enumerate(match.seats):
            if not ((turns := game.turns_of(index)) or game.is_result):
                continue
            status = "finished" if index in results else "stopped" if game.end else "unfinished"
            totals, rivals = game.totals(index), rivals_of(match, game, index)
            first = won_among_people(rivals) if status == "finished" and not seat.computer else None
            wins = won(rivals) if len(played.people_seats) == 1 else first
            columns = game.column_totals(index) if match.rule_set.columns > 1 else [totals]
            points = {turn.box: turn.points for turn in turns}
            boxes = [*map(points.get, box_order(match.rules))] if turns else []
            yield {
                "rules": match.rules,
                "status": status,
                "person": seat.person,
                "rivals": " ".join(f"{person}:{outcome}" for person, outcome in rivals),
                "match_id": match.id,
                "game": number,
                "seat": index,
                "time": at.timestamp(),
                "at": at.isoformat(),
                "name": seat.name,
                "way": "" if game.is_result else match.way_of(turns),
                "coached": game.coached,
                "own": own_seat in (None, index) and not seat.computer,
                "won_among": line_up if status == "finished" and wins else None,
                "first": first,
                "yahtzees": sum(is_yahtzee(turn, match.rule_set) for turn in turns),
                "note": match.note,
                "imported": match.imported and match.imported.isoformat(),
                **dict(zip(_PARTS, [None] * len(_PARTS) if game.is_result else totals, strict=False)),
                "total": totals.total,
                "bonus_share": None if game.is_result else sum(c.bonus > 0 for c in columns) / len(columns),
                "boxes": msgspec.json.encode(boxes)[1:-1].decode(),
            }
