"""A match as one viewer sees it."""

from dataclasses import dataclass
from typing import NamedTuple

from ..game import Match
from ..stats import Score
from ..text import Text
from .hints import Hints


class Looking(NamedTuple):
    game: int | None  # None for the totals of the match
    seat: int


@dataclass(frozen=True)
class Scene:
    match: Match
    text: Text
    host: bool = True
    seat: int | None = None  # the viewer's own, at a shared table
    guests: frozenset[int] | None = None  # the seats that are taken; None at a private table
    looking: Looking | None = None  # set while the viewer is away from the card in play
    best: Score | None = None
    hints: Hints | None = None
    live: bool = True  # False for a match from the history

    @property
    def shown(self) -> tuple[int, int]:
        """The game and seat of the card on the screen."""
        game, seat = self.looking or (None, self.match.seat)
        return self.match.game_index if game is None else game, seat

    @property
    def watching(self) -> bool:
        return not self.host and self.seat is None

    @property
    def may_play(self) -> bool:
        return self.host or self.seat == self.match.seat

    @property
    def my_turn(self) -> bool:
        """At a shared table, whether it is this phone's turn. The host has every seat without a guest."""
        if self.guests is None or self.match.game.end:
            return False
        return self.match.seat == self.seat or (self.host and self.match.seat not in self.guests)

    def in_play(self, game: int, seat: int) -> bool:
        return self.live and game == self.match.game_index and seat == self.match.seat

    def name(self, seat: int) -> str:
        return self.match.names[seat] or self.text.player(seat)

    def box_name(self, box: str) -> str:
        return self.text.box(self.match.rules, box)
