"""A file's games with their people, in the form in which they are compared with the history's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, Self

from ...game import People, name_key
from ...game.people import derived_id
from ...game.results import Result
from ...rules import Reason, Refused
from .games import Reading, SheetGame
from .names import Seats

_ORDINARY = 150  # a total on which a game can end under any rules


class Facts(NamedTuple):
    """What is compared of a game. What a sheet does not say is empty."""

    day: str
    rules: str
    note: str
    scores: tuple[tuple[str, int], ...]  # each person's id and total, sorted
    boxes: str = ""  # a digest of the cards

    def filled_from(self, other: Self) -> Self:
        return other._replace(**{field: own for field, own in self._asdict().items() if own})

    def contradicts(self, other: Self) -> bool:
        """Say whether it gives another day, rules, note or scores. Boxes do not count."""
        return self.filled_from(other)._replace(boxes=other.boxes) != other


class Known(NamedTuple):
    """A game that the history has or had."""

    here: Facts | None  # None once it is deleted
    at: str = ""
    from_elsewhere: bool = False  # A game that was played here is never changed by a sheet.
    said: Facts | None = None  # what its sheet said when it was last imported
    after: str = ""  # the key of the game that stood above it there
    is_exported: bool = False  # whether that sheet was our own export
    is_taken_back: bool = False  # The same game of a sheet then takes its place in the bin.


History = dict[str, Known]  # by the game's key, which is its match's id and its number, as in "3f… 1"


@dataclass
class Found:
    """A game of the file, and what is to become of it."""

    game: SheetGame
    result: Result
    facts: Facts
    key: str = ""
    after: str = ""  # the key of the game above it
    is_exported: bool = False
    words: str = ""  # its day, names and totals as they are written
    state: Literal["new", "changed", "kept", "known", "deleted"] = "new"  # "kept" is against a changed sheet
    was: Facts | None = None
    is_unsure: bool = False  # whether it may be another game than the one that it is taken for

    @property
    def match_id(self) -> str:
        return self.key.partition(" ")[0]

    @property
    def number(self) -> int:
        return int(self.key.partition(" ")[2])


def found_in(reading: Reading, seats: Seats, people: People) -> Iterator[Found]:
    """Yield each game that can have been played, and remark on the rows of the others."""
    now, games_at = reading.now, Counter[datetime]()
    undated = datetime.fromisoformat(f"{reading.answers.get(('day',), now.date())}T12:00")
    for game in reading.games:
        at = game.at or undated
        # The games of one day keep their order.
        in_order = at.replace(tzinfo=now.tzinfo) + timedelta(milliseconds=games_at[at])
        games_at[at] += 1
        try:
            yield _seated(game, seats, people, in_order, now)
        except Refused as why:
            reading.leave_out(game.rows, why)


def _seated(game: SheetGame, seats: Seats, people: People, at: datetime, now: datetime) -> Found:
    """Put people in place of the game's names, drop those who are no players, and check what is left."""
    players = [seats[name_key(score.name)] for score in game.scores]
    scores = tuple((seat, score.total) for seat, score in zip(players, game.scores, strict=True) if seat)
    cards = [card for seat, card in zip(players, game.cards, strict=False) if seat]
    if not scores:
        raise Refused(Reason.ROW_WITHOUT_TOTALS)
    totals, boxes = tuple(sorted((people.at(seat).id, total) for seat, total in scores)), ""
    if not cards:
        result = Result(at, game.rules, scores, game.note).checked(now)
    else:
        # A card vouches for its own total. That of a stopped game may be too low for a finished one.
        result = Result(at, game.rules, tuple((seat, _ORDINARY) for seat, _ in scores), game.note).checked(
            now
        )
        cleaned = zip(result.scores, cards, strict=True)
        result = result._replace(scores=tuple((seat, card.total) for (seat, _), card in cleaned))
        boxes = derived_id(str(sorted(sorted(card.points.items()) for card in cards)))
        game = game._replace(cards=cards)
    return Found(
        game, result, Facts(game.day, game.rules if game.names_rules else "", result.note, totals, boxes)
    )
