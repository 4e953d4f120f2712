"""How the chances of winning moved over one game."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..game import Game, Turn
from ..rules import Card
from .chances import chance_to_beat, check_cards, win_chances
from .race import Carried, race_of


@dataclass(frozen=True)
class Swing:
    """A turn, and what it did to its own player's chance."""

    step: int  # the index in `Course.chances` of the chances after it
    round: int
    turn: Turn
    before: float
    after: float


@dataclass(frozen=True)
class Course:
    chances: tuple[dict[int, float], ...]  # by seat: before the first turn, and after each
    swings: tuple[Swing, ...]  # one for each turn

    @property
    def swing(self) -> Swing | None:
        """Return the turn that moved its player's chance furthest towards how it ended, if any did."""
        end = self.chances[-1]
        moved = [s for s in self.swings if (s.after - s.before) * (end[s.turn.seat] - s.before) > 0]
        return max(moved, key=lambda swing: abs(swing.after - swing.before), default=None)


def course(
    game: Game, playing_seats: Iterable[int], record: int | None = None, carried: Carried = ()
) -> Course:
    """Trace the chances of `playing_seats`, turn by turn. Given a `record`, each is that of beating it."""
    cards = {seat: Card(game.rules) for seat in playing_seats}
    check_cards(cards.values())
    from .spreads import spreads

    turns = [turn for turn in game.turns if turn.seat in cards]
    tables = [cards]
    for turn in turns:
        tables.append(tables[-1] | {turn.seat: tables[-1][turn.seat].with_score(turn.score)})
    spreads(list({card for table in tables for card in table.values()}))  # together they cost far less
    chances = tuple(_chances(table, record, carried) for table in tables)
    swings = []
    for step, turn in enumerate(turns, 1):
        before, after = chances[step - 1][turn.seat], chances[step][turn.seat]
        swings.append(Swing(step, len(tables[step][turn.seat].scores), turn, before, after))
    return Course(chances, tuple(swings))


def _chances(cards: dict[int, Card], record: int | None, carried: Carried) -> dict[int, float]:
    if record is None:
        race = race_of(cards, carried)
        return dict(zip(race.seats, win_chances(race.cards, race.earlier), strict=True))
    return {seat: chance_to_beat(card, record) for seat, card in cards.items()}
