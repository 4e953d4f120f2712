"""Everything that a player can ask of a match."""

import secrets
from dataclasses import dataclass, field

from ..rules import FACES, MOST_DICE, Dice
from .computers import Level
from .match import Aids, Match


@dataclass(frozen=True)
class Key:
    """Key one face of a real die."""

    face: int


@dataclass(frozen=True)
class Back:
    """Take back the last key."""


@dataclass(frozen=True)
class Clear:
    """Take back every real die that was keyed in this turn."""


@dataclass(frozen=True)
class Mend:
    """The real dice were mistyped, and show these faces. It costs no roll."""

    dice: Dice
    gives_roll_back: bool = False  # the last roll was only the mending of a typo, too


@dataclass(frozen=True)
class TapDie:
    """Put a real die in the cup, or hold an on-screen one. A second tap reverses it."""

    index: int


@dataclass(frozen=True)
class Throw:
    """Roll the on-screen dice. The faces are drawn here, which keeps `apply` pure."""

    # There are enough for any rule set, and those left over are not used.
    faces: Dice = field(default_factory=lambda: tuple(secrets.choice(FACES) for _ in range(MOST_DICE)))


@dataclass(frozen=True)
class Lock:
    """Lock a box with the dice in hand, or if no die was keyed with `points` or with these `dice`."""

    box: str
    points: int | None = None
    dice: Dice | None = None


@dataclass(frozen=True)
class Undo:
    """Take back the last change to a card or the line-up."""


@dataclass(frozen=True)
class Redo:
    """Put back what `Undo` took."""


@dataclass(frozen=True, kw_only=True)
class Correct:
    """Move the turn that `seat` locked in `box` to `to_seat` and `to_box`, with `dice` or else `points`."""

    game: int
    seat: int
    box: str
    to_seat: int
    to_box: str
    dice: Dice | None = None
    points: int | None = None


@dataclass(frozen=True)
class SetSavedRolls:
    """Say how many rolls a player has saved, where real dice were thrown more often than they were keyed."""

    seat: int
    count: int


@dataclass(frozen=True)
class NextGame:
    """Go on to the next game, stopping this one if it is not finished."""


@dataclass(frozen=True)
class Reset:
    """Give everyone an empty card, in the same order."""


@dataclass(frozen=True)
class Rematch:
    """Give an empty card to those who have not retired. The first turn passes to the next of them."""


@dataclass(frozen=True)
class GiveUp:
    """Take a player out of a match apart for good. It ends if that leaves nobody to play against."""

    seat: int


@dataclass(frozen=True)
class Start:
    """Go on to a new match with the same phones. It cannot be undone."""

    match: Match


@dataclass(frozen=True)
class Rename:
    """Give a seat to `person`, or without one to whoever has this name."""

    seat: int
    name: str
    person: str = ""


@dataclass(frozen=True)
class AddPlayer:
    """Seat a newcomer, who either catches up in this game or waits for the next."""

    name: str
    catch_up: bool = True
    computer: Level | None = None  # in place of the name


@dataclass(frozen=True)
class Remove:
    """Take away the seat of someone who has not had a turn."""

    seat: int


@dataclass(frozen=True)
class Retire:
    """Take a player out of the turn order, or bring them back."""

    seat: int
    retired: bool = True


@dataclass(frozen=True)
class MoveUp:
    """Swap a player with the one before them."""

    seat: int


@dataclass(frozen=True)
class Skip:
    """Pass the dice on. The skipped player is then furthest behind, and so next in line."""


@dataclass(frozen=True)
class SetAids:
    aids: Aids


@dataclass(frozen=True)
class ChangeDice:
    """From this turn on, roll on the screen or use real dice."""

    on_screen: bool


DiceAction = Key | Back | Clear | Mend | TapDie | Throw
LineUpAction = Rename | AddPlayer | Remove | Retire | MoveUp | Skip
CardAction = Lock | Undo | Redo | Correct | SetSavedRolls | NextGame | Reset | Rematch | GiveUp
Action = DiceAction | CardAction | LineUpAction | Start | SetAids | ChangeDice
