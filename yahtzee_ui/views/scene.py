"""A match as one viewer sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ..game import Match, People, actions
from ..game.guests import guest_may
from ..game.match import leaders
from ..game.people import distinct_colours
from ..stats.scores import Score
from ..text import Text
from .hints import Hints

View = Literal["card", "sheet"]


class Looking(NamedTuple):
    game: int | None  # None for the totals of the match
    seat: int


@dataclass(frozen=True, kw_only=True)
class Scene:
    match: Match
    people: People
    text: Text
    live: bool = True  # False for a match from the history
    # Who the viewer is
    host: bool = True
    me: str = ""  # the id of the person as whom they act
    seat: int | None = None  # their own, at a shared table
    seats: frozenset[int] = frozenset()  # those that they may play without being the host
    guests: frozenset[int] | None = None  # the seats that are taken; None at a private table
    # What they are doing
    view: View | None = None  # None until the browser has said how wide it is
    wide: bool = False
    looking: Looking | None = None  # set while they are away from the card in play
    picking: str | None = None  # the box whose score they are choosing
    landed: bool = False  # they have just seen the last box being locked
    alert: str = ""
    note: str = ""  # said until they do something
    sound: bool = False
    # What else is known
    quick: bool = False  # the computer plays at its quick pace
    best: Score | None = None
    tally: tuple[int, ...] = ()  # by seat, the games won among just these people
    hints: Hints | None = None
    chances: Mapping[int, float | None] = field(default_factory=dict)  # see `chances_of`
    solving: float | None = None  # how far the coach has come, while it is not ready

    @property
    def shown(self) -> tuple[int, int]:
        """The game and seat of the card on the screen."""
        game, seat = self.looking or (None, self.match.seat)
        return self.match.game_index if game is None else game, seat

    @property
    def watching(self) -> bool:
        return not (self.host or self.seats)

    def may(self, action: actions.Action) -> bool:
        """Say whether this viewer may do it."""
        return self.host or guest_may(self.match, action, self.seats)

    @cached_property
    def may_play(self) -> bool:
        return self.may(actions.TapDie(0)) and not (self.match.computer or self.match.game.end)

    @property
    def my_turn(self) -> bool:
        """At a shared table, whether it is this phone's turn. The host has every seat without a guest."""
        if self.guests is None or self.match.game.end or self.match.computer:
            return False
        plays_all = self.host or len(self.seats) > 1
        return self.match.seat == self.seat or (plays_all and self.match.seat not in self.guests)

    @property
    def others_turn(self) -> bool:
        """Whether the table is shared and this phone is not the one to play."""
        return self.guests is not None and not self.my_turn

    @property
    def fresh(self) -> bool:
        """Whether this is a solo card on which nothing has been played, and which the viewer may change."""
        match = self.match
        return self.host and match.solo and len(match.games) == 1 and not (match.game.turns or match.game.end)

    @cached_property
    def colours(self) -> list[int]:
        """Each seat has a colour that no other has."""
        return distinct_colours([self.people.at(seat).colour for seat in self.match.seats])

    @property
    def winners(self) -> list[int]:
        """Who has won the match, or else the game that has just ended."""
        return leaders(self.match.deciding_results)

    def in_play(self, game: int, seat: int) -> bool:
        return self.live and game == self.match.game_index and seat == self.match.seat

    def is_me(self, seat: int) -> bool:
        """Say whether this is the viewer, playing without a name against the computer alone."""
        return (
            self.host
            and self.match.people_seats == [seat]
            and not self.people.at(self.match.seats[seat]).name
        )

    def whose_turn(self) -> str:
        mine = self.is_me(self.match.seat) or (
            self.match.seat == self.seat and self.my_turn and not self.host
        )
        return self.text("Your turn") if mine else self.text("{name}’s turn", name=self.name(self.match.seat))

    def name(self, seat: int, in_a_sentence: bool = False) -> str:
        """Return the name as typed during play, and the person's present name in the history."""
        played = self.match.seats[seat]
        if self.is_me(seat) and not self.match.solo and not in_a_sentence:
            return self.text("You")
        if self.live and not played.computer:
            return self.people.name_of(played) or self.people.at(played).name or self.text.player(0)
        return self.text.person(self.people, self.people.at(played))

    def box_name(self, box: str) -> str:
        return self.text.box(self.match.rules, box)
