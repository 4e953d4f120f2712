"""The facts of a match: who plays, its games, and whose turn it is."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple, cast, get_args

from ..rules import Card, Dice, Reason, Refused, RuleSet, rule_set
from . import computers
from .game import Game, Turn
from .hand import Hand
from .names import clean_names

Way = Literal["real", "screen"]  # the kind of dice

LENGTHS = (1, 3)
APART, PRACTICE = "apart", "practice"


class Seat(NamedTuple):
    name: str  # as it was played; empty for the owner, if they gave none
    person: str = ""  # an id; empty until `People.seating` has looked the name up
    retired: bool = False
    first_game: int = 0  # the game in which a latecomer starts

    @property
    def computer(self) -> computers.Level | None:
        return computers.LEVEL_OF.get(self.person)


class Aids(NamedTuple):
    """The help that the host has turned on for the whole table."""

    coach: Literal["off", "before", "after"] = "off"  # when it speaks: before or after a choice
    chances: bool = False


class Waiting(NamedTuple):
    """The dice of a turn that was interrupted. They come back with it, so nobody keys or rolls afresh."""

    game: int
    seat: int
    round: int
    hand: Hand

    @property
    def position(self) -> tuple[int, int, int]:
        return self.game, self.seat, self.round


Kind = Literal[
    "box", "correction", "saved_rolls", "next_game", "reset", "rematch",
    "rename", "add", "remove", "retire", "bring_back", "order", "skip", "give_up",
]  # fmt: skip


class Change(NamedTuple):
    """What an action did to a card or the line-up, in enough detail to say so."""

    kind: Kind
    seat: int | None = None  # set if it is that seat's own business, which its guest may undo
    name: str = ""
    box: str = ""
    points: int = 0
    extra_bonus: int = 0
    totals: tuple[int, int] = (0, 0)  # before and after a correction


class News(NamedTuple):
    change: Change
    undone: bool = False
    by: str = ""  # the id of the person who did it
    redone: bool = False


class Step(NamedTuple):
    """A change that can be undone or redone, and the match on its other side."""

    change: Change
    match: "Match"
    progress: int  # how many boxes and games there are on this side of it


@dataclass(frozen=True, kw_only=True)
class Match:
    id: str
    rules: str
    way: Way  # This holds from now on. Each turn played records how it was rolled.
    length: int
    seats: tuple[Seat, ...]
    played: datetime  # when a box was last locked
    games: tuple[Game, ...]  # those begun so far; the last is in play
    seat: int = 0  # whose turn it is
    hand: Hand = field(default_factory=Hand)
    waiting: tuple[Waiting, ...] = ()
    aids: Aids = field(default_factory=Aids)
    revision: int = 0  # It rises with every change, except the keying of real dice.
    note: str = ""
    imported: datetime | None = None  # when the import began that brought this result
    # The mode is empty at a table. Otherwise it is `APART`, `PRACTICE`, or the date whose dice are played.
    mode: str = ""
    # The rest serve play, and are not part of a backup.
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()
    news: News | None = None  # the last change, until the next roll
    unseen: tuple[News, ...] = ()  # what was done for players who have not played since
    furthest: "Match | None" = None  # the match before Undo went back through its later games

    @cached_property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def apart(self) -> bool:
        return self.mode == APART

    @property
    def day(self) -> str:
        return "" if self.mode in (APART, PRACTICE) else self.mode

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def playing(self) -> list[int]:
        """Return the seats that take part in the game in play."""
        seats = enumerate(self.seats)
        return [index for index, seat in seats if not seat.retired and seat.first_game < len(self.games)]

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def game_index(self) -> int:
        return len(self.games) - 1

    @property
    def card(self) -> Card:
        """Return the card of whoever has the turn."""
        return self.game.card(self.seat)

    @property
    def computer(self) -> computers.Level | None:
        """Return the computer's level while it has the turn, and otherwise None."""
        return None if self.game.end else self.seats[self.seat].computer

    @property
    def people_seats(self) -> list[int]:
        """Return the seats that are not the computer's."""
        return [index for index, seat in enumerate(self.seats) if not seat.computer]

    @property
    def on_screen(self) -> bool:
        """Say whether the turn in play is rolled on screen. It ends with the dice that it began with."""
        if self.hand.rolls:
            return self.hand.rolls[0].on_screen
        return not self.hand.keyed and self.rolls_on_screen(self.seat)

    @property
    def faces(self) -> Dice:
        """Return what the dice in hand show, with 0 for an empty one."""
        return self.hand.faces(self.rule_set.dice)

    @property
    def rolls_left(self) -> int:
        """Count the rolls that the turn in play has left, with those saved from earlier turns."""
        return max(self.rule_set.rolls + self.game.saved_rolls(self.seat) - len(self.hand.rolls), 0)

    @property
    def coaching(self) -> bool:
        return self.aids.coach != "off" and self.rule_set.has_coach

    @property
    def round(self) -> int:
        return min(len(self.game.turns_of(self.seat)) + 1, self.rule_set.rounds)

    @property
    def position(self) -> tuple[int, int, int]:
        """Return the game, seat and round of the turn in play."""
        return self.game_index, self.seat, self.round

    @property
    def last_turn(self) -> Turn | None:
        return next((game.turns[-1] for game in reversed(self.games) if game.turns), None)

    @property
    def begun(self) -> bool:
        """Say whether a person has locked a box. The computer may start unasked, so it does not count."""
        return any(map(self.has_played, self.people_seats))

    @property
    def is_first_card(self) -> bool:
        """Say whether this is the solo match that a first visit opens, with no box locked yet."""
        opened = next((step.match for step in self.undo if step.match.id == self.id), self)
        return (
            self.solo and opened.names == ("",) and len(self.games) == 1 and not (self.begun or self.game.end)
        )

    @property
    def over(self) -> bool:
        return len(self.games) == self.length and self.game.end is not None

    @property
    def complete(self) -> bool:
        """Say whether no game is half played, so that nothing is missing if the players stop here."""
        begun = any(turn.seat in self.people_seats for turn in self.game.turns)
        return self.game.end is not None or (len(self.games) > 1 and not begun)

    @property
    def in_progress(self) -> bool:
        return not self.over and (self.begun or self.hand != Hand())

    @property
    def takes_a_score(self) -> bool:
        """Say whether a box may be locked with a score alone: the dice are real, and none is keyed."""
        return not self.on_screen and not (self.hand.rolls or self.hand.keyed or self.game.end)

    @property
    def results(self) -> dict[int, int]:
        """Return each seat's sum of finished games. A seat that finished none is left out."""
        sums: dict[int, int] = {}
        for game in self.games:
            for seat, total in game.results.items():
                sums[seat] = sums.get(seat, 0) + total
        return sums

    @property
    def deciding_results(self) -> dict[int, int]:
        """Return the totals that decide the winner: the match's once it is over, else the game's."""
        return self.results if self.over else self.game.results

    @property
    def ended(self) -> tuple[tuple[Seat, ...], list[Game]] | None:
        """Return the seats and the games that have ended, or None if no game has."""
        games = [game for game in self.games if game.end]
        return (self.seats, games) if games else None

    def rolls_on_screen(self, seat: int) -> bool:
        return self.way == "screen" or self.seats[seat].computer is not None

    def way_of(self, turns: Iterable[Turn]) -> Way | Literal["mixed"]:
        """Say which dice people used for these turns, leaving out any turn corrected to a bare score."""
        known = (t for t in turns if not self.seats[t.seat].computer and (t.rolls or not t.corrected))
        on_screen = {turn.on_screen for turn in known}
        if on_screen <= {self.way == "screen"}:
            return self.way
        return "mixed" if len(on_screen) > 1 else "screen" if True in on_screen else "real"

    def has_played(self, seat: int) -> bool:
        return any(game.turns_of(seat) or game.is_result for game in self.games)

    def seat_from(self, earlier: "Match", seat: int) -> int | None:
        """Return where the player who had `seat` in an `earlier` state sits now, or None if they left."""
        if seat >= len(earlier.seats):
            return None
        people, before = ([each.person or each.name for each in at.seats] for at in (self, earlier))
        if before[seat] in people:
            return people.index(before[seat])
        if self.id != earlier.id or len(people) != len(before) or self.game.is_result:
            return None
        # They were renamed, so their seat is one that has somebody new in it.
        renamed = [at for at, person in enumerate(people) if person not in before]
        return renamed[0] if len(renamed) == 1 else seat if seat in renamed else None

    def with_game(self, game: Game) -> "Match":
        """Return the match with `game` in place of the one in play."""
        return replace(self, games=(*self.games[:-1], game))

    def with_seat(self, index: int, seat: Seat) -> "Match":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def new_match(
    now: datetime,
    names: Sequence[str] = ("",),
    rules: str = "yahtzee",
    length: int = 3,
    way: str = "real",
    against: Sequence[computers.Level] = (),
) -> Match:
    """Return an empty match, with computers after the `names`, or refuse a choice that is not on offer."""
    rules = rule_set(rules).key
    if length not in LENGTHS:
        raise Refused(Reason.BAD_LENGTH, length)
    if way not in get_args(Way):
        raise Refused(Reason.BAD_WAY, way)
    added = [computer_seat(level, rules) for level in against]
    cleaned = clean_names([*names, *(seat.name for seat in added)])
    seats = (*map(Seat, cleaned[: len(names)]), *added)
    return Match(
        id=uuid.uuid4().hex,
        rules=rules,
        way=cast(Way, way),
        length=length,
        seats=seats,
        played=now,
        games=(Game(rules),),
    )


def computer_seat(level: computers.Level, rules: str) -> Seat:
    if not rule_set(rules).has_coach:
        raise Refused(Reason.NO_COMPUTER)
    return Seat(computers.NAMES[level], computers.IDS[level])


def ranks(results: dict[int, int]) -> dict[int, int]:
    """Return each seat's rank, best first. Ties share a rank."""
    order = sorted(results, key=lambda seat: (-results[seat], seat))
    return {seat: 1 + sum(total > results[seat] for total in results.values()) for seat in order}


def leaders(results: dict[int, int]) -> list[int]:
    """Return the winners. It takes two full cards for anyone to win."""
    return [seat for seat, rank in ranks(results).items() if rank == 1 and len(results) > 1]
