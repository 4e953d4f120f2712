"""The ledger's `cards`: a row for each player and game that a scoreboard lists, derived from the matches."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ..game import Match
from ..game.line_up import without_waiting
from ..game.outcomes import is_yahtzee, rivals_of, won, won_among_people
from .database import ONE_OF, ScoreboardRows

_PARTS = ("upper", "upper_bonus", "lower", "extra_bonus")  # These make up a total. A result has none.


def put(stored: ScoreboardRows, match: Match, own_seat: int | None) -> None:
    stored.put("cards", *(list(card.values()) for card in _cards_of(match, own_seat)))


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
    return [dict(zip(names, row, strict=True)) | {"boxes": json.loads(row[-1])} for row in found]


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
                "boxes": msgspec.json.encode({turn.box: turn.points for turn in turns}).decode(),
            }
