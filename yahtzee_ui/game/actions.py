"""Everything that a player can ask of a match."""

import secrets
from dataclasses import dataclass, field

from ..rules import DICE, FACES, Dice
from .match import Match


@dataclass(frozen=True)
class Key:
    """Key one face. When only scores are entered, it names the face of an extra Yahtzee."""

    face: int


@dataclass(frozen=True)
class Back:
    pass


@dataclass(frozen=True)
class TapDie:
    """Put a real die in the cup, or hold an on-screen one. A second tap reverses it."""

    place: int


@dataclass(frozen=True)
class Throw:
    """Roll the on-screen dice. The faces are drawn here, which keeps `apply` pure."""

    faces: Dice = field(default_factory=lambda: tuple(secrets.choice(FACES) for _ in range(DICE)))


@dataclass(frozen=True)
class Lock:
    """Lock a box with the dice in hand, or with `points` when only scores are entered."""

    box: str
    points: int | None = None


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Correct:
    """The turn that `seat` locked in `box` really was `dice`, or `points`, in `to_box`."""

    game: int
    seat: int
    box: str
    to_box: str
    dice: Dice | None = None
    points: int | None = None


@dataclass(frozen=True)
class NextGame:
    """Go on to the next game, stopping this one if it is not finished."""


@dataclass(frozen=True)
class Rematch:
    """Empty cards for the players who are left, with the same choices."""


@dataclass(frozen=True)
class Start:
    """Put another match on the table: a new one, or an unfinished one from the history."""

    match: Match


@dataclass(frozen=True)
class Rename:
    seat: int
    name: str


@dataclass(frozen=True)
class AddPlayer:
    name: str


@dataclass(frozen=True)
class Retire:
    """Take a player out of the turn order, or bring them back."""

    seat: int
    retired: bool = True


@dataclass(frozen=True)
class SetCoach:
    on: bool


DiceAction = Key | Back | TapDie | Throw
Action = (
    DiceAction | Lock | Undo | Correct | NextGame | Rematch | Start | Rename | AddPlayer | Retire | SetCoach
)
